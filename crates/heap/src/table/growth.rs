//! Extending a table, and looking for its period on the way.

use std::time::{Duration, Instant};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    contents::{Contents, FIRST_LOOK},
    room,
};
use crate::{Period, engine::Theorem, erased::AnyRule, listed, period::Finding};

/// How long to hope for a period before refusing a table that cannot fit without one.
const PROBE: Duration = Duration::from_millis(600);

/// With a longest move beyond this, a table is large by the time that it can prove a period.
const LONG_WINDOW: u64 = 1 << 16;

/// How far a call extends a table, unless a period is proven first.
#[derive(Clone, Copy)]
enum Goal {
    /// To this length, or not at all once it is seen that it cannot fit.
    Exactly(u64),
    /// Towards this length, for as long as the values fit.
    Towards(u64),
    /// As far as fits, until this time.
    Probe(Instant),
}

impl Contents {
    pub(super) fn extend_to(
        &mut self,
        rule: &dyn AnyRule,
        last: u64,
        budget: &Budget,
    ) -> Result<()> {
        self.reserve(rule, last, budget)?;
        let len = last + 1;
        let goal = if self.theorem.is_some() { Goal::Towards(len) } else { Goal::Exactly(len) };
        let result = self.grow(rule, goal, budget);
        let reached = if self.period.is_some() { u64::MAX } else { self.values.len() as u64 };
        self.len = self.len.max(reached.min(len));
        result
    }

    /// Fails if a table up to `last` cannot fit, after looking for a period a while.
    pub(super) fn reserve(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let len = last.checked_add(1).ok_or_else(|| Error::overflow("a table of 2^64 heaps"))?;
        if self.reaches(len) || self.may_fit(len, budget) {
            return Ok(());
        }
        if self.theorem.is_some() {
            self.grow(rule, Goal::Probe(Instant::now() + PROBE), budget)?;
            self.look_for_period();
        }
        if self.reaches(len) { Ok(()) } else { Err(self.too_large(budget)) }
    }

    pub(super) fn find_period(
        &mut self,
        rule: &dyn AnyRule,
        limit: u64,
        budget: &Budget,
    ) -> Result<Option<Period>> {
        let result = self.grow(rule, Goal::Towards(limit.saturating_add(1)), budget);
        if result.is_ok() {
            self.look_for_period();
        }
        let needed = self.proof().map(|(theorem, period)| theorem.length_needed(period));
        self.len = self.len.max(needed.unwrap_or(self.values.len() as u64));
        result.map(|()| self.period.and_then(|_| self.reported_period()))
    }

    /// Makes [`at`](Self::at) work up to `last`, however long a period takes to find.
    pub fn cover(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        match self.theorem {
            Some(_) => self.grow(rule, Goal::Towards(last + 1), budget),
            None => self.extend_to(rule, last, budget),
        }
    }

    /// Whether the first `len` values are known.
    fn reaches(&self, len: u64) -> bool {
        self.period.is_some() || self.values.len() as u64 >= len
    }

    /// Computes values, and saves them however that ends.
    fn grow(&mut self, rule: &dyn AnyRule, goal: Goal, budget: &Budget) -> Result<()> {
        let result = self.compute(rule, goal, budget);
        self.checkpoint.as_mut().map_or(Ok(()), |file| file.save(&self.values, budget)).and(result)
    }

    fn compute(&mut self, rule: &dyn AnyRule, goal: Goal, budget: &Budget) -> Result<()> {
        loop {
            if self.values.len() as u64 >= self.next_look {
                self.look_for_period();
            }
            let len = match goal {
                Goal::Exactly(len) | Goal::Towards(len) => len,
                Goal::Probe(deadline) if Instant::now() >= deadline => return Ok(()),
                Goal::Probe(_) => self.room_for(u64::MAX, budget),
            };
            if self.reaches(len) {
                return Ok(());
            }
            if matches!(goal, Goal::Exactly(_)) && !self.may_fit(len, budget) {
                return Err(self.too_large(budget));
            }
            budget.reach(self.values.len() as u64)?;
            if !self.step(rule, len.min(self.next_look), budget)? {
                // The values that did fit may be enough for a proof.
                self.look_for_period();
                return if self.period.is_some() { Ok(()) } else { Err(self.full(budget)) };
            }
            if let Some(file) = &mut self.checkpoint {
                file.save_if_due(&self.values, budget)?;
            }
        }
    }

    /// Adds some values, up to `len` in all. Returns false if the next one does not fit.
    fn step(&mut self, rule: &dyn AnyRule, len: u64, budget: &Budget) -> Result<bool> {
        let len = self.room_for(len, budget);
        let spare = room::spare(len, self.values.width(), budget).unwrap_or(0);
        let spare = usize::try_from(spare).unwrap_or(usize::MAX);
        let len = len as usize;
        if len <= self.values.len() || self.values.reserve(len).is_err() {
            return Ok(false);
        }
        let wide = match &mut self.kernel {
            Some(kernel) => kernel.extend(&mut self.values, len, spare, budget)?,
            None if self.stored.is_misere() => {
                let heap = [self.values.len() as u64].into();
                let value = u32::from(self.misere.of(rule, heap, budget)?) as usize;
                (!self.values.try_push(value)).then_some(value)
            }
            None => listed::extend(rule, &mut self.values, len, spare, budget)?,
        };
        let Some(wide) = wide else { return Ok(true) };
        let value = u32::try_from(wide).map_err(|_| Error::overflow("a value of 2^32"))?;
        let fits = self.fits_with(self.values.len() as u64 + 1, value.into(), budget);
        if fits {
            self.renew_kernel(rule);
            self.values.push(value);
        }
        Ok(fits)
    }

    /// Each look costs a pass over the table, so they come at lengths that grow by a factor, unless
    /// a repetition in sight can be proven sooner. A subtraction value costs little more than
    /// looking at it, so with short moves the factor is larger.
    fn look_for_period(&mut self) {
        let len = self.values.len() as u64;
        let (next, heed_promise) = match self.theorem {
            Some(Theorem::Window(..LONG_WINDOW)) => (len.saturating_mul(4), false),
            Some(Theorem::Window(_)) => (2 * len, true),
            _ => (len + len / 2, true),
        };
        self.next_look = next.max(FIRST_LOOK);
        let theorem = self.theorem.filter(|_| self.period.is_none());
        match theorem.map(|theorem| theorem.examine(&self.values)) {
            Some(Finding::Proven(period)) => self.period = Some(period),
            Some(Finding::Promising(length)) if heed_promise => {
                self.next_look = length.max(len + len / 16).min(self.next_look);
            }
            _ => {}
        }
    }
}
