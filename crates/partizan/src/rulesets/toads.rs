//! Toads and Frogs.

use std::{fmt, str::FromStr};

use grundy_boards::grid::{self, Grid};
use grundy_core::{Error, Result};

use super::opened::{Opened, Request, Visitor};
use super::pieces::squares;
use crate::{Partizan, Side};

/// Left's toads go right and Right's frogs go left, by a step or by a jump over one of the others.
///
/// A move is the square of the piece, counted from 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToadsAndFrogs;

/// A position of [`ToadsAndFrogs`], on up to 64 squares. It is read from a row such as `TT..FF`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strip {
    toads: u64,
    frogs: u64,
    empty: u64,
}

impl Partizan for ToadsAndFrogs {
    type Position = Strip;
    type Move = u8;

    #[inline]
    fn moves(
        &self,
        &Strip { toads, frogs, empty }: &Strip,
        side: Side,
    ) -> impl IntoIterator<Item = u8> {
        squares(match side {
            Side::Left => toads & (empty >> 1 | frogs >> 1 & empty >> 2),
            Side::Right => frogs & (empty << 1 | toads << 1 & empty << 2),
        })
    }

    #[inline]
    fn play(&self, strip: &Strip, side: Side, from: &u8) -> Strip {
        let (from, Strip { toads, frogs, empty }) = (1_u64 << from, *strip);
        let [step, jump] =
            if side == Side::Left { [from << 1, from << 2] } else { [from >> 1, from >> 2] };
        let moved = from | if empty & step != 0 { step } else { jump };
        let (toads, frogs) =
            if side == Side::Left { (toads ^ moved, frogs) } else { (toads, frogs ^ moved) };
        Strip { toads, frogs, empty: empty ^ moved }
    }

    fn position_bytes(&self, strip: &Strip) -> Option<Vec<u8>> {
        Some([strip.toads, strip.frogs, strip.empty].map(u64::to_le_bytes).concat())
    }

    #[inline]
    fn canonical(&self, Strip { toads, frogs, empty }: Strip) -> Strip {
        let shift = (toads | frogs | empty).trailing_zeros() % 64;
        Strip { toads: toads >> shift, frogs: frogs >> shift, empty: empty >> shift }
    }

    /// Pieces that can never move again cut the strip, unless the other side can still jump them.
    #[inline]
    fn split(&self, Strip { toads, frogs, empty }: Strip) -> impl IntoIterator<Item = Strip> {
        // The squares that are empty or may become so.
        let mut free = empty;
        loop {
            let (may_toad, may_frog) = (toads | free, frogs | free);
            let freed = free
                | toads & (free >> 1 | may_frog >> 1 & free >> 2)
                | frogs & (free << 1 | may_toad << 1 & free << 2);
            if std::mem::replace(&mut free, freed) == freed {
                break;
            }
        }
        let mut live = free | (toads | frogs) & free << 1 & free >> 1;
        std::iter::from_fn(move || {
            let part = live & !live.wrapping_add(live & live.wrapping_neg());
            live ^= part;
            (part != 0).then_some(Strip {
                toads: toads & part,
                frogs: frogs & part,
                empty: empty & part,
            })
        })
    }
}

impl Strip {
    fn len(&self) -> usize {
        64 - (self.toads | self.frogs | self.empty).leading_zeros() as usize
    }

    fn symbol(&self, square: usize) -> char {
        let has = |&(bits, _): &(u64, char)| bits >> square & 1 == 1;
        [(self.toads, 'T'), (self.frogs, 'F'), (self.empty, '.')]
            .into_iter()
            .find(has)
            .map_or('#', |found| found.1)
    }
}

impl FromStr for Strip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let grid = Grid::read(text, ".tf", 64)?;
        let [toads, frogs, empty] =
            ['t', 'f', '.'].map(|symbol| grid.bits(symbol, grid.columns) as u64);
        if grid.rows > 1 {
            Err(Error::input("Toads and Frogs has one row, as in TT..FF"))
        } else {
            Ok(Self { toads, frogs, empty })
        }
    }
}

impl fmt::Debug for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grid::write(1, self.len(), |_, square| self.symbol(square)))
    }
}

impl Strip {
    /// The strip with its squares lettered.
    fn draw(&self) -> String {
        grid::draw(1, self.len(), |_, square| self.symbol(square))
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened =
        Opened::on_grid(ToadsAndFrogs, text, ["Left (toads)", "Right (frogs)"], Strip::draw);
    Ok(visitor.visit(opened.named(|_, _, &from| grid::square(0, from.into()))))
}
