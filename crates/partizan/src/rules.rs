//! The trait for rules in which the players have different moves.

use std::{fmt::Debug, hash::Hash, ops::RangeInclusive, sync::Arc};

use grundy_core::Result;

use crate::{Dyadic, Side, Store, Value};

/// The rules of a game in which each side has its own moves, and whoever cannot move loses.
///
/// A position does not say who is to move, since in a sum one side may move in it twice running.
pub trait Partizan: Sync {
    /// Everything that decides the rest of the game, but for who is to move.
    type Position: Clone + Eq + Hash + Debug + Send + Sync;
    /// A choice open to one side.
    type Move: Clone + Debug + Send + Sync;

    /// Every legal move of `side`.
    fn moves(&self, position: &Self::Position, side: Side) -> impl IntoIterator<Item = Self::Move>;

    /// The position after one of the legal moves of `side`.
    fn play(&self, position: &Self::Position, side: Side, mv: &Self::Move) -> Self::Position;

    /// As [`Game::position_bytes`](grundy_core::Game::position_bytes): with it, a
    /// [`Decider`](crate::Decider) can keep a checkpoint.
    fn position_bytes(&self, position: &Self::Position) -> Option<Vec<u8>> {
        let _ = position;
        None
    }

    /// Hint: as [`Game::canonical`](grundy_core::Game::canonical). It must not exchange the sides.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// Hint: as [`Impartial::split`](grundy_core::Impartial::split).
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// Hint: two numbers between which the value lies, for a [`Decider`](crate::Decider).
    ///
    /// If Left is sure of `a` moves, whoever begins, and meanwhile Right can make `b` at most, then
    /// the value is at least `a - b`. The order is that of games: `*` is not within `0..=0`.
    fn bounds(&self, position: &Self::Position) -> Option<RangeInclusive<Dyadic>> {
        let _ = position;
        None
    }

    /// Hint: about how many moves ahead Left is. A [`Decider`](crate::Decider) first tries the moves
    /// that gain most by it, or without it, by the numbers of moves. A poor guess costs only time.
    fn estimate(&self, position: &Self::Position) -> Option<f64> {
        let _ = position;
        None
    }

    /// Hint: the value of a part, made in `store`, where a theorem or a quicker solver gives it.
    /// Such a part is never searched.
    fn known_value<'s>(
        &self,
        part: &Self::Position,
        store: &'s Store,
    ) -> Result<Option<Value<'s>>> {
        let _ = (part, store);
        Ok(None)
    }

    /// Hint: as [`Game::owned_bytes`](grundy_core::Game::owned_bytes).
    fn owned_bytes(&self, position: &Self::Position) -> usize {
        let _ = position;
        0
    }
}

macro_rules! forward {
    ($($pointer:ty $(: $bound:ident)?),*) => {$(
        impl<P: Partizan $(+ $bound)?> Partizan for $pointer {
            type Position = P::Position;
            type Move = P::Move;

            #[inline(always)]
            fn moves(&self, position: &P::Position, side: Side) -> impl IntoIterator<Item = P::Move> {
                P::moves(self, position, side)
            }
            #[inline(always)]
            fn play(&self, position: &P::Position, side: Side, mv: &P::Move) -> P::Position {
                P::play(self, position, side, mv)
            }
            #[inline(always)]
            fn canonical(&self, position: P::Position) -> P::Position {
                P::canonical(self, position)
            }
            #[inline(always)]
            fn split(&self, position: P::Position) -> impl IntoIterator<Item = P::Position> {
                P::split(self, position)
            }
            #[inline(always)]
            fn bounds(&self, position: &P::Position) -> Option<RangeInclusive<Dyadic>> {
                P::bounds(self, position)
            }
            #[inline(always)]
            fn estimate(&self, position: &P::Position) -> Option<f64> {
                P::estimate(self, position)
            }
            #[inline(always)]
            fn known_value<'s>(&self, part: &P::Position, store: &'s Store) -> Result<Option<Value<'s>>> {
                P::known_value(self, part, store)
            }
            fn position_bytes(&self, position: &P::Position) -> Option<Vec<u8>> {
                P::position_bytes(self, position)
            }
            fn owned_bytes(&self, position: &P::Position) -> usize {
                P::owned_bytes(self, position)
            }
        }
    )*};
}

forward!(&P, Box<P>, Arc<P>: Send);
