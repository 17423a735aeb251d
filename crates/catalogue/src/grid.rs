//! The table of a game on two heaps: its rows while they are computed, or its summary.

use std::{ops::Range, path::Path};

use grundy_core::{Error, Limits, Result};
use grundy_grid::{AnyRule, TwoHeapSummary, TwoHeapTable, Vectors};
use grundy_heap::{Resumed, TableKind};
use grundy_read::excerpt;
use grundy_rules::Rule;
use serde::Serialize;

use crate::table::values_name;

/// Rows are held back until they have this many values, so that a small table comes whole.
const BLOCK: u64 = 1 << 16;

/// One table of two heaps, on which the jobs of `table` are done.
#[derive(Debug)]
pub struct GridTabulator {
    table: TwoHeapTable<'static>,
    name: String,
}

/// A table of two heaps in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GridSummary {
    /// The sum of the values.
    pub sum: u128,
    /// How many are 0.
    pub zeros: u64,
    /// The largest.
    pub max: u32,
    /// The first position that has the largest, row by row.
    pub max_at: (u64, u64),
    /// The value of the largest position.
    pub last: u32,
}

/// Reads a rule for two heaps, and says so if it is a rule for one.
pub fn two_heap_rule(text: &str) -> Result<AnyRule<'static>> {
    match text.parse::<Vectors>() {
        Ok(vectors) => Ok(vectors.into()),
        Err(_) if !Vectors::is_list(text) && text.parse::<Rule>().is_ok() => {
            Err(Error::input(format!(
                "{} is a rule for one heap, and the size is for two\n  \
                 hint: write --to 100, or a rule for two heaps such as '(1,2),(2,1)' or wythoff",
                excerpt(text)
            )))
        }
        Err(error) => Err(error),
    }
}

/// Reads a rule for one heap, and says so if it is a rule for two. `(1,2)` alone is both.
pub fn one_heap_rule(text: &str) -> Result<Rule> {
    text.parse().map_err(|error| match text.parse::<Vectors>() {
        Ok(_) => Error::input(format!(
            "{} is a rule for two heaps\n  hint: use `solve`, or `table` with a size for each, as in --to 20x30",
            excerpt(text)
        )),
        Err(mistake) if Vectors::is_list(text) && text.matches('(').count() > 1 => mistake,
        Err(_) => error,
    })
}

impl GridTabulator {
    /// An empty table for the positions up to `corner`. It fails at once if they cannot fit.
    pub fn new(
        rule: AnyRule<'static>,
        kind: TableKind,
        corner: (u64, u64),
        limits: &Limits,
    ) -> Result<Self> {
        let name = rule.name();
        let mut table = TwoHeapTable::of(rule, kind, corner).limits(limits);
        table.admit()?;
        Ok(Self { table, name })
    }

    /// As [`TwoHeapTable::checkpoint`].
    pub fn checkpoint(&mut self, path: &Path) -> Result<Resumed> {
        self.table.checkpoint(path)
    }

    /// What has been computed so far.
    pub fn table(&self) -> &TwoHeapTable<'static> {
        &self.table
    }

    /// What the table is of, and how far it goes.
    pub fn title(&self) -> String {
        let (a, b) = self.table.corner();
        format!("{} of {} for heaps up to {a} and {b}", values_name(self.table.kind()), self.name)
    }

    /// The summary of the whole table.
    pub fn summary(&mut self) -> Result<GridSummary> {
        self.table.fill()?;
        let TwoHeapSummary { sum, zeros, max, max_at, last, .. } = self.table.summary();
        Ok(GridSummary { sum, zeros, max, max_at, last })
    }

    /// Passes `take` the numbers of the rows while they are finished, with the table so far. If a
    /// limit ends the work, what was finished is passed on before the error.
    pub fn list<E: From<Error>>(
        &mut self,
        mut take: impl FnMut(Range<u64>, &TwoHeapTable) -> Result<(), E>,
    ) -> Result<(), E> {
        let rows_in_block = BLOCK.div_ceil(self.table.corner().1 + 1);
        let mut passed = 0;
        let mut taken = Ok(());
        let computed = self.table.fill_while(&mut |table| {
            if table.finished_rows() >= passed + rows_in_block {
                taken = take(passed..table.finished_rows(), table);
                passed = table.finished_rows();
            }
            taken.is_ok()
        });
        if taken.is_ok() && passed < self.table.finished_rows() {
            taken = take(passed..self.table.finished_rows(), &self.table);
        }
        computed.map_err(E::from).and(taken)
    }
}
