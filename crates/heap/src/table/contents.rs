//! All of a table but its rule and its limits.

use super::checkpoint::Checkpoint;
use crate::{
    Period, TableKind,
    engine::{Kernel, Theorem, Values},
    erased::AnyRule,
    misere::MisereValues,
    period::Finding,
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
    pub(super) kernel: Option<Box<dyn Kernel>>,
    /// What a misère table without a kernel has searched.
    pub(super) misere: MisereValues,
    pub(super) theorem: Option<Theorem>,
    /// The proven period of `values`.
    pub(super) period: Option<Period>,
    /// The length of `values` at which to look for a period next.
    pub(super) next_look: u64,
    pub(super) checkpoint: Option<Checkpoint>,
}

impl Contents {
    pub fn new(rule: &dyn AnyRule, kind: TableKind) -> Self {
        let tuning = rule.rule_tuning();
        let kernel_for = |kind| tuning?.kernel(kind);
        let (stored, kernel) = match kernel_for(kind) {
            Some(kernel) => (kind, Some(kernel)),
            None => (kind.full(), kernel_for(kind.full())),
        };
        Self {
            kind,
            len: 0,
            values: Values::new(stored.is_outcomes()),
            stored,
            kernel,
            misere: MisereValues::default(),
            theorem: tuning.and_then(|tuning| tuning.theorem(stored)),
            period: None,
            next_look: FIRST_LOOK,
            checkpoint: None,
        }
    }

    /// Must come before any change to the values that the kernel does not make, since its state
    /// describes those that it has seen.
    pub(super) fn renew_kernel(&mut self, rule: &dyn AnyRule) {
        self.kernel = rule.rule_tuning().and_then(|tuning| tuning.kernel(self.stored));
    }

    /// The period of the stored values, and the theorem that proved it.
    pub fn proof(&self) -> Option<(Theorem, Period)> {
        self.theorem.zip(self.period)
    }

    /// The least period of the values as the user sees them, if those so far prove it.
    pub(super) fn reported_period(&self) -> Option<Period> {
        let period = self.period.or_else(|| match self.theorem?.examine(&self.values) {
            Finding::Proven(period) => Some(period),
            _ => None,
        })?;
        let outcome = |heap| self.values.get(heap as usize).min(1);
        Some(if self.kind == self.stored { period } else { period.of_image(outcome) })
    }

    /// The value of a heap that is stored, or that the period reaches.
    #[inline]
    pub fn at(&self, heap: u64) -> u32 {
        self.stored_at(heap).min(self.cap())
    }

    /// As [`at`](Self::at), but the value behind an outcome if that is what is stored.
    #[inline]
    pub(super) fn stored_at(&self, heap: u64) -> u32 {
        let place = match self.period {
            Some(period) if heap >= self.values.len() as u64 => period.reduce(heap),
            _ => heap,
        };
        self.values.get(place as usize)
    }

    /// Stored values above this are reported as this, which turns values into outcomes.
    #[inline]
    pub(super) fn cap(&self) -> u32 {
        if self.kind.is_outcomes() { 1 } else { u32::MAX }
    }
}
