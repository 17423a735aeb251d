//! Extending a table, and looking for its period on the way.

use std::time::{Duration, Instant};

use grundy_core::{Error, Limits, Result, engine::Budget};

use super::Table;
use crate::{HeapRule, Period, engine::Theorem, period::Finding};

pub(super) const FIRST_LOOK: u64 = 128;

/// How long to hope for a period before refusing a table that cannot fit without one.
const PROBE: Duration = Duration::from_millis(600);

impl<R: HeapRule> Table<R> {
    /// Makes the table cover the heaps up to and including `last`.
    ///
    /// If that cannot fit in memory it fails within a second, and says what would. After any error
    /// the table keeps the values that were finished, and can be extended again.
    pub fn extend_to(&mut self, last: u64) -> Result<()> {
        self.reserve(last)?;
        let result = self.grow(last + 1, None);
        let reached = if self.period.is_some() { u64::MAX } else { self.values.len() as u64 };
        self.len = self.len.max(reached.min(last + 1));
        result
    }

    /// Fails if a table up to `last` cannot fit. Any length fits once a period is proven, so it
    /// first looks for one a while.
    #[doc(hidden)]
    pub fn reserve(&mut self, last: u64) -> Result<()> {
        let len = last.checked_add(1).ok_or_else(|| Error::overflow("a table of 2^64 heaps"))?;
        let budget = Budget::new(&self.limits);
        if self.period.is_none() && len > self.room(&budget) && self.theorem.is_some() {
            self.grow(self.room(&budget), Some(Instant::now() + PROBE))?;
            self.look_for_period();
        }
        if self.period.is_none() && len > self.room(&budget) {
            return Err(self.too_large(&budget));
        }
        Ok(())
    }

    /// Extends the table until it proves a period, but not past the heap `limit`.
    ///
    /// The table then reaches the last heap that the proof needs, or else the last one checked.
    pub fn find_period(&mut self, limit: u64) -> Result<Option<Period>> {
        let result = self.grow(limit.saturating_add(1), None);
        if result.is_ok() {
            self.look_for_period();
        }
        let needed = self.proof().map(|(theorem, period)| theorem.length_needed(period));
        self.len = self.len.max(needed.unwrap_or(self.values.len() as u64));
        result.map(|()| self.period.and_then(|_| self.period()))
    }

    /// Makes [`at`](Self::at) work up to `last`, however long a period takes to find.
    pub(crate) fn cover(&mut self, last: u64, limits: &Limits) -> Result<()> {
        self.limits = limits.clone();
        if self.theorem.is_some() { self.grow(last + 1, None) } else { self.extend_to(last) }
    }

    /// The period of the stored values, and the theorem that proved it.
    pub(crate) fn proof(&self) -> Option<(Theorem, Period)> {
        self.theorem.zip(self.period)
    }

    /// How many values of the present width fit.
    fn room(&self, budget: &Budget) -> u64 {
        (budget.memory() as u64).saturating_mul(8) / self.values.width() as u64
    }

    fn too_large(&self, budget: &Budget) -> Error {
        let unproven = if self.theorem.is_some() { "no period is proven so far, and " } else { "" };
        let most = self.room(budget).saturating_sub(1);
        Error::memory(budget.memory(), format!("{unproven}the table fits only up to heap {most}"))
    }

    /// Computes until there are `len` values, a period is proven, or the deadline has passed.
    fn grow(&mut self, len: u64, deadline: Option<Instant>) -> Result<()> {
        let budget = Budget::new(&self.limits).expecting(len);
        let mut work = || loop {
            if self.values.len() as u64 >= self.next_look {
                self.look_for_period();
            }
            let late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if self.period.is_some() || self.values.len() as u64 >= len || late {
                return Ok(());
            }
            budget.reach(self.values.len() as u64)?;
            self.step(len.min(self.next_look), &budget)?;
            self.checkpoint.as_mut().map_or(Ok(()), |file| file.save_if_due(&self.values))?;
        };
        let result = work();
        self.checkpoint.as_mut().map_or(Ok(()), |file| file.save(&self.values)).and(result)
    }

    fn step(&mut self, len: u64, budget: &Budget) -> Result<()> {
        let len = usize::try_from(len.min(self.room(budget))).unwrap_or(usize::MAX);
        if len <= self.values.len() || self.values.reserve(len).is_err() {
            return Err(self.too_large(budget));
        }
        match &mut self.kernel {
            Some(kernel) => kernel.extend(&mut self.values, len, budget),
            None if self.stored.is_misere() => {
                self.plain.extend_misere(&self.rule, &mut self.values, budget)
            }
            None => self.plain.extend(&self.rule, &mut self.values, len, budget),
        }
    }

    /// Each look costs a pass over the table, so they come at lengths that grow by a factor, unless
    /// a repetition in sight can be proven sooner. A subtraction value costs little more than
    /// looking at it, so there the factor is larger.
    fn look_for_period(&mut self) {
        let len = self.values.len() as u64;
        let cheap = matches!(self.theorem, Some(Theorem::Window(_)));
        self.next_look = FIRST_LOOK.max(if cheap { 4 * len } else { len + len / 2 });
        let theorem = self.theorem.filter(|_| self.period.is_none());
        match theorem.map(|theorem| theorem.examine(&self.values)) {
            Some(Finding::Proven(period)) => self.period = Some(period),
            Some(Finding::Promising(length)) if !cheap => {
                self.next_look = length.max(len + len / 16).min(self.next_look);
            }
            _ => {}
        }
    }
}
