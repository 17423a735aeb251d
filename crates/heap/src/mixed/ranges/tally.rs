//! A sliding count of the values in some windows of the table.

use std::ops::Range;

use grundy_core::Result;

use crate::mixed::{part::Job, tree::BitTree};

#[derive(Default)]
pub(super) struct Tally {
    counts: Vec<usize>,
    /// The values whose count is not 0.
    pub present: BitTree,
}

impl Tally {
    pub fn bytes(bound: usize) -> usize {
        bound * size_of::<usize>() + BitTree::bytes(bound)
    }

    /// How many heaps enter or leave when a window slides.
    #[inline]
    pub fn distance(from: &Range<usize>, to: &Range<usize>) -> usize {
        let common = from.end.min(to.end).saturating_sub(from.start.max(to.start));
        from.len() + to.len() - 2 * common
    }

    /// Moves a window. Even after an error, `held` says which heaps are counted for it.
    #[inline]
    pub fn slide(&mut self, held: &mut Range<usize>, to: Range<usize>, job: &Job) -> Result<()> {
        debug_assert!(to.start <= to.end && to.end <= job.heap);
        if self.counts.len() < job.step.bound {
            self.counts.reserve_exact(job.step.bound - self.counts.len());
            self.counts.resize(job.step.bound, 0);
        }
        while held.start < to.start.min(held.end) {
            self.remove(job.value(held.start));
            held.start += 1;
            job.tick(held.start)?;
        }
        while held.end > to.end.max(held.start) {
            held.end -= 1;
            self.remove(job.value(held.end));
            job.tick(held.end)?;
        }
        if held.start == held.end {
            *held = to.start..to.start;
        }
        while held.start > to.start {
            held.start -= 1;
            self.add(job.value(held.start));
            job.tick(held.start)?;
        }
        while held.end < to.end {
            self.add(job.value(held.end));
            held.end += 1;
            job.tick(held.end)?;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, value: usize) {
        self.counts[value] += 1;
        if self.counts[value] == 1 {
            self.present.insert(value);
        }
    }

    #[inline]
    fn remove(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.present.remove(value);
        }
    }
}
