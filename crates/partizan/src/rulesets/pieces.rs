//! A grid with the pieces of two sides.

use std::{cmp::Ordering, fmt, str::FromStr};

use grundy_boards::grid::{self, Grid};
use grundy_core::{Error, Result};

use crate::Side;

/// The four straight directions, and then the four diagonal ones.
pub(super) const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// For each number of columns, the squares that are not in the first.
static NOT_FIRST_COLUMN: [u64; 256] = {
    let mut masks = [u64::MAX; 256];
    let mut columns = 1;
    while columns <= 64 {
        let mut square = 0;
        while square < 64 {
            masks[columns] ^= 1 << square;
            square += columns;
        }
        columns += 1;
    }
    masks
};

/// A position of Amazons, Clobber and the like, on up to 64 squares, which are counted from 0 row by row.
///
/// It is read from a grid such as `x.#|..o`: `x` is Left's, `o` is Right's and `#` is blocked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pieces {
    rows: u8,
    columns: u8,
    pub(super) sides: [u64; 2],
    pub(super) empty: u64,
}

#[inline]
pub(super) fn squares(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(square)
    })
}

impl Pieces {
    /// How its picture shows the sides.
    pub(super) const SIDES: [&str; 2] = ["Left (x)", "Right (o)"];

    /// Reads a grid, or the size of an empty one.
    pub(super) fn read(text: &str) -> Result<Self> {
        let grid = Grid::read(text, ".xo#", 64)?;
        let [left, right, empty] =
            ['x', 'o', '.'].map(|symbol| grid.bits(symbol, grid.columns) as u64);
        Ok(Self { rows: grid.rows as u8, columns: grid.columns as u8, sides: [left, right], empty })
    }

    /// The size, and then the squares of Left, those of Right and the empty ones.
    pub(super) fn bytes(self) -> Vec<u8> {
        let squares = [self.sides[0], self.sides[1], self.empty].map(u64::to_le_bytes);
        [&[self.rows, self.columns], squares.as_flattened()].concat()
    }

    pub(super) fn of(&self, side: Side) -> u64 {
        self.sides[side as usize]
    }

    /// The squares one step from these in a direction. Below the last row, some may be off the board.
    #[inline(always)]
    pub(super) fn shifted(&self, squares: u64, (down, across): (i8, i8)) -> u64 {
        let not_first = NOT_FIRST_COLUMN[usize::from(self.columns)];
        let squares = match across {
            0 => squares,
            1.. => squares << 1 & not_first,
            _ => (squares & not_first) >> 1,
        };
        match down {
            0 => squares,
            1.. => squares.unbounded_shl(self.columns.into()),
            _ => squares.unbounded_shr(self.columns.into()),
        }
    }

    /// The squares beside, above or below these. Some may be off the board.
    #[inline(always)]
    pub(super) fn around(&self, squares: u64) -> u64 {
        DIRECTIONS[..4].iter().fold(0, |all, &direction| all | self.shifted(squares, direction))
    }

    /// With all other squares blocked.
    #[inline]
    pub(super) fn only(self, kept: u64) -> Self {
        self.with(self.rows, self.columns, |squares| squares & kept)
    }

    /// If it is one row, that row with each run of like pieces cut down to one.
    pub(super) fn with_short_runs(self) -> Self {
        let [left, right] = self.sides;
        let repeats = left & left << 1 | right & right << 1;
        if self.rows > 1 || repeats == 0 {
            return self;
        }
        let kept = !repeats & u64::MAX >> (64 - self.columns);
        self.with(1, kept.count_ones() as u8, |bits| {
            squares(kept).zip(0..).map(|(from, to)| (bits >> from & 1) << to).sum()
        })
    }

    /// The next square in a direction, if it is among `allowed`.
    #[inline]
    pub(super) fn step(&self, square: u8, direction: (i8, i8), allowed: u64) -> Option<u8> {
        let next = self.shifted(1 << square, direction) & allowed;
        (next != 0).then(|| next.trailing_zeros() as u8)
    }

