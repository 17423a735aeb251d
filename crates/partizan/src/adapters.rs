//! Between [`Partizan`] and [`Game`], so that rules are written once.

use grundy_core::{Game, Impartial};

use crate::{Partizan, Side};

/// A partizan game as a [`Game`], whose position also says which side is to move.
#[derive(Clone, Copy, Debug)]
pub struct Alternating<P>(P);

impl<P: Partizan> Alternating<P> {
    /// The sides of `game` take turns.
    pub fn new(game: P) -> Self {
        Self(game)
    }
}

impl<P: Partizan> Game for Alternating<P> {
    type Position = (P::Position, Side);
    type Move = P::Move;

    fn moves(&self, (position, side): &Self::Position) -> impl IntoIterator<Item = P::Move> {
        self.0.moves(position, *side)
    }
    fn play(&self, (position, side): &Self::Position, mv: &P::Move) -> Self::Position {
        (self.0.play(position, *side, mv), !*side)
    }
    fn position_bytes(&self, (position, side): &Self::Position) -> Option<Vec<u8>> {
        let mut bytes = self.0.position_bytes(position)?;
        bytes.push(*side as u8);
        Some(bytes)
    }
    fn canonical(&self, (position, side): Self::Position) -> Self::Position {
        (self.0.canonical(position), side)
    }
    fn owned_bytes(&self, (position, _): &Self::Position) -> usize {
        self.0.owned_bytes(position)
    }
}

/// An impartial game as a [`Partizan`] one, in which both sides have all of its moves.
#[derive(Clone, Copy, Debug)]
pub struct Symmetric<G>(G);

impl<G: Impartial> Symmetric<G> {
    /// Left and Right both play `game`.
    pub fn new(game: G) -> Self {
        Self(game)
    }
}

impl<G: Impartial> Partizan for Symmetric<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position, _: Side) -> impl IntoIterator<Item = G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, _: Side, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        self.0.position_bytes(position)
    }
    fn canonical(&self, position: G::Position) -> G::Position {
        self.0.canonical(position)
    }
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.0.split(position)
    }
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}
