//! Games won by making a shape.

use grundy::{Game, Score};

use super::{Grid, each};

/// The first player joins top to bottom, and the second left to right.
pub struct Hex {
    grid: Grid,
    sides: [(u64, u64); 2],
}

impl Hex {
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        let sides = [(grid.row(0), grid.row(rows - 1)), (grid.column(0), grid.column(columns - 1))];
        Self { grid, sides }
    }
}

impl Game for Hex {
    /// Each player's stones, and whose turn it is.
    type Position = ([u64; 2], u8);
    type Move = u64;

    fn moves(&self, &(stones, turn): &Self::Position) -> impl IntoIterator<Item = u64> {
        let last = usize::from(1 - turn);
        let (from, to) = self.sides[last];
        let down = self.grid.down();
        let joined = self.grid.flood(from, stones[last], &[-down, 1 - down, -1, 1, down - 1, down]);
        each(if joined & to == 0 { self.grid.all ^ stones[0] ^ stones[1] } else { 0 })
    }

    fn play(&self, &(mut stones, turn): &Self::Position, square: &u64) -> Self::Position {
        stones[usize::from(turn)] |= square;
        (stones, 1 - turn)
    }
}

/// Connect Four, in which stones fall to the last row.
pub struct Falling(pub Grid);

impl Falling {
    fn has_four(&self, stones: u64) -> bool {
        self.0.around()[4..].iter().any(|&by| {
            let pairs = stones & (stones >> by);
            pairs & (pairs >> (2 * by)) != 0
        })
    }
}

impl Game for Falling {
    /// The mover's stones, and the other player's.
    type Position = (u64, u64);
    type Move = u64;

    fn moves(&self, &(mine, theirs): &(u64, u64)) -> impl IntoIterator<Item = u64> {
        let empty = self.0.all ^ mine ^ theirs;
        each(if self.has_four(theirs) { 0 } else { empty & !(empty >> self.0.down()) })
    }

    fn play(&self, &(mine, theirs): &(u64, u64), square: &u64) -> (u64, u64) {
        (theirs, mine | square)
    }

    fn payoff(&self, &(_, theirs): &(u64, u64)) -> Score {
        -Score::from(self.has_four(theirs))
    }
}

/// Noughts and crosses on a larger board, kept as an array.
pub struct InARow {
    pub rows: i32,
    pub columns: i32,
    pub length: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    squares: [u8; 25],
    crosses_moved: bool,
    won: bool,
}

impl Game for InARow {
    type Position = Marks;
    type Move = usize;

    fn moves(&self, marks: &Marks) -> impl IntoIterator<Item = usize> {
        let squares = if marks.won { 0 } else { (self.rows * self.columns) as usize };
        (0..squares).filter(|&square| marks.squares[square] == 0)
    }

    fn play(&self, marks: &Marks, &square: &usize) -> Marks {
        let mark = 1 + u8::from(marks.crosses_moved);
        let mut squares = marks.squares;
        squares[square] = mark;
        let is_mine = |&(row, column): &(i32, i32)| {
            let on_board = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
            on_board && squares[(row * self.columns + column) as usize] == mark
        };
        let (row, column) = (square as i32 / self.columns, square as i32 % self.columns);
        let run = |down: i32, across: i32| {
            (1..).map(|n| (row + n * down, column + n * across)).take_while(is_mine).count()
        };
        let lines = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let won = lines.iter().any(|&(a, b)| 1 + run(a, b) + run(-a, -b) >= self.length);
        Marks { squares, crosses_moved: !marks.crosses_moved, won }
    }

    fn payoff(&self, marks: &Marks) -> Score {
        -Score::from(marks.won)
    }
}

/// Players colour the edges between six points, and whoever completes a triangle loses.
pub struct Sim {
    triangles: Vec<u16>,
}

impl Sim {
    pub fn on_six_points() -> Self {
        let edge = |low: u16, high: u16| 1 << (high * (high - 1) / 2 + low);
        let mut triangles = Vec::new();
        for c in 0..6 {
            for b in 0..c {
                triangles.extend((0..b).map(|a| edge(a, b) | edge(a, c) | edge(b, c)));
            }
        }
        Self { triangles }
    }
}

impl Game for Sim {
    type Position = (u16, u16);
    type Move = u8;

    fn moves(&self, &(mine, theirs): &(u16, u16)) -> impl IntoIterator<Item = u8> {
        let over = self.triangles.iter().any(|triangle| triangle & !theirs == 0);
        (0..if over { 0 } else { 15 }).filter(move |edge| (mine | theirs) >> edge & 1 == 0)
    }

    fn play(&self, &(mine, theirs): &(u16, u16), edge: &u8) -> (u16, u16) {
        (theirs, mine | 1 << edge)
    }

    fn payoff(&self, _: &(u16, u16)) -> Score {
        1
    }
}
