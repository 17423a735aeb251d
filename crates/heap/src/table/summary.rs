//! A table in a few numbers.

use super::contents::Contents;
use crate::{
    TableKind,
    engine::{Census, Mask, Values, by_width, widen},
};

/// A [`Table`](crate::Table) in a few numbers.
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

/// The sparse space of a [`Table`](crate::Table): a mask under which nearly all values fall in one class.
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

impl Summary {
    /// Counts `copies` heaps of one value, of which `heap` is the first.
    #[inline]
    fn add(&mut self, heap: u64, value: u32, copies: u64) {
        self.sum += u128::from(value) * u128::from(copies);
        self.zeros += u64::from(value == 0) * copies;
        if value > self.max {
            (self.max, self.max_at) = (value, heap);
        }
    }
}

impl Contents {
    /// The sparse space, for a rule whose splits take these amounts.
    pub(super) fn rare_values(&self, takes: &[usize]) -> Option<RareValues> {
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

    pub(super) fn summary(&self) -> Summary {
        let last = self.len.checked_sub(1).map_or(0, |heap| self.at(heap));
        let mut summary = Summary { last, ..Summary::default() };
        let (Values::Bits(bits), None) = (&self.values, self.period) else {
            self.for_each_distinct(|heap, value, copies, _| summary.add(heap, value, copies));
            return summary;
        };
        // Outcomes are computed faster than they could be visited, so they are counted by the word.
        for first in (0..self.len).step_by(64) {
            let heaps = (self.len - first).min(64);
            let wins = bits.wins_from(first as usize) & u64::MAX >> (64 - heaps);
            let won = u64::from(wins.count_ones());
            summary.add(first, 0, heaps - won);
            if won > 0 {
                summary.add(first + u64::from(wins.trailing_zeros()), 1, won);
            }
        }
        summary
    }

    /// Visits each heap before the pattern first repeats, with its value, the number of heaps of
    /// its parity that it stands for, and the last of those.
    fn for_each_distinct(&self, mut visit: impl FnMut(u64, u32, u64, u64)) {
        let even = self.period.map(|found| (found.preperiod, found.period << (found.period % 2)));
        let (start, period) =
            even.map_or((self.len, 0), |(start, period)| (start.min(self.len), period));
        let once = 0..start;
        let cap = self.cap();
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
    use crate::{HeapRule, Heaps};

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
    fn outcomes_counted_by_the_word_agree_with_single_values() {
        let mut random = fastrand::Rng::with_seed(2);
        for len in 0..200 {
            let first_win = random.usize(..150);
            // A table may store more values than it covers.
            let outcomes =
                Vec::from_iter((0..len + 9).map(|heap| heap >= first_win && random.bool()));
            let summary = |as_bits| {
                let mut values = Values::new(as_bits);
                outcomes.iter().for_each(|&won| values.push(won.into()));
                let empty = Contents::new(&NoMoves, TableKind::Outcomes);
                Contents { len: len as u64, values, ..empty }.summary()
            };
            assert_eq!(summary(true), summary(false));
        }
    }

    #[test]
    fn a_mask_found_in_pieces_is_that_of_one_census() {
        let mut random = fastrand::Rng::with_seed(1);
        for bits in [3, 14, 15, 16, 17] {
            let values = Values::U32((0..200).map(|_| random.u32(..1 << bits)).collect());
            let mut census = Census::default();
            census.extend(&values, 0);
            let table =
                Contents { len: 200, values, ..Contents::new(&NoMoves, TableKind::Nimbers) };
            assert_eq!(table.best_mask(&[1]), census.best_mask(&[1]));
        }
    }
}
