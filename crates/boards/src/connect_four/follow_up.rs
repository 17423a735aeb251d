//! What the player who waits can ensure by answering every move in a fixed way.
//!
//! The follower claims every second square of each column, counting down from the top. When the
//! mover takes an unclaimed square, the follower takes the claimed one above it. A claimed square
//! that is already open cannot be had that way, so those are paired, and when the mover takes one
//! the follower takes another. Here `o` is promised to the follower, and `p` is paired:
//!
//! ```text
//! o o o o
//! . . . .
//! o p o p
//! . O . X
//! ```
//!
//! If an even number of squares is empty, so is the number to be paired, and the follower always
//! has an answer. If it is odd, the follower claims the other squares of one column instead, which
//! makes that number even. The top square of that column then has no answer, so this needs a threat
//! on a claimed square there, which ends the game before the column is full.
//!
//! Either way the mover gets no promised square, and nothing above a promised threat. If the rest
//! holds no four, the mover cannot win.
//!
//! These are the rules Claimeven and Baseinverse, and the odd threat, of Victor Allis, "A
//! knowledge-based approach of Connect-Four", Vrije Universiteit Amsterdam, 1988.

use grundy_core::Score;

use super::{ConnectFour, Stones, Word};

impl<W: Word> ConnectFour<W> {
    /// The most that the mover can score, if a follower with these `threats`, none of them open,
    /// can keep them from winning.
    #[inline(always)]
    pub(super) fn most_against_follow_up(&self, stones: Stones<W>, threats: W) -> Option<Score> {
        let Stones { mine, theirs, open } = stones;
        debug_assert!(!(threats & open).any());
        let empty = self.squares & !(mine | theirs);
        let claimed = self.claimed(empty, threats & empty)?;
        debug_assert!((claimed & open).count() % 2 == 0);
        let promised = empty & claimed & !open;
        let wins = threats & promised;
        // The carry of this addition runs up each column as far as its lowest win.
        let passable = self.squares & !wins;
        let reachable = empty & passable & !(passable + self.bottom);
        if self.has_four(mine | reachable & !promised) {
            return None;
        }
        Some(if wins.any() {
            // At the latest, the mover must play below a win when no other square is left.
            let harmless = reachable & !(wins >> 1);
            -self.win_after(stones.played() + harmless.count() + 1)
        } else {
            -Score::from(self.has_four(theirs | promised))
        })
    }

    /// The squares that the follower claims, if there is a choice that always leaves an answer.
    #[inline(always)]
    fn claimed(&self, empty: W, threats: W) -> Option<W> {
        if empty.count().is_multiple_of(2) {
            return Some(self.even_from_top);
        }
        let threat = (threats & !self.even_from_top).lowest();
        // The threat carries into the spare bit on top of its column, which then fills the column.
        let spare = (self.squares + threat) & !self.squares;
        threat.any().then(|| self.even_from_top ^ (spare - (spare >> self.height)))
    }
}
