//! A table in a few numbers.

use std::ops::Range;

use super::contents::Contents;
use crate::{
    Pattern, TableKind,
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

impl RareValues {
    /// The `count` rare heaps among `len`, if they are few enough to be called so.
    pub(super) fn among(len: u64, mask: Mask, count: u64, last: u64) -> Option<Self> {
        let found = Self { mask: mask.bits, flipped_at_parity: mask.flipped, count, last };
        (len > 8 && count <= len / 8).then_some(found)
    }
}

/// As [`Summary`], for values of up to 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WideSummary {
    /// The sum of the values.
    pub sum: u128,
    /// How many are 0.
    pub zeros: u64,
    /// The largest.
    pub max: u64,
    /// The first heap that has the largest.
    pub max_at: u64,
    /// The value of the last heap.
    pub last: u64,
}

/// Heaps at even steps, whose values rise by even steps.
#[derive(Clone, Copy)]
struct Class {
    first: u64,
    last: u64,
    count: u64,
    /// The value of the first, and how much more the last has.
    value: u64,
    rise: u64,
}

impl Class {
    /// `count` heaps of one value, of which only the first matters.
    #[inline(always)]
    fn level(first: u64, value: u64, count: u64) -> Self {
        Self { first, last: first, count, value, rise: 0 }
    }
}

impl WideSummary {
    #[inline(always)]
    fn add(&mut self, Class { first, last, count, value, rise }: Class) {
        // The product of `count` and `rise` is even, since `rise` is `count - 1` steps.
        self.sum +=
            u128::from(count) * u128::from(value) + u128::from(count) * u128::from(rise) / 2;
        self.zeros += u64::from(value == 0) * if rise == 0 { count } else { 1 };
        let (top, top_at) = (value + rise, if rise == 0 { first } else { last });
        if top > self.max || top == self.max && top_at < self.max_at {
            (self.max, self.max_at) = (top, top_at);
        }
    }

    /// The summary of values that fit 32 bits.
    pub(super) fn narrow(self) -> Summary {
        let Self { sum, zeros, max, max_at, last } = self;
        debug_assert!(max <= u32::MAX.into());
        Summary { sum, zeros, max: max as u32, max_at, last: last as u32 }
    }
}

impl Contents {
    /// The sparse space of some heaps.
    pub(super) fn rare_values(&self, heaps: Range<u64>) -> Option<RareValues> {
        let takes = self.tuning.split_takes();
        if takes.is_empty() || self.kind != TableKind::Nimbers {
            return None;
        }
        let len = heaps.end - heaps.start;
        let (mask, count) = self.best_mask(heaps.clone(), takes);
        let mut last = 0;
        self.for_each_class(heaps, |class| {
            if mask.is_rare(class.value as usize, class.first) {
                last = last.max(class.last);
            }
        });
        RareValues::among(len, mask, count, last)
    }

    /// The mask that makes fewest heaps rare, and how many.
    ///
    /// A census takes memory for each value, so it counts only the low bits of one, and one more bit
    /// for the parity of its high bits under the mask. Each high part of a mask takes one census.
    fn best_mask(&self, heaps: Range<u64>, takes: &[usize]) -> (Mask, u64) {
        const LOW_BITS: u32 = 14;
        const LOW: u32 = (1 << LOW_BITS) - 1;
        let mut all_bits = 0;
        let mut best = (Mask { bits: 0, flipped: None }, u64::MAX);
        for high in 1_u32.. {
            let mut census = Census::default();
            self.for_each_class(heaps.clone(), |class| {
                // An octal game has no saltus, so its values are all stored.
                let value = class.value as u32;
                all_bits |= value;
                let parity = || (value >> LOW_BITS & high).count_ones() % 2;
                let folded = if value <= LOW { value } else { value & LOW | parity() << LOW_BITS };
                census.add(class.first, folded, class.count);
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

    /// The summary of some heaps whose values are known.
    pub(super) fn summary(&self, heaps: Range<u64>) -> WideSummary {
        let last = heaps.clone().next_back().map_or(0, |heap| self.wide_at(heap));
        let mut summary = WideSummary { last, max_at: heaps.start, ..WideSummary::default() };
        let (Values::Bits(bits), None) = (&self.values, self.pattern) else {
            self.for_each_class(heaps, |class| summary.add(class));
            return summary;
        };
        // Outcomes are computed faster than they could be visited, so they are counted by the word.
        for first in heaps.clone().step_by(64) {
            let count = (heaps.end - first).min(64);
            let wins = bits.wins_from(first as usize) & u64::MAX >> (64 - count);
            let won = u64::from(wins.count_ones());
            summary.add(Class::level(first, 0, count - won));
            if won > 0 {
                summary.add(Class::level(first + u64::from(wins.trailing_zeros()), 1, won));
            }
        }
        summary
    }

    /// Visits each heap before the pattern by itself, and the later ones in classes of one parity.
    #[inline(always)]
    fn for_each_class(&self, heaps: Range<u64>, mut visit: impl FnMut(Class)) {
        let pattern = self.visible_pattern();
        let start =
            pattern.map_or(heaps.end, |found| found.preperiod.clamp(heaps.start, heaps.end));
        let mut alone = |heap, value: u32| visit(Class::level(heap, value.into(), 1));
        let once = heaps.start..start;
        let cap = self.cap();
        by_width!(&self.values,
            bits => once.for_each(|heap| alone(heap, bits.get(heap as usize))),
            cells => once.for_each(|heap| alone(heap, cap.min(widen(cells[heap as usize])))));
        let Some(Pattern { period, saltus, .. }) = pattern else { return };
        let periods = 1 + period % 2;
        let step = periods * period;
        for first in start..heaps.end.min(start.saturating_add(step)) {
            let steps = (heaps.end - 1 - first) / step;
            let (value, rise) = (self.wide_at(first), steps * periods * saltus);
            visit(Class { first, last: first + steps * step, count: steps + 1, value, rise });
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
                Contents { len: len as u64, values, ..empty }.summary(len as u64 / 3..len as u64)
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
            assert_eq!(table.best_mask(0..200, &[1]), census.best_mask(&[1]));
        }
    }
}
