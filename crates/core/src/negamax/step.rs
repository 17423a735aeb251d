//! How a move turns the value of the next position into a value for the mover.

use crate::{Error, Game, Result, Score};

/// The effect of one move on the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub reward: Score,
    pub again: bool,
}

impl Step {
    /// Passes a value on unchanged.
    pub const STAY: Self = Self { reward: 0, again: true };

    #[inline(always)]
    pub fn of<G: Game>(game: &G, position: &G::Position, mv: &G::Move) -> Self {
        Self { reward: game.reward(position, mv), again: game.moves_again(position, mv) }
    }

    /// The threshold for the next position whose test decides if the mover reaches `threshold`.
    /// `None` if it is out of range.
    ///
    /// When the turn passes, `reward - next >= threshold` holds exactly when the test
    /// `next >= reward - threshold + 1` fails.
    #[inline(always)]
    pub fn threshold(self, threshold: Score) -> Option<Score> {
        let next = if self.again {
            threshold.checked_sub(self.reward)
        } else {
            self.reward.checked_sub(threshold - 1)
        };
        next.filter(|&next| next > -Score::MAX)
    }

    /// The mover's value, given the value of the position that the move leads to.
    #[inline(always)]
    pub fn value(self, next: Score) -> Result<Score> {
        self.checked_value(next).ok_or_else(overflow)
    }

    /// As [`value`](Self::value), with `None` if a score is out of range.
    #[inline(always)]
    pub fn checked_value(self, next: Score) -> Option<Score> {
        let total =
            if self.again { self.reward.checked_add(next) } else { self.reward.checked_sub(next) };
        total.filter(|&total| total.min(self.reward).min(next) != Score::MIN)
    }
}

#[cold]
fn overflow() -> Error {
    Error::overflow("a score")
}
