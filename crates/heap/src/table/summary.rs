//! A table in a few numbers.

use super::Table;
use crate::{
    HeapRule, TableKind,
    engine::{Census, by_width, widen},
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

/// The sparse space of a [`Table`]: a mask under which nearly all values fall in one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RareValues {
    /// A value is rare if it has an even number of these bits.
    pub mask: u32,
    /// If set, at heaps of this parity (0 or 1) a value is rare if that number is odd instead.
    pub flipped_at_parity: Option<u8>,
    /// How many heaps have a rare value.
    pub count: u64,
    /// The last of them.
    pub last: u64,
}

impl<R: HeapRule> Table<R> {
    /// The mask that makes fewest values rare, if that is at most an eighth of them. Only the
    /// nimbers of a built-in rule that splits heaps have one.
    pub fn rare_values(&self) -> Option<RareValues> {
        let takes = self.rule.tuning()?.split_takes();
        if takes.is_empty() || self.kind != TableKind::Nimbers {
            return None;
        }
        let mut census = Census::default();
        self.for_each_distinct(|heap, value, copies, _| census.add(heap, value, copies));
        let (mask, count) = census.best_mask(takes);
        let mut last = 0;
        self.for_each_distinct(|heap, value, _, last_copy| {
            if mask.is_rare(value as usize, heap) {
                last = last.max(last_copy);
            }
        });
        let found = RareValues { mask: mask.bits, flipped_at_parity: mask.flipped, count, last };
        (self.len > 8 && count <= self.len / 8).then_some(found)
    }

    /// The table in a few numbers. With a proven period, the time does not grow with its length.
    pub fn summary(&self) -> Summary {
        let last = self.get(self.len.saturating_sub(1)).unwrap_or(0);
        let mut summary = Summary { last, ..Summary::default() };
        self.for_each_distinct(|heap, value, copies, _| {
            summary.sum += u128::from(value) * u128::from(copies);
            summary.zeros += u64::from(value == 0) * copies;
            if value > summary.max {
                (summary.max, summary.max_at) = (value, heap);
            }
        });
        summary
    }

    /// Visits each heap before the pattern first repeats, with its value, the number of heaps of
    /// its parity that it stands for, and the last of those.
    fn for_each_distinct(&self, mut visit: impl FnMut(u64, u32, u64, u64)) {
        let even = self.period.map(|found| (found.preperiod, found.period << (found.period % 2)));
        let (start, period) =
            even.map_or((self.len, 0), |(start, period)| (start.min(self.len), period));
        let (once, cap) = (0..start, self.cap());
        by_width!(&self.values,
            bits => once.for_each(|heap| visit(heap, bits.get(heap as usize), 1, heap)),
            cells => once.for_each(|heap| visit(heap, cap.min(widen(cells[heap as usize])), 1, heap)));
        for heap in start..self.len.min(start + period) {
            let copies = (self.len - heap).div_ceil(period);
            visit(heap, self.at(heap), copies, heap + (copies - 1) * period);
        }
    }
}
