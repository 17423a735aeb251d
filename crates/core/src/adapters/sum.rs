//! Several positions played side by side.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{Game, Impartial, Score, store::put_key};

/// Any number of positions of one impartial game: a turn is a move in one of them.
///
/// A position is a `Vec`, and a move is an index into it with a move there. For a sum of two
/// different games, use a sum of their [`Union`](crate::Union).
#[derive(Clone, Copy, Debug)]
pub struct Sum<G>(G);

impl<G: Impartial> Sum<G> {
    /// Sums of positions of `game`.
    pub fn new(game: G) -> Self {
        Self(game)
    }
}

// Payoffs, rewards and extra turns are passed on so that a solver can refuse them.
impl<G: Impartial> Game for Sum<G> {
    type Position = Vec<G::Position>;
    type Move = (usize, G::Move);

    fn moves(&self, parts: &Self::Position) -> impl IntoIterator<Item = Self::Move> {
        let moves_in = |(index, part)| self.0.moves(part).into_iter().map(move |mv| (index, mv));
        parts.iter().enumerate().flat_map(moves_in)
    }

    fn play(&self, parts: &Self::Position, (index, mv): &Self::Move) -> Self::Position {
        let mut next = parts.clone();
        next[*index] = self.0.play(&parts[*index], mv);
        next
    }

    fn payoff(&self, parts: &Self::Position) -> Score {
        parts.iter().map(|part| self.0.payoff(part)).find(|&payoff| payoff != -1).unwrap_or(-1)
    }

    fn reward(&self, parts: &Self::Position, (index, mv): &Self::Move) -> Score {
        self.0.reward(&parts[*index], mv)
    }

    fn moves_again(&self, parts: &Self::Position, (index, mv): &Self::Move) -> bool {
        self.0.moves_again(&parts[*index], mv)
    }

    fn position_bytes(&self, parts: &Self::Position) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for part in parts {
            put_key(&mut bytes, &self.0.position_bytes(part)?);
        }
        Some(bytes)
    }

    fn canonical(&self, parts: Self::Position) -> Self::Position {
        let mut parts: Vec<_> = parts.into_iter().map(|part| self.0.canonical(part)).collect();
        // Positions have no order of their own, and any order leaves the sum the same.
        parts.sort_by_cached_key(|part| BuildHasherDefault::<DefaultHasher>::new().hash_one(part));
        parts
    }

    fn owned_bytes(&self, parts: &Self::Position) -> usize {
        size_of_val(&parts[..]) + parts.iter().map(|part| self.0.owned_bytes(part)).sum::<usize>()
    }
}

impl<G: Impartial> Impartial for Sum<G> {
    fn split(&self, parts: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        parts.into_iter().flat_map(|part| self.0.split(part)).map(|part| vec![part])
    }

    fn difficulty(&self, parts: &Self::Position) -> f32 {
        parts.iter().map(|part| self.0.difficulty(part)).sum()
    }
}
