//! The values of one heap's options, where those can only be listed.
//!
//! Each value has a byte, which holds the present heap's stamp if an option has that value. A new
//! heap takes a new stamp, so the bytes are wiped only once in 255 heaps.
//!
//! [`Stamps::add_all`] is the only code of a table that is compiled for each rule. Its loop makes no
//! call, and is small enough to be inlined into the rule's iterators. Whatever is unusual breaks out
//! of it and goes to [`Stamps::add`], which is compiled once.

use std::{hint::cold_path, mem, num::NonZeroU64};

use grundy_core::{Error, Result, engine::Budget};

use super::{Values, by_width, widen};
use crate::heaps::Heaps;

/// Fewer make a heap with endless options quicker to stop, and more spare the clock.
const OPTIONS_BETWEEN_CHECKS: NonZeroU64 = NonZeroU64::new(1 << 14).unwrap();

/// The bytes that are searched for a gap at once.
const WORD: usize = size_of::<u64>();

/// A set of values that is quick to fill, to empty and to search for gaps.
pub struct Stamps<'a> {
    budget: &'a Budget,
    /// A byte for each value, in whole words. Values beyond them are not in the set.
    bytes: Vec<u8>,
    stamp: u8,
    /// The most that `bytes` may grow to.
    room: usize,
    /// The count of options at which the limits are next checked, and how far off that is.
    next_check: u64,
    until_check: NonZeroU64,
    /// The options that leave a heap whose value was not known yet.
    pub(crate) late: Vec<Heaps>,
    /// It fails rather than keep more late options than this.
    pub(crate) most_late: usize,
    /// It fails soon after it has [examined](Self::examined) this many options.
    pub(crate) most_examined: u64,
}

/// An option at which the inner loop stopped, and its count of options at that time.
struct Unusual {
    leaves: Heaps,
    until_check: NonZeroU64,
}

/// Those of eight neighbouring values that are not in a set.
#[derive(Clone, Copy)]
pub(crate) struct Gaps {
    first: usize,
    /// The top bit of a byte for each.
    open: u64,
}

impl Iterator for Gaps {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let byte = NonZeroU64::new(self.open)?.trailing_zeros() as usize / 8;
        self.open &= self.open - 1;
        Some(self.first + byte)
    }

    #[inline]
    fn count(self) -> usize {
        self.open.count_ones() as usize
    }
}

impl<'a> Stamps<'a> {
    /// An empty set that may take `room` bytes, one for each value up to its largest.
    pub fn new(room: usize, budget: &'a Budget) -> Self {
        Self {
            budget,
            bytes: vec![0; WORD],
            stamp: 1,
            room,
            next_check: OPTIONS_BETWEEN_CHECKS.get(),
            until_check: OPTIONS_BETWEEN_CHECKS,
            late: Vec::new(),
            most_late: 0,
            most_examined: u64::MAX,
        }
    }

