//! Chomp.

use grundy_core::{Error, Game, Impartial, Result};

use crate::{
    Board, bytes,
    grid::{self, Grid},
};

/// Take a square of a chocolate bar, with all below it and to its right. The poisoned square at the
/// top left may not be taken, so whoever is left with it has no move.
///
/// A position is read from `ROWSxCOLUMNS`, or from a grid such as `...|..#` in which `#` is eaten.
/// Rows and columns together are at most 64.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chomp;

/// A position of [`Chomp`].
// Its edge from the bottom left to the top right, lowest bit first: 0 goes right and 1 goes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChompBar(u64);

/// A move of [`Chomp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bite {
    /// The row of the square, counted from 0 at the top.
    pub row: u8,
    /// Its column, counted from 0 at the left.
    pub column: u8,
    /// The steps of the edge that are below the square and to its right.
    below: u8,
    right: u8,
    /// The rows that it shortens.
    rows: u8,
}

impl ChompBar {
    /// The length of each row, from the bottom up, with the place of its step in the edge.
    #[inline]
    fn rows(self) -> impl Iterator<Item = (u8, u8)> {
        (0..).zip(grid::ones(self.0.into())).map(|(below, step)| (step as u8 - below, step as u8))
    }
}

impl Game for Chomp {
    type Position = ChompBar;
    type Move = Bite;

    /// The smallest bites first: from the bottom row up, and from the right.
    #[inline]
    fn moves(&self, &bar: &ChompBar) -> impl IntoIterator<Item = Bite> {
        let height = bar.0.count_ones() as u8;
        (0..height).zip(bar.rows()).flat_map(move |(from_bottom, (len, right))| {
            let (row, mut rightward) = (height - 1 - from_bottom, !bar.0 & ((1 << right) - 1));
            (u8::from(row == 0)..len).rev().map(move |column| {
                let below = rightward.ilog2() as u8;
                rightward ^= 1 << below;
                Bite { row, column, below, right, rows: from_bottom + 1 - (below - column) }
            })
        })
    }

    #[inline]
    fn play(&self, bar: &ChompBar, bite: &Bite) -> ChompBar {
        // Between the two steps, the edge now goes up first and right afterwards.
        let between = (u64::MAX >> (63 - bite.right)) & (u64::MAX << bite.below);
        let edge = bar.0 & !between | ((1 << bite.rows) - 1) << bite.below;
        ChompBar(edge >> edge.trailing_ones())
    }

    fn position_bytes(&self, ChompBar(edge): &ChompBar) -> Option<Vec<u8>> {
        Some(bytes::of_number(&[], (*edge).into()))
    }

    #[inline]
    fn canonical(&self, ChompBar(edge): ChompBar) -> ChompBar {
        ChompBar(edge.min(!edge.reverse_bits() >> edge.leading_zeros()))
    }
}

impl Impartial for Chomp {}

impl Board for Chomp {
    fn read(&self, text: &str) -> Result<ChompBar> {
        let Grid { rows, columns, squares } = Grid::read(text, ".#", 1024)?;
        if rows + columns > 64 {
            return Err(Error::input("a Chomp bar has at most 64 rows and columns together"));
        }
        let eaten = |index: usize| squares[index] == '#';
        let floats = |&index: &usize| {
            !eaten(index)
                && (index % columns > 0 && eaten(index - 1)
                    || index >= columns && eaten(index - columns))
        };
        if let Some(index) = (0..squares.len()).find(floats) {
            let place = format!("row {}, column {}", index / columns + 1, index % columns + 1);
            return Err(Error::input(format!(
                "{place} is below or right of an eaten square, so it must be eaten too"
            )));
        } else if eaten(0) {
            return Err(Error::input("row 1, column 1 is poisoned, and cannot have been eaten"));
        }
        let lengths = squares
            .chunks(columns)
            .rev()
            .map(|row| row.iter().filter(|&&square| square == '.').count());
        Ok(ChompBar(
            lengths.filter(|&len| len > 0).enumerate().map(|(below, len)| 1 << (len + below)).sum(),
        ))
    }

    fn draw(&self, bar: &ChompBar) -> String {
        let mut lengths: Vec<_> = bar.rows().map(|(len, _)| usize::from(len)).collect();
        lengths.reverse();
        grid::draw(lengths.len(), lengths[0], |row, column| match (row, column) {
            (0, 0) => 'P',
            _ if column < lengths[row] => '.',
            _ => '#',
        })
    }

    /// Every smaller bar is needed, and at most two are mirror images.
    fn least_positions(&self, bar: &ChompBar) -> u64 {
        // For each length, the ways to leave the rows so far with the top one no longer than that.
        let mut ways = [1_u64; 64];
        for (len, _) in bar.rows() {
            let mut sum = 0;
            for (length, ways) in (0..).zip(&mut ways) {
                sum += if length <= len { *ways } else { 0 };
                *ways = sum;
            }
        }
        ways[63] / 2
    }

    fn move_name(&self, _: &ChompBar, bite: &Bite) -> String {
        grid::square(bite.row.into(), bite.column.into())
    }
}
