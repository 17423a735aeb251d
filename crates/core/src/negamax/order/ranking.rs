//! Sorts the moves of one position by their ranks.

/// A list up to this long is kept sorted as it grows. That takes more comparisons than sorting it
/// once, but no branch that the processor could guess wrongly.
const SHORT: usize = 16;

/// The bits of a key below its rank.
const PLACE_BITS: u32 = u32::BITS;

/// The places that a key has room for.
pub(in crate::negamax) const PLACES: u64 = (1 << PLACE_BITS) - 1;

/// A key for each move: its rank, above the complement of its place in the game's list.
#[derive(Default)]
pub(super) struct Ranking(Vec<u64>);

impl Ranking {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, rank: u32, place: usize) {
        debug_assert!(place as u64 <= PLACES);
        let mut greatest = (u64::from(rank) << PLACE_BITS) | (PLACES - place as u64);
        if self.0.len() < SHORT {
            for key in &mut self.0 {
                (*key, greatest) = (greatest.min(*key), greatest.max(*key));
            }
        }
        self.0.push(greatest);
    }

    /// The places by rising rank. Of equal ranks, the earliest place comes last.
    #[inline(always)]
    pub fn places(&mut self) -> impl Iterator<Item = usize> {
        if self.0.len() > SHORT {
            self.sort();
        }
        self.0.iter().map(|&key| (PLACES - (key & PLACES)) as usize)
    }

    #[inline(never)]
    fn sort(&mut self) {
        self.0.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_every_length_are_sorted() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut ranking = Ranking::default();
        for len in 0..3 * SHORT {
            let ranks = Vec::from_iter((0..len).map(|_| random.u32(..8) << 29));
            ranking.clear();
            ranks.iter().enumerate().for_each(|(place, &rank)| ranking.add(rank, place));
            let mut expected = Vec::from_iter((0..len).rev());
            expected.sort_by_key(|&place| ranks[place]);
            assert_eq!(Vec::from_iter(ranking.places()), expected);
        }
    }
}
