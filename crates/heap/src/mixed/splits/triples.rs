//! Splits in three, as one heap against the sets of the splits in two.
//!
//! The smallest part `a` of a total `t` is at most `t / 3`, and the other two are a split of `t - a`.
//! So the values are those of that split's set, each XOR the value of `a`.
//!
//! If the parts must differ, the set of the unequal splits of `t - a` has just one that will not do:
//! `a` and `t - 2a`. Its value counts only if a second split has it too.

use super::layer::Layer;
use crate::mixed::part::{Job, Method};

pub(super) struct Triples<'a> {
    pub pairs: &'a Layer,
    /// If the parts must differ, the values that two or more of the `pairs` have.
    pub twice: Option<&'a Layer>,
}

impl Triples<'_> {
    /// Those of the `wanted` values in word `index` that a split of `total` has.
    pub fn word(&self, job: &Job, total: usize, index: usize, wanted: u64) -> u64 {
        job.settings.note(if self.twice.is_some() {
            Method::UnequalTriples
        } else {
            Method::Triples
        });
        let mut missing = wanted;
        for part in 1..total / 3 + 1 {
            if missing == 0 {
                break;
            }
            let value = job.value(part);
            let source = index ^ (value / 64);
            let mut pairs = self.pairs.word(total - part, source);
            if let Some(twice) = self.twice
                && 3 * part != total
                && let repeated = value ^ job.value(total - 2 * part)
                && repeated / 64 == source
                && !twice.contains(total - part, repeated)
            {
                pairs &= !(1 << (repeated % 64));
            }
            if !missing.is_power_of_two() {
                missing &= !xor_each(pairs, value % 64);
            } else if pairs >> (missing.trailing_zeros() as usize ^ (value % 64)) & 1 == 1 {
                missing = 0;
            }
        }
        wanted & !missing
    }
}

/// The set of the values in `word`, each XOR `mask`. A bit of the mask swaps neighbouring groups.
#[inline]
fn xor_each(mut word: u64, mask: usize) -> u64 {
    const LOWER_GROUPS: [u64; 5] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
    ];
    for (bit, lower) in LOWER_GROUPS.into_iter().enumerate() {
        // With a shift of 0, the two halves stay where they are.
        let shift = mask & 1 << bit;
        word = (word & lower) << shift | (word & !lower) >> shift;
    }
    word.rotate_left(mask as u32 & 32)
}
