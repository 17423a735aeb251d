//! Choosing which of the splits that searches find to keep as anchors.
//!
//! A witness costs a little for every heap, and spares a search now and then. Searches fall off
//! about exponentially with the witnesses, so the total is least when searches take a small, fixed
//! share of what the witnesses do. Any choice gives the right values.

use std::cmp::Reverse;

use crate::engine::Anchor;

use super::anchors::Anchors;

/// Searches may cost this share of what the witnesses do. A smaller one means more witnesses.
const SEARCH_SHARE: f64 = 1.0 / 5.0;

/// The most batches' worth of tolerance that quiet batches can save up against a burst of searches.
const MOST_CREDIT: f64 = 8.0;

/// A split that showed a value, and the cycles that searching for that value took.
#[derive(Clone, Copy, Default)]
pub(super) struct Find {
    pub cost: u64,
    pub witness: Anchor,
}

/// For each value, the total cost of a batch's searches, and what the last of them found.
#[derive(Default)]
pub(super) struct Finds(Vec<Find>);

impl Finds {
    pub fn add(&mut self, value: usize, find: Find) {
        if value >= self.0.len() {
            self.0.resize((value + 1).next_multiple_of(64), Find::default());
        }
        self.0[value] = Find { cost: self.0[value].cost + find.cost, ..find };
    }
}

/// Decides, batch by batch, whether more witnesses would pay.
#[derive(Default)]
pub(super) struct Learner {
    /// The cycles of searching beyond what is tolerated. Below 0 it is a credit.
    excess: f64,
}

impl Learner {
    /// Keeps the witnesses of the dearest searches, while searching costs more than is tolerated.
    /// One more anchor costs `anchor_cost` cycles for a batch.
    pub fn learn(&mut self, anchors: &mut Anchors, Finds(mut finds): Finds, anchor_cost: f64) {
        let tolerated = SEARCH_SHARE * anchor_cost * anchors.witnesses as f64;
        let spent: u64 = finds.iter().map(|find| find.cost).sum();
        self.excess = (self.excess + spent as f64 - tolerated).max(-MOST_CREDIT * tolerated);
        if self.excess <= 0.0 {
            return;
        }
        // One witness for each value, since it may well serve the other heaps that missed that value.
        finds.retain(|find| find.cost > 0);
        finds.sort_unstable_by_key(|find| Reverse(find.cost));
        for Find { cost, witness } in finds {
            if self.excess > 0.0 && anchors.insert(witness) {
                anchors.witnesses += 1;
                self.excess -= (cost as f64).max(anchor_cost);
            }
        }
        self.excess = self.excess.min(0.0);
    }
}
