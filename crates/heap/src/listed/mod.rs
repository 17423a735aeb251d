//! Tables for a rule that only lists its options.
//!
//! A heap's value is the first gap in the [`Stamps`] of its options. Heaps with few options are
//! taken one at a time, and those with many in [`blocks`], on several threads.

mod blocks;
mod declared;
#[cfg(test)]
mod tests;
mod work;

use std::time::Instant;

use grundy_core::{Error, Result, engine::Budget};

pub(crate) use self::declared::Lists;
use self::{blocks::Blocks, work::work_since};
use crate::{
    engine::{Stamps, Values},
    erased::AnyRule,
    plain,
};

/// The [work](work_since) of one step, before the caller has a chance to save.
const STEP: u64 = 1 << 24;

/// The work on one thread with which a step begins. It shows how much a heap takes, and
/// spares a small table the start of threads.
const SAMPLE: u64 = 1 << 17;

/// The most heaps that are taken one at a time between two checks of the limits.
const LONGEST_RUN: u64 = 1 << 10;

/// As [`Kernel::extend`](crate::engine::Kernel::extend), for normal play.
pub(crate) fn extend(
    rule: &dyn AnyRule,
    values: &mut Values,
    len: usize,
    spare: usize,
    budget: &Budget,
) -> Result<Option<usize>> {
    let mut step = Step { rule, values, len, budget, work: 0, work_a_heap: 0, wide: None };
    match step.run(spare) {
        // The plain method needs a bit for each value, where a stamp is a byte.
        Err(Error::Memory { .. }) => plain::extend(rule, values, len, spare, budget),
        result => result.map(|()| step.wide),
    }
}

/// One call of [`extend`].
struct Step<'a> {
    rule: &'a dyn AnyRule,
    values: &'a mut Values,
    len: usize,
    budget: &'a Budget,
    work: u64,
    /// The mean over the last few heaps that were taken one at a time.
    work_a_heap: u64,
    /// The next value, if it is too wide for the cells.
    wide: Option<usize>,
}

impl Step<'_> {
    fn run(&mut self, spare: usize) -> Result<()> {
        if self.values.is_empty() {
            self.values.push(0);
        }
        self.one_at_a_time(SAMPLE, spare)?;
        if self.goes_on(STEP)
            && let Some(blocks) = Blocks::new(self.work_a_heap, spare, self.budget)
        {
            self.budget.install(|| self.in_blocks(blocks))?;
        }
        self.one_at_a_time(STEP, spare)
    }

    fn goes_on(&self, most_work: u64) -> bool {
        self.values.len() < self.len && self.work < most_work && self.wide.is_none()
    }

    /// Adds heaps on one thread. It reads the clock between runs of them, which start short.
    fn one_at_a_time(&mut self, most_work: u64, spare: usize) -> Result<()> {
        let mut stamps = Stamps::new(spare, self.budget);
        let mut heaps = 1;
        while self.goes_on(most_work) {
            let start = Instant::now();
            let examined = stamps.examined();
            self.add_run(heaps as usize, &mut stamps)?;
            let work = work_since(start, heaps + stamps.examined() - examined);
            self.work += work;
            self.work_a_heap = work / heaps;
            heaps = (SAMPLE / self.work_a_heap).clamp(1, LONGEST_RUN.min(2 * heaps));
        }
        Ok(())
    }

    fn add_run(&mut self, heaps: usize, stamps: &mut Stamps) -> Result<()> {
        let first = self.values.len();
        for heap in first..self.len.min(first + heaps) {
            stamps.clear();
            self.rule.stamp(heap as u64, self.values, stamps)?;
            let mex = stamps.mex();
            if !self.values.try_push(mex) {
                self.wide = Some(mex);
                break;
            }
        }
        self.budget.spend((self.values.len() - first) as u64)
    }

    /// Adds blocks for as long as that pays.
    fn in_blocks(&mut self, mut blocks: Blocks) -> Result<()> {
        while self.goes_on(STEP) && blocks.pay() {
            let first = self.values.len();
            self.work += blocks.gather(self.rule, self.values, self.len)?;
            self.wide = blocks.finish(self.values)?;
            self.budget.spend((self.values.len() - first) as u64)?;
        }
        Ok(())
    }
}
