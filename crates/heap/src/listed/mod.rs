//! Tables for a rule that only lists its options.
//!
//! A heap's value is the first gap in the [`Stamps`] of its options. Heaps with few options are
//! taken one at a time, and those with many in [`blocks`], on several threads.

mod blocks;
#[cfg(test)]
mod tests;

use grundy_core::{
    Error, Result,
    engine::{Budget, Meter},
};

use self::blocks::Blocks;
use crate::{
    engine::{Stamps, Values},
    erased::AnyRule,
    plain,
};

/// The work of one step, before the caller has a chance to save. A heap and an option count 1 each.
const STEP: u64 = 1 << 24;

/// The work on one thread with which a step begins. It shows how many options a heap has, and
/// spares a small table the start of threads.
const SAMPLE: u64 = 1 << 17;

/// As [`Kernel::extend`](crate::engine::Kernel::extend), for normal play.
pub(crate) fn extend(
    rule: &dyn AnyRule,
    values: &mut Values,
    len: usize,
    spare: usize,
    budget: &Budget,
) -> Result<Option<usize>> {
    let mut step = Step { rule, values, len, budget, work: 0, wide: None };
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
    /// The next value, if it is too wide for the cells.
    wide: Option<usize>,
}

impl Step<'_> {
    fn run(&mut self, spare: usize) -> Result<()> {
        if self.values.is_empty() {
            self.values.push(0);
        }
        let first = self.values.len();
        self.one_at_a_time(SAMPLE, spare)?;
        if self.goes_on(STEP) {
            let work_a_heap = self.work / (self.values.len() - first) as u64;
            if let Some(blocks) = Blocks::new(work_a_heap, spare, self.budget) {
                self.budget.install(|| self.in_blocks(blocks))?;
            }
        }
        self.one_at_a_time(STEP, spare)
    }

    fn goes_on(&self, most_work: u64) -> bool {
        self.values.len() < self.len && self.work < most_work && self.wide.is_none()
    }

    fn one_at_a_time(&mut self, most_work: u64, spare: usize) -> Result<()> {
        if !self.goes_on(most_work) {
            return Ok(());
        }
        let mut stamps = Stamps::new(spare, self.budget);
        let mut meter = Meter::new(self.budget);
        for heap in self.values.len()..self.len {
            let before = stamps.examined();
            stamps.clear();
            self.rule.stamp(heap as u64, self.values, &mut stamps)?;
            let options = stamps.examined() - before;
            meter.node(options as usize)?;
            self.work += 1 + options;
            let mex = stamps.mex();
            if !self.values.try_push(mex) {
                self.wide = Some(mex);
                break;
            }
            if self.work >= most_work {
                break;
            }
        }
        Ok(())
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
