//! A table in a few numbers.

use super::Table;
use crate::HeapRule;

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
        let mut values = (0..).zip(self.iter());
        values.by_ref().take(start as usize).for_each(|(heap, value)| visit(heap, value, 1));
        for (heap, value) in values.take(period as usize) {
            visit(heap, value, (self.len - heap).div_ceil(period));
        }
    }
}
