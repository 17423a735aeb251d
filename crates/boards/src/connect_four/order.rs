//! The order in which to search moves.

use super::{ConnectFour, Stones, Word};

/// No board has more columns.
const MOST_COLUMNS: usize = 64;

impl<W: Word> ConnectFour<W> {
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
