//! Games as a user would first write them: the rules, and no hints.

pub mod blocking;
pub mod capturing;
pub mod connecting;
pub mod scoring;

/// A board of at most 64 squares, with a spare column so that no shift wraps round an edge.
#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: u32,
    pub columns: u32,
    pub all: u64,
}

impl Grid {
    pub fn new(rows: u32, columns: u32) -> Self {
        let all = (0..rows).map(|row| ((1 << columns) - 1) << (row * (columns + 1))).sum();
        Self { rows, columns, all }
    }

    /// The shift from a square to the one below it.
    pub fn down(self) -> i32 {
        self.columns as i32 + 1
    }

    pub fn square(self, row: u32, column: u32) -> u64 {
        1 << (row * (self.columns + 1) + column)
    }

    pub fn row(self, row: u32) -> u64 {
        (0..self.columns).map(|column| self.square(row, column)).sum()
    }

    pub fn column(self, column: u32) -> u64 {
        (0..self.rows).map(|row| self.square(row, column)).sum()
    }

    pub fn shift(self, squares: u64, by: i32) -> u64 {
        squares.rotate_left(by as u32) & self.all
    }

    pub fn straight(self) -> [i32; 4] {
        [-self.down(), -1, 1, self.down()]
    }

    pub fn around(self) -> [i32; 8] {
        let down = self.down();
        [-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1]
    }

    /// The squares of `within` that steps in these directions reach from `seeds`.
    pub fn flood(self, seeds: u64, within: u64, directions: &[i32]) -> u64 {
        let mut reached = seeds & within;
        loop {
            let grown = directions.iter().fold(reached, |all, &by| all | self.shift(reached, by));
            if grown & within == reached {
                return reached;
            }
            reached = grown & within;
        }
    }
}

/// Each square of a set, as a set of one.
pub fn each(mut squares: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = squares & squares.wrapping_neg();
        squares ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
