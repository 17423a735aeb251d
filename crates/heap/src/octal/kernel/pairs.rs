//! Looking through the splits of one heap for one value, with vector compares.
//!
//! The splits of `r` pair the cells 1, 2, 3… with the cells `r - 1`, `r - 2`, `r - 3`…. So a vector
//! read forwards from the start, XOR the reverse of one read from the end, holds the values of as
//! many splits as it has lanes. For `r` = 9, the cells 1 to 4 meet the cells 8 down to 5. XOR with
//! the wanted value then leaves 0 in just the lanes that have it.

use std::{hint::select_unpredictable, ops::Range};

use fearless_simd::{Level, Simd, SimdIntElement, dispatch, prelude::*};

/// The vectors that share one test and branch. More would overshoot an early find.
const UNROLLED: usize = 4;

/// A type in which a table keeps its values.
pub(super) trait Cell:
    SimdIntElement + bytemuck::Pod + Default + Ord + Send + Sync + TryFrom<usize>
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

/// Some splits of one heap. The first of `small` goes with the last of `large`, and so on.
#[derive(Clone, Copy)]
pub(super) struct Pairs<'a, T> {
    small: &'a [T],
    large: &'a [T],
}

impl<'a, T: Cell> Pairs<'a, T> {
    #[inline(always)]
    pub fn new(small: &'a [T], large: &'a [T]) -> Self {
        debug_assert_eq!(small.len(), large.len());
        Self { small, large }
    }

    /// The splits of `rest` into one of `parts` and what remains, unless there are no such parts.
    #[inline(always)]
    pub fn of(cells: &'a [T], rest: usize, parts: Range<usize>) -> Option<Self> {
        if parts.is_empty() {
            return None;
        }
        let large = &cells[rest + 1 - parts.end..rest + 1 - parts.start];
        Some(Self::new(&cells[parts], large))
    }

    /// The place of the first pair that is worth `value`. It is compiled into its caller.
    #[inline(always)]
    pub fn find_inline<S: Simd>(self, simd: S, value: usize) -> Option<usize> {
        let Self { small, large } = self;
        let value = T::try_from(value).ok()?;
        let len = small.len();
        match len / T::Vector::<S>::LEN {
            0 => (0..len).find(|&index| small[index] ^ large[len - 1 - index] == value),
            1..UNROLLED => find_by::<S, T, 1>(simd, small, large, value),
            _ => find_by::<S, T, UNROLLED>(simd, small, large, value),
        }
    }

    /// As [`find_inline`](Self::find_inline), for callers that can afford a call.
    #[inline(never)]
    pub fn find(self, level: Level, value: usize) -> Option<usize> {
        dispatch!(level, simd => self.find_inline(simd, value))
    }

    /// Marks the value of every pair. `stamps` has a length that is a power of two above them all.
    #[inline(never)]
    pub fn stamp(self, stamps: &mut [u8]) {
        debug_assert!(stamps.len().is_power_of_two());
        // Masking with this changes no value, and shows the compiler that no index needs a check.
        let Some(top) = stamps.len().checked_sub(1) else { return };
        let (small, small_rest) = self.small.as_chunks::<8>();
        let (large_rest, large) = self.large.as_rchunks::<8>();
        for (small, large) in small.iter().zip(large.iter().rev()) {
            for index in 0..8 {
                stamps[(small[index] ^ large[7 - index]).index() & top] = 1;
            }
        }
        for (&small, &large) in small_rest.iter().zip(large_rest.iter().rev()) {
            stamps[(small ^ large).index() & top] = 1;
        }
    }
}

/// As [`Pairs::find`], `N` vectors at a time. There must be that many.
#[inline(always)]
fn find_by<S: Simd, T: Cell, const N: usize>(
    simd: S,
    small: &[T],
    large: &[T],
    value: T,
) -> Option<usize> {
    let len = small.len();
    let lanes = T::Vector::<S>::LEN;
    debug_assert!(len >= N * lanes);
    let wanted = T::Vector::<S>::splat(simd, value);
    let zero = T::Vector::<S>::splat(simd, T::default());
    let mut done = 0;
    while done < len {
        // The last step overlaps the one before it.
        done = done.min(len - N * lanes);
        let low = &small[done..][..N * lanes];
        let high = &large[len - done - N * lanes..][..N * lanes];
        let mut differences = [wanted; N];
        let mut least = !zero;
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
