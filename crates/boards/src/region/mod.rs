//! The empty squares of a board on which dominoes are placed.

mod balance;
mod parts;
mod symmetry;

use std::{fmt, hint::cold_path, str::FromStr};

use grundy_core::{Error, Result};

use crate::{
    bytes,
    grid::{self, Grid},
};

const MOST_SQUARES: usize = 120;
const SQUARES: u128 = (1 << MOST_SQUARES) - 1;

/// For each stride, the squares that are not in the last column.
static NOT_LAST: [u128; 256] = {
    let (mut masks, mut stride) = ([SQUARES; 256], 1);
    while stride <= MOST_SQUARES {
        let mut square = stride - 1;
        while square < MOST_SQUARES {
            masks[stride] ^= 1 << square;
            square += stride;
        }
        stride += 1;
    }
    masks
};

/// As [`Region::pairs`], on 8×8.
#[inline(always)]
fn small_pairs(squares: u64) -> (u64, u64) {
    (squares & squares >> 8, squares & squares >> 1 & NOT_LAST[8] as u64)
}

/// The empty squares of a board of up to 120, for Cram and Domineering.
///
/// It is read from `ROWSxCOLUMNS`, or from a grid such as `..#|...` in which `#` is covered.
// A bit for each square, row by row, and in the top byte the stride from one row to the next.
// Two halves, because a `u128` would double the alignment of every memo entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region(u64, u64);

/// A domino on a [`Region`], whose [`covered_by`](Region::covered_by) says where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domino {
    /// Its upper or left square.
    square: u8,
    vertical: bool,
}

impl std::hash::Hash for Region {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from(self.1) << 64 | u128::from(self.0));
    }
}

impl Region {
    /// The stride, and then the squares.
    #[doc(hidden)]
    pub fn bytes(self) -> Vec<u8> {
        let bits = u128::from(self.1) << 64 | u128::from(self.0);
        bytes::of_number(&[(bits >> MOST_SQUARES) as u8], bits & SQUARES)
    }

    /// The row and column of each square that one of its dominoes covers, counted from 0.
    pub fn covered_by(self, Domino { square, vertical }: Domino) -> [(usize, usize); 2] {
        let (square, stride) = (usize::from(square), self.stride() as usize);
        let (row, column) = (square / stride, square % stride);
        [(row, column), (row + usize::from(vertical), column + usize::from(!vertical))]
    }
}

/// For the games of this workspace.
#[doc(hidden)]
impl Region {
    #[inline(always)]
    fn new(squares: u128, stride: u32) -> Self {
        Self(squares as u64, (squares >> 64) as u64 | u64::from(stride) << 56)
    }

    #[inline(always)]
    fn squares(self) -> u128 {
        (u128::from(self.1) << 64 | u128::from(self.0)) & SQUARES
    }

    #[inline(always)]
    fn stride(self) -> u32 {
        (self.1 >> 56) as u32
    }

    /// The squares, if they are laid out on 8×8, as any canonical region is that fits there.
    #[inline(always)]
    fn small(self) -> Option<u64> {
        (self.1 == 8 << 56).then_some(self.0)
    }

    /// The upper squares of the vertical dominoes that fit, and the left squares of the horizontal ones.
    #[inline(always)]
    fn pairs(self) -> (u128, u128) {
        let (squares, stride) = (self.squares(), self.stride());
        (squares & squares >> stride, squares & squares >> 1 & NOT_LAST[stride as usize])
    }

    #[inline(always)]
    pub fn dominoes(self, vertical: bool, horizontal: bool) -> impl Iterator<Item = Domino> {
        // Four words hold them, vertical and horizontal by turns.
        let (words, count, upper) = if let Some(squares) = self.small() {
            // The dominoes that block most others come first, since their options are smaller and
            // so more often solved already.
            let (down, right) = small_pairs(squares);
            let (up, left) = (down << 8, right << 1);
            let busy = up & down & (left | right) | left & right & (up | down);
            let (down, right) = (down * u64::from(vertical), right * u64::from(horizontal));
            let first = [down & busy & busy >> 8, right & busy & busy >> 1];
            let count = down.count_ones() + right.count_ones();
            ([first[0], first[1], down ^ first[0], right ^ first[1]], count, 0)
        } else {
            cold_path();
            let (down, right) = self.pairs();
            let (down, right) = (down * u128::from(vertical), right * u128::from(horizontal));
            let words = [down, right, down >> 64, right >> 64].map(|half| half as u64);
            (words, down.count_ones() + right.count_ones(), 64)
        };
        let (mut word, mut index) = (words[0], 0);
        (0..count).map(move |_| {
            while word == 0 {
                index += 1;
                word = words[usize::from(index % 4)];
            }
            let square = word.trailing_zeros() as u8 + index / 2 * upper;
            word &= word - 1;
            Domino { square, vertical: index % 2 == 0 }
        })
    }

    #[inline(always)]
    pub fn without(self, Domino { square, vertical }: Domino) -> Self {
        if let Some(squares) = self.small() {
            return Self(squares & !(if vertical { 0x101 } else { 3 } << square), self.1);
        }
        cold_path();
        let covered = (1_u128 | 1 << if vertical { self.stride() } else { 1 }) << square;
        Self(self.0 & !(covered as u64), self.1 & !((covered >> 64) as u64))
    }

    /// How many dominoes fit, how many 2×2 blocks, and how many squares have just two neighbours,
    /// in a straight line.
    #[inline(always)]
    pub(crate) fn shape(self) -> [u32; 3] {
        macro_rules! count {
            ($pairs:expr, $stride:expr) => {{
                let (down, right) = $pairs;
                let (up, left) = (down << $stride, right << 1);
                let corridors = up & down & !(left | right) | left & right & !(up | down);
                let blocks = right & right >> $stride;
                [
                    down.count_ones() + right.count_ones(),
                    blocks.count_ones(),
                    corridors.count_ones(),
                ]
            }};
        }
        let Some(squares) = self.small() else {
            cold_path();
            return count!(self.pairs(), self.stride());
        };
        count!(small_pairs(squares), 8)
    }

    pub fn name(self, domino: Domino) -> String {
        self.covered_by(domino).map(|(row, column)| grid::square(row, column)).join("-")
    }

    fn symbol(self, row: usize, column: usize) -> char {
        if self.squares() >> (row * self.stride() as usize + column) & 1 == 1 { '.' } else { '#' }
    }

    fn rows(self) -> usize {
        (self.squares().checked_ilog2().unwrap_or(0) / self.stride() + 1) as usize
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let grid = Grid::read(text, ".#", MOST_SQUARES)?;
        Ok(Self::new(grid.bits('.', grid.columns), grid.columns as u32))
    }
}

impl fmt::Display for Region {
    /// A picture with lettered columns and numbered rows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grid::draw(self.rows(), self.stride() as usize, |row, column| {
            self.symbol(row, column)
        }))
    }
}

impl fmt::Debug for Region {
    /// The form in which it is read.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grid::write(self.rows(), self.stride() as usize, |row, column| {
            self.symbol(row, column)
        }))
    }
}
