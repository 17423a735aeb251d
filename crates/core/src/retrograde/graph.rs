//! The reachable positions, each with the moves that lead to it.

use std::{
    collections::VecDeque,
    hash::BuildHasher,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::State;
use crate::{
    Error, Game, Result,
    engine::{Budget, Meter, prefetch},
};

/// Positions are dealt to shards by hash, so that threads can number them without locks.
const SHARDS: usize = 64;

/// The positions expanded in one round, in one task, and the fewest that are worth a round.
const ROUND: usize = 1 << 16;
const TASK: usize = 1 << 11;
pub(super) const FEW: usize = 1 << 11;

/// A position's place in its shard, times `SHARDS`, plus the shard.
pub(super) type Id = u32;

/// The position that a move is made in, times two, plus one if the mover goes again.
type Link = u32;

const NONE: u32 = u32::MAX;

struct Node<P> {
    position: P,
    state: AtomicU32,
    /// The start of its list in `links`.
    last_link: u32,
}

#[repr(align(128))]
struct Shard<P> {
    index: HashTable<u32>,
    nodes: Vec<Node<P>>,
    /// Each move into one of these nodes, and the place of the one before it.
    links: Vec<(Link, u32)>,
    owned_bytes: usize,
}

pub(super) struct Graph<P> {
    hasher: DefaultHashBuilder,
    shards: Vec<Shard<P>>,
}

struct Arrival<P> {
    position: P,
    hash: u64,
    link: Link,
}

fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

impl<P: Eq + std::hash::Hash> Shard<P> {
    /// Records a move, and adds its position to `queue` if that is new.
    #[inline]
    fn admit(
        &mut self,
        game: &impl Game<Position = P>,
        hasher: &DefaultHashBuilder,
        arrival: Arrival<P>,
        queue: &mut impl Extend<Id>,
    ) -> Result<()> {
        let Self { index, nodes, links, owned_bytes } = self;
        let Arrival { position, hash, link } = arrival;
        if nodes.len() >= (1 << 31) / SHARDS - 1 || links.len() >= NONE as usize {
            return Err(Error::overflow("the number of positions"));
        }
        let at = |place: &u32| &nodes[*place as usize].position;
        let place = match index.entry(
            hash,
            |place| *at(place) == position,
            |place| hasher.hash_one(at(place)),
        ) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(nodes.len() as u32);
                queue.extend([(nodes.len() * SHARDS + shard_of(hash)) as Id]);
                *owned_bytes += game.owned_bytes(&position);
                nodes.push(Node { position, state: 0.into(), last_link: NONE });
                nodes.len() - 1
            }
        };
        if link != NONE {
            links.push((link, nodes[place].last_link));
            nodes[place].last_link = links.len() as u32 - 1;
        }
        Ok(())
    }
}

impl<P: Clone + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync> Graph<P> {
    /// Explores everything that can be reached from `starts`.
    pub fn explore<G: Game<Position = P>>(
        game: &G,
        starts: impl IntoIterator<Item = P>,
        budget: &Budget,
    ) -> Result<Self> {
        let shard =
            |_| Shard { index: HashTable::new(), nodes: vec![], links: vec![], owned_bytes: 0 };
        let mut graph = Self {
            hasher: DefaultHashBuilder::default(),
            shards: (0..SHARDS).map(shard).collect(),
        };
        let (mut queue, mut arrivals, mut meter) =
            (VecDeque::new(), Vec::new(), Meter::new(budget));
        for start in starts {
            graph.admit(game, graph.arrival(game, start, NONE), &mut queue)?;
            if queue.len() % ROUND == 0 {
                graph.check_memory(0, budget)?;
            }
        }
        let mut buffers = Vec::new();
        // No round is made before the moves of a position have been measured.
        let mut round = 0;
        while let Some(&id) = queue.front() {
            if queue.len().min(round) >= FEW {
                let round: Vec<_> = queue.drain(..queue.len().min(round)).collect();
                queue.extend(
                    budget
                        .install(|| graph.expand_round(game, &round, &mut buffers, budget))?
                        .concat(),
                );
            } else {
                queue.pop_front();
                graph.expand(game, id, |arrival| arrivals.push(arrival))?;
                let due = meter.node(arrivals.len())?;
                arrivals
                    .drain(..)
                    .try_for_each(|arrival| graph.admit(game, arrival, &mut queue))?;
                if !due {
                    continue;
                }
            }
            round = graph.affordable_round(budget);
            let buffered = buffers.iter().map(Vec::capacity).sum::<usize>();
            graph.check_memory(buffered * size_of::<Arrival<P>>(), budget)?;
        }
        Ok(graph)
    }

    /// The positions in a round whose moves, at the rate so far, take a sixteenth of the memory.
    fn affordable_round(&self, budget: &Budget) -> usize {
        let moves: usize = self.shards.iter().map(|shard| shard.links.len()).sum();
        let moves_each = moves.div_ceil((budget.done() as usize).max(1)).max(1);
        let owned_each = self.shards[0].owned_bytes / self.shards[0].nodes.len().max(1);
        (budget.memory() / 16 / moves_each / (size_of::<Arrival<P>>() + owned_each)).min(ROUND)
    }

    #[inline]
    fn arrival(&self, game: &impl Game<Position = P>, position: P, link: Link) -> Arrival<P> {
        let position = game.canonical(position);
        Arrival { hash: self.hasher.hash_one(&position), position, link }
    }

