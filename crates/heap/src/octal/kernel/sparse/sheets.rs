//! The codes of the latest common heaps, as bytes that vector code can read directly.
//!
//! Sheet `s` has a byte for each heap. If the heap is common and its code is `128 s + c`, the byte is
//! `c`, and otherwise it is [`BLANK`].

use fearless_simd::{Level, dispatch};

use crate::{
    engine::{BLANK, BLOCK, Mask, Narrow},
    octal::kernel::codes::Codes,
};

/// The codes on a sheet.
pub(super) const SHEET: usize = 128;

pub(super) struct Sheets {
    level: Level,
    mask: Mask,
    /// The heap of each sheet's first byte.
    pub origin: usize,
    pub sheets: Vec<Vec<u8>>,
}

impl Sheets {
    /// Empty sheets, with room for `room` heaps from `origin` on.
    pub fn new(level: Level, mask: Mask, count: usize, origin: usize, room: usize) -> Self {
        let sheets = (0..count).map(|_| Vec::with_capacity(room + BLOCK)).collect();
        Self { level, mask, origin, sheets }
    }

    /// A copy of the heaps from `origin` on, with room for `more`.
    pub fn copy_from(&self, origin: usize, more: usize) -> Self {
        let room = self.end() - origin + more;
        let mut copy = Self::new(self.level, self.mask, self.sheets.len(), origin, room);
        for (new, old) in copy.sheets.iter_mut().zip(&self.sheets) {
            new.extend_from_slice(&old[origin - self.origin..]);
        }
        copy
    }

    /// Adds the heaps that a longer copy has.
    pub fn catch_up(&mut self, copy: &Self) {
        let start = self.end() - copy.origin;
        for (old, new) in self.sheets.iter_mut().zip(&copy.sheets) {
            old.extend_from_slice(&new[start..]);
        }
    }

    fn end(&self) -> usize {
        self.origin + self.sheets[0].len()
    }

    /// Adds the next heaps.
    pub fn extend<T: Narrow>(&mut self, cells: &[T]) {
        let (blocks, rest) = cells.as_chunks::<BLOCK>();
        dispatch!(self.level, _ => {
            for block in blocks {
                self.add_block(block);
            }
        });
        if !rest.is_empty() {
            let mut block = [T::default(); BLOCK];
            block[..rest.len()].copy_from_slice(rest);
            self.add_block(&block);
            let padding = BLOCK - rest.len();
            self.sheets.iter_mut().for_each(|sheet| sheet.truncate(sheet.len() - padding));
        }
    }

    /// Its loops have no branches, so that the compiler makes vector code of them.
    #[inline(always)]
    pub fn add_block<T: Narrow>(&mut self, cells: &[T; BLOCK]) {
        const ODD: [u16; BLOCK] = {
            let mut lanes = [0; BLOCK];
            let mut lane = 1;
            while lane < BLOCK {
                lanes[lane] = 1;
                lane += 2;
            }
            lanes
        };
        let Mask { bits, flipped } = self.mask;
        let codes = Codes::new(self.mask);
        let flips = u16::from(flipped.is_some());
        let first_flips = u16::from(flipped == Some(self.end() as u8 % 2));
        // Each code's sheet, or for a rare heap one that does not exist; and its place there.
        let mut homes = [0_u16; BLOCK];
        let mut places = [0_u8; BLOCK];
        for lane in 0..BLOCK {
            let value = Into::<u32>::into(cells[lane]) as u16;
            let mut parity = value & bits as u16;
            for shift in [8, 4, 2, 1] {
                parity ^= parity >> shift;
            }
            let common = (parity ^ first_flips ^ (ODD[lane] & flips)) & 1;
            let code = codes.of_cell(value);
            homes[lane] = (code / SHEET as u16) | common.wrapping_sub(1);
            places[lane] = (code % SHEET as u16) as u8;
        }
        for (number, sheet) in (0..).zip(&mut self.sheets) {
            let mut bytes = [BLANK; BLOCK];
            for lane in 0..BLOCK {
                bytes[lane] = if homes[lane] == number { places[lane] } else { BLANK };
            }
            sheet.extend_from_slice(&bytes);
        }
    }
}
