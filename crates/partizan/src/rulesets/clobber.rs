//! Clobber.

use super::{
    Pieces,
    pieces::{DIRECTIONS, squares},
};
use crate::rules::{Partizan, Side};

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
