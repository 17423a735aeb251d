//! The values in a range whose lower end may be anywhere, and whose upper end never falls.
//!
//! A value is in the range exactly when its last place below the upper end is at or after the lower
//! end. A tree holds the least of those places for each word of values and for each pair of nodes, so
//! one climb and one descent find the next word with a gap.

use std::ops::Range;

use grundy_core::Result;

use crate::mixed::part::Job;

#[derive(Default)]
pub(super) struct Places {
    /// For each value, the heap after the last one that has it, or 0 if none has.
    after: Vec<[u32; 64]>,
    /// Node `i` is the least of nodes `2 i` and `2 i + 1`. The second half has a leaf for each word.
    least: Vec<u32>,
    /// The lower end of the present range.
    start: u32,
    /// The heaps below this are accounted for.
    end: u32,
}

impl Places {
    /// Whether this can be the next range.
    pub fn can_follow(&self, range: &Range<usize>) -> bool {
        u32::try_from(range.end).is_ok_and(|end| end >= self.end)
    }

    pub fn move_to(&mut self, range: Range<usize>, job: &Job) -> Result<()> {
        debug_assert!(self.can_follow(&range));
        if self.after.len() < job.step.bound.div_ceil(64) {
            self.grow(job.step.bound.div_ceil(64));
        }
        self.start = range.start as u32;
        while (self.end as usize) < range.end {
            let value = job.value(self.end as usize);
            self.end += 1;
            let old = std::mem::replace(&mut self.after[value / 64][value % 64], self.end);
            if old == self.least[self.leaves() + value / 64] {
                self.update(value / 64);
            }
            job.tick(self.end as usize)?;
        }
        Ok(())
    }

    pub fn word(&self, index: usize) -> u64 {
        let Some(after) = self.after.get(index) else { return 0 };
        let flags = after.map(|after| u8::from(after > self.start));
        // The product moves the lowest bit of each of eight bytes to the highest byte.
        let pack =
            |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | pack(bytes))
    }

    /// The first word from `index` on that is not full.
    pub fn skip(&self, index: usize) -> usize {
        if index >= self.after.len() {
            return index;
        }
        let is_full = |node: usize| self.least[node] > self.start;
        let mut node = if index == 0 { 1 } else { self.leaves() + index };
        // The last leaf stands for no value and is never full, so this stops.
        while is_full(node) {
            node = (node >> node.trailing_ones()) + 1;
        }
        while node < self.leaves() {
            node = 2 * node + usize::from(is_full(2 * node));
        }
        node - self.leaves()
    }

    fn leaves(&self) -> usize {
        self.least.len() / 2
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.after.reserve_exact(words - self.after.len());
        self.after.resize(words, [0; 64]);
        self.least = vec![0; 2 * (words + 1).next_power_of_two()];
        (0..words).for_each(|index| self.update(index));
    }

    fn update(&mut self, index: usize) {
        let mut node = self.leaves() + index;
        let mut least = self.after[index].into_iter().fold(u32::MAX, u32::min);
        while node > 0 && self.least[node] != least {
            self.least[node] = least;
            least = least.min(self.least[node ^ 1]);
            node /= 2;
        }
    }
}
