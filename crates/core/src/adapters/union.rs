//! Two games under one set of rules.

use Either::{First, Second};

use crate::{Game, Impartial, Score};

/// A position or a move of a [`Union`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Either<A, B> {
    /// It belongs to the first game.
    First(A),
    /// It belongs to the second game.
    Second(B),
}

impl<T, A: Iterator<Item = T>, B: Iterator<Item = T>> Iterator for Chosen<A, B> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match &mut self.0 {
            First(items) => items.next(),
            Second(items) => items.next(),
        }
    }
}

/// The items of one of two iterators.
struct Chosen<A, B>(Either<A, B>);

/// A game whose positions each belong to one of two games, so that a [`Sum`](crate::Sum) can mix
/// them. A move of the other game is not legal, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Union<A, B>(A, B);

impl<A: Game, B: Game> Union<A, B> {
    /// The positions of `first` and those of `second`.
    pub fn new(first: A, second: B) -> Self {
        Self(first, second)
    }
}

impl<A: Game, B: Game> Game for Union<A, B> {
    type Position = Either<A::Position, B::Position>;
    type Move = Either<A::Move, B::Move>;

    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Move> {
        Chosen(match position {
            First(position) => First(self.0.moves(position).into_iter().map(First)),
            Second(position) => Second(self.1.moves(position).into_iter().map(Second)),
        })
    }

    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position {
        match (position, mv) {
            (First(position), First(mv)) => First(self.0.play(position, mv)),
            (Second(position), Second(mv)) => Second(self.1.play(position, mv)),
            _ => position.clone(),
        }
    }

    fn payoff(&self, position: &Self::Position) -> Score {
        match position {
            First(position) => self.0.payoff(position),
            Second(position) => self.1.payoff(position),
        }
    }

    fn reward(&self, position: &Self::Position, mv: &Self::Move) -> Score {
        match (position, mv) {
            (First(position), First(mv)) => self.0.reward(position, mv),
            (Second(position), Second(mv)) => self.1.reward(position, mv),
            _ => 0,
        }
    }

    fn moves_again(&self, position: &Self::Position, mv: &Self::Move) -> bool {
        match (position, mv) {
            (First(position), First(mv)) => self.0.moves_again(position, mv),
            (Second(position), Second(mv)) => self.1.moves_again(position, mv),
            _ => false,
        }
    }

    fn position_bytes(&self, position: &Self::Position) -> Option<Vec<u8>> {
        let (mut bytes, game) = match position {
            First(position) => (self.0.position_bytes(position)?, 0),
            Second(position) => (self.1.position_bytes(position)?, 1),
        };
        bytes.push(game);
        Some(bytes)
    }

    fn canonical(&self, position: Self::Position) -> Self::Position {
        match position {
            First(position) => First(self.0.canonical(position)),
            Second(position) => Second(self.1.canonical(position)),
        }
    }

    fn position_count(&self) -> Option<usize> {
        self.0.position_count()?.checked_add(self.1.position_count()?)
    }

    /// The first game's positions come first. A number beyond its count would be one of the second's.
    fn position_number(&self, position: &Self::Position) -> Option<usize> {
        self.position_count()?;
        let firsts = self.0.position_count()?;
        match position {
            First(position) => self.0.position_number(position).filter(|&number| number < firsts),
            Second(position) => self.1.position_number(position)?.checked_add(firsts),
        }
    }

    fn owned_bytes(&self, position: &Self::Position) -> usize {
        match position {
            First(position) => self.0.owned_bytes(position),
            Second(position) => self.1.owned_bytes(position),
        }
    }
}

impl<A: Impartial, B: Impartial> Impartial for Union<A, B> {
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        Chosen(match position {
            First(position) => First(self.0.split(position).into_iter().map(First)),
            Second(position) => Second(self.1.split(position).into_iter().map(Second)),
        })
    }

    fn difficulty(&self, part: &Self::Position) -> f32 {
        match part {
            First(part) => self.0.difficulty(part),
            Second(part) => self.1.difficulty(part),
        }
    }
}
