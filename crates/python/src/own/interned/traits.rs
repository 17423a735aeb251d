//! The engine's traits, answered from a position's notes where it has them.

use std::{iter, ops::RangeInclusive};

use grundy_core::{Game, Impartial, Result, Score};
use grundy_partizan::{Dyadic, Partizan, Side, Store, Value};

use super::{
    moves::{CANDIDATES, MOVES},
    node::{Move, Position},
    table::Interned,
};
use crate::own::{calls::Method, object::Object};

impl Interned {
    #[inline]
    fn canonical_of(&self, position: Position) -> Position {
        let Some(canonical) = &self.calls.canonical else { return position };
        let ask = |object: &Object| self.position(canonical.object((object,)));
        self.note(&position, |notes| &mut notes.hints().canonical, ask)
    }

    #[inline]
    fn parts_of(&self, position: Position) -> impl Iterator<Item = Position> {
        let ask = |object: &Object| {
            self.calls
                .parts_of(object.clone())
                .into_iter()
                .map(|part| self.position(part))
                .collect()
        };
        let splits = self.calls.split.is_some();
        let parts = splits.then(|| self.note(&position, |notes| &mut notes.hints().parts, ask));
        let mut whole = Some(position);
        let mut places = 0..;
        iter::from_fn(move || match &parts {
            Some(parts) => parts.get(places.next()?).cloned(),
            None => whole.take(),
        })
    }
}

impl Game for Interned {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn moves(&self, position: &Position) -> impl IntoIterator<Item = Move> {
        self.list(position, MOVES, &|object| self.calls.moves.tuple((object,)))
    }
    #[inline]
    fn play(&self, position: &Position, mv: &Move) -> Position {
        self.next(position, None, mv)
    }
    fn payoff(&self, position: &Position) -> Score {
        self.note(position, |notes| &mut notes.payoff, |object| self.calls.payoff(object))
    }
    #[inline]
    fn reward(&self, position: &Position, mv: &Move) -> Score {
        if self.calls.reward.is_some() { self.reward_of(position, mv) } else { 0 }
    }
    #[inline]
    fn moves_again(&self, position: &Position, mv: &Move) -> bool {
        self.calls.moves_again.is_some() && self.gives_another_move(position, mv)
    }
    fn position_bytes(&self, position: &Position) -> Option<Vec<u8>> {
        self.calls.bytes_of(position.object())
    }
    #[inline]
    fn canonical(&self, position: Position) -> Position {
        self.canonical_of(position)
    }
    #[inline]
    fn bounds(&self, position: &Position) -> RangeInclusive<Score> {
        if self.calls.bounds.is_none() {
            return self.calls.evident_bounds();
        }
        self.note(position, |notes| &mut notes.hints().bounds, |it| Game::bounds(&self.calls, it))
    }
    #[inline]
    fn candidates(&self, position: &Position) -> impl IntoIterator<Item = Move> {
        let list = |method: &Method| self.list(position, CANDIDATES, &|it| method.tuple((it,)));
        self.calls.candidates.as_ref().map(list).into_iter().flatten()
    }
    fn moves_left(&self, position: &Position, margin: Score) -> Option<u32> {
        self.calls.moves_left(position.object(), margin)
    }
    #[inline]
    fn position_count(&self) -> Option<usize> {
        self.calls.position_count()
    }
    fn position_number(&self, position: &Position) -> Option<usize> {
        self.note(position, |notes| &mut notes.hints().number, |it| self.calls.position_number(it))
    }
    #[inline]
    fn owned_bytes(&self, _: &Position) -> usize {
        self.position_bytes()
    }
}

impl Impartial for Interned {
    #[inline]
    fn split(&self, position: Position) -> impl IntoIterator<Item = Position> {
        self.parts_of(position)
    }
    fn difficulty(&self, part: &Position) -> f32 {
        if self.calls.difficulty.is_none() {
            return Game::moves(self, part).into_iter().size_hint().0 as f32;
        }
        self.note(part, |notes| &mut notes.hints().difficulty, |it| self.calls.difficulty(it))
    }
}

impl Partizan for Interned {
    type Position = Position;
    type Move = Move;

    fn moves(&self, position: &Position, side: Side) -> impl IntoIterator<Item = Move> {
        self.list(position, side as usize, &|it| self.calls.moves_of(it, side))
    }
    fn play(&self, position: &Position, side: Side, mv: &Move) -> Position {
        self.next(position, Some(side), mv)
    }
    fn position_bytes(&self, position: &Position) -> Option<Vec<u8>> {
        self.calls.bytes_of(position.object())
    }
    fn canonical(&self, position: Position) -> Position {
        self.canonical_of(position)
    }
    fn split(&self, position: Position) -> impl IntoIterator<Item = Position> {
        self.parts_of(position)
    }
    fn bounds(&self, position: &Position) -> Option<RangeInclusive<Dyadic>> {
        Partizan::bounds(&self.calls, position.object())
    }
    fn estimate(&self, position: &Position) -> Option<f64> {
        self.calls.estimate(position.object())
    }
    fn known_value<'s>(&self, part: &Position, store: &'s Store) -> Result<Option<Value<'s>>> {
        self.calls.known_value(part.object(), store)
    }
    fn owned_bytes(&self, _: &Position) -> usize {
        self.position_bytes()
    }
}
