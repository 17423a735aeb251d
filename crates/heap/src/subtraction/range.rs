//! The game whose amounts are one range, L to R.
//!
//! Its nimbers repeat with period L + R: L heaps worth 0, then L worth 1, and so on until the period
//! is full. For 2..5 that is 0 0 1 1 2 2 3. The options of a heap are the R - L + 1 heaps that begin
//! L below it. Modulo the period they are all places but the heap's own and the L - 1 on each side
//! of it. So they miss the heap's own block, and meet each block before it.

use std::iter::successors;

use crate::engine::{ClosedForm, Values};
use num_bigint::BigUint;

/// The amounts from `low`, which is not 0, to `high`, both included. Up to `u64::MAX` means for ever.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub low: u64,
    pub high: u64,
}

impl Range {
    /// The period. A range with no end is, for this heap, one that ends at the heap or later.
    fn period(self, heap: &BigUint) -> BigUint {
        self.high_for(heap) + self.low
    }

    fn high_for(self, heap: &BigUint) -> BigUint {
        if self.high == u64::MAX { heap + self.low } else { self.high.into() }
    }

    fn is_nim(self) -> bool {
        (self.low, self.high) == (1, u64::MAX)
    }

    /// The largest nimber of the heaps below `len`.
    pub fn largest_below(self, len: u64) -> u64 {
        len.min(self.low.saturating_add(self.high)).saturating_sub(1) / self.low
    }

    /// Extends `values` to `len`, or up to a value that is too wide for them, which it returns.
    /// Misère values are the same with 0 and 1 exchanged, by Ferguson's theorem.
    pub fn extend(self, misere: bool, values: &mut Values, len: usize) -> Option<usize> {
        // No table reaches a period that saturates.
        let period = self.low.saturating_add(self.high);
        let mut place = values.len() as u64 % period;
        for _ in values.len()..len {
            let nimber = (place / self.low) as usize;
            let value = nimber ^ usize::from(misere && nimber < 2);
            if !values.try_push(value) {
                return Some(value);
            }
            place = if place + 1 == period { 0 } else { place + 1 };
        }
        None
    }
}

impl ClosedForm for Range {
    fn nimber(&self, heap: &BigUint) -> BigUint {
        if self.is_nim() { heap.clone() } else { heap % self.period(heap) / self.low }
    }

    fn options_worth(&self, heap: &BigUint, nimber: &BigUint, most: usize) -> Vec<BigUint> {
        if self.is_nim() {
            return Vec::from_iter((nimber < heap && most > 0).then(|| nimber.clone()));
        }
        let less = |number: &BigUint, amount: &BigUint| (number >= amount).then(|| number - amount);
        let Some(largest) = less(heap, &self.low.into()) else { return Vec::new() };
        let least = less(heap, &self.high_for(heap)).unwrap_or_default();
        let period = self.period(heap);
        let block = nimber * self.low..period.clone().min((nimber + 1_u8) * self.low);
        // The options lie in the period of the largest, and in the one before it.
        let bases = successors(Some(&largest - &largest % &period), |base| less(base, &period));
        let options = bases.take(2).flat_map(|base| {
            let first = least.clone().max(&base + &block.start);
            let end = (&largest + 1_u8).min(base + &block.end);
            let one = BigUint::from(1_u8);
            successors(less(&end, &one), move |rest| less(rest, &one))
                .take_while(move |rest| *rest >= first)
        });
        options.take(most).collect()
    }
}
