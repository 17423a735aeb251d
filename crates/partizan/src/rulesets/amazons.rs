//! Amazons.

use std::ops::RangeInclusive;

use grundy_core::Result;

use super::opened::{Opened, Request, Visitor};
use super::{
    Pieces,
    pieces::{DIRECTIONS, squares},
};
use crate::{Dyadic, Partizan, Side};

/// An amazon moves like a chess queen, then shoots an arrow the same way, which blocks its square.
///
/// A move is three squares: from, to, and the arrow's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Amazons;

fn reach(board: Pieces, from: u8, empty: u64) -> impl Iterator<Item = u8> {
    DIRECTIONS.into_iter().flat_map(move |direction| {
        std::iter::successors(Some(from), move |&square| board.step(square, direction, empty))
            .skip(1)
    })
}

impl Partizan for Amazons {
    type Position = Pieces;
    type Move = [u8; 3];

    fn moves(&self, &board: &Pieces, side: Side) -> impl IntoIterator<Item = [u8; 3]> {
        squares(board.of(side)).flat_map(move |from| {
            let shots = move |to| {
                reach(board, to, board.empty | 1 << from).map(move |arrow| [from, to, arrow])
            };
            reach(board, from, board.empty).flat_map(shots)
        })
    }

    fn play(&self, board: &Pieces, side: Side, &[from, to, arrow]: &[u8; 3]) -> Pieces {
        let (mut next, moved) = (*board, 1 << from | 1 << to);
        next.sides[side as usize] ^= moved;
        next.empty = (next.empty ^ moved) & !(1 << arrow);
        next
    }

    fn position_bytes(&self, board: &Pieces) -> Option<Vec<u8>> {
        Some(board.bytes())
    }

    fn canonical(&self, board: Pieces) -> Pieces {
        board.least_image()
    }

    fn split(&self, board: Pieces) -> impl IntoIterator<Item = Pieces> {
        board.parts(true)
    }

    /// Each move blocks an empty square, so a side that has an amazon has at most so many moves.
    fn bounds(&self, board: &Pieces) -> Option<RangeInclusive<Dyadic>> {
        let most = |amazons| if amazons == 0 { 0 } else { board.empty.count_ones() as i32 };
        let [left, right] = board.sides.map(most);
        Some((-right).into()..=left.into())
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened = Opened::on_grid(Amazons, text, Pieces::SIDES, Pieces::to_string);
    Ok(visitor.visit(opened.named(|_, pieces, squares| pieces.move_name(squares))))
}
