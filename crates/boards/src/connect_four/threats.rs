//! Threats, and the moves that they leave a player.
//!
//! A player's *threat* is an empty square that would give them four. It is *open* if a stone can be
//! dropped there now. A move is *safe* if it leaves the other player no open threat.

use super::{ConnectFour, Stones, Word};

impl<W: Word> ConnectFour<W> {
    /// The squares, empty or not, that make four with three of `stones`, the vertical ones from above.
    #[inline(always)]
    pub(super) fn threats(&self, stones: W) -> W {
        let along = |step: u32| {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            two_before & (two_before << step | after) | two_after & (two_after >> step | before)
        };
        let [across, down, up] = self.directions;
        (stones << 1 & stones << 2 & stones << 3 | along(across) | along(down) | along(up))
            & self.squares
    }

    /// The squares of the safe moves, when the player who waits has these `threats`.
    #[inline(always)]
    pub(super) fn safe(&self, Stones { mine, open, .. }: Stones<W>, threats: W) -> W {
        let forced = open & threats;
        let choice = match forced.count() {
            0 => open,
            1 => forced,
            _ => W::default(),
        };
        choice & !((threats & !mine) >> 1)
    }

    /// The position after the mover takes this open square.
    #[inline(always)]
    pub(super) fn after(&self, Stones { mine, theirs, open }: Stones<W>, square: W) -> Stones<W> {
        debug_assert!((open & square).count() == 1);
        Stones { mine: theirs, theirs: mine | square, open: (open + square) & self.squares }
    }
}
