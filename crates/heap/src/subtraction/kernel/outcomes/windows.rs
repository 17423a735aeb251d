//! ORs of shifted bits.

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

/// The bits between the places at which a word can be loaded with its bits in order.
pub(super) const GRAIN: usize = if cfg!(target_endian = "little") { 8 } else { 64 };

/// The OR of any number of windows of `512 * N` bits, each starting at any bit.
///
/// Each word that is loaded holds the end of one output word and the start of the next. The two
/// parts are gathered apart and joined once, so that a window costs one load for each vector.
pub(super) struct Windows<S: Simd, const N: usize> {
    simd: S,
    own: [u64x8<S>; N],
    spilled: [u64x8<S>; N],
    last: u64,
}

impl<S: Simd, const N: usize> Windows<S, N> {
    /// No window yet.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zeros = [u64x8::splat(simd, 0); N];
        Self { simd, own: zeros, spilled: zeros, last: 0 }
    }

    /// Adds the window at bit `start` of `words`, which must reach one word past its end.
    #[inline(always)]
    pub fn add(&mut self, words: &[u64], start: usize) {
        self.add_alike(words, start as u32 % 64, [start / 64 * 8].into_iter());
    }

    /// Adds the windows that start `shift` bits after each of these bytes, and so share one shift.
    /// The bytes are at multiples of [`GRAIN`] bits.
    #[inline(always)]
    pub fn add_alike(&mut self, words: &[u64], shift: u32, starts: impl Iterator<Item = usize>) {
        let bytes: &[u8] = bytemuck::cast_slice(words);
        debug_assert!(shift < 64);
        let mut joined = [u64x8::splat(self.simd, 0); N];
        let mut last = 0;
        for start in starts {
            let window = &bytes[start..start + 64 * N + 8];
            for (index, joined) in joined.iter_mut().enumerate() {
                *joined |=
                    u8x64::from_slice(self.simd, &window[64 * index..][..64]).bitcast::<u64x8<S>>();
            }
            last |= bytemuck::pod_read_unaligned::<u64>(&window[64 * N..]);
        }
        // The spill is `<< (64 - shift)`. `finish` does the last place, so that a shift of 0 works.
        for (index, &joined) in joined.iter().enumerate() {
            self.own[index] |= joined >> shift;
            self.spilled[index] |= joined << (63 - shift);
        }
        self.last |= last << (63 - shift);
    }

    /// The OR of the windows.
    #[inline(always)]
    pub fn finish(&self) -> [[u64; 8]; N] {
        let mut joined = [[0; 8]; N];
        let mut next = u64x8::splat(self.simd, self.last);
        for index in (0..N).rev() {
            joined[index] = (self.own[index] | (self.spilled[index].slide::<1>(next) << 1)).into();
            next = self.spilled[index];
        }
        joined
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::instruction_sets;
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn windows_agree_with_single_bits_at_every_offset() {
        let mut random = fastrand::Rng::with_seed(1);
        let words: Vec<_> = (0..40).map(|_| random.u64(..) & random.u64(..)).collect();
        let bit = |words: &[u64], index: usize| words[index / 64] >> (index % 64) & 1;
        for (level, start) in
            instruction_sets().into_iter().flat_map(|l| (0..200).map(move |s| (l, s)))
        {
            let found: [_; 2] = dispatch!(level, simd => {
                let mut windows = Windows::new(simd);
                windows.add(&words, start);
                windows.add(&words, 777);
                windows.finish()
            });
            for lane in 0..1024 {
                let expected = bit(&words, start + lane) | bit(&words, 777 + lane);
                assert_eq!(bit(found.as_flattened(), lane), expected, "{level:?} {start} {lane}");
            }
        }
    }
}
