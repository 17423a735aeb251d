//! Wins and losses, a bit for each heap.

use std::{collections::TryReserveError, ops::Range};

use grundy_core::Result;

/// The outcomes of heaps 0, 1, 2 and so on, kept as the set of lost heaps so that a sieve can work
/// in place. The set has a margin for heaps below 0, and holds none from its length on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    lost: Vec<u64>,
    len: usize,
}

impl Default for Bits {
    fn default() -> Self {
        Self { lost: vec![0; Self::MARGIN / 64], len: 0 }
    }
}

impl Bits {
    /// The bit that stands for heap 0. A sieve may also use this many and two words past the end.
    pub const MARGIN: usize = 4096;

    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "nothing asks")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Extends the list to `len` by `sieve`, which adds the new lost heaps to the set, 64 to a word
    /// and lowest first. If that fails, the list is as it was.
    pub fn sieve(
        &mut self,
        len: usize,
        sieve: impl FnOnce(&mut Vec<u64>) -> Result<()>,
    ) -> Result<()> {
        let result = sieve(&mut self.lost);
        self.set_len(if result.is_ok() { len } else { self.len });
        result
    }

    /// Keeps the first `len` heaps. Any that this adds are won.
    pub(crate) fn set_len(&mut self, len: usize) {
        self.len = len;
        self.lost.resize((Self::MARGIN + len).div_ceil(64), 0);
        if let Some(partial) = self.lost.get_mut((Self::MARGIN + len) / 64) {
            *partial &= (1 << (len % 64)) - 1;
        }
    }

    /// 1 if the heap is won, and 0 if it is lost.
    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u32 {
        (!self.lost[(Self::MARGIN + heap) / 64] >> (heap % 64) & 1) as u32
    }

    /// A bit for each of the 64 heaps from `first` on, set if it is in the list and won.
    pub(crate) fn wins_from(&self, first: usize) -> u64 {
        let word = |index| u128::from(self.lost.get(index).copied().unwrap_or(0));
        let index = (Self::MARGIN + first) / 64;
        let lost = ((word(index + 1) << 64 | word(index)) >> (first % 64)) as u64;
        let absent = (first + 64).saturating_sub(self.len);
        !lost & u64::MAX.unbounded_shr(absent.min(64) as u32)
    }

    #[inline]
    pub(crate) fn push(&mut self, won: bool) {
        let index = (Self::MARGIN + self.len) / 64;
        self.lost.resize(index + 1, 0);
        self.lost[index] |= u64::from(!won) << (self.len % 64);
        self.len += 1;
    }

    /// Appends the outcomes at some places of another list.
    pub(crate) fn append(&mut self, other: &Self, places: Range<usize>) {
        let (start, shift) = ((Self::MARGIN + self.len) / 64, self.len % 64);
        let len = self.len + places.len();
        self.lost.resize(start + places.len() / 64 + 2, 0);
        for (index, first) in (start..).zip(places.step_by(64)) {
            let lost = u128::from(!other.wins_from(first)) << shift;
            self.lost[index] |= lost as u64;
            self.lost[index + 1] |= (lost >> 64) as u64;
        }
        self.set_len(len);
    }

    /// Removes some whole words of heaps.
    pub(crate) fn cut(&mut self, heaps: Range<usize>) {
        debug_assert!(heaps.start.is_multiple_of(64) && heaps.end.is_multiple_of(64));
        self.lost.drain((Self::MARGIN + heaps.start) / 64..(Self::MARGIN + heaps.end) / 64);
        self.len -= heaps.len();
    }

    /// Makes room for `len` heaps in all, and for a sieve to run past them.
    pub(crate) fn reserve(&mut self, len: usize) -> Result<(), TryReserveError> {
        let words = len / 64 + 2 * Self::MARGIN / 64 + 2;
        self.lost.try_reserve_exact(words.saturating_sub(self.lost.len()))
    }
}
