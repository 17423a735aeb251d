//! Games in which pieces move and take.

use grundy::Game;

use super::{Grid, each};

pub struct Clobber(pub Grid);

impl Clobber {
    pub fn chequered(&self) -> (u64, u64) {
        let is_dark = |square: &u64| {
            let place = square.trailing_zeros() as i32;
            (place / self.0.down() + place % self.0.down()) % 2 == 0
        };
        let dark = each(self.0.all).filter(is_dark).sum();
        (dark, self.0.all ^ dark)
    }
}

impl Game for Clobber {
    type Position = (u64, u64);
    type Move = (u64, u64);

    fn moves(&self, &(mine, theirs): &(u64, u64)) -> impl IntoIterator<Item = (u64, u64)> {
        self.0.straight().into_iter().flat_map(move |by| {
            each(self.0.shift(mine, by) & theirs).map(move |to| (self.0.shift(to, -by), to))
        })
    }

    fn play(&self, &(mine, theirs): &(u64, u64), &(from, to): &(u64, u64)) -> (u64, u64) {
        (theirs ^ to, mine ^ from ^ to)
    }
}

/// Pawns step ahead or diagonally, and take diagonally. The first to cross the board wins.
pub struct Breakthrough {
    grid: Grid,
    homes: [u64; 2],
}

impl Breakthrough {
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        Self { grid, homes: [grid.row(0), grid.row(grid.rows - 1)] }
    }

    pub fn start(&self) -> ([u64; 2], usize) {
        let [top, bottom] = self.homes;
        ([top | top << self.grid.down(), bottom | bottom >> self.grid.down()], 0)
    }
}

impl Game for Breakthrough {
    type Position = ([u64; 2], usize);
    type Move = (u64, u64);

    fn moves(&self, &(pawns, turn): &Self::Position) -> impl IntoIterator<Item = (u64, u64)> {
        let (mine, theirs) = (pawns[turn], pawns[1 - turn]);
        let ahead = if turn == 0 { self.grid.down() } else { -self.grid.down() };
        let mut moves = Vec::new();
        for from in each(if theirs & self.homes[turn] == 0 { mine } else { 0 }) {
            for (by, blocked) in [(ahead - 1, mine), (ahead, mine | theirs), (ahead + 1, mine)] {
                moves.extend(each(self.grid.shift(from, by) & !blocked).map(|to| (from, to)));
            }
        }
        moves
    }

    fn play(&self, &(mut pawns, turn): &Self::Position, (from, to): &(u64, u64)) -> Self::Position {
        pawns[turn] ^= from | to;
        pawns[1 - turn] &= !to;
        (pawns, 1 - turn)
    }
}
