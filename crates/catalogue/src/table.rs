//! A heap game's table: its values a block at a time, or its summary.

use std::{ops::RangeInclusive, path::Path};

use grundy_core::{Error, Limits, Result};
use grundy_heap::{Pattern, RareValues, Resumed, Stretch, Table, TableKind, WideSummary};
use grundy_rules::Rule;
use serde::Serialize;

/// The first block has up to this many heaps after its first, so that a short table comes whole, with its period.
const SHORT: u64 = 2_000;

/// The most heaps that are computed before any of them is handed over, and the most in one block.
const STEP: u64 = 1 << 20;
const BLOCK: u64 = 1 << 14;

/// One table of one rule, on which the jobs of `table` and [`period`](crate::period) are done.
#[derive(Debug)]
pub struct Tabulator {
    table: Table<Rule>,
    kind: TableKind,
}

/// Some neighbouring values of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// The heap of the first value.
    pub first: u64,
    /// The values.
    pub values: Vec<u64>,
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
        Self { table: Table::new(rule, kind).limits(limits), kind }
    }

    /// As [`Table::checkpoint`].
    pub fn checkpoint(&mut self, path: &Path) -> Result<Resumed> {
        self.table.checkpoint(path)
    }

    /// Those of these heaps that have been computed so far.
    pub fn known(&self, heaps: &RangeInclusive<u64>) -> Stretch<'_> {
        self.table.stretch(*heaps.start()..heaps.end().saturating_add(1))
    }

    pub(crate) fn table_mut(&mut self) -> &mut Table<Rule> {
        &mut self.table
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.kind.is_misere()
    }

    /// What the table is of, such as `Grundy values of Nim`.
    pub fn title(&self) -> String {
        format!("{} of {}", values_name(self.kind), self.table.rule().title())
    }

    /// Fails within a second if there are no such heaps, or if they cannot fit.
    pub fn admit(&mut self, heaps: &RangeInclusive<u64>) -> Result<()> {
        if heaps.is_empty() {
            let (first, last) = heaps.clone().into_inner();
            return Err(Error::input(format!(
                "the first heap, {first}, comes after the last, {last}"
            )));
        }
        self.table.reserve(*heaps.end())
    }

    /// The summary of these heaps.
    pub fn summary(&mut self, heaps: &RangeInclusive<u64>) -> Result<TableSummary> {
        self.admit(heaps)?;
        self.table.reach(*heaps.end())?;
        let stretch = self.known(heaps);
        let WideSummary { sum, zeros, max, max_at, last } = stretch.summary();
        let rare = stretch.rare_values().map(|found: RareValues| Rare {
            rare_mask: found.mask,
            rare_flipped_at_parity: found.flipped_at_parity,
            rare_count: found.count,
            rare_last: found.last,
        });
        Ok(TableSummary { sum, zeros, max, max_at, last, rare, pattern: stretch.pattern() })
    }

    /// Passes `take` the values of these heaps while they are computed, each block with the stretch
    /// of the table that it is from. If a limit ends the work, what was finished is passed on first.
    pub fn list<E: From<Error>>(
        &mut self,
        heaps: &RangeInclusive<u64>,
        mut take: impl FnMut(&Block, &Stretch) -> Result<(), E>,
    ) -> Result<(), E> {
        self.admit(heaps)?;
        let (first, last) = heaps.clone().into_inner();
        let mut block = Block { first, values: Vec::new() };
        while block.first <= last {
            let step = (block.first - first).clamp(SHORT, STEP);
            let goal = last.min(block.first.saturating_add(step));
            let computed = self.table.reach(goal);
            let stretch = self.known(&(block.first..=goal));
            while block.first < stretch.heaps().end {
                let end = stretch.heaps().end.min(block.first.saturating_add(BLOCK));
                stretch.copy(block.first..end, &mut block.values);
                take(&block, &stretch)?;
                block.first = end;
            }
            computed?;
        }
        Ok(())
    }
}
