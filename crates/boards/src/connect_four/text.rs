//! Connect Four as text.

use grundy_core::Result;

use super::{ConnectFour, ConnectFourBoard, Stones, Word};
use crate::{Board, board::replay};

impl<W: Word> ConnectFour<W> {
    fn first_player_moves(&self, board: &ConnectFourBoard<W>) -> bool {
        let Stones { mine, theirs, .. } = self.stones(board);
        mine.count() == theirs.count()
    }
}

impl<W: Word> Board for ConnectFour<W> {
    fn read(&self, text: &str) -> Result<Self::Position> {
        replay(self, self.start(), text, self.width <= 9, |name| match name.parse() {
            Ok(column) if (1..=self.width).contains(&column) && !name.starts_with('0') => {
                format!("column {column} is full")
            }
            _ => format!("the columns are 1 to {}", self.width),
        })
    }

    fn draw(&self, board: &Self::Position) -> String {
        let Stones { mine, theirs, .. } = self.stones(board);
        let first = if self.first_player_moves(board) { mine } else { theirs };
        let width = if self.width > 9 { 3 } else { 2 };
        let line = |cell: &dyn Fn(u32) -> String| {
            (0..self.width).map(|at| format!("{:>width$}", cell(at))).collect::<String>()
        };
        let symbol = |bit: W| {
            if (first & bit).any() {
                "X"
            } else if ((mine | theirs) & bit).any() {
                "O"
            } else {
                "."
            }
        };
        let rows = (0..self.height)
            .rev()
            .map(|row| line(&|at| symbol(W::bit(at * (self.height + 1) + row)).into()));
        rows.chain([line(&|at| (at + 1).to_string())]).collect::<Vec<_>>().join("\n")
    }

    fn move_name(&self, _: &Self::Position, at: &u8) -> String {
        (at + 1).to_string()
    }

    fn mover(&self, board: &Self::Position) -> Option<&str> {
        Some(if self.first_player_moves(board) { "X" } else { "O" })
    }
}
