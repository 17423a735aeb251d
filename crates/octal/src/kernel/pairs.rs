//! Looking through the splits of one heap for one value, with vector compares.

use std::ops::Range;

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

/// The first place in `small` whose XOR with the cell as far from the end of `large` is `value`.
#[inline(always)]
pub(super) fn find_across<S: Simd, T: Cell>(
    simd: S,
    mut small: &[T],
    mut large: &[T],
    value: usize,
) -> Option<usize> {
    let (value, len) = (T::try_from(value).ok()?, small.len());
    let (lanes, wanted) = (T::Vector::<S>::LEN, T::Vector::<S>::splat(simd, value));
    while small.len() >= 4 * lanes {
        let (low, high) = (&small[..4 * lanes], &large[large.len() - 4 * lanes..]);
        let mut differences = [wanted; 4];
        for index in 0..4 {
            let low = T::Vector::<S>::from_slice(simd, &low[index * lanes..][..lanes]);
            let high = T::Vector::<S>::from_slice(simd, &high[(3 - index) * lanes..][..lanes]);
            differences[index] ^= low ^ high.reverse();
        }
        let [a, b, c, d] = differences;
        let zero = T::Vector::<S>::splat(simd, T::default());
        if a.min(b).min(c.min(d)).simd_eq(zero).any_true() {
            break;
        }
        (small, large) = (&small[4 * lanes..], &large[..large.len() - 4 * lanes]);
    }
    while small.len() >= lanes {
        let low = T::Vector::<S>::from_slice(simd, &small[..lanes]);
        let high = T::Vector::<S>::from_slice(simd, &large[large.len() - lanes..]);
        let hits = (low ^ high.reverse()).simd_eq(wanted).to_bitmask();
        if hits != 0 {
            return Some(len - small.len() + hits.trailing_zeros() as usize);
        }
        (small, large) = (&small[lanes..], &large[..large.len() - lanes]);
    }
    let hit =
        (0..small.len()).find(|&index| small[index] ^ large[large.len() - 1 - index] == value)?;
    Some(len - small.len() + hit)
}

/// A bit for each of 64 stamps, set where it is `tag`.
#[inline(always)]
pub(super) fn stamped<S: Simd>(simd: S, stamps: &[u8], tag: u8) -> u64 {
    fearless_simd::u8x64::from_slice(simd, &stamps[..64]).simd_eq(tag).to_bitmask()
}
