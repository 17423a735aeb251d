//! The empty squares of a board on which dominoes are placed.

mod symmetry;

use std::{fmt, str::FromStr};

use grundy_core::{Error, Result};

use crate::grid::{self, Grid};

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

/// The empty squares of a board of up to 120, for Cram and Domineering.
///
/// It is read from `ROWSxCOLUMNS`, or from a grid such as `..#|...` in which `#` is covered.
// A bit for each square, row by row, and in the top byte the stride from one row to the next.
// Two halves, because a `u128` would double the alignment of every memo entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region(u64, u64);

/// A domino on a [`Region`].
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
        if let Some(squares) = self.small() {
            return (
                (squares & squares >> 8).into(),
                (squares & squares >> 1 & NOT_LAST[8] as u64).into(),
            );
        }
        let squares = self.squares();
        (
            squares & squares >> self.stride(),
            squares & squares >> 1 & NOT_LAST[self.stride() as usize],
        )
    }

    #[inline(always)]
    pub fn dominoes(self, vertical: bool, horizontal: bool) -> impl Iterator<Item = Domino> {
        let (down, across) = self.pairs();
        let (down, across) = (down * u128::from(vertical), across * u128::from(horizontal));
        // Most regions have nothing in the upper halves, so those come last.
        let (mut word, mut later, mut first) =
            (down as u64, [across as u64, (down >> 64) as u64, (across >> 64) as u64], 0);
        (0..down.count_ones() + across.count_ones()).map(move |_| {
            while word == 0 {
                (word, later, first) = (later[0], [later[1], later[2], 0], first + 1);
            }
            let square = word.trailing_zeros() as u8 + first / 2 * 64;
            word &= word - 1;
            Domino { square, vertical: first % 2 == 0 }
        })
    }

    #[inline(always)]
    pub fn without(self, Domino { square, vertical }: Domino) -> Self {
        if let Some(squares) = self.small() {
            return Self(squares & !(if vertical { 0x101 } else { 3 } << square), self.1);
        }
        let covered = (1_u128 | 1 << if vertical { self.stride() } else { 1 }) << square;
        Self(self.0 & !(covered as u64), self.1 & !((covered >> 64) as u64))
    }

    /// The connected parts that have room for a domino.
    #[inline(always)]
    pub fn parts(self) -> impl Iterator<Item = Self> {
        macro_rules! flood {
            ($seeds:expr, $down:expr, $across:expr, $stride:expr) => {{
                let mut part = $seeds & $seeds.wrapping_neg();
                loop {
                    // Adding runs a carry along a row, which fills it rightwards at once.
                    let rightwards = ($across.wrapping_add(part & $across)) ^ $across;
                    let grown = part
                        | rightwards
                        | part >> 1 & $across
                        | (part & $down) << $stride
                        | part >> $stride & $down;
                    if std::mem::replace(&mut part, grown) == grown {
                        break part;
                    }
                }
            }};
        }
        let (down, across) = self.pairs();
        let mut seeds = down | across;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let part = match (seeds, self.small()) {
                    (0, _) => return None,
                    (_, Some(_)) => flood!(seeds as u64, down as u64, across as u64, 8).into(),
                    (_, None) => flood!(seeds, down, across, self.stride()),
                };
                seeds &= !part;
                Some(Self::new(part, self.stride()))
            },
        )
    }

    /// Of the dead ends that hang on one square only one can ever be covered, so where dominoes go
    /// both ways, the others can be left out.
    #[inline(always)]
    pub(crate) fn without_twin_stubs(self) -> Self {
        let Some(squares) = self.small() else { return self };
        let (down, across) = self.pairs();
        let (down, right) = (down as u64, across as u64);
        let (up, left) = (down << 8, right << 1);
        // The squares that have a dead end on each side.
        let above = (down & !(up | left | right)) << 8;
        let below = (up & !(down | left | right)) >> 8;
        let before = (right & !(up | down | left)) << 1;
        let after = (left & !(up | down | right)) >> 1;
        let spare = (below & above) << 8
            | (before & (above | below)) >> 1
            | (after & (above | below | before)) << 1;
        Self(squares & !spare, self.1)
    }

    pub fn name(self, Domino { square, vertical }: Domino) -> String {
        let (row, column) = (
            usize::from(square) / self.stride() as usize,
            usize::from(square) % self.stride() as usize,
        );
        let other = grid::square(row + usize::from(vertical), column + usize::from(!vertical));
        format!("{}-{other}", grid::square(row, column))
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
