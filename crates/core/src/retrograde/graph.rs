//! The reachable positions, each with the moves that lead to it.
//!
//! The analysis only ever goes backwards, so a move is stored with the position that it leads to,
//! in a linked list, and takes eight bytes.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::state::{SharedState, State};
use crate::{Error, Game, Result, engine::prefetch};

/// Positions are dealt to shards by hash, so that threads can number them without locks.
pub(super) const SHARDS: usize = 64;

/// A position's place in its shard, times `SHARDS`, plus the shard.
pub(super) type Id = u32;

/// The most positions in a shard, which leaves an [`Id`] a bit to spare for [`Origin`].
const MOST_NODES: usize = (1 << 31) / SHARDS - 1;

/// The end of a list of links.
const END: u32 = u32::MAX;

/// What the analysis will take for each position, in the lists of two levels.
const LEVEL_BYTES: usize = 2 * size_of::<Id>();

/// The position that a move is made in, and whether the mover goes again.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Origin(u32);

impl Origin {
    /// For a starting position, which no move leads to.
    pub const NOWHERE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(id: Id, again: bool) -> Self {
        Self(2 * id + u32::from(again))
    }

    #[inline]
    pub fn id(self) -> Id {
        self.0 / 2
    }

    #[inline]
    pub fn again(self) -> bool {
        self.0 % 2 == 1
    }
}

/// A move, on its way to the shard of the canonical position that it leads to.
pub(super) struct Arrival<P> {
    position: P,
    hash: u64,
    origin: Origin,
}

impl<P> Arrival<P> {
    #[inline]
    pub fn shard(&self) -> usize {
        shard_of(self.hash)
    }
}

/// hashbrown reads the low bits and the top seven, so the shard comes from the middle.
#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

pub(super) struct Node<P> {
    pub position: P,
    pub state: SharedState,
    /// The start of its list in `links`.
    last_link: u32,
}

/// A move into a node, and the place of the one before it.
struct Link {
    origin: Origin,
    earlier: u32,
}

/// Aligned so that two threads' shards share no cache line.
#[repr(align(128))]
pub(super) struct Shard<P> {
    hasher: DefaultHashBuilder,
    /// The place in `nodes` of each position.
    index: HashTable<u32>,
    nodes: Vec<Node<P>>,
    links: Vec<Link>,
    owned_bytes: usize,
}

impl<P: Eq + Hash> Shard<P> {
    /// Records a move, and returns the id of its position if that is new.
    #[inline(always)]
    pub fn admit(
        &mut self,
        game: &impl Game<Position = P>,
        arrival: Arrival<P>,
    ) -> Result<Option<Id>> {
        let Self { hasher, index, nodes, links, owned_bytes } = self;
        let Arrival { position, hash, origin } = arrival;
        if nodes.len() >= MOST_NODES || links.len() >= END as usize {
            return Err(Error::overflow("the number of positions"));
        }
        let at = |place: &u32| &nodes[*place as usize].position;
        let entry =
            index.entry(hash, |place| *at(place) == position, |place| hasher.hash_one(at(place)));
        let (place, new) = match entry {
            Entry::Occupied(entry) => (*entry.get() as usize, None),
            Entry::Vacant(entry) => {
                let place = nodes.len();
                entry.insert(place as u32);
                *owned_bytes += game.owned_bytes(&position);
                nodes.push(Node { position, state: SharedState::default(), last_link: END });
                (place, Some((place * SHARDS + shard_of(hash)) as Id))
            }
        };
        if origin != Origin::NOWHERE {
            links.push(Link { origin, earlier: nodes[place].last_link });
            nodes[place].last_link = links.len() as u32 - 1;
        }
        Ok(new)
    }

    /// Starts loading the nodes that `arrivals` most likely lead to. This pass decides nothing, so
    /// its cache misses overlap.
    pub fn prefetch(&self, arrivals: &[Arrival<P>]) {
        for arrival in arrivals {
            if let Some(&place) = self.index.find(arrival.hash, |_| true) {
                prefetch(&self.nodes[place as usize]);
            }
        }
    }

    fn bytes(&self) -> usize {
        self.index.allocation_size()
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.links[..])
            + self.owned_bytes
    }
}

pub(super) struct Graph<P> {
    hasher: DefaultHashBuilder,
    pub shards: Vec<Shard<P>>,
}

impl<P: Eq + Hash> Graph<P> {
    pub fn new() -> Self {
        let hasher = DefaultHashBuilder::default();
        let shard = |_| Shard {
            hasher: hasher.clone(),
            index: HashTable::new(),
            nodes: Vec::new(),
            links: Vec::new(),
            owned_bytes: 0,
        };
        Self { shards: (0..SHARDS).map(shard).collect(), hasher }
    }

    #[inline]
    pub fn arrival(&self, canonical: P, origin: Origin) -> Arrival<P> {
        Arrival { hash: self.hasher.hash_one(&canonical), position: canonical, origin }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.nodes.len()).sum()
    }

    pub fn moves(&self) -> usize {
        self.shards.iter().map(|shard| shard.links.len()).sum()
    }

    /// The bytes that it takes, and that its analysis will.
    pub fn bytes(&self) -> usize {
        self.shards.iter().map(Shard::bytes).sum::<usize>() + LEVEL_BYTES * self.len()
    }

    /// The bytes that a position owns on average, judged by one shard.
    pub fn owned_bytes_each(&self) -> usize {
        self.shards[0].owned_bytes / self.shards[0].nodes.len().max(1)
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node<P> {
        &self.shards[id as usize % SHARDS].nodes[id as usize / SHARDS]
    }

    /// The state of a canonical position.
    pub fn find(&self, position: &P) -> Option<State> {
        let hash = self.hasher.hash_one(position);
        let Shard { index, nodes, .. } = &self.shards[shard_of(hash)];
        let place = index.find(hash, |&place| nodes[place as usize].position == *position)?;
        Some(nodes[*place as usize].state.get())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Node<P>)> {
        let shards = self.shards.iter().enumerate();
        shards.flat_map(|(number, shard)| (number as Id..).step_by(SHARDS).zip(&shard.nodes))
    }

    /// Each move into one of `ids`, with the state that it leads to. All their lists are followed
    /// side by side, so that cache misses overlap.
    pub fn moves_into(&self, ids: &[Id]) -> Vec<(Origin, State)> {
        let start = |&id: &Id| {
            let node = self.node(id);
            (&self.shards[id as usize % SHARDS].links, node.last_link, node.state.get())
        };
        let mut lists = Vec::from_iter(ids.iter().map(start));
        let mut moves = Vec::new();
        while !lists.is_empty() {
            let next_links =
                lists.iter().filter_map(|(links, place, _)| links.get(*place as usize));
            next_links.for_each(prefetch);
            lists.retain_mut(|(links, place, state)| {
                let Some(&Link { origin, earlier }) = links.get(*place as usize) else {
                    return false;
                };
                prefetch(self.node(origin.id()));
                moves.push((origin, *state));
                *place = earlier;
                earlier != END
            });
        }
        moves
    }

    pub fn forget_moves(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.links = Vec::new());
    }
}
