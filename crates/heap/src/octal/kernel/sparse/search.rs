//! Looking through the splits of one heap for one value.
//!
//! Long splits, whose smaller part is at least two batches, come first, because they make the
//! cheapest witnesses. They are searched in turns of doubling length, each take having its turn,
//! since a value may come from only one. The short splits come after the first few turns.

use std::ops::Range;

use super::{Scope, Sparse};
use crate::{
    engine::BLOCK,
    octal::kernel::{
        pairs::{Cell, Pairs},
        witnesses::Find,
    },
};

/// The long splits in the first turn.
const FIRST_TURN: usize = 2048;

/// The short splits come after the turn of this length, if the long ones last so long. Some values
/// come only from them, and would otherwise cost a whole scan each time.
const TURN_BEFORE_SHORT: usize = FIRST_TURN << 2;

/// The cycles that a search takes to start.
const START_CYCLES: u64 = 200;

/// The bytes of the table that a search reads in each cycle.
const BYTES_A_CYCLE: usize = 16;

pub(super) struct Search<'a, T> {
    pub sparse: &'a Sparse<'a>,
    /// The heaps before the batch.
    pub cells: &'a [T],
    /// The heaps from `origin` on, which are valued as far as `heap`.
    pub recent: &'a [T],
    pub origin: usize,
    pub heap: usize,
    pub value: usize,
}

impl<T: Cell> Search<'_, T> {
    /// A split that is worth the value, if the scope has one.
    pub fn run(&self) -> Option<Find> {
        let mut cost = START_CYCLES;
        let mut turn = self.sparse.long_from..self.sparse.long_from + FIRST_TURN;
        let (total, part) = loop {
            if let Some(split) = self.long_split(&turn, &mut cost) {
                break split;
            }
            let is_last = turn.end >= self.sparse.parts_end(self.heap);
            let short_is_due =
                turn.len() == TURN_BEFORE_SHORT || (is_last && turn.len() < TURN_BEFORE_SHORT);
            if short_is_due && let Some(split) = self.short_split() {
                break split;
            }
            if is_last {
                return None;
            }
            turn = turn.end..turn.end + 2 * turn.len();
        };
        Some(Find { value: self.value, cost, total, part })
    }

    fn totals(&self) -> impl Iterator<Item = usize> {
        self.sparse.takes.split.iter().map(|take| self.heap - take)
    }

    /// Looks among the splits whose smaller part is in `turn`, and adds an estimate of the
    /// cycles to `cost`. That only guides the choice of witnesses.
    fn long_split(&self, turn: &Range<usize>, cost: &mut u64) -> Option<(usize, usize)> {
        self.totals().find_map(|total| {
            let part =
                self.find_part(total, turn.start..turn.end.min(self.sparse.parts_end(total)));
            let searched = part.unwrap_or(turn.end) - turn.start;
            *cost += (searched * size_of::<T>() / BYTES_A_CYCLE) as u64;
            Some((total, part?))
        })
    }

    /// Looks among the other splits. The very shortest come last, as they make the dearest witnesses.
    fn short_split(&self) -> Option<(usize, usize)> {
        [BLOCK..self.sparse.long_from, 1..BLOCK].into_iter().find_map(|parts| {
            self.totals().find_map(|total| Some((total, self.find_part(total, parts.clone())?)))
        })
    }

    /// One of `parts` that gives the value as a part of `total`.
    fn find_part(&self, total: usize, parts: Range<usize>) -> Option<usize> {
        debug_assert!(parts.is_empty() || parts.end <= self.sparse.parts_end(total));
        debug_assert!(self.sparse.scope != Scope::Trusted);
        // Part p pairs with `total - p`. Below `old_from` that is in the batch, so only in `recent`.
        let old_from = (total + 1).saturating_sub(self.cells.len()).min(parts.end).max(parts.start);
        let find = |pairs: Pairs<T>| pairs.find(self.sparse.level, self.value);
        if let Some(place) = Pairs::of(self.cells, total, old_from..parts.end).and_then(find) {
            return Some(old_from + place);
        }
        let new = parts.start..old_from;
        if new.is_empty() {
            return None;
        }
        let others = total + 1 - new.end - self.origin..total + 1 - new.start - self.origin;
        Some(new.start + find(Pairs::new(&self.cells[new.clone()], &self.recent[others]))?)
    }
}
