//! The values that a scan is carrying, and those that wait their turn.

use std::mem;

use super::planes::Sought;
use crate::mixed::missing::Word;

/// The missing values that are not in a sample, in rising order and without end.
pub(super) struct Candidates<'a> {
    missing: &'a mut dyn FnMut(usize) -> Word,
    sampled: &'a [u64],
    /// The first word that has not been looked at.
    next: usize,
    /// What is left of the word before it.
    word: u64,
}

impl<'a> Candidates<'a> {
    pub fn new(missing: &'a mut dyn FnMut(usize) -> Word, sampled: &'a [u64]) -> Self {
        Self { missing, sampled, next: 0, word: 0 }
    }

    #[inline]
    pub fn take(&mut self) -> usize {
        while self.word == 0 {
            let (index, word) = (self.missing)(self.next);
            self.word = word & !self.sampled.get(index).unwrap_or(&0);
            self.next = index + 1;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        64 * (self.next - 1) + bit
    }
}

pub(super) struct Slots {
    pub sought: Sought,
    values: [usize; 8],
    /// How far the scan had gone when each value came.
    since: [usize; 8],
    /// A value from here on is not sought, and so stays in its slot.
    limit: usize,
    /// Every split is worth less.
    top: usize,
}

impl Slots {
    pub fn new(limit: usize, top: usize, candidates: &mut Candidates) -> Self {
        debug_assert!(limit <= top);
        let mut slots =
            Self { sought: Sought::default(), values: [limit; 8], since: [0; 8], limit, top };
        slots.replace(!0, 0, candidates);
        slots
    }

    /// Gives the next values to the slots whose bits are in `found`.
    #[inline]
    pub fn replace(&mut self, mut found: u8, gone: usize, candidates: &mut Candidates) {
        while found != 0 {
            let slot = found.trailing_zeros() as usize;
            found &= found - 1;
            let new = candidates.take();
            for value in [mem::replace(&mut self.values[slot], new), new] {
                if value < self.limit {
                    self.sought.toggle(slot, value, self.top);
                }
            }
            self.since[slot] = gone;
        }
    }

    /// The least value, which came first, and how far the scan had gone by then.
    #[inline]
    pub fn least(&self) -> (usize, usize) {
        let least = |numbers: [usize; 8]| numbers.into_iter().fold(usize::MAX, usize::min);
        (least(self.values), least(self.since))
    }
}
