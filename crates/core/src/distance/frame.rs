//! One level of the stack of a test.

use super::goal::{Goal, NEVER, SOME_DAY, Span};
use crate::Game;

/// A goal whose moves are being tried.
pub(super) struct Frame<G: Game> {
    pub goal: Goal<G::Position>,
    pub known: Span,
    pub allowed: u32,
    pub moves: Vec<G::Move>,
    /// The place of the move to try first.
    pub favourite: usize,
    pub tried: usize,
    /// The least and the most that any move tried so far may take.
    pub seen: Span,
    /// Whether it stands in for a goal of one point less, whose moves have run out.
    pub is_beyond: bool,
}

impl<G: Game> Frame<G> {
    pub fn new(goal: Goal<G::Position>, known: Span, allowed: u32, moves: Vec<G::Move>) -> Self {
        let seen = Span { least: NEVER, most: 0 };
        Self { goal, known, allowed, moves, favourite: 0, tried: 0, seen, is_beyond: false }
    }

    /// The place of the move that is being tried.
    pub fn place(&self) -> usize {
        match self.tried {
            0 => self.favourite,
            tried => tried - usize::from(tried <= self.favourite),
        }
    }

    /// Takes in the length after the current move. Returns the result, once there is one.
    pub fn learn(&mut self, next: Span) -> Option<Span> {
        let Span { least, most } = next.later();
        match self.goal.winner_moves {
            true if most <= self.allowed => return Some(Span::at_most(most)),
            false if least > self.allowed => return Some(Span::at_least(least)),
            _ => {}
        }
        self.seen = Span { least: self.seen.least.min(least), most: self.seen.most.max(most) };
        if self.tried + 1 < self.moves.len() {
            self.tried += 1;
            None
        } else if self.goal.winner_moves {
            Some(Span::at_least(self.seen.least))
        } else {
            Some(Span::at_most(self.seen.most))
        }
    }

    /// What holds after any move, if the game goes on: no move is worth more than its position.
    pub fn inheritance(&self) -> Span {
        match self.goal.winner_moves {
            true if self.known.least > 0 => Span::at_least(1),
            false if self.known.most < NEVER => Span::at_most(SOME_DAY),
            _ => Span::UNKNOWN,
        }
    }

    pub fn bytes(&self, game: &G) -> usize {
        size_of::<Self>() + size_of_val(&self.moves[..]) + game.owned_bytes(&self.goal.position)
    }
}
