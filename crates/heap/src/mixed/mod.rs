//! The kernel for any [`Families`], with a method for each family.
//!
//! The families are sorted into [`Part`](part::Part)s. A part says which values its moves give the
//! next heap, a word of 64 values at a time, and the mex is the first value that none of them gives.
//! Parts that keep their values from heap to heap can also skip the words that they fill, so a heap
//! need not cost as much as its value is large. Splits are dear, so they come last, and are asked
//! only about the values that are still missing.
//!
//! Every part catches up with the table by itself, and so can start from any values.

mod choice;
mod listed;
mod listing;
mod marks;
mod missing;
mod part;
mod plan;
mod progression;
mod ranges;
mod scattered;
mod splits;
mod stamps;
mod tree;
mod whole;

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use choice::Thrift;
use grundy_core::{Error, Result, engine::Budget};
use part::{Method, Settings, Step};
use plan::Plan;

use crate::{
    Families,
    engine::{Kernel, Values},
    families::Family,
};

/// How long a call works before it lets the table save.
const TURN: Duration = Duration::from_millis(100);

/// A shorter table is done before threads have started.
const SHARED_FROM: usize = 512;

/// The heaps between looks at the clock, if a heap costs little more than a look.
const LIGHT_HEAPS: usize = 256;

/// Computes the nimbers of any families, in cells of 8, 16 or 32 bits.
pub struct Mixed {
    families: Families,
    misere: bool,
    settings: Settings,
    plan: Plan,
    /// The spare bytes that were last too few for a quicker plan.
    too_few: Option<usize>,
    /// The largest of the first `examined` values.
    largest: usize,
    examined: usize,
}

impl Mixed {
    /// A kernel for these moves. Under `misere` play, each must leave at most one heap.
    pub fn new(families: Families, misere: bool) -> Self {
        Self::with_settings(families, misere, Settings::default())
    }

    fn with_settings(families: Families, misere: bool, settings: Settings) -> Self {
        let plan = Plan::new(&families, Thrift::Lavish, &settings);
        Self { families, misere, settings, plan, too_few: None, largest: 0, examined: 0 }
    }

    /// Changes to the quickest plan that can take `step` with `spare` bytes.
    fn fit(&mut self, step: Step, spare: usize, budget: &Budget) -> Result<()> {
        if self.too_few.take_if(|bytes| spare / 2 > *bytes).is_some() {
            self.plan = Plan::new(&self.families, Thrift::Lavish, &self.settings);
        }
        while self.plan.bytes(step) > spare {
            let full = || Error::memory(budget.memory(), "a heap has too many options");
            let thrift = self.plan.thrift.next().ok_or_else(full)?;
            self.settings.note(Method::Thrift);
            self.plan = Plan::new(&self.families, thrift, &self.settings);
            self.too_few = Some(spare);
        }
        Ok(())
    }

    /// Appends values until the step or the turn is over, or returns one that is too wide.
    fn run(&mut self, values: &mut Values, step: Step, budget: &Budget) -> Result<Option<usize>> {
        let deadline = Instant::now() + TURN;
        let between_looks = if self.plan.is_heavy { 1 } else { LIGHT_HEAPS };
        while values.len() < step.end {
            budget.check()?;
            for _ in 0..between_looks.min(step.end - values.len()) {
                let mex = self.plan.mex(values, step, &self.settings, budget)?;
                let value = if self.misere && !self.plan.found_a_move() { 1 } else { mex };
                if !values.try_push(value) {
                    return Ok(Some(value));
                }
                if value >= step.bound {
                    return Ok(None);
                }
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(None)
    }
}

impl Kernel for Mixed {
    fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        if values.is_empty() && len > 0 {
            values.push(self.misere.into());
        }
        self.largest = self.largest.max(values.largest_from(self.examined) as usize);
        self.examined = values.len();
        let step = Step::new(values.len(), len, self.largest, budget.threads());
        self.fit(step, spare, budget)?;
        if self.plan.is_heavy && values.len() >= SHARED_FROM {
            budget.install(|| self.run(values, step, budget))
        } else {
            self.run(values, step, budget)
        }
    }

    /// If no move splits a heap, each new value is at most one more than the largest before it.
    fn largest_value(&self, len: u64) -> RangeInclusive<u64> {
        let may_split = |family: &Family| match family {
            Family::Takes(takes) => takes.leaves.count() > 1,
            Family::Range(_) => false,
            Family::Listed(_) => true,
        };
        0..=if self.families.0.iter().any(may_split) { u32::MAX.into() } else { len }
    }

    /// The last resort takes under two bits for each value up to twice the largest, which is little
    /// beside a table that has come that far.
    fn least_memory(&self, _: u64, _: usize) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests;
