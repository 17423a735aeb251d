//! Misère tables of rules that have no kernel: by a search at first, and then also by a quotient.
//!
//! A table of outcomes stores and saves misère values for as long as they come from the search. Its
//! quotient gives only 0 or 1, so from the first such heap on, nothing more goes into its checkpoint.

use grundy_core::{Result, engine::Budget};

use super::contents::Contents;
use crate::{erased::AnyRule, misere::MisereValues};

/// A table does without a quotient while its search has so few positions, and below this heap.
const SMALL_SEARCH: u64 = 1 << 12;
const SMALL_HEAP: u64 = 16;

impl Contents {
    /// Whether a quotient could prove a period.
    pub(super) fn has_quotient_theorem(&self) -> bool {
        self.misere.as_ref().is_some_and(|race| race.ladder.theorem.is_some())
    }

    /// Adds the next value, or returns it if it is too wide for the cells.
    pub(super) fn misere_step(
        &mut self,
        rule: &dyn AnyRule,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let Some(race) = &mut self.misere else { return Ok(None) };
        let heap = self.values.len() as u64;
        let search =
            |values: &mut MisereValues, budget: &Budget| values.of(rule, [heap].into(), budget);
        // After a checkpoint has been taken up, a search that knows little may yet be far from small.
        let is_small = heap == self.searched_alone && race.values.positions() < SMALL_SEARCH;
        let searched = if is_small || heap < SMALL_HEAP {
            let value = search(&mut race.values, budget)?;
            self.searched_alone = heap + 1;
            Some(value)
        } else {
            race.run(rule, heap, budget, search)?
        };
        let label = |heap| u32::from(race.ladder.label(&[heap], 0));
        let value = searched.unwrap_or_else(|| label(heap)) as usize;
        if searched.is_none() && self.kind.is_outcomes() {
            let first = *self.outcomes_from.get_or_insert(heap as usize);
            self.checkpoint.iter_mut().for_each(|file| file.end_at(first));
        }
        if !self.values.try_push(value) {
            return Ok(Some(value));
        }
        // Later heaps are looked up in `values`, so the period waits until they are as long as its proof.
        if race.ladder.proof_length().is_some_and(|len| len <= heap + 1) {
            self.pattern = race.ladder.period.map(|period| period.of_image(label).into());
        }
        Ok(None)
    }

    /// Runs `attach`, which takes up a checkpoint, on the true values alone.
    pub(super) fn without_outcomes<T>(&mut self, attach: impl FnOnce(&mut Self) -> T) -> T {
        let Some(first) = self.outcomes_from.take() else { return attach(self) };
        let all = self.values.part(0..self.values.len());
        let pattern = self.pattern.take();
        self.values = all.part(0..first);
        let attached = attach(self);
        let first = self.values.len();
        if first < all.len() {
            self.values.append(&all, first..all.len());
            self.outcomes_from = Some(first);
            self.checkpoint.iter_mut().for_each(|file| file.end_at(first));
        }
        self.pattern = pattern;
        attached
    }
}
