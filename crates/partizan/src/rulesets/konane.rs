//! Konane.

use std::{iter::successors, ops::RangeInclusive};

use grundy_core::Result;

use super::{
    opened::{Opened, Request, Visitor},
    pieces::{DIRECTIONS, Pieces, squares},
};
use crate::{Dyadic, Partizan, Side};

/// A stone jumps over an opposing one beside, above or below it, to an empty square, and removes that.
/// It may go on jumping in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Konane;

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    from: u8,
    to: u8,
    taken: u64,
}

impl Partizan for Konane {
    type Position = Pieces;
    type Move = Jump;

    fn moves(&self, &board: &Pieces, side: Side) -> impl IntoIterator<Item = Jump> {
        let in_direction = move |&(down, across): &(i8, i8)| {
            let further = move |&Jump { from, to, taken }: &Jump| {
                let over = board.step(to, (down, across), board.of(!side))?;
                let to = board.step(over, (down, across), board.empty)?;
                Some(Jump { from, to, taken: taken | 1 << over })
            };
            let back = |squares| board.shifted(squares, (-down, -across));
            let jumpers = board.of(side) & back(board.of(!side) & back(board.empty));
            squares(jumpers).flat_map(move |from| {
                successors(further(&Jump { from, to: from, taken: 0 }), further)
            })
        };
        DIRECTIONS[..4].iter().flat_map(in_direction)
    }

    fn play(&self, board: &Pieces, side: Side, &Jump { from, to, taken }: &Jump) -> Pieces {
        let (mut next, moved) = (*board, 1 << from | 1 << to);
        next.sides[side as usize] ^= moved;
        next.sides[!side as usize] ^= taken;
        next.empty ^= moved | taken;
        next
    }

    fn position_bytes(&self, board: &Pieces) -> Option<Vec<u8>> {
        Some(board.bytes())
    }

    fn canonical(&self, board: Pieces) -> Pieces {
        board.least_image()
    }

    /// Stones keep to the squares that some jump could ever reach, and those may fall apart.
    fn split(&self, board: Pieces) -> impl IntoIterator<Item = Pieces> {
        let mut reached = board.sides;
        let mut used = 0;
        loop {
            let before = (reached, used);
            for (side, &(down, across)) in Side::BOTH
                .into_iter()
                .flat_map(|side| DIRECTIONS[..4].iter().map(move |way| (side, way)))
            {
                let forth = |squares| board.shifted(squares, (down, across));
                let back = |squares| board.shifted(squares, (-down, -across));
                let landings = forth(forth(reached[side as usize]) & reached[!side as usize])
                    & (board.empty | used);
                reached[side as usize] |= landings;
                used |= landings | back(landings) | back(back(landings));
            }
            if (reached, used) == before {
                return board.only(used).parts(false);
            }
        }
    }

    /// Each move removes a stone of the other side.
    fn bounds(&self, board: &Pieces) -> Option<RangeInclusive<Dyadic>> {
        let [left, right] = board.sides.map(|stones| stones.count_ones() as i32);
        Some((-left).into()..=right.into())
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened = Opened::on_grid(Konane, text, Pieces::SIDES, Pieces::to_string);
    Ok(visitor.visit(opened.named(|_, pieces, jump| pieces.move_name(&[jump.from, jump.to]))))
}
