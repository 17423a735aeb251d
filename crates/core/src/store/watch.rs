//! When one thread's pruning search turns to the store.
//!
//! Most nodes take less time than it would to make their bytes. So a frame is looked up only once its
//! search has gone on for a while, which is seen at a tick, and is saved only if it went on longer.
//! How long that is grows with the square root of the call's nodes. So does the file, then, and a
//! search of hours leaves one that is still quick to open.

use std::ops::Range;

use super::{Solves, Store};
use crate::engine::{Budget, Frame};

/// A result is saved if it took this many nodes, and the square root of those of the call divided by
/// a number. Fewer make a larger file, and more leave more to be done again. Small parts recur all
/// over a search for a nimber, so more of those are saved.
const LEAST_SAVED: u64 = 16;
const DIVISOR_FOR_SCORES: u64 = 8;
const DIVISOR_FOR_NIMBERS: u64 = 32;

/// A frame is looked up once it has taken one part in this many of the nodes that would have it
/// saved. A hit has wasted those.
const LOOK_UP_PART: u64 = 8;

/// A frame is noted as begun once it has taken this many times the nodes that would have it saved,
/// so that a search which resumes goes the same way, whatever order of moves it would choose.
const NOTE_TIMES: u64 = 16;

/// Only frames below this depth are noted, which bounds the recursion that goes back to them.
pub(crate) const DEEPEST_NOTE: usize = 96;

pub(crate) struct Watch<'a> {
    store: Option<&'a Store>,
    /// The nodes that have a result saved: more than any search takes, if there is no store.
    least_saved: u64,
    /// The frames that began before these counts of nodes have been looked up, and noted.
    looked_up: u64,
    noted: u64,
}

/// The depths of the frames that have become due since the last tick.
pub(crate) struct Due<'a> {
    pub store: &'a Store,
    pub to_look_up: Range<usize>,
    pub to_note: Range<usize>,
}

impl<'a> Watch<'a> {
    pub fn new(store: Option<&'a Store>) -> Self {
        Self { store, least_saved: store.map_or(u64::MAX, |_| LEAST_SAVED), looked_up: 0, noted: 0 }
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
    pub fn due<S>(&mut self, frames: &[Frame<S>], nodes: u64, budget: &Budget) -> Option<Due<'a>> {
        let store = self.store?;
        let divisor = match store.solves {
            Solves::Scores => DIVISOR_FOR_SCORES,
            Solves::Nimbers => DIVISOR_FOR_NIMBERS,
        };
        self.least_saved = LEAST_SAVED.max(budget.done().isqrt() / divisor);
        // The count starts again with each job, and the first tick of that moves the marks back.
        let passed = |mark: &mut u64, age: u64| {
            let before = |count| frames.partition_point(|frame| frame.first_node < count);
            let start = before(*mark);
            *mark = nodes.saturating_sub(age);
            start..before(*mark)
        };
        let to_look_up = passed(&mut self.looked_up, self.least_saved / LOOK_UP_PART);
        let Range { start, end } = passed(&mut self.noted, self.least_saved * NOTE_TIMES);
        Some(Due {
            store,
            to_look_up: if store.had_facts { to_look_up } else { 0..0 },
            to_note: start..end.min(DEEPEST_NOTE),
        })
    }
}
