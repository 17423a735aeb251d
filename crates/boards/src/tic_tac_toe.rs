//! Tic-tac-toe of any size.

use std::ops::RangeInclusive;

use grundy_core::{Error, Game, Result, Score};
use smallvec::SmallVec;

use crate::{
    Board,
    board::replay,
    bytes,
    grid::{self, Grid, ones},
};

/// Get some marks in a row on a board of up to 64 squares. A win is worth 1 and a full board 0.
///
/// A move is a square, counted from 0 row by row. A position is read from a grid such as
/// `x.o|.x.|...`, or from the squares played, as in `b2 a1`. X began, unless the grid shows that O did.
#[derive(Clone, Debug)]
pub struct TicTacToe {
    rows: usize,
    columns: usize,
    in_a_row: u32,
    lines: Vec<u64>,
    /// For each symmetry but the identity, and each byte of a board, where its squares go.
    symmetries: Vec<Vec<[u64; 256]>>,
}

/// A position of [`TicTacToe`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks {
    mine: u64,
    theirs: u64,
    /// It changes only which letter is drawn for whom.
    o_began: bool,
}

impl TicTacToe {
    /// The m×n×k game: `rows` by `columns`, with `in_a_row` to win.
    pub fn new(rows: usize, columns: usize, in_a_row: usize) -> Result<Self> {
        if !(1..=64).contains(&rows.saturating_mul(columns)) || !(1..=64).contains(&in_a_row) {
            return Err(Error::input(
                "tic-tac-toe needs from 1 to 64 squares, and from 1 to 64 in a row",
            ));
        }
        let bit = |row: usize, column: usize| {
            (row < rows && column < columns).then(|| 1_u64 << (row * columns + column))
        };
        let line = |square: usize, (down, across): (usize, isize)| {
            let at = |step| {
                bit(
                    square / columns + step * down,
                    (square % columns).checked_add_signed(step as isize * across)?,
                )
            };
            (0..in_a_row).map(at).sum::<Option<u64>>()
        };
        let lines = (0..rows * columns)
            .flat_map(|square| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|step| line(square, step)));
        let image = |symmetry: usize, square: usize| {
            let (row, column) = (square / columns, square % columns);
            let row = if symmetry & 1 == 0 { row } else { rows.checked_sub(row + 1)? };
            let column = if symmetry & 2 == 0 { column } else { columns - 1 - column };
            if symmetry & 4 == 0 { bit(row, column) } else { bit(column, row) }
        };
        let table = |symmetry, byte: usize| {
            std::array::from_fn(|bits| {
                ones(bits as u128).filter_map(|at| image(symmetry, 8 * byte + at as usize)).sum()
            })
        };
        let tables = |symmetry| {
            (0..(rows * columns).div_ceil(8)).map(|byte| table(symmetry, byte)).collect()
        };
        let symmetries = (1..if rows == columns { 8 } else { 4 }).map(tables).collect();
        Ok(Self {
            rows,
            columns,
            in_a_row: in_a_row as u32,
            lines: lines.flatten().collect(),
            symmetries,
        })
    }

    /// The empty board.
    pub fn start(&self) -> Marks {
        Marks::default()
    }

    fn empty(&self, marks: &Marks) -> u64 {
        u64::MAX >> (64 - self.rows * self.columns) & !(marks.mine | marks.theirs)
    }

    fn has_line(&self, marks: u64) -> bool {
        self.lines.iter().any(|line| line & !marks == 0)
    }

    /// The squares that `own` still needs in each line that it has time to fill in `turns`.
    #[inline]
    fn needs(&self, own: u64, other: u64, turns: u32) -> impl Iterator<Item = u64> {
        let open =
            self.lines.iter().filter(move |&line| line & other == 0).map(move |line| line & !own);
        open.filter(move |needed| needed.count_ones() <= turns)
    }

    fn read_grid(&self, text: &str) -> Result<Marks> {
        let grid = Grid::read(&text.replace(['_', '-'], "."), ".xo", 64)?;
        let fits = (grid.rows, grid.columns) == (self.rows, self.columns)
            || (grid.rows, grid.columns) == (1, self.rows * self.columns);
        let [x, o] = ['x', 'o'].map(|symbol| grid.bits(symbol, grid.columns) as u64);
        // With equal numbers, only a line shows who moved last.
        let o_began = o.count_ones() > x.count_ones()
            || o.count_ones() == x.count_ones() && self.has_line(x) && !self.has_line(o);
        let (first, second) = if o_began { (o, x) } else { (x, o) };
        let marks = if first.count_ones() == second.count_ones() {
            Marks { mine: first, theirs: second, o_began }
        } else {
            Marks { mine: second, theirs: first, o_began }
        };
        let shared = self
            .lines
            .iter()
            .filter(|&line| line & !marks.theirs == 0)
            .fold(!0, |shared, line| shared & line);
        let fault = if !fits {
            format!(
                "the grid is {}x{}, but the board is {}x{}",
                grid.rows, grid.columns, self.rows, self.columns
            )
        } else if x.count_ones().abs_diff(o.count_ones()) > 1 {
            format!(
                "X has {} marks and O has {}, but they alternate",
                x.count_ones(),
                o.count_ones()
            )
        } else if let Some(line) = self
            .lines
            .iter()
            .find(|&line| line & !marks.mine == 0 || (shared == 0 && line & !marks.theirs == 0))
        {
            format!(
                "play went on after the line from {}",
                self.move_name(&marks, &(line.trailing_zeros() as u8))
            )
        } else {
            return Ok(marks);
        };
        Err(Error::input(fault))
    }
}

