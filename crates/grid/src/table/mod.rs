//! The values of all positions of two heaps, up to a size for each.

mod checkpoint;
mod room;
mod summary;

use std::fmt;

use checkpoint::Checkpoint;
use grundy_core::{Limits, Result, engine::Budget};
use grundy_heap::TableKind;
pub use summary::TwoHeapSummary;

use crate::{
    cells::Cells,
    erased::AnyRule,
    kernel::{Kernel, Plan},
    rule::{TwoHeapRule, Vectors},
    shape::Shape,
};

/// The values of a game on two heaps, with a row for each size of the first.
///
/// If the rule declares its [`vectors`](TwoHeapRule::vectors), a value takes one byte where no
/// position has more than 255 moves or only outcomes are kept, and two up to 65,535 moves.
/// Otherwise it takes four.
///
/// ```
/// use grundy_grid::{TwoHeapTable, Vectors};
///
/// let table = TwoHeapTable::nimbers("wythoff".parse::<Vectors>()?, 10, 5)?;
/// assert_eq!(table.get(3, 5), Some(0));
/// assert!(table.row(10).unwrap().eq([10, 11, 9, 8, 13, 12]));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct TwoHeapTable<'r> {
    rule: AnyRule<'r>,
    vectors: Option<Vectors>,
    /// The largest position that was asked for. If that is beyond the limits, `plan` is for less.
    corner: (u64, u64),
    plan: Plan,
    limits: Limits,
    cells: Cells,
    /// The rows of `cells` that are finished.
    finished: usize,
    kernel: Option<Box<dyn Kernel>>,
    checkpoint: Option<Checkpoint>,
}

impl<'r> TwoHeapTable<'r> {
    /// The Grundy values of the positions up to `last_a` and `last_b`, with the default limits.
    pub fn nimbers(rule: impl TwoHeapRule + 'r, last_a: u64, last_b: u64) -> Result<Self> {
        let mut table = Self::new(rule, TableKind::Nimbers, last_a, last_b);
        table.fill()?;
        Ok(table)
    }

    /// A table for the positions up to `last_a` and `last_b`, which is yet to be [filled](Self::fill).
    pub fn new(rule: impl TwoHeapRule + 'r, kind: TableKind, last_a: u64, last_b: u64) -> Self {
        Self::of(AnyRule::new(rule), kind, (last_a, last_b))
    }

    #[doc(hidden)]
    pub fn of(rule: AnyRule<'r>, kind: TableKind, corner: (u64, u64)) -> Self {
        let vectors = rule.0.vectors();
        let plan = room::plan(vectors.as_ref(), kind, corner);
        Self {
            rule,
            vectors,
            corner,
            cells: plan.empty_cells(),
            plan,
            limits: Limits::new(),
            finished: 0,
            kernel: None,
            checkpoint: None,
        }
    }

    grundy_core::limit_builders!();

    /// Computes the rows that are not finished.
    ///
    /// If they cannot fit in memory it fails at once, and says what would. After any error the table
    /// keeps the rows that were finished, and can be filled again.
    pub fn fill(&mut self) -> Result<()> {
        self.fill_while(&mut |_| true)
    }

    /// As [`fill`](Self::fill), and asks `go_on` each time that more rows are finished.
    #[doc(hidden)]
    pub fn fill_while(&mut self, go_on: &mut dyn FnMut(&Self) -> bool) -> Result<()> {
        self.admit()?;
        let budget = Budget::new(&self.limits).expecting(self.shape().positions() as u64);
        let computed = self.compute(&budget, go_on);
        let saved = self.checkpoint.as_mut().map(|file| file.save(&self.cells, &budget));
        saved.unwrap_or(Ok(())).and(computed)
    }

    fn compute(&mut self, budget: &Budget, go_on: &mut dyn FnMut(&Self) -> bool) -> Result<()> {
        let Shape { rows, width, .. } = self.shape();
        while self.finished < rows {
            budget.reach((self.finished * width) as u64)?;
            let mut kernel = match self.kernel.take() {
                Some(kernel) => kernel,
                None => self.plan.kernel(budget.memory()).map_err(|_| room::refused(budget))?,
            };
            let extended = kernel.extend(&self.rule, &mut self.cells, budget);
            extended.inspect_err(|_| self.cells.truncate(self.finished * width))?;
            self.finished = self.cells.len() / width;
            self.kernel = (self.finished < rows).then_some(kernel);
            if let Some(file) = &mut self.checkpoint {
                file.save_if_due(&self.cells, budget)?;
            }
            if !go_on(self) {
                break;
            }
        }
        Ok(())
    }

    fn shape(&self) -> Shape {
        self.plan.shape
    }

    /// What it records of each position.
    pub fn kind(&self) -> TableKind {
        self.shape().kind
    }

    /// Its largest position, `(last_a, last_b)`.
    pub fn corner(&self) -> (u64, u64) {
        self.corner
    }

    /// How many rows are finished: `last_a + 1`, once it is filled.
    #[doc(hidden)]
    pub fn finished_rows(&self) -> u64 {
        self.finished as u64
    }

    /// The value of the heaps `a` and `b`, if they are in a finished row.
    #[inline]
    pub fn get(&self, a: u64, b: u64) -> Option<u32> {
        let is_known = a < self.finished as u64 && b <= self.corner.1;
        is_known.then(|| self.cells.get(a as usize * self.plan.shape.width + b as usize))
    }

    /// The values of the first heap `a` with the second heaps 0 to `last_b`, if that row is finished.
    #[inline]
    pub fn row(&self, a: u64) -> Option<impl ExactSizeIterator<Item = u32> + Clone + '_> {
        let width = self.plan.shape.width;
        let first = (a < self.finished as u64).then(|| a as usize * width)?;
        let cells = &self.cells;
        Some((first..first + width).map(move |index| cells.get(index)))
    }
}

impl fmt::Debug for TwoHeapTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TwoHeapTable")
            .field("rule", &self.rule.name())
            .field("kind", &self.kind())
            .field("corner", &self.corner)
            .finish_non_exhaustive()
    }
}