    /// The parts that have a piece, where pieces and empty squares join by their sides, and by their
    /// corners too if `diagonally`.
    #[inline]
    pub(super) fn parts(self, diagonally: bool) -> impl Iterator<Item = Self> {
        let mut left = self.sides[0] | self.sides[1] | self.empty;
        std::iter::from_fn(move || {
            let mut part = 1 << squares(left & !self.empty).next()?;
            loop {
                let wider = part | self.shifted(part, (0, 1)) | self.shifted(part, (0, -1));
                let rising = if diagonally { wider } else { part };
                let grown = wider | self.shifted(rising, (1, 0)) | self.shifted(rising, (-1, 0));
                if std::mem::replace(&mut part, grown & left) == part {
                    break;
                }
            }
            left &= !part;
            Some(self.only(part))
        })
    }

    /// A board of this size, with the image of each set of squares.
    #[inline(always)]
    fn with(self, rows: u8, columns: u8, image: impl Fn(u64) -> u64) -> Self {
        let empty = if self.empty == 0 { 0 } else { image(self.empty) };
        Self { rows, columns, sides: [image(self.sides[0]), image(self.sides[1])], empty }
    }

    #[inline(always)]
    fn row(&self, squares: u64, row: u8) -> u64 {
        squares >> (row * self.columns) & u64::MAX >> (64 - self.columns)
    }

    /// Without the rows and columns around it that are wholly blocked.
    fn cropped(self) -> Self {
        let all = self.sides[0] | self.sides[1] | self.empty;
        let Some(last) = all.checked_ilog2() else { return self.with(1, 1, |_| 0) };
        let top = all.trailing_zeros() as u8 / self.columns;
        let rows = last as u8 / self.columns + 1 - top;
        let used = (top..top + rows).fold(0, |used, row| used | self.row(all, row));
        let margin = used.trailing_zeros() as u8;
        let columns = used.ilog2() as u8 + 1 - margin;
        self.with(rows, columns, |squares| {
            (0..rows).map(|row| self.row(squares, top + row) >> margin << (row * columns)).sum()
        })
    }

    fn transposed(self) -> Self {
        self.with(self.columns, self.rows, |bits| {
            let as_column = |row| {
                squares(self.row(bits, row)).map(move |column| 1 << (column * self.rows + row))
            };
            (0..self.rows).flat_map(as_column).sum()
        })
    }

    /// The least of it and its mirror images.
    fn least_mirror(self) -> Self {
        let Self { rows, columns, .. } = self;
        let upside_down = self.with(rows, columns, |squares| {
            (0..rows).map(|row| self.row(squares, rows - 1 - row) << (row * columns)).sum()
        });
        let half_turn = |board: Self| {
            board.with(rows, columns, |squares| squares.reverse_bits() >> (64 - rows * columns))
        };
        self.min(half_turn(self)).min(upside_down).min(half_turn(upside_down))
    }

    /// The least of its shifted, mirrored and turned copies. It is never taller than it is wide.
    pub(super) fn least_image(self) -> Self {
        let board = self.cropped();
        match board.rows.cmp(&board.columns) {
            Ordering::Less => board.least_mirror(),
            Ordering::Greater => board.transposed().least_mirror(),
            Ordering::Equal => board.least_mirror().min(board.transposed().least_mirror()),
        }
    }

    pub(super) fn move_name(&self, squares: &[u8]) -> String {
        let name = |square: &u8| {
            grid::square((square / self.columns).into(), (square % self.columns).into())
        };
        squares.iter().map(name).collect::<Vec<_>>().join("-")
    }

    fn symbol(&self, row: usize, column: usize) -> char {
        let has =
            |&(bits, _): &(u64, char)| bits >> (row * usize::from(self.columns) + column) & 1 == 1;
        [(self.sides[0], 'x'), (self.sides[1], 'o'), (self.empty, '.')]
            .into_iter()
            .find(has)
            .map_or('#', |found| found.1)
    }
}

impl FromStr for Pieces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if grid::dimensions(text).is_some() {
            return Err(Error::input("this game needs its pieces, as in xo.|.ox"));
        }
        Self::read(text)
    }
}

impl fmt::Display for Pieces {
    /// A picture with lettered columns and numbered rows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grid::draw(self.rows.into(), self.columns.into(), |row, column| {
            self.symbol(row, column)
        }))
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grid::write(self.rows.into(), self.columns.into(), |row, column| {
            self.symbol(row, column)
        }))
    }
}
