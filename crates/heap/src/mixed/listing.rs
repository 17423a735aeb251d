//! The amounts of a set, listed as far as a table has come.

use grundy_core::{Error, Result};

use super::part::{Job, Step};
use crate::families::Set;

pub(super) struct Listing {
    set: Set,
    /// Smaller amounts are left out.
    least: u64,
    /// The amounts below `end`, in rising order.
    amounts: Vec<usize>,
    end: usize,
    /// The error that cut the list short, and the first heap that meets it.
    failure: Option<(usize, Error)>,
    /// How many of the amounts the present heap can take.
    reach: usize,
}

impl Listing {
    pub fn new(set: Set, least: u64) -> Self {
        Self { set, least, amounts: Vec::new(), end: 0, failure: None, reach: 0 }
    }

    /// Turns to the heap of `job`, and fails if the set does so within its reach.
    #[inline]
    pub fn enter(&mut self, job: &Job) -> Result<()> {
        if job.heap >= self.end {
            self.list(job.step.end);
        }
        while self.amounts.get(self.reach).is_some_and(|&amount| amount <= job.heap) {
            self.reach += 1;
        }
        match &self.failure {
            Some((first, error)) if job.heap >= *first => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// The amounts up to the present heap.
    #[inline]
    pub fn amounts(&self) -> &[usize] {
        &self.amounts[..self.reach]
    }

    pub fn bytes(&self, step: Step) -> usize {
        size_of::<usize>() * self.count_below(step.end).max(self.amounts.len())
    }

    pub fn count_below(&self, end: usize) -> usize {
        let runs = self.set.try_runs(end.saturating_sub(1) as u64).flatten();
        runs.map(|(low, high)| (high - low + 1) as usize).sum()
    }

    /// A sequence cannot be kept, since its iterator may not change threads, so this starts afresh.
    #[cold]
    fn list(&mut self, end: usize) {
        self.amounts = Vec::with_capacity(self.count_below(end));
        self.end = end;
        self.reach = 0;
        for run in self.set.try_runs(end as u64 - 1) {
            match run {
                Ok((low, high)) => {
                    self.amounts.extend(low.max(self.least) as usize..high as usize + 1);
                }
                Err(error) => {
                    self.failure = Some((self.amounts.last().copied().unwrap_or(0), error));
                }
            }
        }
    }
}
