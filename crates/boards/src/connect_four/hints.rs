//! What a player of Connect Four can see at a glance.

use std::ops::RangeInclusive;

use grundy_core::Score;

use super::{ConnectFour, Stones, Word};

/// No board has more columns.
const MOST_COLUMNS: usize = 64;

impl<W: Word> ConnectFour<W> {
    /// The squares, empty or not, that make four with three of `stones`, the vertical ones from above.
    #[inline(always)]
    fn threats(&self, stones: W) -> W {
        let along = |step: u32| {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            two_before & (two_before << step | after) | two_after & (two_after >> step | before)
        };
        let [across, down, up] = self.directions;
        (stones << 1 & stones << 2 & stones << 3 | along(across) | along(down) | along(up))
            & self.squares
    }

    /// The open squares that do not let the other player, with these threats, win at once.
    #[inline(always)]
    fn safe(&self, Stones { mine, open, .. }: Stones<W>, threats: W) -> W {
        let forced = open & threats;
        let choice = match forced.count() {
            0 => open,
            1 => forced,
            _ => W::default(),
        };
        choice & !((threats & !mine) >> 1)
    }

    #[inline(always)]
    pub(super) fn score_range(&self, stones: Stones<W>) -> RangeInclusive<Score> {
        let Stones { mine, theirs, open } = stones;
        let (played, threats) = ((mine | theirs).count(), self.threats(theirs));
        let exactly = |score| score..=score;
        if (threats & theirs).any() {
            return exactly(-self.win_after(played - 1));
        } else if (self.threats(mine) & open).any() {
            return exactly(self.win_after(played));
        } else if !open.any() {
            return exactly(0);
        } else if !self.safe(stones, threats).any() {
            return exactly(-self.win_after(played + 1));
        }
        let (low, high) = (-self.win_after(played + 3).max(0), self.win_after(played + 2));
        let empty = self.squares & !(mine | theirs);
        if empty.count() % 2 == 1 {
            return low..=high;
        }
        // With an even number of squares left, the other player can always answer: on top of the
        // mover's stone, or if that leaves its column even, in another odd column. That gives them
        // every square at an even depth that is not open yet, and the mover gets at most the rest,
        // and nothing above a square that wins for them.
        let promised = empty & self.even_from_top & !open;
        let passable = self.squares & !(threats & promised);
        let reachable = empty & passable & !(passable + self.bottom);
        if self.has_four(mine | reachable & !promised) {
            return low..=high;
        }
        low..=if self.has_four(theirs | promised) { -1 } else { 0 }
    }

    /// The safe moves: first those that make most threats, and among those, the most central.
    #[inline(always)]
    pub(super) fn ranked_moves(&self, stones: Stones<W>) -> impl Iterator<Item = u8> {
        let Stones { mine, theirs, .. } = stones;
        let (safe, empty) = (self.safe(stones, self.threats(theirs)), !(mine | theirs));
        let (mut ranked, mut count) = ([0_u16; MOST_COLUMNS], 0);
        for &(at, column) in &self.inside_out {
            if (safe & column).any() {
                let threats = if safe.count() > 1 {
                    (self.threats(mine | safe & column) & empty).count()
                } else {
                    0
                };
                let (rank, mut place) = ((threats as u16) << 8, count);
                while place > 0 && ranked[place - 1] < rank {
                    ranked[place] = ranked[place - 1];
                    place -= 1;
                }
                ranked[place] = rank | u16::from(at);
                count += 1;
            }
        }
        (0..count).map(move |place| ranked[place % MOST_COLUMNS] as u8)
    }
}
