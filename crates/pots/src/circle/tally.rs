//! Alternating sums over a changing set of margins.

use std::ops::Range;

use grundy_core::{Result, engine::Budget};

use crate::memory;

/// The first of some margins, less the second, plus the third, and so on.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub value: i128,
    is_odd: bool,
}

impl Sum {
    pub fn of(margin: i128) -> Self {
        Self { value: margin, is_odd: true }
    }

    /// The sum of these margins followed by those of `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let value = self.value + if self.is_odd { -next.value } else { next.value };
        Self { value, is_odd: self.is_odd != next.is_odd }
    }
}

/// A segment tree over the ranks of margins. Two equal margins cancel, so it holds one or none.
///
/// Node `i` has the children `2i` and `2i + 1`, and the second half of the nodes are the leaves.
pub(super) struct Tally {
    values: Vec<i128>,
    odd: Vec<bool>,
}

impl Tally {
    pub const BYTES_PER_RANK: usize = 2 * (size_of::<i128>() + size_of::<bool>());

    pub fn new(ranks: usize, budget: &Budget) -> Result<Self> {
        let values = memory::filled(0, 2 * ranks, budget)?;
        let odd = memory::filled(false, 2 * ranks, budget)?;
        Ok(Self { values, odd })
    }

    #[inline]
    fn node(&self, node: usize) -> Sum {
        Sum { value: self.values[node], is_odd: self.odd[node] }
    }

    /// Adds the margin of this rank, or removes it, which is the same.
    pub fn toggle(&mut self, rank: usize, margin: i128) {
        let mut node = self.odd.len() / 2 + rank;
        let mut sum = if self.odd[node] { Sum::default() } else { Sum::of(margin) };
        while node > 0 {
            self.values[node] = sum.value;
            self.odd[node] = sum.is_odd;
            let sibling = self.node(node ^ 1);
            sum = if node % 2 == 1 { sum.then(sibling) } else { sibling.then(sum) };
            node /= 2;
        }
    }

    /// The sum of the margins with these ranks, from the largest down.
    pub fn sum(&self, ranks: Range<usize>) -> Sum {
        let mut low = self.odd.len() / 2 + ranks.start;
        let mut high = self.odd.len() / 2 + ranks.end;
        let mut smaller = Sum::default();
        let mut larger = Sum::default();
        while low < high {
            if low % 2 == 1 {
                smaller = self.node(low).then(smaller);
            }
            if high % 2 == 1 {
                larger = larger.then(self.node(high - 1));
            }
            low = low.div_ceil(2);
            high /= 2;
        }
        larger.then(smaller)
    }
}
