//! How well each move has done so far, wherever it was played.
//!
//! A move that cuts off is credited with the nodes under it, and a move that was tried before it in
//! vain is debited. So the order is set by the large searches and changes slowly. That matters more
//! than any one choice: a player who keeps to the same moves reaches the same positions, whose
//! answers are in the table. This is the history heuristic of J. Schaeffer, "The history heuristic
//! and alpha-beta search enhancements in practice", IEEE PAMI 11, 1989.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use super::names::{NAMES, Name};

/// Nodes are counted in lots of this many, so that threads seldom write to the history they share.
const NODES_A_LOT: u64 = 32;

/// The credit of each name, as the bits of an `f32`. Two threads may lose one another's update.
pub(super) struct History(Box<[AtomicU32; NAMES]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU32::new(0) }; NAMES]))
    }

    #[inline(always)]
    pub fn credit(&self, name: Name) -> f32 {
        f32::from_bits(self.0[name.index()].load(Relaxed))
    }

    /// Adds `share` of a run of nodes to the credit of `name`, which stops at 0. A run shorter than
    /// a lot counts as one if a lot ends within it, which is right on average.
    #[inline(always)]
    pub fn add(&self, name: Name, nodes: Range<u64>, share: impl FnOnce() -> f32) {
        let lots = nodes.end / NODES_A_LOT - nodes.start / NODES_A_LOT;
        if lots > 0 {
            let credit = (self.credit(name) + lots as f32 * share()).max(0.0);
            self.0[name.index()].store(credit.to_bits(), Relaxed);
        }
    }
}
