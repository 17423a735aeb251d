//! Clobber.

use std::ops::RangeInclusive;

use grundy_core::Result;

use super::opened::{Opened, Request, Visitor};
use super::{Pieces, pieces::DIRECTIONS};
use crate::{Dyadic, Partizan, Side};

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

    #[inline]
    fn moves(&self, &board: &Pieces, side: Side) -> impl IntoIterator<Item = [u8; 2]> {
        // For each direction, the stones that can go that way.
        let mut movers: [u64; 4] = std::array::from_fn(|way| {
            let (down, across) = DIRECTIONS[way];
            board.of(side) & board.shifted(board.of(!side), (-down, -across))
        });
        let count = movers.iter().map(|stones| stones.count_ones()).sum();
        (0..count).map(move |_| {
            let from = (movers[0] | movers[1] | movers[2] | movers[3]).trailing_zeros();
            let way = movers.iter().take_while(|&stones| stones >> from & 1 == 0).count();
            movers[way] ^= 1 << from;
            [from, board.shifted(1 << from, DIRECTIONS[way]).trailing_zeros()].map(|it| it as u8)
        })
    }

    #[inline]
    fn play(&self, board: &Pieces, side: Side, &[from, to]: &[u8; 2]) -> Pieces {
        let mut next = *board;
        next.sides[side as usize] ^= 1 << from | 1 << to;
        next.sides[!side as usize] ^= 1 << to;
        next.empty |= 1 << from;
        next
    }

    fn position_bytes(&self, board: &Pieces) -> Option<Vec<u8>> {
        Some(board.bytes())
    }

    fn canonical(&self, board: Pieces) -> Pieces {
        stones_only(board).least_image()
    }

    fn split(&self, board: Pieces) -> impl IntoIterator<Item = Pieces> {
        stones_only(board).parts(false).filter(|part| !part.sides.contains(&0))
    }

    /// Where one side can move so can the other, so the value is nearer to 0 than any other number.
    fn bounds(&self, _: &Pieces) -> Option<RangeInclusive<Dyadic>> {
        Some(-Dyadic::LEAST_POSITIVE..=Dyadic::LEAST_POSITIVE)
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened = Opened::on_grid(Clobber, text, Pieces::SIDES, Pieces::to_string);
    Ok(visitor.visit(opened.named(|_, pieces, squares| pieces.move_name(squares))))
}
