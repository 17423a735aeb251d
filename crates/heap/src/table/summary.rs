//! A table in a few numbers.

use super::Table;
use crate::{
    HeapRule,
    engine::{by_width, widen},
};

/// A [`Table`] in a few numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The sum of the values.
    pub sum: u128,
    /// How many are 0.
    pub zeros: u64,
    /// The largest.
    pub max: u32,
    /// The first heap that has the largest.
    pub max_at: u64,
    /// The value of the last heap.
    pub last: u32,
}

impl<R: HeapRule> Table<R> {
    /// The table in a few numbers. With a proven period, the time does not grow with its length.
    pub fn summary(&self) -> Summary {
        let last = self.get(self.len.saturating_sub(1)).unwrap_or(0);
        let mut summary = Summary { last, ..Summary::default() };
        self.for_each_distinct(|heap, value, copies| {
            summary.sum += u128::from(value) * u128::from(copies);
            summary.zeros += u64::from(value == 0) * copies;
            if value > summary.max {
                (summary.max, summary.max_at) = (value, heap);
            }
        });
        summary
    }

    /// Visits each heap before the pattern first repeats, with its value and the number of heaps
    /// in the table that it stands for.
    pub(super) fn for_each_distinct(&self, mut visit: impl FnMut(u64, u32, u64)) {
        let period = self.period.filter(|found| found.preperiod + found.period < self.len);
        let (start, period) = period.map_or((self.len, 0), |found| (found.preperiod, found.period));
        let (once, cap) = (0..start as usize, self.cap());
        by_width!(&self.values,
            bits => once.for_each(|heap| visit(heap as u64, bits.get(heap), 1)),
            cells => once.for_each(|heap| visit(heap as u64, cap.min(widen(cells[heap])), 1)));
        for heap in start..start + period {
            visit(heap, self.at(heap), (self.len - heap).div_ceil(period));
        }
    }
}
