//! The vector loop that the kernels share.

use fearless_simd::{Level, Simd, prelude::*, u64x8};

/// The OR of windows of `512 * N` bits of `words`, one starting at each bit in `starts`.
///
/// `words` must reach one word past the end of every window.
#[inline(always)]
pub fn or_windows<S: Simd, const N: usize>(
    simd: S,
    words: &[u64],
    starts: impl Iterator<Item = usize>,
) -> [[u64; 8]; N] {
    // Each word that is loaded holds the end of one output word and the start of the next. The two
    // parts are gathered apart and joined once, so that a window costs one load per vector.
    let mut own = [u64x8::splat(simd, 0); N];
    let mut spilled = [u64x8::splat(simd, 0); N];
    let mut last = 0;
    for start in starts {
        let window = &words[start / 64..][..8 * N + 1];
        let shift = (start % 64) as u64;
        let (right, left) = (u64x8::splat(simd, shift), u64x8::splat(simd, shift ^ 63));
        for index in 0..N {
            let loaded = u64x8::from_slice(simd, &window[8 * index..][..8]);
            own[index] |= loaded >> right;
            spilled[index] |= loaded << left;
        }
        last |= window[8 * N] << (shift ^ 63);
    }
    let mut joined = [[0; 8]; N];
    for index in 0..N {
        let next = if index + 1 < N { spilled[index + 1] } else { u64x8::splat(simd, last) };
        joined[index] = (own[index] | (spilled[index].slide::<1>(next) << 1)).into();
    }
    joined
}

/// Every instruction set that this processor can run, for tests.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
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
            let starts = [start, 777];
            let found: [_; 2] =
                dispatch!(level, simd => or_windows(simd, &words, starts.into_iter()));
            for lane in 0..1024 {
                let expected = bit(&words, start + lane) | bit(&words, 777 + lane);
                assert_eq!(bit(found.as_flattened(), lane), expected, "{level:?} {start} {lane}");
            }
        }
    }
}
