//! Choosing which of the splits that searches find to keep as anchors.
//!
//! A witness costs a little for every heap, and spares a search now and then. Searches fall off
//! about exponentially with the witnesses, so the total is least when searches take a small, fixed
//! share of what the witnesses do. Any choice gives the right values.

use std::cmp::Reverse;

/// Searches may cost this share of what the witnesses do. A smaller one means more witnesses.
const SEARCH_SHARE: f64 = 1.0 / 5.0;

/// The most batches' worth of tolerance that quiet batches can save up against a burst of searches.
const MOST_CREDIT: f64 = 8.0;

/// A split of `total` that showed a value, and the cycles that searching for that value took.
#[derive(Clone, Copy, Default)]
pub(super) struct Find {
    pub value: usize,
    pub cost: u64,
    pub total: usize,
    /// The smaller part.
    pub part: usize,
}

/// For each value, the total cost of a batch's searches, and what the last of them found.
#[derive(Default)]
pub(super) struct Finds {
    by_value: Vec<Find>,
    /// The largest part of any.
    pub deepest: usize,
}

impl Finds {
    pub fn add(&mut self, find: Find) {
        if find.value >= self.by_value.len() {
            self.by_value.resize((find.value + 1).next_multiple_of(64), Find::default());
        }
        let cost = self.by_value[find.value].cost + find.cost;
        self.by_value[find.value] = Find { cost, ..find };
        self.deepest = self.deepest.max(find.part);
    }
}

/// Decides, batch by batch, whether more witnesses would pay.
#[derive(Default)]
pub(super) struct Learner {
    /// The cycles of searching beyond what is tolerated. Below 0 it is a credit.
    excess: f64,
}

impl Learner {
    /// Offers `keep` the dearest searches, while searching costs more than is tolerated. It says
    /// whether it made a witness of one. Each of the `witnesses` costs `each` cycles for a batch.
    pub fn learn(
        &mut self,
        finds: Finds,
        witnesses: usize,
        each: f64,
        mut keep: impl FnMut(Find) -> bool,
    ) {
        let mut finds = finds.by_value;
        let tolerated = SEARCH_SHARE * each * witnesses as f64;
        let spent: u64 = finds.iter().map(|find| find.cost).sum();
        self.excess = (self.excess + spent as f64 - tolerated).max(-MOST_CREDIT * tolerated);
        if self.excess <= 0.0 {
            return;
        }
        // One witness for each value, since it may well serve the other heaps that missed that value.
        finds.retain(|find| find.cost > 0);
        finds.sort_unstable_by_key(|find| Reverse(find.cost));
        for find in finds {
            if self.excess > 0.0 && keep(find) {
                self.excess -= (find.cost as f64).max(each);
            }
        }
        self.excess = self.excess.min(0.0);
    }
}
