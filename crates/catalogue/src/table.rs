//! A heap game's table: its values a block at a time, or its summary.

use std::{ops::RangeInclusive, path::Path};

use grundy_core::{Error, Limits, Result};
pub use grundy_heap::Block;
use grundy_heap::{Pattern, RareValues, Reader, Resumed, Stream, TableKind, WideSummary};
use grundy_rules::Rule;
use serde::Serialize;

/// One table of one rule, on which the jobs of `table` and [`period`](crate::period) are done.
#[derive(Debug)]
pub struct Tabulator {
    stream: Stream<Rule>,
    kind: TableKind,
}

/// A table in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableSummary {
    /// The sum of the values.
    pub sum: u128,
    /// How many are 0.
    pub zeros: u64,
    /// The largest.
    pub max: u64,
    /// The first heap that has the largest.
    pub max_at: u64,
    /// The value of the last heap.
    pub last: u64,
    /// The rare values, if some are rare.
    #[serde(flatten)]
    pub rare: Option<Rare>,
    /// The pattern, if one has been proven on the way.
    #[serde(skip)]
    pub pattern: Option<Pattern>,
}

/// As [`RareValues`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rare {
    /// A value is rare if it has an even number of these bits.
    pub rare_mask: u32,
    /// If set, at heaps of this parity a value is rare if that number is odd instead.
    pub rare_flipped_at_parity: Option<u8>,
    /// How many heaps have a rare value.
    pub rare_count: u64,
    /// The last of them.
    pub rare_last: u64,
}

/// The kind of table for these two choices.
pub fn kind(misere: bool, outcomes: bool) -> TableKind {
    match (misere, outcomes) {
        (false, false) => TableKind::Nimbers,
        (false, true) => TableKind::Outcomes,
        (true, false) => TableKind::MisereValues,
        (true, true) => TableKind::MisereOutcomes,
    }
}

/// What the values of a table of this kind are called.
pub(crate) fn values_name(kind: TableKind) -> &'static str {
    match (kind.is_misere(), kind.is_outcomes()) {
        (false, false) => "Grundy values",
        (false, true) => "Wins (1) and losses (0)",
        (true, false) => "Misère nim values",
        (true, true) => "Misère wins (1) and losses (0)",
    }
}

impl Tabulator {
    /// An empty table.
    pub fn new(rule: Rule, kind: TableKind, limits: &Limits) -> Self {
        Self { stream: Stream::new(rule, kind).limits(limits), kind }
    }

    /// As [`Stream::checkpoint`].
    pub fn checkpoint(&mut self, path: &Path) -> Result<Resumed> {
        self.stream.checkpoint(path)
    }

    /// The values, for a plot or a look at their pattern.
    pub fn stream(&mut self) -> &mut Stream<Rule> {
        &mut self.stream
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.kind.is_misere()
    }

    /// What the table is of, such as `Grundy values of Nim`.
    pub fn title(&self) -> String {
        format!("{} of {}", values_name(self.kind), self.stream.rule().title())
    }

    /// Fails within a second if there are no such heaps, or if they are out of reach.
    pub fn admit(&mut self, heaps: &RangeInclusive<u64>) -> Result<()> {
        self.stream.admit(heaps)
    }

    /// The summary of these heaps.
    pub fn summary(&mut self, heaps: &RangeInclusive<u64>) -> Result<TableSummary> {
        let heaps = self.stream.cover(heaps)?;
        let (summary, rare) = self.stream.wide_summary(heaps, true)?;
        let WideSummary { sum, zeros, max, max_at, last } = summary;
        let rare = rare.map(|found: RareValues| Rare {
            rare_mask: found.mask,
            rare_flipped_at_parity: found.flipped_at_parity,
            rare_count: found.count,
            rare_last: found.last,
        });
        Ok(TableSummary { sum, zeros, max, max_at, last, rare, pattern: self.stream.pattern() })
    }

    /// Passes `take` the values of these heaps while they are computed, each block with the stream
    /// that it is from. If a limit ends the work, what was finished is passed on first.
    pub fn list<E: From<Error>>(
        &mut self,
        heaps: &RangeInclusive<u64>,
        mut take: impl FnMut(&Block, &Stream<Rule>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut reader = Reader::new(heaps.clone());
        while let Some(block) = reader.next(&mut self.stream)? {
            take(&block, &self.stream)?;
        }
        Ok(())
    }
}
