//! NoGo.

use std::ops::RangeInclusive;

use grundy_core::{Error, Result};

use super::{
    opened::{Opened, Request, Visitor},
    pieces::{Pieces, squares},
};
use crate::{Dyadic, Partizan, Side};

/// Place a stone, so that every group of stones still touches an empty square, its *liberty*.
///
/// A move is a square.
#[derive(Clone, Copy)]
pub(super) struct NoGo;

/// The sets into which `left` falls, where `touching` gives the squares that join a set.
#[inline]
fn sets(mut left: u64, touching: impl Fn(u64) -> u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let (mut set, mut grown) = (0, 1 << squares(left).next()?);
        while grown != set {
            set = grown;
            grown |= touching(set) & left;
        }
        left &= !set;
        Some(set)
    })
}

/// For each group of `side`, its liberties.
#[inline]
fn liberties(board: Pieces, side: Side) -> impl Iterator<Item = u64> {
    sets(board.of(side), move |group| board.around(group))
        .map(move |group| board.around(group) & board.empty)
}

/// For each side, the squares where a stone would have a liberty, and take no last one of the other's.
#[inline]
fn legal(board: Pieces) -> [u64; 2] {
    let mut breathing = [board.around(board.empty) & board.empty; 2];
    let mut last = [0; 2];
    for side in Side::BOTH {
        for liberties in liberties(board, side) {
            let squares = if liberties.is_power_of_two() { &mut last } else { &mut breathing };
            squares[side as usize] |= liberties;
        }
    }
    [breathing[0] & !last[1], breathing[1] & !last[0]]
}

impl Partizan for NoGo {
    type Position = Pieces;
    type Move = u8;

    #[inline]
    fn moves(&self, &board: &Pieces, side: Side) -> impl IntoIterator<Item = u8> {
        squares(legal(board)[side as usize])
    }

    #[inline]
    fn play(&self, board: &Pieces, side: Side, square: &u8) -> Pieces {
        let mut next = *board;
        next.sides[side as usize] |= 1 << square;
        next.empty &= !(1 << square);
        next
    }

    fn position_bytes(&self, board: &Pieces) -> Option<Vec<u8>> {
        Some(board.bytes())
    }

    fn canonical(&self, board: Pieces) -> Pieces {
        board.least_image().with_short_runs().least_image()
    }

    /// To a stone, one of the other colour is as good as a wall.
    fn split(&self, board: Pieces) -> impl IntoIterator<Item = Pieces> {
        let [left, right] = board.sides.map(|stones| stones | board.empty);
        let touching =
            move |part: u64| board.around(part & left) & left | board.around(part & right) & right;
        let parts =
            sets(left | right, touching).filter(move |part| (part & board.empty).count_ones() > 1);
        parts.map(move |part| board.only(part))
    }

    /// A square that is closed to a side never opens to it again.
    fn bounds(&self, &board: &Pieces) -> Option<RangeInclusive<Dyadic>> {
        let [left, right] = legal(board).map(|squares| squares.count_ones() as i32);
        Some((-right).into()..=left.into())
    }
}

fn read(text: &str) -> Result<Pieces> {
    let board = Pieces::read(text)?;
    match Side::BOTH.into_iter().flat_map(|side| liberties(board, side)).all(|squares| squares != 0)
    {
        true => Ok(board),
        false => Err(Error::input("a group of stones touches no empty square, which NoGo forbids")),
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened = Opened::read_by(NoGo, text, read, Pieces::SIDES, Pieces::to_string);
    Ok(visitor.visit(opened.named(|_, pieces, &square| pieces.move_name(&[square]))))
}
