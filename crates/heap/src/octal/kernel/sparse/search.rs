//! Looking through all options of one heap for one value.
//!
//! Long splits, whose smaller part is at least two batches, come first, because they make the
//! cheapest witnesses. They are searched in turns of doubling length, each take having its turn,
//! since a value may come from only one. The short splits come after the first few turns, and the
//! single takes last.

use std::ops::Range;

use crate::engine::Anchor;

use super::Sparse;
use crate::octal::kernel::{
    pairs::{Cell, Pairs},
    witnesses::Find,
};

/// The long splits in the first turn.
const FIRST_TURN: usize = 2048;

/// The short splits come after the turn of this length, if the long ones last so long. Some values
/// come only from them, and would otherwise cost a whole scan each time.
const TURN_BEFORE_SHORT: usize = FIRST_TURN << 4;

/// The cycles that a search takes to start.
const START_CYCLES: u64 = 100;

/// The bytes of the table that a search reads in each cycle.
const BYTES_A_CYCLE: usize = 24;

pub(super) struct Search<'a, T> {
    pub sparse: &'a Sparse<'a>,
    /// The heaps before the batch.
    pub cells: &'a [T],
    /// The last `far` of those, and then the batch, which is valued as far as `heap`.
    pub recent: &'a [T],
    pub heap: usize,
    pub value: usize,
}

impl<T: Cell> Search<'_, T> {
    /// An option that is worth the value, if there is one.
    pub fn run(&self) -> Option<Find> {
        let far = self.sparse.far();
        let mut cost = START_CYCLES;
        let mut turn = far..far + FIRST_TURN;
        loop {
            if let Some(witness) = self.long_split(&turn, &mut cost) {
                return Some(Find { cost, witness });
            }
            let is_last = turn.end > self.heap / 2;
            let short_is_due =
                turn.len() == TURN_BEFORE_SHORT || (is_last && turn.len() < TURN_BEFORE_SHORT);
            if short_is_due && let Some(witness) = self.short_split() {
                return Some(Find { cost, witness });
            }
            if is_last {
                return self.single_take().map(|witness| Find { cost, witness });
            }
            turn = turn.end..turn.end + 2 * turn.len();
        }
    }

    /// Looks among the splits whose smaller part is in `turn`, and adds an estimate of the
    /// cycles to `cost`. That only guides the choice of witnesses.
    fn long_split(&self, turn: &Range<usize>, cost: &mut u64) -> Option<Anchor> {
        let takes = self.sparse.takes;
        takes.split.iter().find_map(|&take| {
            let rest = self.heap - take;
            let part = self.find_part(rest, turn.start..turn.end.min(takes.parts_end(rest)));
            let searched = part.unwrap_or(turn.end) - turn.start;
            *cost += (searched * size_of::<T>() / BYTES_A_CYCLE) as u64;
            Some(self.witness(take, part?))
        })
    }

    /// Looks among the splits whose smaller part is below `far`.
    fn short_split(&self) -> Option<Anchor> {
        self.sparse.takes.split.iter().find_map(|&take| {
            let rest = self.heap - take;
            debug_assert!(self.sparse.far() <= self.sparse.takes.parts_end(rest));
            // Part p pairs with `rest - p`. Below `old_from` that is in the batch, so only in `recent`.
            let old_from = (rest + 1).saturating_sub(self.cells.len()).max(1);
            let part = self.find_part(rest, old_from..self.sparse.far()).or_else(|| {
                let end = rest.checked_sub(self.origin())?;
                let pairs =
                    Pairs::new(&self.cells[1..old_from], &self.recent[end + 1 - old_from..end]);
                Some(1 + pairs.find(self.sparse.level, self.value)?)
            })?;
            Some(self.witness(take, part))
        })
    }

    fn single_take(&self) -> Option<Anchor> {
        let mut takes = self.sparse.takes.single.iter();
        let &distance = takes.find(|&take| self.at(self.heap - take) == self.value)?;
        Some(Anchor { distance, value: 0 })
    }

    /// The first of `parts` that gives the value, where both parts of `rest` are before the batch.
    fn find_part(&self, rest: usize, parts: Range<usize>) -> Option<usize> {
        let pairs = Pairs::of(self.cells, rest, parts.clone())?;
        Some(parts.start + pairs.find(self.sparse.level, self.value)?)
    }

    /// Either part of a split could be its anchor. The one with the less frequent value is kept,
    /// since the value that it needs beside it comes round more often.
    fn witness(&self, take: usize, part: usize) -> Anchor {
        let anchor = |part| Anchor { distance: part + take, value: self.at(part) as u16 };
        let count = |anchor: &Anchor| self.sparse.census.count(anchor.value.into());
        std::cmp::min_by_key(anchor(part), anchor(self.heap - take - part), count)
    }

    /// The heap at the start of `recent`.
    fn origin(&self) -> usize {
        self.cells.len() - self.sparse.far()
    }

    fn at(&self, heap: usize) -> usize {
        self.cells.get(heap).unwrap_or_else(|| &self.recent[heap - self.origin()]).index()
    }
}
