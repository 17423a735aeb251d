//! Sliding windows, for sets that are a few long runs: the cost is per run, not per move.
//!
//! From one heap to the next, each run gains one option and loses one. So it is enough to keep a
//! count of the options that have each value.
//!
//! With the run 2..5, heap 9 has the options 4 to 7, and heap 10 has 5 to 8: the count of the value
//! of heap 8 goes up, and that of heap 4 goes down. The mex is the least value whose count is 0,
//! which a tree of bits finds in one step for each six bits of the value.

use std::collections::BTreeMap;

use crate::engine::Values;
use grundy_core::{Result, engine::Budget};

use crate::families::Run;

/// So many levels of 64 branches tell all 32-bit values apart.
const LEVELS: usize = 6;

/// The updates between two looks at the clock, which cost as much as some dozens of them.
const CHECK_EVERY: usize = 1 << 16;

/// About the most bytes that the counts take, with values up to `largest`: two for each count,
/// and a little for the tree.
pub(super) fn memory(largest: u64) -> u64 {
    largest.saturating_mul(9) / 4
}

/// How many options have each value.
#[derive(Default)]
struct Counts {
    /// The low bits of each count, and the high bits of the few that have any.
    low: Vec<u16>,
    high: BTreeMap<usize, u64>,
    /// Level 0 has a bit for each value whose count is not 0, and each other level has a bit for
    /// each full word of the one below. A mex then takes one step a level.
    tree: [Vec<u64>; LEVELS],
    /// The levels in use. The first word of the highest is never full.
    height: usize,
}

impl Counts {
    #[inline]
    fn add(&mut self, value: u32) {
        let value = value as usize;
        if value >= self.low.len() {
            self.grow(value);
        }
        let count = self.low[value].wrapping_add(1);
        self.low[value] = count;
        if count == 0 {
            *self.high.entry(value).or_default() += 1;
        } else if count == 1 {
            self.mark(value);
        }
    }

    #[inline]
    fn remove(&mut self, value: u32) {
        let value = value as usize;
        let count = self.low[value].wrapping_sub(1);
        self.low[value] = count;
        if count == u16::MAX {
            debug_assert!(self.high.get(&value).is_some_and(|&high| high > 0));
            self.high.entry(value).and_modify(|high| *high -= 1);
        } else if count == 0 && self.high.get(&value).is_none_or(|&high| high == 0) {
            self.unmark(value);
        }
    }

    /// Sets the bit of a value, and that of each word which this fills.
    #[inline]
    fn mark(&mut self, mut index: usize) {
        for level in &mut self.tree {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
            if level[index] != !0 {
                break;
            }
        }
    }

    /// Clears the bit of a value, and that of each word which was full.
    #[inline]
    fn unmark(&mut self, mut index: usize) {
        for level in &mut self.tree {
            let was_full = level[index / 64] == !0;
            level[index / 64] &= !(1 << (index % 64));
            index /= 64;
            if !was_full {
                break;
            }
        }
    }

    #[cold]
    fn grow(&mut self, value: usize) {
        self.low.resize((value | 63) + 1, 0);
        self.height = self.low.len().ilog(64) as usize + 1;
        let mut index = value;
        for level in &mut self.tree {
            index /= 64;
            level.resize(index + 1, 0);
        }
    }

    #[inline]
    fn mex(&self) -> usize {
        self.tree[..self.height].iter().rev().fold(0, |index, level| {
            64 * index + level.get(index).map_or(0, |word| word.trailing_ones() as usize)
        })
    }
}

/// The options of the next heap of a table.
pub(super) struct SlidingCounts(Counts);

impl SlidingCounts {
    /// Counts the options of the heap that follows `values`.
    pub fn new(runs: &[Run], values: &Values, budget: &Budget) -> Result<Self> {
        let heap = values.len() as u64;
        let mut counts = Counts::default();
        let open = runs.iter().take_while(|&&(low, _)| low <= heap);
        let options = open.flat_map(|&(low, high)| heap.saturating_sub(high)..heap + 1 - low);
        for (index, option) in options.enumerate() {
            if index % CHECK_EVERY == 0 {
                budget.check()?;
            }
            counts.add(values.get(option as usize));
        }
        Ok(Self(counts))
    }

    /// Extends `values` to `len`, or up to a value that is too wide for them, which it returns.
    /// `runs` has the amounts up to `len`, and the heaps below `ends` are worth 1.
    pub fn extend(
        &mut self,
        runs: &[Run],
        ends: usize,
        values: &mut Values,
        len: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let mut updates = 0;
        for heap in values.len()..len {
            updates += runs.len();
            if updates >= CHECK_EVERY {
                updates = 0;
                budget.check()?;
            }
            let value = if heap < ends { 1 } else { self.0.mex() };
            if !values.try_push(value) {
                return Ok(Some(value));
            }
            let heap = heap as u64;
            for &(low, high) in runs.iter().take_while(|&&(low, _)| low <= heap + 1) {
                self.0.add(values.get((heap + 1 - low) as usize));
                if let Some(left) = heap.checked_sub(high) {
                    self.0.remove(values.get(left as usize));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mex_is_found_at_every_level() {
        let mut counts = Counts::default();
        for value in 0..300_000 {
            assert_eq!(counts.mex(), value as usize);
            counts.add(value);
        }
        for gap in [0, 63, 64, 4095, 4096, 262_143, 262_144] {
            counts.remove(gap);
            assert_eq!(counts.mex(), gap as usize);
            counts.add(gap);
            assert_eq!(counts.mex(), 300_000);
        }
    }

    #[test]
    fn a_count_does_not_wrap() {
        let mut counts = Counts::default();
        (0..140_000).for_each(|_| counts.add(0));
        for _ in 0..140_000 {
            assert_eq!(counts.mex(), 1);
            counts.remove(0);
        }
        assert_eq!(counts.mex(), 0);
    }
}
