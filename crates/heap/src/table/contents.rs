//! All of a table but its rule and its limits.

use grundy_misere::quotient::Labels;

use super::checkpoint::Checkpoint;
use crate::{
    engine::{Kernel, Theorem, Values},
    erased::AnyRule,
    kind::TableKind,
    misere::Race,
    pattern::Pattern,
    tuning::Tuning,
};

/// The length at which a table first looks for its period.
pub(super) const FIRST_LOOK: u64 = 128;

/// The values of one rule. Every method that takes a rule must be given that one.
pub(crate) struct Contents {
    pub(super) kind: TableKind,
    /// How many heaps the user has asked for. `values` may hold more, or with a period, fewer.
    pub(super) len: u64,
    pub(super) values: Values,
    /// What `values` records: `kind`, or the values behind its outcomes.
    pub(super) stored: TableKind,
    pub tuning: Tuning,
    pub(super) kernel: Option<Box<dyn Kernel>>,
    /// The search and the quotient of a misère table without a kernel.
    pub(super) misere: Option<Box<Race>>,
    /// The first heap that the search has not valued by itself.
    pub(super) searched_alone: u64,
    /// The first heap at which `values` has only an outcome in place of a misère value.
    pub(super) outcomes_from: Option<usize>,
    pub(super) theorem: Option<Theorem>,
    /// The proven pattern of `values`.
    pub(super) pattern: Option<Pattern>,
    /// The latest pattern that was tested and not proven.
    pub(super) trial: Option<Trial>,
    /// The length of `values` at which to look for a period next.
    pub(super) next_look: u64,
    pub(super) checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub claim: Pattern,
    /// The effort that left it undecided. `None` means that it was refuted.
    pub undecided_with: Option<u64>,
}

impl Contents {
    pub fn new(rule: &dyn AnyRule, kind: TableKind) -> Self {
        let tuning = Tuning::of(rule.rule_families());
        let (stored, kernel) = match tuning.kernel(kind) {
            Some(kernel) => (kind, Some(kernel)),
            None => (kind.full(), tuning.kernel(kind.full())),
        };
        let labels = if kind.is_outcomes() { Labels::Outcomes } else { Labels::Values };
        let misere =
            (kind.is_misere() && kernel.is_none()).then(|| Race::new(&tuning, labels).into());
        Self {
            kind,
            len: 0,
            values: Values::new(stored.is_outcomes()),
            stored,
            kernel,
            misere,
            searched_alone: 0,
            outcomes_from: None,
            theorem: tuning.theorem(stored),
            tuning,
            pattern: None,
            trial: None,
            next_look: FIRST_LOOK,
            checkpoint: None,
        }
    }

    /// Must come before any change to the values that the kernel does not make, since its state
    /// describes those that it has seen.
    pub(super) fn renew_kernel(&mut self) {
        self.kernel = self.tuning.kernel(self.stored);
    }

    /// How many of the first values are known, if they must be below `ceiling`.
    pub(super) fn known_within(&self, ceiling: u64) -> u64 {
        let Some(Pattern { preperiod, period, saltus }) = self.visible_pattern() else {
            return self.values.len() as u64;
        };
        let first_too_large = |heap| {
            let periods = (ceiling - self.wide_at(heap)).div_ceil(saltus);
            periods.saturating_mul(period).saturating_add(heap)
        };
        let rising = if saltus > 0 { preperiod..preperiod + period } else { 0..0 };
        rising.map(first_too_large).min().unwrap_or(u64::MAX)
    }

    /// A proven pattern of the values as the user sees them, which need not be the least.
    pub(super) fn visible_pattern(&self) -> Option<Pattern> {
        let found = self.pattern?;
        Some(if found.saltus > 0 && self.kind.is_outcomes() { self.all_wins(found) } else { found })
    }

    /// The pattern of the outcomes of values that rise. No heap after the first period is lost.
    pub(super) fn all_wins(&self, rising: Pattern) -> Pattern {
        let is_lost = |&heap: &u64| self.values.get(heap as usize) == 0;
        let last_loss = (0..rising.preperiod + rising.period).rfind(is_lost);
        Pattern::new(last_loss.map_or(0, |heap| heap + 1), 1, 0)
    }

    /// The value of a heap that is known, and fits 32 bits.
    #[inline]
    pub fn at(&self, heap: u64) -> u32 {
        self.stored_at(heap).min(self.cap().into()) as u32
    }

    /// The value of a heap that is known.
    #[inline]
    pub(super) fn wide_at(&self, heap: u64) -> u64 {
        let value = self.stored_at(heap);
        if self.kind.is_outcomes() { value.min(1) } else { value }
    }

    /// As [`wide_at`](Self::wide_at), but the value behind an outcome if that is what is stored.
    #[inline]
    pub(super) fn stored_at(&self, heap: u64) -> u64 {
        let (place, risen) = match self.pattern {
            Some(pattern) if heap >= self.values.len() as u64 => pattern.reduce(heap),
            _ => (heap, 0),
        };
        risen.saturating_add(self.values.get(place as usize).into())
    }

    /// Stored values above this are reported as this, which turns values into outcomes.
    #[inline]
    pub(super) fn cap(&self) -> u32 {
        if self.kind.is_outcomes() { 1 } else { u32::MAX }
    }
}
