//! The values of heaps 0, 1, 2 and so on.

mod checkpoint;
mod growth;
mod iter;
mod kind;
mod record;
mod room;
mod summary;

use std::fmt;

use checkpoint::Checkpoint;
pub use checkpoint::Resumed;
use grundy_core::{Limits, Result};
pub use kind::TableKind;
pub use summary::{RareValues, Summary};

use crate::{
    HeapRule, Period,
    engine::{Kernel, Plain, Theorem, Values},
    period::Finding,
};

/// The values of single heaps under one rule, from heap 0 on.
///
/// A value takes one byte until a larger one widens the table, and an outcome of a subtraction
/// game takes one bit. Once a period is proven, nothing more is computed or stored.
pub struct Table<R> {
    rule: R,
    kind: TableKind,
    limits: Limits,
    /// How many heaps the user has asked for. `values` may hold more, or with a period, fewer.
    len: u64,
    values: Values,
    /// What `values` records: `kind`, or the values behind its outcomes.
    stored: TableKind,
    kernel: Option<Box<dyn Kernel>>,
    plain: Plain,
    theorem: Option<Theorem>,
    /// The proven period of `values`.
    period: Option<Period>,
    /// The length of `values` at which to look for a period next.
    next_look: u64,
    checkpoint: Option<Checkpoint>,
}

impl<R: HeapRule> Table<R> {
    /// The Grundy values of heaps 0 to `last`, with the default limits.
    pub fn nimbers(rule: R, last: u64) -> Result<Self> {
        let mut table = Self::new(rule, TableKind::Nimbers);
        table.extend_to(last)?;
        Ok(table)
    }

    /// An empty table.
    pub fn new(rule: R, kind: TableKind) -> Self {
        let kernel_for = |kind| Some((kind, Some(rule.tuning()?.kernel(kind)?)));
        let (stored, kernel) =
            kernel_for(kind).or_else(|| kernel_for(kind.full())).unwrap_or((kind.full(), None));
        Self {
            theorem: rule.tuning().and_then(|tuning| tuning.theorem(stored)),
            rule,
            kind,
            limits: Limits::new(),
            len: 0,
            values: Values::new(stored.is_outcomes()),
            stored,
            kernel,
            plain: Plain::default(),
            period: None,
            next_look: growth::FIRST_LOOK,
            checkpoint: None,
        }
    }

    grundy_core::limit_builders!();

    /// The rule.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    /// How many heaps it covers, heap 0 included.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether it covers no heap yet.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value of a heap, if the table has been [extended](Self::extend_to) that far.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<u32> {
        (heap < self.len).then(|| self.at(heap))
    }

    /// The values in order. Skipping takes constant time.
    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        let (values, period, cap) = (&self.values, self.period, self.cap());
        iter::Iter { values, period, cap, place: 0, remaining: self.len }
    }

    /// The least period and preperiod, if the values computed so far prove them.
    ///
    /// Proofs exist for finite subtraction sets, `powers`, and octal games in normal play.
    pub fn period(&self) -> Option<Period> {
        let period = self.period.or_else(|| match self.theorem?.examine(&self.values) {
            Finding::Proven(period) => Some(period),
            _ => None,
        })?;
        let outcome = |heap| self.values.get(heap as usize).min(1);
        Some(if self.kind == self.stored { period } else { period.of_image(outcome) })
    }

    /// Whether a theorem could ever prove a period of this table.
    pub fn can_prove_period(&self) -> bool {
        self.theorem.is_some()
    }

    /// The value of a heap that is stored, or that the period reaches.
    #[inline]
    pub(crate) fn at(&self, heap: u64) -> u32 {
        self.stored_at(heap).min(self.cap())
    }

    /// As [`at`](Self::at), but the value behind an outcome if that is what is stored.
    #[inline]
    fn stored_at(&self, heap: u64) -> u32 {
        let place = match self.period {
            Some(period) if heap >= self.values.len() as u64 => period.reduce(heap),
            _ => heap,
        };
        self.values.get(place as usize)
    }

    fn cap(&self) -> u32 {
        if self.kind.is_outcomes() { 1 } else { u32::MAX }
    }
}

impl<R: HeapRule> fmt::Debug for Table<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("rule", &self.rule.name())
            .field("kind", &self.kind)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}