    /// Empties the set, for another heap.
    #[inline]
    pub fn clear(&mut self) {
        if self.stamp == u8::MAX {
            self.bytes.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// How many options it has been given since it was made.
    #[inline]
    pub fn examined(&self) -> u64 {
        self.next_check - self.until_check.get()
    }

    /// Adds the value of each option of `heap`. It fails as [`add`](Self::add) does.
    // Out of line, this shares a codegen unit with the loop's body. From the rule's own unit, the
    // body is too many calls away to be inlined into a `chain`, which then takes three times as long.
    #[inline(never)]
    pub fn add_all(
        &mut self,
        heap: u64,
        mut options: impl Iterator<Item = Heaps>,
        values: &Values,
    ) -> Result<()> {
        debug_assert!(values.len() as u64 <= heap, "a heap with a value must be a smaller one");
        loop {
            let mut unusual = None;
            let count = self.until_check;
            let left = match values {
                Values::U16(cells) => options.try_fold(count, self.stamper(cells, &mut unusual)),
                Values::U32(cells) => options.try_fold(count, self.stamper(cells, &mut unusual)),
                _ => options.try_fold(count, self.stamper(bytes_of(values), &mut unusual)),
            };
            if let Some(left) = left {
                self.until_check = left;
                return Ok(());
            }
            self.attend(heap, unusual, values)?;
        }
    }

    /// The body of the inner loop. It adds an option, and counts down to the next check. It returns
    /// `None` when that is due, or at an option that needs more than a stamp, which goes in `unusual`.
    /// Its type does not depend on the rule, so all the rules of a program share it.
    #[inline(always)]
    fn stamper<T: Copy + Into<u32>>(
        &mut self,
        cells: &[T],
        unusual: &mut Option<Unusual>,
    ) -> impl FnMut(NonZeroU64, Heaps) -> Option<NonZeroU64> {
        let bytes = &mut self.bytes[..];
        let stamp = self.stamp;
        move |until_check, leaves| {
            let value_of = |part: u64| widen(cells[part as usize]);
            // The parts are in order, but saying so spares two checks of bounds.
            if let Some([low, middle, high]) = leaves.padded()
                && high < cells.len() as u64
                && middle <= high
                && low <= middle
                && let value = value_of(low) ^ value_of(middle) ^ value_of(high)
                && let Some(byte) = bytes.get_mut(value as usize)
            {
                *byte = stamp;
                return NonZeroU64::new(until_check.get() - 1);
            }
            cold_path();
            // There is nothing to drop, and the code to drop it would keep this from being inlined.
            mem::forget(unusual.replace(Unusual { leaves, until_check }));
            None
        }
    }

    /// Does what the inner loop stopped for.
    #[inline(never)]
    fn attend(&mut self, heap: u64, unusual: Option<Unusual>, values: &Values) -> Result<()> {
        let Some(Unusual { leaves, until_check }) = unusual else { return self.check() };
        self.until_check = until_check;
        self.add(heap, leaves, values)
    }

    /// Adds the value of one option of `heap`. It fails if that is no move, if there is no room for
    /// the value, or if the call must stop.
    #[inline]
    pub fn add(&mut self, heap: u64, leaves: Heaps, values: &Values) -> Result<()> {
        leaves.check_smaller_than(heap)?;
        match NonZeroU64::new(self.until_check.get() - 1) {
            Some(left) => self.until_check = left,
            None => self.check()?,
        }
        if leaves.largest() < values.len() as u64 {
            return self.insert(worth(&leaves, values));
        }
        if self.late.len() >= self.most_late || leaves.padded().is_none() && self.crowded(&leaves) {
            return Err(self.too_many());
        }
        self.late.push(leaves);
        Ok(())
    }

    /// Counts what a late option owns against the room for others. Returns whether none is left.
    fn crowded(&mut self, leaves: &Heaps) -> bool {
        let places = leaves.owned_bytes().div_ceil(size_of::<Heaps>());
        self.most_late = self.most_late.saturating_sub(places);
        self.late.len() >= self.most_late
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        let examined = self.next_check;
        self.next_check += OPTIONS_BETWEEN_CHECKS.get();
        self.until_check = OPTIONS_BETWEEN_CHECKS;
        self.budget.check()?;
        if examined < self.most_examined { Ok(()) } else { Err(self.too_many()) }
    }

    #[cold]
    fn too_many(&self) -> Error {
        Error::memory(self.budget.memory(), "a heap has too many options")
    }

    /// Adds a value, or fails if there is no room for it.
    #[inline]
    pub fn insert(&mut self, value: usize) -> Result<()> {
        if value >= self.bytes.len() {
            self.grow(value)?;
        }
        self.bytes[value] = self.stamp;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, value: usize) -> Result<()> {
        let len = (value + 1).next_power_of_two().min(self.room / WORD * WORD);
        if value >= len || self.bytes.try_reserve_exact(len - self.bytes.len()).is_err() {
            return Err(self.too_many());
        }
        self.bytes.resize(len, 0);
        Ok(())
    }

    /// Whether a value is in the set.
    #[inline]
    pub fn contains(&self, value: usize) -> bool {
        self.bytes.get(value) == Some(&self.stamp)
    }

    /// The least value that is not in the set.
    #[inline]
    pub fn mex(&self) -> usize {
        // A word that is read just after one of its bytes was written stalls the processor, which
        // would be most of the cost of a heap with few options.
        let small = self.bytes[..WORD].iter().position(|&byte| byte != self.stamp);
        small.unwrap_or_else(|| self.gap_from(WORD))
    }

    /// The least value from `first` on that is not in the set.
    #[inline]
    pub fn gap_from(&self, first: usize) -> usize {
        let full = u64::from_le_bytes([self.stamp; WORD]);
        let words = self.bytes.as_chunks::<WORD>().0;
        let mut wanted = u64::MAX << (8 * (first % WORD));
        for (index, &word) in words.iter().enumerate().skip(first / WORD) {
            let gaps = (u64::from_le_bytes(word) ^ full) & wanted;
            if gaps != 0 {
                return WORD * index + gaps.trailing_zeros() as usize / 8;
            }
            wanted = u64::MAX;
        }
        first.max(self.bytes.len())
    }

    /// The set as bits, 64 values at a time, as far as its largest value at least.
    pub(crate) fn words(&self) -> impl Iterator<Item = u64> {
        /// Multiplying by this moves the low bit of each byte into the top byte, in order.
        const GATHER: u64 = 0x0102_0408_1020_4080;

        let bits = |bytes: &[u8; WORD]| {
            let stamped = u64::from_le_bytes(bytes.map(|byte| u8::from(byte == self.stamp)));
            stamped.wrapping_mul(GATHER) >> 56
        };
        let groups = self.bytes.as_chunks::<WORD>().0.chunks(WORD);
        groups.map(move |group| group.iter().rev().fold(0, |word, bytes| word << 8 | bits(bytes)))
    }

    /// The gaps of each word in turn, without end, from the word that has the first gap.
    #[inline]
    pub(crate) fn gaps(&self) -> impl Iterator<Item = Gaps> {
        const LOW_BITS: u64 = u64::from_le_bytes([0x7f; WORD]);

        let full = u64::from_le_bytes([self.stamp; WORD]);
        let words = self.bytes.as_chunks::<WORD>().0;
        (self.gap_from(0) / WORD..).map(move |index| {
            let differs = words.get(index).map_or(0, |&word| u64::from_le_bytes(word)) ^ full;
            // The sum carries into the top bit of each byte that has one of its low bits set.
            let open = (differs | ((differs & LOW_BITS) + LOW_BITS)) & !LOW_BITS;
            Gaps { first: WORD * index, open }
        })
    }
}

/// The cells of a table of bytes. A table of bits has none, so all its options are unusual.
#[inline(always)]
fn bytes_of(values: &Values) -> &[u8] {
    if let Values::U8(cells) = values { cells } else { &[] }
}

/// The value of some heaps, each of which has one.
#[inline]
pub(crate) fn worth(leaves: &Heaps, values: &Values) -> usize {
    let sum = |parts: &[u64]| {
        by_width!(values,
            bits => parts.iter().fold(0, |sum, &part| sum ^ bits.get(part as usize)),
            cells => parts.iter().fold(0, |sum, &part| sum ^ widen(cells[part as usize])))
    };
    leaves.padded().map_or_else(|| sum(leaves), |parts| sum(&parts)) as usize
}
