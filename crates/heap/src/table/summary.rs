//! A table in a few numbers.

use super::Table;
use crate::{
    HeapRule, TableKind,
    engine::{Census, Mask, by_width, widen},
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
        let (mask, count) = self.best_mask(takes);
        let mut last = 0;
        self.for_each_distinct(|heap, value, _, last_copy| {
            if mask.is_rare(value as usize, heap) {
                last = last.max(last_copy);
            }
        });
        let found = RareValues { mask: mask.bits, flipped_at_parity: mask.flipped, count, last };
        (self.len > 8 && count <= self.len / 8).then_some(found)
    }

    /// The mask that makes fewest heaps rare, and how many.
    ///
    /// A census takes memory for each value, so it counts only the low bits of one, and one more bit
    /// for the parity of its high bits under the mask. Each high part of a mask takes one census.
    fn best_mask(&self, takes: &[usize]) -> (Mask, u64) {
        const LOW_BITS: u32 = 14;
        const LOW: u32 = (1 << LOW_BITS) - 1;
        let mut all_bits = 0;
        let mut best = (Mask { bits: 0, flipped: None }, u64::MAX);
        for high in 1_u32.. {
            let mut census = Census::default();
            self.for_each_distinct(|heap, value, copies, _| {
                all_bits |= value;
                let parity = || (value >> LOW_BITS & high).count_ones() % 2;
                let folded = if value <= LOW { value } else { value & LOW | parity() << LOW_BITS };
                census.add(heap, folded, copies);
            });
            let (mask, count) = census.best_mask(takes);
            if count < best.1 {
                let bits =
                    if mask.bits > LOW { mask.bits & LOW | high << LOW_BITS } else { mask.bits };
                best = (Mask { bits, ..mask }, count);
            }
            if high + 1 >= ((all_bits >> LOW_BITS) + 1).next_power_of_two() {
                break;
            }
        }
        best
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Heaps, engine::Values};

    struct NoMoves;

    impl HeapRule for NoMoves {
        fn name(&self) -> String {
            "no moves".into()
        }
        fn options(&self, _: u64) -> impl IntoIterator<Item = Heaps> {
            []
        }
    }

    #[test]
    fn a_mask_found_in_pieces_is_that_of_one_census() {
        let mut random = fastrand::Rng::with_seed(1);
        for bits in [3, 14, 15, 16, 17] {
            let values = Values::U32((0..200).map(|_| random.u32(..1 << bits)).collect());
            let mut census = Census::default();
            census.extend(&values, 0);
            let table = Table { len: 200, values, ..Table::new(NoMoves, TableKind::Nimbers) };
            assert_eq!(table.best_mask(&[1]), census.best_mask(&[1]));
        }
    }
}
