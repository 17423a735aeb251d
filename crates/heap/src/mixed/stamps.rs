//! Gathering many values at once. A byte is stamped with one store, where a bit needs a load as well,
//! which must often wait for the store before it.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::part::with_cells;
use crate::engine::Values;

/// A byte for each value below a power of two. All are 0 between uses.
#[derive(Default)]
pub(super) struct Stamps(Vec<u8>);

impl Stamps {
    /// The bit of a stamp that says that its value came up.
    pub const ONCE: u8 = 1;
    /// The bit that says that it came up again, if that was counted.
    pub const TWICE: u8 = 2;

    /// Whether `count` values below `top` are enough to pay for reading all the stamps.
    pub fn pay(count: usize, top: usize) -> bool {
        count >= 16 + top / 32
    }

    /// Makes room for the values below `top`.
    pub fn cover(&mut self, top: usize) {
        debug_assert!(top.is_power_of_two() && top >= 64);
        if self.0.len() != top {
            self.0 = vec![0; top];
        }
    }

    /// Stamps what is left of `heap` after taking each amount.
    pub fn rests(&mut self, values: &Values, heap: usize, amounts: &[usize]) {
        let stamps = &mut self.0[..];
        with_cells!(values, cells => for &amount in amounts {
            stamps[cells[heap - amount] as usize] = Self::ONCE;
        })
    }

    /// Stamps the splits of `total` whose smaller part is one of `parts`.
    pub fn splits(&mut self, values: &Values, total: usize, parts: Range<usize>) {
        with_cells!(values, cells => each_split(cells, total, parts, &mut self.0, |_| Self::ONCE))
    }

    /// As [`splits`](Self::splits), and counts up to two.
    pub fn count_splits(&mut self, values: &Values, total: usize, parts: Range<usize>) {
        let again = |stamp| stamp << 1 | Self::ONCE;
        with_cells!(values, cells => each_split(cells, total, parts, &mut self.0, again))
    }

    /// Makes `words` the set of values whose stamps have `bit`.
    pub fn read(&self, level: Level, bit: u8, words: &mut Vec<u64>) {
        let blocks = self.0.as_chunks::<64>().0;
        words.resize(blocks.len(), 0);
        dispatch!(level, simd => for (word, block) in words.iter_mut().zip(blocks) {
            *word = (u8x64::load_array_ref(simd, block) & bit).simd_eq(bit).to_bitmask();
        });
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}

#[inline(never)]
fn each_split<T: Copy + Into<u32>>(
    cells: &[T],
    total: usize,
    parts: Range<usize>,
    stamps: &mut [u8],
    update: impl Fn(u8) -> u8,
) {
    if parts.is_empty() {
        return;
    }
    let mut stamp = |small: T, large: T| {
        let stamp = &mut stamps[(small.into() ^ large.into()) as usize];
        *stamp = update(*stamp);
    };
    let (large_rest, large) = cells[total + 1 - parts.end..=total - parts.start].as_rchunks::<4>();
    let (small, small_rest) = cells[parts].as_chunks::<4>();
    for (small, large) in small.iter().zip(large.iter().rev()) {
        for index in 0..4 {
            stamp(small[index], large[3 - index]);
        }
    }
    for (&small, &large) in small_rest.iter().zip(large_rest.iter().rev()) {
        stamp(small, large);
    }
}
