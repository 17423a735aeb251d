//! The values of heaps 0, 1, 2 and so on.

mod checkpoint;
mod contents;
mod growth;
mod iter;
mod misere;
mod proof;
mod resume;
mod room;
mod stream;
mod stretch;
mod summary;

use std::{fmt, path::Path};

pub(crate) use contents::Contents;
use grundy_core::{Limits, Result, engine::Budget};
pub use resume::Resumed;
pub use stream::{Block, Reader, Stream};
pub use summary::{RareValues, Summary, WideSummary};

use crate::{HeapRule, Pattern, Period, TableKind};

/// The values of single heaps under one rule, from heap 0 on.
///
/// A value takes one byte until a larger one widens the table, and an outcome of a subtraction
/// game takes one bit. Once a period is proven, with or without a saltus, nothing more is computed or stored.
pub struct Table<R> {
    rule: R,
    limits: Limits,
    contents: Contents,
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
        Self { contents: Contents::new(&rule, kind), rule, limits: Limits::new() }
    }

    grundy_core::limit_builders!();

    /// The rule.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    /// How many heaps it covers, heap 0 included.
    pub fn len(&self) -> u64 {
        self.contents.len
    }

    /// Whether it covers no heap yet.
    pub fn is_empty(&self) -> bool {
        self.contents.len == 0
    }

    /// The value of a heap, if the table has been [extended](Self::extend_to) that far.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<u32> {
        (heap < self.contents.len).then(|| self.contents.at(heap))
    }

    /// The values in order. Skipping takes constant time.
    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        iter::Iter::new(&self.contents)
    }

    /// The least period and preperiod, if the values computed so far prove them.
    ///
    /// Proofs exist for finite subtraction sets, `powers`, and codes in normal play. In misère play a
    /// long table of an octal game may get one from its [`Quotient`](crate::Quotient).
    pub fn period(&self) -> Option<Period> {
        self.pattern().and_then(Pattern::plain)
    }

    /// As [`period`](Self::period), but each period may add a saltus to the values.
    pub fn pattern(&self) -> Option<Pattern> {
        self.contents.reported_pattern()
    }

    /// The pattern in which the table appears to end, for any rule. Unless it is also the
    /// [`pattern`](Self::pattern), it is not proven and may fail at the next heap.
    pub fn apparent_pattern(&self) -> Option<Pattern> {
        self.contents.apparent_pattern()
    }

    /// Whether a theorem could ever prove a period of this table.
    pub fn can_prove_period(&self) -> bool {
        // A subtraction game that no theorem covers has values that rise without end, if any pattern.
        let rises = self.contents.theorem.is_none() && self.contents.tuning.is_subtraction();
        self.can_prove_pattern() && !rises
    }

    /// Whether a pattern of this table, with or without a saltus, could ever be proven.
    #[doc(hidden)]
    pub fn can_prove_pattern(&self) -> bool {
        self.contents.is_provable()
    }

    /// Makes the table cover the heaps up to and including `last`.
    ///
    /// If that cannot fit in memory it fails within a second, and says what would. After any error
    /// the table keeps the values that were finished, and can be extended again. With a saltus it
    /// ends where the values pass 32 bits; [`HeapSolver`](crate::HeapSolver) goes on from there.
    pub fn extend_to(&mut self, last: u64) -> Result<()> {
        self.contents.extend_to(&self.rule, last, &self.budget_for(last))
    }

    /// Extends the table until it proves a period, but not past the heap `limit`.
    ///
    /// The table then reaches the last heap that the proof needs, or else the last one checked.
    pub fn find_period(&mut self, limit: u64) -> Result<Option<Period>> {
        let found = self.find_pattern(limit)?;
        if found.is_some_and(|found| found.saltus > 0) {
            self.contents.cover_known(limit);
        }
        Ok(found.and_then(Pattern::plain))
    }

    /// As [`find_period`](Self::find_period), but each period may add a saltus to the values.
    pub fn find_pattern(&mut self, limit: u64) -> Result<Option<Pattern>> {
        self.contents.find_pattern(&self.rule, limit, &self.budget_for(limit))
    }

    /// Keeps this table in a file from now on, and takes up the values that the file already has.
    ///
    /// New values are saved every few seconds, and whenever a call that computes them returns, for
    /// any reason. The file is locked until the table is dropped. One that is damaged, in use, from
    /// another rule or from a newer version, or that disagrees with the values that the table has,
    /// is refused with [`Error::Input`](grundy_core::Error::Input) and left as it is.
    ///
    /// The small checkpoint of a [`Stream`] has its values computed again, and holds them all from the
    /// first new one on.
    ///
    /// A second call moves the table to another file. After an error, it keeps the values and the
    /// file that it had.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        self.contents.keep_in(&self.rule, path.as_ref(), &Budget::new(&self.limits))
    }

    /// The table in a few numbers. With a proven period, the time does not grow with its length.
    pub fn summary(&self) -> Summary {
        self.contents.summary(0..self.len()).narrow()
    }

    /// The mask that makes fewest values rare, if that is at most an eighth of them. Only the
    /// nimbers of an octal game or of Grundy's game have one.
    pub fn rare_values(&self) -> Option<RareValues> {
        self.contents.rare_values(0..self.len())
    }

    fn budget_for(&self, last: u64) -> Budget {
        Budget::new(&self.limits).expecting(last.saturating_add(1))
    }
}

impl<R: HeapRule> fmt::Debug for Table<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("rule", &self.rule.name())
            .field("kind", &self.contents.kind)
            .field("len", &self.contents.len)
            .finish_non_exhaustive()
    }
}
