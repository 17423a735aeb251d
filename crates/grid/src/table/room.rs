//! Whether a table can be computed within the limits, and what size could.

use grundy_core::{Error, Result, engine::Budget};
use grundy_heap::TableKind;

use super::TwoHeapTable;
use crate::{conformance, kernel::Plan, rule::Vectors, shape::Shape};

/// No heap in a table is larger, so that the product of two sizes fits 64 bits.
const LARGEST_HEAP: u64 = i32::MAX as u64;

/// Declared vectors are compared with the options up to these heaps before they are trusted.
const CHECKED: u64 = 6;

/// The plan for as much of a table as is within [`LARGEST_HEAP`].
pub(super) fn plan(vectors: Option<&Vectors>, kind: TableKind, corner: (u64, u64)) -> Plan {
    let count = |last: u64| last.min(LARGEST_HEAP) as usize + 1;
    Plan::new(vectors, Shape { rows: count(corner.0), width: count(corner.1), kind })
}

/// The error for memory that is within the limit, and still not to be had.
pub(super) fn refused(budget: &Budget) -> Error {
    Error::memory(budget.memory(), "the system cannot give the table its memory")
}

impl TwoHeapTable<'_> {
    /// Makes room for the whole table, or fails if it cannot be computed.
    #[doc(hidden)]
    pub fn admit(&mut self) -> Result<()> {
        let budget = Budget::new(&self.limits);
        if !self.plan.fits(budget.memory()) {
            return Err(self.too_large(budget.memory()));
        } else if self.shape().corner() != self.corner {
            return Err(Error::overflow("a heap of 2^31 or more in a table of two heaps"));
        } else if self.plan.largest() > u32::MAX.into() {
            return Err(Error::overflow("a count of 2^32 moves"));
        }
        if self.vectors.is_some() && self.finished == 0 {
            conformance::check(&self.rule, self.corner.0.min(CHECKED), self.corner.1.min(CHECKED))?;
        }
        // A rule that panicked may have left unfinished rows.
        self.cells.truncate(self.finished * self.shape().width);
        self.cells.reserve(self.shape().positions()).map_err(|_| refused(&budget))
    }

    /// The refusal of this table, with the size that fits if its longer sides are cut to one length.
    fn too_large(&self, memory: usize) -> Error {
        let cut = |side: u64| (self.corner.0.min(side), self.corner.1.min(side));
        let fits = |side| plan(self.vectors.as_ref(), self.kind(), cut(side)).fits(memory);
        let bits = (0..LARGEST_HEAP.count_ones()).rev().map(|bit| 1 << bit);
        let side = bits.fold(0, |side, bit| if fits(side | bit) { side | bit } else { side });
        let (a, b) = cut(side);
        let fitting = if fits(side) { format!("; {a}x{b} would") } else { String::new() };
        let (a, b) = self.corner;
        Error::memory(memory, format!("a table to {a}x{b} does not fit{fitting}"))
    }
}
