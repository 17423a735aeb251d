//! How often each value occurs, and the mask that makes fewest heaps rare.
//!
//! **The idea.** In many octal games nearly every value has an odd number of bits in common with
//! some mask. Call those common and the rest rare. The XOR of two common values is rare, which is
//! what the sparse method rests on, and its cost grows with the number of rare heaps.
//!
//! For a mask `m`, count each heap as +1 if it is rare and -1 if not, and call the sum the excess.
//! The list of the excesses of all masks is the Walsh–Hadamard transform of the counts of the
//! values, which takes `k 2^k` steps for values of `k` bits. The least excess has fewest rare heaps.
//!
//! **A case.** The values 0, 1, 2 and 3 occur 1, 5, 4 and 0 times. The masks 0 to 3 have excesses
//! 10, 0, 2 and -8. The best is 3, which leaves (10 - 8) / 2 = 1 heap rare.
//!
//! **Source.** Sparse spaces are described by Berlekamp, Conway and Guy in *Winning Ways*, chapter 4.

use super::{Values, by_width, widen};

/// A division of heaps into common and rare ones, such that a split into two common heaps always
/// has a value that would be rare for the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    /// A heap is rare if its value has an even number of these bits.
    pub bits: u32,
    /// If set, the heaps of this parity are rare if that number is odd instead.
    pub flipped: Option<u8>,
}

impl Mask {
    /// The parity at which a mask may be flipped, for a rule whose splits take these amounts.
    ///
    /// The parities of two parts and of the take add up to that of the whole. So flipping keeps the
    /// sum of two common heaps rare only if all takes have one parity, and it is at the other one.
    pub fn flippable_at(split_takes: &[usize]) -> Option<u8> {
        let parity = split_takes.first()? % 2;
        split_takes.iter().all(|take| take % 2 == parity).then_some(1 - parity as u8)
    }

    /// Whether `value` is rare at this heap.
    #[inline(always)]
    pub fn is_rare(self, value: usize, heap: u64) -> bool {
        let odd_bits = (value as u32 & self.bits).count_ones() % 2 == 1;
        let flipped_here = self.flipped == Some(heap as u8 % 2);
        odd_bits == flipped_here
    }
}

/// For each value, how many even and how many odd heaps have it.
#[derive(Default)]
pub struct Census(Vec<[u64; 2]>);

impl Census {
    /// Counts `copies` heaps of the same parity as `heap`.
    #[inline]
    pub fn add(&mut self, heap: u64, value: u32, copies: u64) {
        if value as usize >= self.0.len() {
            self.0.resize(value as usize + 1, [0; 2]);
        }
        self.0[value as usize][heap as usize % 2] += copies;
    }

    /// Counts the values from heap `first` on.
    pub fn extend(&mut self, values: &Values, first: usize) {
        let heaps = first..values.len();
        by_width!(values,
            bits => heaps.for_each(|heap| self.add(heap as u64, bits.get(heap), 1)),
            cells => heaps.for_each(|heap| self.add(heap as u64, widen(cells[heap]), 1)));
    }

    /// The largest value counted.
    pub fn largest(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// How many heaps have `value`.
    #[inline]
    pub fn count(&self, value: usize) -> u64 {
        self.0.get(value).map_or(0, |[even, odd]| even + odd)
    }

    /// How many heaps are rare under `mask`.
    pub fn rare(&self, mask: Mask) -> u64 {
        let mut rare = 0;
        for (value, &[even, odd]) in self.0.iter().enumerate() {
            rare +=
                even * u64::from(mask.is_rare(value, 0)) + odd * u64::from(mask.is_rare(value, 1));
        }
        rare
    }

    /// The mask that makes fewest heaps rare, and how many, for a rule whose splits take these amounts.
    pub fn best_mask(&self, split_takes: &[usize]) -> (Mask, u64) {
        // The parity of the heap counts as one more bit of its value, the lowest.
        let mut excess: Vec<i128> =
            self.0.as_flattened().iter().map(|&count| count.into()).collect();
        excess.resize(excess.len().next_power_of_two().max(2), 0);
        walsh_hadamard(&mut excess);
        let flippable = Mask::flippable_at(split_takes);
        let mut best = (Mask { bits: 0, flipped: None }, excess[0]);
        for (bits, &[plain, by_parity]) in (0..).zip(excess.as_chunks().0) {
            let flipped =
                flippable.map(|at| (Some(at), if at == 1 { by_parity } else { -by_parity }));
            for (flipped, excess) in [(None, plain)].into_iter().chain(flipped) {
                if excess < best.1 {
                    best = (Mask { bits, flipped }, excess);
                }
            }
        }
        // The excess of mask 0 is rare + common, and that of the best is rare - common.
        (best.0, ((excess[0] + best.1) / 2) as u64)
    }
}

/// Replaces item `m` by the sum of all items `v`, each negated if `m & v` has an odd number of bits.
fn walsh_hadamard(items: &mut [i128]) {
    debug_assert!(items.len().is_power_of_two());
    for half in (0..items.len().ilog2()).map(|bit| 1 << bit) {
        for chunk in items.chunks_mut(2 * half) {
            let (without_bit, with_bit) = chunk.split_at_mut(half);
            for (low, high) in without_bit.iter_mut().zip(with_bit) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_transform_agrees_with_trying_every_mask() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..300 {
            let mut census = Census::default();
            (0..40).for_each(|heap| census.add(heap, random.u32(..50), random.u64(..100)));
            let (takes, flipped) =
                [(&[1, 3][..], Some(0)), (&[2], Some(1)), (&[1, 2], None)][round % 3];
            let masks =
                (0..64).flat_map(|bits| [None, flipped].map(|flipped| Mask { bits, flipped }));
            let (mask, rare) = census.best_mask(takes);
            assert_eq!(census.rare(mask), rare);
            assert_eq!(masks.map(|mask| census.rare(mask)).min(), Some(rare));
        }
    }
}
