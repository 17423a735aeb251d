//! Clobber.

use super::{
    Amazons, Pieces, Ruleset,
    pieces::{DIRECTIONS, squares},
};
use crate::{Partizan, Side};

/// A stone moves onto an opposing stone beside, above or below it, and removes that.
///
/// A move is two squares: from and to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clobber;

/// An empty square is never entered, so it is as good as blocked.
fn stones_only(mut board: Pieces) -> Pieces {
    board.empty = 0;
    board
}

impl Partizan for Clobber {
    type Position = Pieces;
    type Move = [u8; 2];

    fn moves(&self, &board: &Pieces, side: Side) -> impl IntoIterator<Item = [u8; 2]> {
        squares(board.of(side)).flat_map(move |from| {
            DIRECTIONS[..4].iter().filter_map(move |&direction| {
                Some([from, board.step(from, direction, board.of(!side))?])
            })
        })
    }

    fn play(&self, board: &Pieces, side: Side, &[from, to]: &[u8; 2]) -> Pieces {
        let mut next = *board;
        next.sides[side as usize] ^= 1 << from | 1 << to;
        next.sides[!side as usize] ^= 1 << to;
        next.empty |= 1 << from;
        next
    }

    fn canonical(&self, board: Pieces) -> Pieces {
        stones_only(board).least_image()
    }

    fn split(&self, board: Pieces) -> impl IntoIterator<Item = Pieces> {
        stones_only(board).parts(&DIRECTIONS[..4]).filter(|part| !part.sides.contains(&0))
    }
}

impl Ruleset for Clobber {
    fn sides(&self) -> [&'static str; 2] {
        Amazons.sides()
    }
    fn draw(&self, board: &Pieces) -> String {
        board.to_string()
    }
    fn move_name(&self, board: &Pieces, mv: &[u8; 2]) -> String {
        board.move_name(mv)
    }
}