    fn admit(
        &mut self,
        game: &impl Game<Position = P>,
        arrival: Arrival<P>,
        queue: &mut impl Extend<Id>,
    ) -> Result<()> {
        self.shards[shard_of(arrival.hash)].admit(game, &self.hasher, arrival, queue)
    }

    /// Sends out a position's moves, and sets its state.
    #[inline]
    fn expand(
        &self,
        game: &impl Game<Position = P>,
        id: Id,
        mut send: impl FnMut(Arrival<P>),
    ) -> Result<()> {
        let Node { position, state, .. } = self.node(id);
        let mut moves = 0;
        for mv in game.moves(position) {
            if game.reward(position, &mv) != 0 {
                let reason =
                    format!("retrograde analysis takes no rewards, but the move {mv:?} has one");
                return Err(Error::rules(reason, position));
            }
            let link = 2 * id + u32::from(game.moves_again(position, &mv));
            send(self.arrival(game, game.play(position, &mv), link));
            moves += 1;
        }
        let first = if moves == 0 {
            State::at_end(game.payoff(position).into())
        } else {
            State::open(moves)?
        };
        state.store(first.0, Relaxed);
        Ok(())
    }

    /// Expands positions in parallel, then lets each shard take in its own. Returns the new ones.
    fn expand_round(
        &mut self,
        game: &impl Game<Position = P>,
        round: &[Id],
        buffers: &mut Vec<Vec<Arrival<P>>>,
        budget: &Budget,
    ) -> Result<Vec<Vec<Id>>> {
        buffers.resize_with(ROUND / TASK * SHARDS, Vec::new);
        budget.share_out(
            round.chunks(TASK).zip(buffers.chunks_mut(SHARDS)),
            |(ids, by_shard)| {
                for &id in ids {
                    self.expand(game, id, |arrival| {
                        by_shard[shard_of(arrival.hash)].push(arrival)
                    })?;
                }
                budget.spend(ids.len() as u64)
            },
        )?;
        let mut inboxes: Vec<Vec<&mut Vec<Arrival<P>>>> = (0..SHARDS).map(|_| Vec::new()).collect();
        buffers
            .iter_mut()
            .enumerate()
            .for_each(|(number, buffer)| inboxes[number % SHARDS].push(buffer));
        let mut new = vec![Vec::new(); SHARDS];
        let tasks = self.shards.iter_mut().zip(inboxes).zip(&mut new);
        budget.share_out(tasks, |((shard, inbox), new)| {
            for buffer in inbox {
                // A first pass that decides nothing lets the cache misses overlap.
                let likely =
                    buffer.iter().filter_map(|arrival| shard.index.find(arrival.hash, |_| true));
                likely.for_each(|&place| prefetch(&shard.nodes[place as usize]));
                buffer
                    .drain(..)
                    .try_for_each(|arrival| shard.admit(game, &self.hasher, arrival, new))?;
            }
            Ok(())
        })?;
        Ok(new)
    }

    fn check_memory(&self, buffers: usize, budget: &Budget) -> Result<()> {
        if self.bytes() + buffers > budget.memory() {
            let reason = format!("over {} positions can be reached", self.len());
            return Err(Error::memory(budget.memory(), reason));
        }
        budget.check()
    }

    fn bytes(&self) -> usize {
        // The queues of the analysis take up to eight more bytes for each position.
        let bytes = |shard: &Shard<P>| {
            shard.index.allocation_size()
                + size_of_val(&shard.nodes[..])
                + size_of_val(&shard.links[..])
                + shard.owned_bytes
        };
        self.shards.iter().map(bytes).sum::<usize>() + 8 * self.len()
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.nodes.len()).sum()
    }

    #[inline]
    fn node(&self, id: Id) -> &Node<P> {
        &self.shards[id as usize % SHARDS].nodes[id as usize / SHARDS]
    }

    #[inline]
    pub fn state(&self, id: Id) -> &AtomicU32 {
        &self.node(id).state
    }

    /// The state of a canonical position.
    pub fn find(&self, position: &P) -> Option<State> {
        let hash = self.hasher.hash_one(position);
        let Shard { index, nodes, .. } = &self.shards[shard_of(hash)];
        let place = index.find(hash, |&place| nodes[place as usize].position == *position)?;
        Some(State(nodes[*place as usize].state.load(Relaxed)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &P, State)> {
        self.shards.iter().enumerate().flat_map(|(number, shard)| {
            let ids = (number as Id..).step_by(SHARDS);
            ids.zip(&shard.nodes)
                .map(|(id, node)| (id, &node.position, State(node.state.load(Relaxed))))
        })
    }

    /// For each move into one of `ids`: where it is made, whether it gives another turn, and the
    /// state that it leads to. All lists are followed side by side, so that cache misses overlap.
    pub fn moves_into(&self, ids: &[Id]) -> Vec<(Id, bool, State)> {
        let start = |&id: &Id| {
            (
                &self.shards[id as usize % SHARDS].links,
                self.node(id).last_link,
                State(self.state(id).load(Relaxed)),
            )
        };
        let (mut lists, mut moves) = (Vec::from_iter(ids.iter().map(start)), Vec::new());
        while !lists.is_empty() {
            lists
                .iter()
                .filter_map(|(links, place, _)| links.get(*place as usize))
                .for_each(prefetch);
            lists.retain_mut(|(links, place, state)| {
                let Some(&(link, earlier)) = links.get(*place as usize) else { return false };
                prefetch(self.node(link / 2));
                moves.push((link / 2, link % 2 == 1, *state));
                *place = earlier;
                earlier != NONE
            });
        }
        moves
    }

    pub fn forget_moves(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.links = Vec::new());
    }
}
