//! The order in which to search moves.
//!
//! When nobody has anything better to do, the columns fill in pairs of stones, and each player gets
//! every second row. A threat on one of the mover's own rows is therefore worth more than another.

use super::{ConnectFour, Stones, Word};

/// No board has more columns.
const MOST_COLUMNS: usize = 64;

// What a move's merit is made of, beside a point lost for each column that it is from the middle.
// These gave the fewest nodes on 45 openings of the 7×6 board.

/// Each threat that the mover then has, unless it lies just above one of the other player's.
const THREAT: u32 = 8;
/// More for each of those that is on the mover's own rows.
const OWN_ROW_THREAT: u32 = 4;
/// The square above is no threat. One there is blocked at once, and so is spent for nothing.
const NO_THREAT_ABOVE: u32 = 3;
/// The column already has a stone.
const OFF_THE_FLOOR: u32 = 3;
/// The square would have fallen to the other player.
const THEIR_ROW: u32 = 1;

impl<W: Word> ConnectFour<W> {
    /// The safe moves, the most promising first.
    #[inline(always)]
    pub(super) fn ranked_moves(&self, stones: Stones<W>) -> impl Iterator<Item = u8> {
        let their_threats = self.threats(stones.theirs);
        let safe = self.safe(stones, their_threats);
        // Each move's merit, above its column.
        let mut ranked = [0_u16; MOST_COLUMNS];
        let mut count = 0;
        for &(at, column) in &self.inside_out {
            if (safe & column).any() {
                let is_forced = safe.count() == 1;
                let merit = if is_forced {
                    0
                } else {
                    self.merit(stones, their_threats, safe & column, at)
                };
                let rank = (merit.min(u8::MAX.into()) as u16) << 8;
                let mut place = count;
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

    /// How promising it is to take `square`, in the column `at`.
    #[inline(always)]
    fn merit(&self, stones: Stones<W>, their_threats: W, square: W, at: u8) -> u32 {
        let empty = self.squares & !(stones.mine | stones.theirs);
        let moves_last = empty.count() % 2 == 1;
        let own_rows = if moves_last { self.even_from_top } else { !self.even_from_top };
        let threats = self.threats(stones.mine | square) & empty;
        let useful = threats & !((their_threats & empty) << 1);
        let from_middle = (2 * u32::from(at) + 1).abs_diff(self.width) / 2;
        THREAT * useful.count()
            + OWN_ROW_THREAT * (useful & own_rows & !stones.open).count()
            + NO_THREAT_ABOVE * (square << 1 & !threats).count()
            + OFF_THE_FLOOR * (square & !self.bottom).count()
            + THEIR_ROW * (square & !own_rows).count()
            + (self.width - from_middle)
    }
}
