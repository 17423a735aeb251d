//! Bounds on the score that need no search.
//!
//! While a player has just one safe move, any other loses at once, which is the worst score left.
//! So that move is optimal, and the position is worth what the next one is. Where a player has a
//! choice again, they either win with their next stone but one, or at best a turn later, and
//! [the other player's strategy](super::follow_up) may hold them to less.

use std::ops::RangeInclusive;

use grundy_core::Score;

use super::{ConnectFour, Stones, Word};

impl<W: Word> ConnectFour<W> {
    #[inline(always)]
    pub(super) fn score_range(&self, mut stones: Stones<W>) -> RangeInclusive<Score> {
        let mut my_threats = self.threats(stones.mine);
        let mut their_threats = self.threats(stones.theirs);
        if (their_threats & stones.theirs).any() {
            let score = -self.win_after(stones.played() - 1);
            return score..=score;
        } else if (my_threats & stones.open).any() {
            let score = self.win_after(stones.played());
            return score..=score;
        }
        let mut turn_has_passed = false;
        let mut safe = self.safe(stones, their_threats);
        while safe.count() == 1 {
            stones = self.after(stones, safe);
            (my_threats, their_threats) = (their_threats, self.threats(stones.theirs));
            safe = self.safe(stones, their_threats);
            turn_has_passed = !turn_has_passed;
        }
        let played = stones.played();
        let exactly = |score| (score, score);
        let (low, high) = if !safe.any() {
            exactly(if stones.open.any() { -self.win_after(played + 1) } else { 0 })
        } else if self.wins_in_two(stones, safe, my_threats) {
            exactly(self.win_after(played + 2))
        } else {
            let high = self.most_against_follow_up(stones, their_threats);
            (-self.win_after(played + 3).max(0), high.unwrap_or(self.win_after(played + 4).max(0)))
        };
        if turn_has_passed { -high..=-low } else { low..=high }
    }

    /// Whether one of several `safe` moves leaves the other player none.
    #[inline(always)]
    fn wins_in_two(&self, stones: Stones<W>, safe: W, my_threats: W) -> bool {
        let Stones { mine, open, .. } = stones;
        // Few moves need trying. No single move gives a threat outside these.
        let possible = self.threats(mine | open);
        let mut suspects = if (open & !(possible >> 1)).count() < 2 {
            // Every reply might lie below a threat.
            safe
        } else {
            // The move must open two threats, or one with another above it. Either one of them is
            // in another column, so that the move shares a line with an open square and is itself
            // a possible threat, or they are the two squares above the move. The higher of those
            // shares only a vertical line with the move, which has a gap, so it is a threat now.
            safe & (possible | my_threats >> 2)
        };
        while suspects.any() {
            let square = suspects.lowest();
            if !self.safe(self.after(stones, square), self.threats(mine | square)).any() {
                return true;
            }
            suspects = suspects ^ square;
        }
        false
    }
}