impl Game for TicTacToe {
    type Position = Marks;
    type Move = u8;

    fn moves(&self, marks: &Marks) -> impl IntoIterator<Item = u8> {
        ones(if self.has_line(marks.theirs) { 0 } else { self.empty(marks).into() })
            .map(|square| square as u8)
    }

    #[inline]
    fn play(&self, marks: &Marks, square: &u8) -> Marks {
        Marks { mine: marks.theirs, theirs: marks.mine | 1 << square, ..*marks }
    }

    fn payoff(&self, marks: &Marks) -> Score {
        -Score::from(self.has_line(marks.theirs))
    }

    fn position_bytes(&self, marks: &Marks) -> Option<Vec<u8>> {
        let size = [self.rows as u8, self.columns as u8, self.in_a_row as u8];
        let squares = u128::from(marks.theirs) << (self.rows * self.columns);
        Some(bytes::of_number(&size, squares | u128::from(marks.mine)))
    }

    #[inline]
    fn canonical(&self, marks: Marks) -> Marks {
        let image = |tables: &Vec<[u64; 256]>| {
            let map = |bits: u64| {
                tables
                    .iter()
                    .zip(bits.to_le_bytes())
                    .fold(0, |all, (table, byte)| all | table[usize::from(byte)])
            };
            Marks { mine: map(marks.mine), theirs: map(marks.theirs), o_began: false }
        };
        self.symmetries.iter().map(image).fold(Marks { o_began: false, ..marks }, Ord::min)
    }

    /// By Erdős and Selfridge, a player cannot win if their open lines, each weighed as 2 to the
    /// minus the squares that it needs, come to less than 1 before the other's turn.
    #[inline]
    fn bounds(&self, marks: &Marks) -> RangeInclusive<Score> {
        let left = self.empty(marks).count_ones();
        let weigh = |own, other, turns| {
            self.needs(own, other, turns).fold((0_u128, u32::MAX), |(sum, least), needed| {
                (sum + (1 << (64 - needed.count_ones())), least.min(needed.count_ones()))
            })
        };
        let (mine, theirs) = (
            weigh(marks.mine, marks.theirs, left.div_ceil(2)),
            weigh(marks.theirs, marks.mine, left / 2),
        );
        match (mine, theirs) {
            (_, (_, 0)) => -1..=-1,
            ((_, 1), _) => 1..=1,
            _ => -Score::from(theirs.0 >= 1 << 64)..=Score::from(mine.0 >= 1 << 63),
        }
    }

    /// A forced block, or else the squares in order of the weight of the open lines through them.
    #[inline]
    fn candidates(&self, marks: &Marks) -> impl IntoIterator<Item = u8> {
        let (mut weights, mut squares) = ([0_u32; 64], self.empty(marks));
        for needed in
            self.needs(marks.mine, marks.theirs, 64).chain(self.needs(marks.theirs, marks.mine, 64))
        {
            squares = if needed.count_ones() == 1 { needed } else { squares };
            let weight = 1 << (self.in_a_row - needed.count_ones()).min(20);
            ones(needed.into()).for_each(|square| weights[square as usize] += weight);
        }
        let mut squares: SmallVec<[u8; 64]> =
            ones(squares.into()).map(|square| square as u8).collect();
        squares.sort_by_key(|&square| !weights[usize::from(square)]);
        squares
    }
}

impl Board for TicTacToe {
    fn read(&self, text: &str) -> Result<Marks> {
        if !text.trim().is_empty() && !text.contains(|c: char| c.is_ascii_digit()) {
            return self.read_grid(text);
        }
        let last = grid::square(self.rows - 1, self.columns - 1);
        replay(self, self.start(), text, false, |_| {
            format!("it is not an empty square from a1 to {last}")
        })
    }

    fn draw(&self, marks: &Marks) -> String {
        let symbols =
            if self.mover(marks) == Some("X") { ['.', 'X', 'O'] } else { ['.', 'O', 'X'] };
        grid::draw(self.rows, self.columns, |row, column| {
            let has = |bits: u64| (bits >> (row * self.columns + column) & 1) as usize;
            symbols[has(marks.mine) + 2 * has(marks.theirs)]
        })
    }

    fn move_name(&self, _: &Marks, &square: &u8) -> String {
        grid::square(usize::from(square) / self.columns, usize::from(square) % self.columns)
    }

    fn mover(&self, marks: &Marks) -> Option<&str> {
        let began = marks.mine.count_ones() == marks.theirs.count_ones();
        Some(if began == marks.o_began { "O" } else { "X" })
    }
}
