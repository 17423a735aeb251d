//! Finds every position that can be reached, breadth first.
//!
//! While few positions wait, they are expanded one at a time. When many do, they are taken in batches
//! of two phases, neither of which needs a lock. First all threads make moves, and sort them by the
//! shard that they lead to. Then each shard takes in its own, on one thread.

use std::{collections::VecDeque, fmt::Debug};

use super::{
    FEW,
    graph::{Arrival, Graph, Id, Origin, SHARDS},
    state::State,
};
use crate::{
    Error, Game, Result,
    engine::{Budget, Meter},
};

/// The most positions in a batch. Larger batches make threads wait less often, but their moves fall
/// out of the processor's caches between the phases.
const BATCH: usize = 1 << 16;

/// The positions that a thread expands at a time.
const TASK: usize = 1 << 11;

/// The moves of a batch may take one part in this many of the memory.
const BATCH_SHARE: usize = 16;

/// The graph of everything that can be reached from `starts`, with each position's first state.
pub(super) fn explore<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<Graph<G::Position>> {
    let mut explorer = Explorer {
        game,
        budget,
        graph: Graph::new(),
        queue: VecDeque::new(),
        outboxes: Vec::new(),
    };
    for start in starts {
        explorer.admit(explorer.graph.arrival(game.canonical(start), Origin::NOWHERE))?;
        if explorer.queue.len().is_multiple_of(BATCH) {
            explorer.check_limits()?;
        }
    }
    explorer.run()?;
    Ok(explorer.graph)
}

struct Explorer<'a, G: Game> {
    game: &'a G,
    budget: &'a Budget,
    graph: Graph<G::Position>,
    /// The positions that have not been expanded.
    queue: VecDeque<Id>,
    /// The moves of a batch: for each task in turn, a list for each shard.
    outboxes: Vec<Vec<Arrival<G::Position>>>,
}

impl<G: Game> Explorer<'_, G> {
    fn run(&mut self) -> Result<()> {
        let budget = self.budget;
        let mut meter = Meter::new(budget);
        let mut arrivals = Vec::new();
        // No batch is made before the moves of a position have been measured.
        let mut affordable = 0;
        while let Some(&id) = self.queue.front() {
            let size = self.queue.len().min(affordable);
            let check_due = if size >= FEW {
                let batch = Vec::from_iter(self.queue.drain(..size));
                budget.install(|| self.send_moves(&batch).and_then(|()| self.deliver_moves()))?;
                true
            } else {
                self.queue.pop_front();
                expand(self.game, &self.graph, id, |arrival| arrivals.push(arrival))?;
                let moves = arrivals.len();
                arrivals.drain(..).try_for_each(|arrival| self.admit(arrival))?;
                meter.node(moves)?
            };
            if check_due {
                affordable = self.affordable_batch();
                self.check_limits()?;
            }
        }
        Ok(())
    }

    fn admit(&mut self, arrival: Arrival<G::Position>) -> Result<()> {
        if let Some(new) = self.graph.shards[arrival.shard()].admit(self.game, arrival)? {
            self.queue.push_back(new);
        }
        Ok(())
    }

    /// The first phase of a batch.
    fn send_moves(&mut self, batch: &[Id]) -> Result<()> {
        debug_assert!(batch.len() <= BATCH);
        self.outboxes.resize_with(BATCH / TASK * SHARDS, Vec::new);
        let tasks = batch.chunks(TASK).zip(self.outboxes.chunks_mut(SHARDS));
        self.budget.share_out(tasks, |(ids, by_shard)| {
            for &id in ids {
                expand(self.game, &self.graph, id, |arrival| {
                    by_shard[arrival.shard()].push(arrival)
                })?;
            }
            self.budget.spend(ids.len() as u64)
        })
    }

    /// The second phase of a batch.
    fn deliver_moves(&mut self) -> Result<()> {
        let mut inboxes = Vec::from_iter((0..SHARDS).map(|_| Vec::new()));
        for (number, outbox) in self.outboxes.iter_mut().enumerate() {
            inboxes[number % SHARDS].push(outbox);
        }
        let mut new_ids = vec![Vec::new(); SHARDS];
        let tasks = self.graph.shards.iter_mut().zip(inboxes).zip(&mut new_ids);
        self.budget.share_out(tasks, |((shard, inbox), new_ids)| {
            for arrivals in inbox {
                shard.prefetch(arrivals);
                for arrival in arrivals.drain(..) {
                    if let Some(new) = shard.admit(self.game, arrival)? {
                        new_ids.push(new);
                    }
                }
            }
            Ok(())
        })?;
        new_ids.iter().for_each(|ids| self.queue.extend(ids));
        Ok(())
    }

    /// The positions whose moves, at the rate so far, fit a batch's share of the memory.
    fn affordable_batch(&self) -> usize {
        let expanded = (self.budget.done() as usize).max(1);
        let moves_each = self.graph.moves().div_ceil(expanded).max(1);
        let move_bytes = size_of::<Arrival<G::Position>>() + self.graph.owned_bytes_each();
        (self.budget.memory() / BATCH_SHARE / moves_each / move_bytes).min(BATCH)
    }

    fn check_limits(&self) -> Result<()> {
        let buffered: usize = self.outboxes.iter().map(Vec::capacity).sum();
        if self.graph.bytes() + buffered * size_of::<Arrival<G::Position>>() > self.budget.memory()
        {
            let reason = format!("over {} positions can be reached", self.graph.len());
            return Err(Error::memory(self.budget.memory(), reason));
        }
        self.budget.check()
    }
}

/// Sends out a position's moves, and sets its first state.
#[inline]
fn expand<G: Game>(
    game: &G,
    graph: &Graph<G::Position>,
    id: Id,
    mut send: impl FnMut(Arrival<G::Position>),
) -> Result<()> {
    let node = graph.node(id);
    let position = &node.position;
    let mut moves = 0;
    for mv in game.moves(position) {
        if game.reward(position, &mv) != 0 {
            return Err(reward(&mv, position));
        }
        let origin = Origin::new(id, game.moves_again(position, &mv));
        send(graph.arrival(game.canonical(game.play(position, &mv)), origin));
        moves += 1;
    }
    let over = moves == 0;
    node.state.set(if over {
        State::at_end(game.payoff(position).into())
    } else {
        State::open(moves)?
    });
    Ok(())
}

#[cold]
fn reward(mv: &dyn Debug, position: &dyn Debug) -> Error {
    let reason = format!("retrograde analysis takes no rewards, but the move {mv:?} has one");
    Error::rules(reason, position)
}
