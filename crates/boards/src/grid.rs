//! Grids as text, for this crate and the partizan one. It is no part of the stable interface.

use std::fmt::Write;

use grundy_core::{Error, Result};

/// The squares of a rectangle, row by row.
pub struct Grid {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// One of the allowed symbols for each square.
    pub squares: Vec<char>,
}

/// Numbers with `x` between them, such as `5x7`.
pub fn dimensions(text: &str) -> Option<Vec<usize>> {
    let number = |text: &str| {
        let digits = Some(text.trim())
            .filter(|text| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit()));
        digits.map(|digits| digits.parse().unwrap_or(usize::MAX))
    };
    text.split(['x', 'X', '×']).map(number).collect()
}

impl Grid {
    /// Reads `ROWSxCOLUMNS` for a grid of dots, or rows of `symbols` with `|` between them.
    pub fn read(text: &str, symbols: &str, most: usize) -> Result<Self> {
        let too_large =
            || Error::input(format!("the board has more than {most} squares, which is the limit"));
        if let Some(&[rows, columns]) = dimensions(text).as_deref() {
            let area =
                rows.checked_mul(columns).filter(|&area| area.max(rows).max(columns) <= most);
            return match area.ok_or_else(too_large)? {
                0 => Err(Error::input("a board needs at least one row and one column")),
                area => Ok(Self { rows, columns, squares: vec!['.'; area] }),
            };
        }
        if text.trim().is_empty() {
            return Err(Error::input(
                "no board was given\n  hint: write a size such as 3x4, or rows such as ..#|...",
            ));
        }
        let mut grid = Self { rows: 0, columns: 0, squares: Vec::new() };
        for row in text.trim().trim_end_matches(['|', '/']).split(['|', '/', '\n']) {
            let start = grid.squares.len();
            grid.rows += 1;
            for (column, symbol) in (1..).zip(row.chars().filter(|c| !c.is_whitespace())) {
                if !symbols.contains(symbol.to_ascii_lowercase()) {
                    let place = format!("row {}, column {column}", grid.rows);
                    let is_digit = symbol.is_ascii_digit();
                    let hint = if is_digit { "\n  hint: a size is written as 3x4" } else { "" };
                    return Err(Error::input(format!(
                        "{place} is {symbol:?}, but a square is one of `{symbols}`{hint}"
                    )));
                } else if grid.squares.len() == most {
                    return Err(too_large());
                }
                grid.squares.push(symbol.to_ascii_lowercase());
            }
            let len = grid.squares.len() - start;
            if len == 0 {
                return Err(Error::input(format!("row {} is empty", grid.rows)));
            } else if start > 0 && len != grid.columns {
                return Err(Error::input(format!(
                    "row {} has {len} squares, but row 1 has {}",
                    grid.rows, grid.columns
                )));
            }
            grid.columns = len;
        }
        Ok(grid)
    }

    /// A bit for each square that has `symbol`, with `stride` bits from one row to the next.
    pub fn bits(&self, symbol: char, stride: usize) -> u128 {
        let squares = self.squares.iter().enumerate().filter(|(_, square)| **square == symbol);
        squares.map(|(index, _)| 1 << (index / self.columns * stride + index % self.columns)).sum()
    }
}

fn column_name(column: usize) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

/// The name of a square: `a1` at the top left, `b1` to its right.
pub fn square(row: usize, column: usize) -> String {
    format!("{}{}", column_name(column), row + 1)
}

/// A grid with its columns lettered and its rows numbered.
pub fn draw(rows: usize, columns: usize, symbol: impl Fn(usize, usize) -> char) -> String {
    let (width, margin) = (if columns > 26 { 3 } else { 2 }, rows.to_string().len());
    let mut picture = " ".repeat(margin);
    (0..columns).for_each(|column| _ = write!(picture, "{:>width$}", column_name(column)));
    for row in 0..rows {
        _ = write!(picture, "\n{:>margin$}", row + 1);
        (0..columns).for_each(|column| _ = write!(picture, "{:>width$}", symbol(row, column)));
    }
    picture
}

/// A grid in the form in which it is read.
pub fn write(rows: usize, columns: usize, symbol: impl Fn(usize, usize) -> char) -> String {
    let row = |row| (0..columns).map(|column| symbol(row, column)).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join("|")
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u128) -> impl Iterator<Item = u32> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits - 1;
        place
    })
}
