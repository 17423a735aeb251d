//! What is known of one position, in a word that threads update atomically.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::{Error, Outcome, Result};

/// How a position ends with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fate {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The moves to the end, if the winner hurries and the loser delays. A draw has none.
    pub distance: Option<u32>,
}

/// A win or a loss with its distance, or else the number of moves not yet known to lose.
#[derive(Clone, Copy)]
pub(super) struct State(u32);

impl State {
    const DECIDED: u32 = 1 << 31;
    const WON: u32 = 1 << 30;
    /// Distances lie below the two flags.
    pub const DISTANCES: u32 = Self::WON;

    /// A position with this many moves, none of which has been judged.
    pub fn open(moves: u64) -> Result<Self> {
        let moves = u32::try_from(moves).ok().filter(|&moves| moves < Self::DECIDED);
        moves.map(Self).ok_or_else(|| Error::overflow("the number of moves"))
    }

    /// A finished game. A drawn one stays open, since no move will ever decide it.
    pub fn at_end(outcome: Outcome) -> Self {
        if outcome == Outcome::Draw { Self(0) } else { Self::decided(outcome == Outcome::Win, 0) }
    }

    fn decided(won: bool, distance: u32) -> Self {
        debug_assert!(distance < Self::DISTANCES);
        Self(Self::DECIDED | if won { Self::WON } else { 0 } | distance)
    }

    #[inline]
    pub fn is_decided(self) -> bool {
        self.0 & Self::DECIDED != 0
    }

    /// Whether a decided position is won.
    #[inline]
    pub fn is_won(self) -> bool {
        debug_assert!(self.is_decided());
        self.0 & Self::WON != 0
    }

    /// Its fate once the analysis is over, when a position that is still open is a draw.
    #[inline]
    pub fn fate(self) -> Fate {
        if !self.is_decided() {
            return Fate { outcome: Outcome::Draw, distance: None };
        }
        let outcome = if self.is_won() { Outcome::Win } else { Outcome::Loss };
        Fate { outcome, distance: Some(self.0 % Self::DISTANCES) }
    }
}

/// A [`State`] that threads share.
#[derive(Default)]
pub(super) struct SharedState(AtomicU32);

impl SharedState {
    #[inline]
    pub fn get(&self) -> State {
        State(self.0.load(Relaxed))
    }

    #[inline]
    pub fn set(&self, state: State) {
        self.0.store(state.0, Relaxed);
    }

    /// Takes in that one of the position's moves `wins` or loses, in `distance` moves. Returns
    /// whether that decided the position, which is true for only one caller.
    #[inline]
    pub fn judge_move(&self, wins: bool, distance: u32) -> bool {
        let decides = |open_moves| wins || open_moves == 1;
        let update = |state| match state {
            State::DECIDED.. => None,
            open_moves if decides(open_moves) => Some(State::decided(wins, distance).0),
            open_moves => Some(open_moves - 1),
        };
        self.0.fetch_update(Relaxed, Relaxed, update).is_ok_and(decides)
    }
}
