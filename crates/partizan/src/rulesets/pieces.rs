//! A grid with the pieces of two sides.

use std::{fmt, str::FromStr};

use grundy_boards::grid::{self, Grid, ones};
use grundy_core::{Error, Result};

use crate::Side;

/// The four straight directions, and then the four diagonal ones.
pub(super) const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A position of Amazons or Clobber, on up to 64 squares, which are counted from 0 row by row.
///
/// It is read from a grid such as `x.#|..o`: `x` is Left's, `o` is Right's and `#` is blocked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pieces {
    rows: u8,
    columns: u8,
    pub(super) sides: [u64; 2],
    pub(super) empty: u64,
}

pub(super) fn squares(bits: u64) -> impl Iterator<Item = u8> {
    ones(bits.into()).map(|square| square as u8)
}

impl Pieces {
    pub(super) fn of(&self, side: Side) -> u64 {
        self.sides[side as usize]
    }

    /// The next square in a direction, if it is among `allowed`.
    #[inline]
    pub(super) fn step(&self, square: u8, (down, across): (i8, i8), allowed: u64) -> Option<u8> {
        let row =
            (square / self.columns).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = (square % self.columns)
            .checked_add_signed(across)
            .filter(|&column| column < self.columns)?;
        Some(row * self.columns + column).filter(|next| allowed >> next & 1 == 1)
    }

    /// The parts that have a piece, where pieces and empty squares join in these directions.
    pub(super) fn parts(self, directions: &[(i8, i8)]) -> impl Iterator<Item = Self> {
        let mut left = self.sides[0] | self.sides[1] | self.empty;
        std::iter::from_fn(move || {
            let mut edge = 1 << squares(left & !self.empty).next()?;
            let mut part = 0;
            while edge != 0 {
                (part, left) = (part | edge, left & !edge);
                let neighbours = |square| {
                    directions
                        .iter()
                        .filter_map(move |&direction| self.step(square, direction, left))
                };
                edge =
                    squares(edge).flat_map(neighbours).fold(0, |edge, square| edge | 1 << square);
            }
            Some(Self {
                sides: self.sides.map(|side| side & part),
                empty: self.empty & part,
                ..self
            })
        })
    }

    /// The least of its shifted, mirrored and turned copies.
    pub(super) fn least_image(self) -> Self {
        let place = |square: u8| [square / self.columns, square % self.columns];
        let (mut low, mut high) = ([u8::MAX; 2], [0; 2]);
        for place in squares(self.sides[0] | self.sides[1] | self.empty).map(place) {
            (low, high) = (
                [0, 1].map(|axis| low[axis].min(place[axis])),
                [0, 1].map(|axis| high[axis].max(place[axis])),
            );
        }
        let size = [0, 1].map(|axis| high[axis].saturating_sub(low[axis]) + 1);
        // Of a symmetry's number, bits 0 and 1 mirror the rows and the columns, and bit 2 swaps them.
        let images_of = |bits| {
            let mut images = [0_u64; 8];
            for [row, column] in squares(bits).map(place) {
                let rows = [row - low[0], high[0] - row];
                let columns = [column - low[1], high[1] - column];
                for mirror in 0..4 {
                    let (row, column) = (rows[mirror % 2], columns[mirror / 2]);
                    images[mirror] |= 1 << (row * size[1] + column);
                    images[4 + mirror] |= 1 << (column * size[0] + row);
                }
            }
            images
        };
        let [left, right, empty] = [self.sides[0], self.sides[1], self.empty].map(images_of);
        let image = |symmetry: usize| Self {
            rows: size[symmetry / 4],
            columns: size[1 - symmetry / 4],
            sides: [left[symmetry], right[symmetry]],
            empty: empty[symmetry],
        };
        (0..8)
            .filter(|symmetry| size[symmetry / 4] <= size[1 - symmetry / 4])
            .map(image)
            .min()
            .unwrap_or(self)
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
        let grid = Grid::read(text, ".xo#", 64)?;
        let [left, right, empty] =
            ['x', 'o', '.'].map(|symbol| grid.bits(symbol, grid.columns) as u64);
        Ok(Self { rows: grid.rows as u8, columns: grid.columns as u8, sides: [left, right], empty })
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
