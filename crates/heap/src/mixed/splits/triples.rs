//! Splits in three, as one heap against the sets of the splits in two.
//!
//! **The idea.** The smallest part `a` of a total `t` is at most `t / 3`, and the other two are a split
//! of `t - a`. So the values are those of that split's set, each XOR the value of `a`.
//!
//! To XOR every value of a set with a mask is to permute its bits. Bits 3 to 6 of the mask move bytes
//! within a block of sixteen, which is one shuffle, and bits from 9 on move whole chunks of 512 values.
//! The other five bits would be slow, so they are put off: they choose one of 32 piles for the set to
//! join, and each pile is permuted once, at the end.
//!
//! **Unequal parts.** Of the unequal splits of `t - a`, just one will not do: `a` and `t - 2a`. So its
//! value counts only if a second split has it too.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64, u64x8};

use super::layer::{CHUNK, Layer};
use crate::mixed::part::{Job, Method, Step};

const PILES: usize = 32;

/// The values in a chunk.
const CHUNK_VALUES: usize = 64 * CHUNK;

/// About what it costs to add one chunk to a pile.
const CYCLES_A_CHUNK: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Chunk([u64; CHUNK]);

/// The piles of each thread, one after another.
#[derive(Default)]
pub(super) struct Triples(Vec<Vec<Chunk>>);

/// The splits of one total.
struct Total<'a> {
    total: usize,
    pairs: &'a Layer,
    /// If the parts must differ, the values that two or more of the `pairs` have.
    twice: Option<&'a Layer>,
    job: &'a Job<'a>,
    /// The chunks in a pile, which is a power of two.
    chunks: usize,
}

impl Triples {
    pub fn bytes(step: Step) -> usize {
        step.threads * PILES * step.top.div_ceil(CHUNK_VALUES) * size_of::<Chunk>()
    }

    /// Adds to `row` the values of the splits of `total`.
    pub fn add(
        &mut self,
        row: &mut [u64],
        total: usize,
        pairs: &Layer,
        twice: Option<&Layer>,
        job: &Job,
    ) {
        job.settings.note(if twice.is_some() { Method::UnequalTriples } else { Method::Triples });
        let splits =
            Total { total, pairs, twice, job, chunks: job.step.top.div_ceil(CHUNK_VALUES) };
        let parts = total / 3;
        let threads =
            if job.shares(parts * splits.chunks * CYCLES_A_CHUNK) { job.step.threads } else { 1 };
        self.0.resize_with(threads, Vec::new);
        let fill = |(thread, piles): (usize, &mut Vec<Chunk>)| {
            splits.pile_up(1 + parts * thread / threads..1 + parts * (thread + 1) / threads, piles);
            Ok(())
        };
        // A row must not be left half made, so if threads cannot start, this one does it all.
        if threads > 1 && job.budget.share_out(self.0.iter_mut().enumerate(), fill).is_ok() {
            job.settings.note(Method::SharedTriples);
        } else {
            self.0.iter_mut().enumerate().for_each(|share| _ = fill(share));
        }
        for piles in &self.0 {
            let words = piles.iter().flat_map(|chunk| &chunk.0);
            row.iter_mut().zip(words).for_each(|(word, more)| *word |= more);
        }
    }
}

impl Total<'_> {
    /// Leaves in the first pile the values of the splits whose smallest part is one of `parts`.
    #[inline(never)]
    fn pile_up(&self, parts: Range<usize>, piles: &mut Vec<Chunk>) {
        piles.clear();
        piles.resize(PILES * self.chunks, Chunk::default());
        dispatch!(self.job.settings.level, simd => {
            for part in parts {
                self.add_part(simd, part, piles);
            }
            merge(piles);
        });
    }

    #[inline(always)]
    fn add_part<S: Simd>(&self, simd: S, part: usize, piles: &mut [Chunk]) {
        const PLACES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        const WORDS: [u64; CHUNK] = [0, 1, 2, 3, 4, 5, 6, 7];

        let mask = self.job.value(part);
        let pile = mask & 7 | (mask >> 7 & 3) << 3;
        let pile = &mut piles[pile * self.chunks..][..self.chunks];
        let shuffle = u8x64::block_splat(u8x16::load_array(simd, PLACES)) ^ (mask >> 3 & 15) as u8;
        let barred = self.barred(part, mask);
        for (index, chunk) in self.pairs.row(self.total - part).as_chunks().0.iter().enumerate() {
            let mut values = u64x8::load_array_ref(simd, chunk);
            if let Some(barred) = barred.filter(|barred| barred / CHUNK_VALUES == index) {
                let is_its_word =
                    u64x8::load_array(simd, WORDS).simd_eq((barred / 64 % CHUNK) as u64);
                values = is_its_word.select(values & !(1 << (barred % 64)), values);
            }
            let moved: u64x8<S> =
                values.bitcast::<u8x64<S>>().swizzle_dyn_within_blocks(shuffle).bitcast();
            let target = &mut pile[index ^ (mask / CHUNK_VALUES)].0;
            (moved | u64x8::load_array_ref(simd, target)).store_slice(target);
        }
    }

    /// The value that the rest has only when it is split into `part` again and another, if that matters.
    #[inline(always)]
    fn barred(&self, part: usize, value: usize) -> Option<usize> {
        let twice = self.twice.filter(|_| 3 * part != self.total)?;
        let repeated = value ^ self.job.value(self.total - 2 * part);
        (!twice.contains(self.total - part, repeated)).then_some(repeated)
    }
}

/// Applies the bits that were put off, by folding the later half of the piles onto the earlier.
#[inline(always)]
fn merge(mut piles: &mut [Chunk]) {
    // Bits 8 and 7 of a value are bits 2 and 1 of the place of its word.
    for distance in [4, 2] {
        piles = fold(piles, |words, index| words[index ^ distance]);
    }
    // The lowest bits swap neighbouring groups within a byte.
    for (size, lower) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        let lower = u64::from_ne_bytes([lower; 8]);
        piles = fold(piles, |words, index| {
            (words[index] & lower) << size | (words[index] >> size) & lower
        });
    }
}

#[inline(always)]
fn fold(piles: &mut [Chunk], permuted: impl Fn(&[u64; CHUNK], usize) -> u64) -> &mut [Chunk] {
    let (earlier, later) = piles.split_at_mut(piles.len() / 2);
    for (target, source) in earlier.iter_mut().zip(later) {
        for index in 0..CHUNK {
            target.0[index] |= permuted(&source.0, index);
        }
    }
    earlier
}
