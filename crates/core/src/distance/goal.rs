//! A position as the winner sees it, and bounds on its distance.

use std::fmt;

use crate::{Game, Score};

/// A position, and the margin that the winner must still make from it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Goal<P> {
    pub position: P,
    pub need: i128,
    pub winner_moves: bool,
}

impl<P> Goal<P> {
    /// The goal of keeping the `value` that the position has for its mover.
    pub fn new(position: P, value: Score, winner_moves: bool) -> Self {
        let goal = Self { position, need: 0, winner_moves };
        Self { need: goal.for_winner(value), ..goal }
    }

    /// Points of the player to move, as the winner counts them.
    pub fn for_winner(&self, points: Score) -> i128 {
        if self.winner_moves { points.into() } else { -i128::from(points) }
    }

    pub fn after<G: Game<Position = P>>(&self, game: &G, mv: &G::Move) -> Self {
        Self {
            position: game.play(&self.position, mv),
            need: self.need - self.for_winner(game.reward(&self.position, mv)),
            winner_moves: self.winner_moves == game.moves_again(&self.position, mv),
        }
    }
}

/// An error shows only the position.
impl<P: fmt::Debug> fmt::Debug for Goal<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

/// The length of a goal that is met, however long that takes.
pub(super) const SOME_DAY: u32 = u32::MAX - 1;
/// The length of a goal that cannot be met.
pub(super) const NEVER: u32 = u32::MAX;

/// Bounds on the length of a goal, both included.
///
/// The length is the distance if the winner's value is just what is needed. It is 0 if the value is
/// greater, since the loser would not go there, and [`NEVER`] if it is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub least: u32,
    pub most: u32,
}

impl Span {
    pub const UNKNOWN: Self = Self { least: 0, most: NEVER };
    pub const MET: Self = Self { least: 0, most: 0 };
    pub const MISSED: Self = Self { least: NEVER, most: NEVER };
    /// An unfinished game whose value is just what is needed.
    pub const LEVEL: Self = Self { least: 1, most: SOME_DAY };

    pub fn at_least(least: u32) -> Self {
        Self { least, ..Self::UNKNOWN }
    }

    pub fn at_most(most: u32) -> Self {
        Self { most, ..Self::UNKNOWN }
    }

    pub fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// Whether it tells if `allowed` moves are enough.
    pub fn decides(self, allowed: u32) -> bool {
        self.most <= allowed || self.least > allowed
    }

    /// The bounds with one more move before them.
    pub fn later(self) -> Self {
        let later = |length| length + u32::from(length < SOME_DAY);
        Self { least: later(self.least), most: later(self.most) }
    }
}
