//! Extending a table, and looking for its pattern on the way.

use std::time::{Duration, Instant};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    contents::Contents,
    proof::{LAST_EFFORT, PROBE_EFFORT},
    room,
};
use crate::{erased::AnyRule, listed, pattern::Pattern};

/// How long to hope for a period before refusing a table that cannot fit without one.
pub(super) const PROBE: Duration = Duration::from_millis(600);

/// The values of a table that are read as `u32` are below this.
const NARROW: u64 = 1 << 32;

/// How far a call extends a table, unless a pattern is proven first.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// To this length, or not at all once it is seen that it cannot fit.
    Exactly(u64),
    /// Towards this length, for as long as the values fit.
    Towards(u64),
    /// The same, for the sake of a proof.
    Proof(u64),
    /// Until this time, towards this length, as far as fits.
    Probe(Instant, u64),
}

impl Contents {
    pub(super) fn extend_to(
        &mut self,
        rule: &dyn AnyRule,
        last: u64,
        budget: &Budget,
    ) -> Result<()> {
        self.reserve(rule, last, budget)?;
        let result = self.reach(rule, last, budget);
        let reached = self.known_within(NARROW);
        self.len = self.len.max(reached.min(last + 1));
        result?;
        if reached <= last {
            Err(Error::overflow(format!("the value of heap {reached}")))
        } else {
            Ok(())
        }
    }

    /// Makes the values known up to `last`, for which room has been reserved.
    pub(super) fn reach(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let len = last.saturating_add(1);
        self.grow(
            rule,
            if self.is_provable() { Goal::Towards(len) } else { Goal::Exactly(len) },
            budget,
        )?;
        match self.known_within(u64::MAX) {
            reached if reached <= last => {
                Err(Error::overflow(format!("the value of heap {reached}")))
            }
            _ => Ok(()),
        }
    }

    /// Fails if a table up to `last` cannot fit, after looking for a pattern a while.
    pub(super) fn reserve(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let len = last.checked_add(1).ok_or_else(|| Error::overflow("a table of 2^64 heaps"))?;
        if self.reaches(len) || self.may_fit(len, budget) {
            return Ok(());
        }
        if self.is_provable() || self.has_quotient_theorem() {
            self.grow(rule, Goal::Probe(Instant::now() + PROBE, u64::MAX), budget)?;
            self.look_briefly(budget)?;
        }
        if self.reaches(len) { Ok(()) } else { Err(self.too_large(budget)) }
    }

    pub(super) fn find_pattern(
        &mut self,
        rule: &dyn AnyRule,
        limit: u64,
        budget: &Budget,
    ) -> Result<Option<Pattern>> {
        let grown = self.grow(rule, Goal::Proof(limit.saturating_add(1)), budget);
        let result = grown.and_then(|()| self.look_for_pattern(LAST_EFFORT, budget));
        self.len = self.len.max(self.proof_length().unwrap_or(self.values.len() as u64));
        result.map(|()| self.pattern.and_then(|_| self.reported_pattern()))
    }

    /// Makes the table cover the heaps up to `limit` that are known, as if each had been checked.
    pub(super) fn cover_known(&mut self, limit: u64) {
        self.len = self.len.max(self.known_within(NARROW).min(limit.saturating_add(1)));
    }

    /// Makes the values known up to `last`, however long a pattern takes to find.
    pub fn cover(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        match (self.is_provable(), self.may_fit(last + 1, budget)) {
            (true, true) => self.grow(rule, Goal::Towards(last + 1), budget),
            (true, false) => self.grow(rule, Goal::Proof(last + 1), budget),
            (false, _) => self.extend_to(rule, last, budget),
        }
    }

    /// Looks for a pattern while a refusal waits.
    pub(super) fn look_briefly(&mut self, budget: &Budget) -> Result<()> {
        self.look_for_pattern(PROBE_EFFORT, budget)
    }

    /// Whether the first `len` values are known.
    fn reaches(&self, len: u64) -> bool {
        self.pattern.is_some() || self.values.len() as u64 >= len
    }

    /// Computes values, and saves them however that ends.
    fn grow(&mut self, rule: &dyn AnyRule, goal: Goal, budget: &Budget) -> Result<()> {
        let result = self.compute(rule, goal, budget);
        self.checkpoint.as_mut().map_or(Ok(()), |file| file.save(&self.values, budget)).and(result)
    }

    pub(super) fn compute(
        &mut self,
        rule: &dyn AnyRule,
        goal: Goal,
        budget: &Budget,
    ) -> Result<()> {
        loop {
            if self.values.len() as u64 >= self.next_look {
                let effort = match goal {
                    Goal::Exactly(_) | Goal::Towards(_) => self.passing_effort(),
                    Goal::Proof(_) => self.growing_effort(),
                    Goal::Probe(..) => self.growing_effort().min(PROBE_EFFORT),
                };
                self.look_for_pattern(effort, budget)?;
            }
            let len = match goal {
                Goal::Exactly(len) | Goal::Towards(len) | Goal::Proof(len) => len,
                Goal::Probe(deadline, _) if Instant::now() >= deadline => return Ok(()),
                Goal::Probe(_, len) => self.room_for(len, budget),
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
                self.look_briefly(budget)?;
                return if self.pattern.is_some() { Ok(()) } else { Err(self.full(budget)) };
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
            None if self.misere.is_some() => self.misere_step(rule, budget)?,
            None => {
                let rule = self.tuning.lists().map_or(rule, |lists| lists);
                listed::extend(rule, &mut self.values, len, spare, budget)?
            }
        };
        let Some(wide) = wide else { return Ok(true) };
        let value = u32::try_from(wide).map_err(|_| Error::overflow("a value of 2^32"))?;
        let fits = self.fits_with(self.values.len() as u64 + 1, value.into(), budget);
        if fits {
            self.renew_kernel();
            self.values.push(value);
        }
        Ok(fits)
    }
}
