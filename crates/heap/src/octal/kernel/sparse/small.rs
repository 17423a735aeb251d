//! The inner loop of a game whose values all fit one word, which is nearly all of its work.
//!
//! It values heaps for as long as the first value that is missing is common, and leaves any other heap
//! to the general loop. It is compiled apart from that, so that its anchors stay in registers.

use std::{cell::Cell, ops::Range};

use crate::engine::{Anchor, BLOCK};

/// A block of heaps.
pub(super) struct SmallBlock<'a> {
    /// Its cells begin at `first`. Those before go back a block, and as far as any single take.
    pub cells: &'a [Cell<u8>],
    pub first: usize,
    /// The options that are recorded for its heaps, after those of the heaps that `shifts` reach.
    pub row: &'a mut [u64],
    pub shifts: &'a [usize],
    pub singles: &'a [usize],
    /// For its even and its odd lanes, the values that are the mex if they are the first missing.
    pub decisive: [u64; 2],
}

impl<'a> SmallBlock<'a> {
    /// Values some lanes, with the `near` anchors too. Returns the first that it has not valued.
    pub fn settle(self, near: &[Anchor], lanes: Range<usize>) -> usize {
        match near.len() {
            1..=3 => self.settle_unrolled::<3>(near, lanes),
            4..=5 => self.settle_unrolled::<5>(near, lanes),
            6..=7 => self.settle_unrolled::<7>(near, lanes),
            8..=9 => self.settle_unrolled::<9>(near, lanes),
            10..=11 => self.settle_unrolled::<11>(near, lanes),
            12..=14 => self.settle_unrolled::<14>(near, lanes),
            _ => {
                let before = &self.cells[self.first - BLOCK..];
                let option = |lane: usize, it: &Anchor| {
                    before[lane + BLOCK - it.distance].get() ^ it.value as u8
                };
                self.settle_by(lanes, |lane, set| {
                    near.iter().fold(set, |set, it| with(set, option(lane, it)))
                })
            }
        }
    }

    /// For up to `N` anchors, of which the last is repeated.
    #[inline(never)]
    fn settle_unrolled<const N: usize>(self, near: &[Anchor], lanes: Range<usize>) -> usize {
        let anchor = |index: usize| near[index.min(near.len() - 1)];
        let sources: [_; N] =
            std::array::from_fn(|index| self.block_before(anchor(index).distance));
        let values: [u8; N] = std::array::from_fn(|index| anchor(index).value as u8);
        self.settle_by(lanes, |lane, set| {
            (0..N).fold(set, |set, index| with(set, sources[index][lane].get() ^ values[index]))
        })
    }

    #[inline(always)]
    fn settle_by(self, lanes: Range<usize>, add_near: impl Fn(usize, u64) -> u64) -> usize {
        let own = self.block_before(0);
        let Self { cells, first, row, shifts, singles, decisive } = self;
        let lead = row.len() - BLOCK;
        let is_plain = shifts.is_empty() && singles.is_empty();
        let other_parity = decisive[0] ^ decisive[1];
        let mut decisive = decisive[lanes.start % 2];
        let mut conclude = |lane: usize, options: u64| {
            // The last value of the word is never decisive, so it can stand for a full one.
            let value = (!options | 1 << 63).trailing_zeros();
            let is_mex = decisive >> value & 1 == 1;
            own[lane].set(value as u8);
            decisive ^= other_parity;
            is_mex
        };
        let mut all = lanes.start..lanes.end.min(BLOCK);
        let undecided = if is_plain {
            let row = &row[..BLOCK];
            all.find(|&lane| !conclude(lane, add_near(lane, row[lane])))
        } else {
            all.find(|&lane| {
                let options = add_near(lane, row[lead + lane]);
                row[lead + lane] = options;
                let options =
                    shifts.iter().fold(options, |set, shift| set | row[lead + lane - shift]);
                let single = |set, take: &usize| with(set, cells[first + lane - take].get());
                !conclude(lane, singles.iter().fold(options, single))
            })
        };
        undecided.unwrap_or(lanes.end)
    }

    /// The cells at a distance before each of its own.
    #[inline(always)]
    fn block_before(&self, distance: usize) -> &'a [Cell<u8>; BLOCK] {
        &self.cells[self.first - distance..].as_chunks().0[0]
    }
}

#[inline(always)]
fn with(set: u64, value: u8) -> u64 {
    set | 1 << (value % 64)
}
