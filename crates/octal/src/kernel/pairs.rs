//! Looking through the splits of one heap for one value, with vector compares.

use std::{hint::select_unpredictable, ops::Range};

use fearless_simd::{Simd, SimdIntElement, prelude::*};

/// A type in which a table keeps its values.
pub(super) trait Cell:
    SimdIntElement + Default + Ord + Send + Sync + TryFrom<usize>
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn index(self) -> usize;
}

macro_rules! cells {
    ($($type:ty: $vector:ident),*) => {$(
        impl Cell for $type {
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}

cells!(u8: u8s, u16: u16s, u32: u32s);

/// The first of `parts` for which splitting `rest` into it and the remainder is worth `value`.
#[inline(always)]
pub(super) fn find<S: Simd, T: Cell>(
    simd: S,
    cells: &[T],
    rest: usize,
    parts: Range<usize>,
    value: usize,
) -> Option<usize> {
    if parts.is_empty() {
        return None;
    }
    let (small, large) = (&cells[parts.clone()], &cells[rest + 1 - parts.end..=rest - parts.start]);
    Some(parts.start + find_across(simd, small, large, value)?)
}

/// The first place in `small` whose XOR with the cell as far from the end of `large`, which is as
/// long, is `value`.
#[inline(always)]
pub(super) fn find_across<S: Simd, T: Cell>(
    simd: S,
    small: &[T],
    large: &[T],
    value: usize,
) -> Option<usize> {
    let (value, len) = (T::try_from(value).ok()?, small.len());
    match len / T::Vector::<S>::LEN {
        0 => (0..len).find(|&index| small[index] ^ large[len - 1 - index] == value),
        1..4 => find_by::<S, T, 1>(simd, small, large, value),
        _ => find_by::<S, T, 4>(simd, small, large, value),
    }
}

/// As [`find_across`], `N` vectors at a time. There must be that many.
#[inline(always)]
fn find_by<S: Simd, T: Cell, const N: usize>(
    simd: S,
    small: &[T],
    large: &[T],
    value: T,
) -> Option<usize> {
    let (len, lanes) = (small.len(), T::Vector::<S>::LEN);
    let [wanted, zero] =
        [T::Vector::<S>::splat(simd, value), T::Vector::<S>::splat(simd, T::default())];
    let mut done = 0;
    while done < len {
        // The last step overlaps the one before it.
        done = done.min(len - N * lanes);
        let (low, high) =
            (&small[done..][..N * lanes], &large[len - done - N * lanes..][..N * lanes]);
        let (mut differences, mut least) = ([wanted; N], !zero);
        for index in 0..N {
            let low = T::Vector::<S>::from_slice(simd, &low[index * lanes..][..lanes]);
            let high = T::Vector::<S>::from_slice(simd, &high[(N - 1 - index) * lanes..][..lanes]);
            differences[index] ^= low ^ high.reverse();
            least = least.min(differences[index]);
        }
        if least.simd_eq(zero).any_true() {
            let mut first = 0;
            for index in (0..N).rev() {
                let hits = differences[index].simd_eq(zero).to_bitmask();
                let here = index * lanes + hits.trailing_zeros() as usize;
                first = select_unpredictable(hits != 0, here, first);
            }
            return Some(done + first);
        }
        done += N * lanes;
    }
    None
}

/// A bit for each of 64 stamps, set where it is `tag`.
#[inline(always)]
pub(super) fn stamped<S: Simd>(simd: S, stamps: &[u8], tag: u8) -> u64 {
    fearless_simd::u8x64::from_slice(simd, &stamps[..64]).simd_eq(tag).to_bitmask()
}
