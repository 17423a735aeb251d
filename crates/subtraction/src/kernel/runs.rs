//! Sliding windows, for sets that are a few long runs: the cost is per run, not per move.

use grundy_core::{Error, Result, engine::Budget};
use grundy_heap::engine::Values;

use crate::amounts::Run;

/// How many options have each value.
#[derive(Default)]
struct Options {
    counts: Vec<usize>,
    /// A bit for each value whose count is not zero.
    present: Vec<u64>,
    /// Every word of `present` before this one is full.
    full_words: usize,
}

impl Options {
    fn add(&mut self, value: u32) {
        let value = value as usize;
        if value >= self.counts.len() {
            self.counts.resize(value + 1, 0);
            self.present.resize(value / 64 + 1, 0);
        }
        self.counts[value] += 1;
        self.present[value / 64] |= 1 << (value % 64);
    }

    fn remove(&mut self, value: u32) {
        let value = value as usize;
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.present[value / 64] &= !(1 << (value % 64));
            self.full_words = self.full_words.min(value / 64);
        }
    }

    fn mex(&mut self) -> usize {
        self.full_words +=
            self.present[self.full_words..].iter().take_while(|&&word| word == !0).count();
        let partial = self.present.get(self.full_words).map_or(0, |word| word.trailing_ones());
        self.full_words * 64 + partial as usize
    }
}

/// Extends `values` to `len`. The heaps below `ends` are worth 1.
pub(super) fn extend(
    runs: &[Run],
    ends: usize,
    values: &mut Values,
    len: usize,
    budget: &Budget,
) -> Result<()> {
    let start = values.len();
    let runs = runs.iter().map(|&(low, high)| (low as usize, high as usize));
    let mut options = Options::default();
    for (low, high) in runs.clone().filter(|&(low, _)| low <= start) {
        (start.saturating_sub(high)..=start - low).for_each(|heap| options.add(values.get(heap)));
    }
    for heap in start..len {
        if heap % 4096 == 0 {
            budget.check()?;
        }
        let value = if heap < ends { 1 } else { options.mex() };
        values.push(value.try_into().map_err(|_| Error::overflow("a value of 2^32"))?);
        for (low, high) in runs.clone().take_while(|&(low, _)| low <= heap + 1) {
            options.add(values.get(heap + 1 - low));
            if let Some(left) = heap.checked_sub(high) {
                options.remove(values.get(left));
            }
        }
    }
    Ok(())
}
