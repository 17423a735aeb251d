//! How long a table can be within a memory limit.
//!
//! The values may take all of the limit. With the kernel's own lists they may pass it by a sixth
//! and a little more, which leaves room for a checkpoint's queue within a quarter.

use grundy_core::{Error, engine::Budget};

use super::contents::Contents;
use crate::engine::Values;

/// The least and the most that a kernel may use beyond its part of the limit.
const LEAST_EXTRA: u64 = 64 << 10;
const MOST_EXTRA: u64 = 1_500 << 10;

/// No table is longer, so that the sum of two heaps always fits a `usize`.
const LONGEST: u64 = isize::MAX as u64;

fn bytes(len: u64, width: usize) -> u64 {
    len.saturating_mul(width as u64).div_ceil(8)
}

/// What is left for a kernel beside `len` values of `width` bits, if those fit.
pub(super) fn spare(len: u64, width: usize, budget: &Budget) -> Option<u64> {
    // Memory beyond 2^60 bytes is no limit, and would overflow the sums.
    let limit = (budget.memory() as u64).min(1 << 60);
    let extra = limit / 6 + (2 * limit).clamp(LEAST_EXTRA, MOST_EXTRA);
    limit.checked_sub(bytes(len, width)).filter(|_| len <= LONGEST).map(|left| left + extra)
}

/// The greatest length that `fits`, which holds for all shorter ones.
fn longest(fits: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..LONGEST.count_ones()).rev().map(|bit| 1 << bit);
    bits.fold(0, |len, bit| if fits(len | bit) { len | bit } else { len })
}

impl Contents {
    /// Whether `len` values fit beside their kernel, if one of them is `largest`.
    pub(super) fn fits_with(&self, len: u64, largest: u64, budget: &Budget) -> bool {
        let width = self.values.width_with(largest);
        let needed = || self.kernel.as_ref().map_or(0, |kernel| kernel.least_memory(len, width));
        spare(len, width, budget).is_some_and(|spare| needed() <= spare)
    }

    /// Whether `len` values can fit, as far as is known of them.
    pub(super) fn may_fit(&self, len: u64, budget: &Budget) -> bool {
        let least = self.kernel.as_ref().map_or(0, |kernel| *kernel.largest_value(len).start());
        self.fits_with(len, least, budget)
    }

    /// `len`, or the greatest length that may fit if that is less.
    pub(super) fn room_for(&self, len: u64, budget: &Budget) -> u64 {
        if self.may_fit(len, budget) { len } else { longest(|len| self.may_fit(len, budget)) }
    }

    /// The refusal of a table that is too long, with a length that fits whatever the values are.
    pub(super) fn too_large(&self, budget: &Budget) -> Error {
        let most = |len| self.kernel.as_ref().map_or(u64::MAX, |it| *it.largest_value(len).end());
        let sure = longest(|len| self.fits_with(len, most(len), budget));
        let hoped = self.room_for(u64::MAX, budget);
        let sure = sure.max(hoped.min(self.values.len() as u64));
        let mut reason = self.fits_only(sure);
        if hoped > sure {
            let last = hoped - 1;
            reason += &format!(" for certain, and up to heap {last} if its values stay small");
        }
        Error::memory(budget.memory(), reason)
    }

    /// The refusal of a table that cannot take its next value.
    pub(super) fn full(&self, budget: &Budget) -> Error {
        Error::memory(budget.memory(), self.fits_only(self.values.len() as u64))
    }

    fn fits_only(&self, len: u64) -> String {
        let unproven = if self.is_provable() { "no period is proven so far, and " } else { "" };
        format!("{unproven}the table fits only up to heap {}", len.saturating_sub(1))
    }
}

/// Whether `values` can grow to `len` and hold `largest`, with no kernel beside them.
pub(super) fn holds(values: &Values, len: u64, largest: u32, budget: &Budget) -> bool {
    spare(len, values.width_with(largest.into()), budget).is_some()
}
