//! When one thread's pruning search turns to the store.
//!
//! Most nodes take less time than it would to make their bytes. So a frame is looked up only once its
//! search has gone on for a while, which is seen at a tick, and is saved only if it went on longer.

use std::ops::Range;

use super::Store;
use crate::engine::Frame;

/// A frame is looked up once it has taken this many nodes, which a hit has then wasted.
const LOOK_UP_AFTER: u64 = 256;

/// A result is saved if it took this many nodes. Fewer make a larger file, and more leave more to
/// be done again.
pub(super) const WORTH_SAVING: u64 = 2048;

/// A frame is noted as begun once it has taken this many nodes, so that a search which resumes goes
/// the same way, whatever order of moves it would choose.
const NOTE_AFTER: u64 = 8 * WORTH_SAVING;

/// Only frames below this depth are noted, which bounds the recursion that goes back to them.
pub(crate) const DEEPEST_NOTE: usize = 96;

pub(crate) struct Watch<'a> {
    store: Option<&'a Store>,
    /// [`WORTH_SAVING`], or more than any search takes if there is no store.
    least_saved: u64,
    /// The thread's count of nodes at the last tick.
    nodes: u64,
}

/// The depths of the frames that have become due since the last tick.
pub(crate) struct Due<'a> {
    pub store: &'a Store,
    pub to_look_up: Range<usize>,
    pub to_note: Range<usize>,
}

impl<'a> Watch<'a> {
    pub fn new(store: Option<&'a Store>) -> Self {
        Self { store, least_saved: store.map_or(u64::MAX, |_| WORTH_SAVING), nodes: 0 }
    }

    pub fn store(&self) -> Option<&'a Store> {
        self.store
    }

    /// The store, if a result that took this many nodes belongs in it.
    #[inline(always)]
    pub fn wants(&self, nodes: u64) -> Option<&'a Store> {
        if nodes < self.least_saved { None } else { self.store }
    }

    /// For a tick, at which the thread has counted `nodes`.
    pub fn due<S>(&mut self, frames: &[Frame<S>], nodes: u64) -> Option<Due<'a>> {
        let store = self.store?;
        // The count starts again with each job, whose first tick comes at once.
        let before = std::mem::replace(&mut self.nodes, nodes).min(nodes);
        let older = |age, now| frames.partition_point(|frame| frame.first_node + age <= now);
        let reached = |age| older(age, before)..older(age, nodes);
        let to_look_up = if store.had_facts { reached(LOOK_UP_AFTER) } else { 0..0 };
        let Range { start, end } = reached(NOTE_AFTER);
        Some(Due { store, to_look_up, to_note: start..end.min(DEEPEST_NOTE) })
    }
}
