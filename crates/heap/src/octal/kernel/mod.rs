//! The tuned kernel, which picks the sparse or the dense method for each stretch of a table.

mod anchors;
mod costs;
mod dense;
mod pairs;
mod sparse;
mod witnesses;

use std::ops::RangeInclusive;

use crate::engine::{Anchor, Census, Kernel, Mask, Narrow, Octet, Values};
use anchors::Anchors;
use costs::Shape;
use dense::{Dense, Samplers};
use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
use pairs::Cell;
use sparse::Sparse;

use crate::octal::takes::Takes;

/// The fewest heaps in a batch of the sparse method, and the most for all threads together. Long
/// batches make fewer hand-overs between threads, but leave more anchors to one of them.
const SMALLEST_BATCH: usize = 256;
const LARGEST_BATCHES: usize = 8192;

/// A batch is at most this part of the table, since it learns of witnesses only when it ends.
const BATCHES_A_TABLE: usize = 128;

/// The method is chosen again once the table has grown by this part, or by this many heaps if that
/// is more, and after about this many cycles, so that the caller can save and report.
const STEP_PART: usize = 8;
const SHORT_STEP: usize = 1024;
const STEP_CYCLES: f64 = 5e8;

/// Witnesses go stale as a table changes its habits, so they are chosen afresh once it has grown by
/// this factor.
const RENEWAL: usize = 3;

/// The bytes that the census, its transform and the record of searches take for each value.
const BYTES_A_VALUE: u64 = 80;

/// The sparse method has a quarter of the spare memory for those, a quarter for two batches, and
/// this many anchors in the other half.
fn most_anchors(spare: usize) -> usize {
    spare / 2 / size_of::<Anchor>()
}

pub(crate) struct Tuned {
    takes: Takes,
    level: Level,
    census: Census,
    /// How many values the census has counted.
    counted: usize,
    /// The largest of the first `examined` values.
    largest: usize,
    examined: usize,
    samplers: Samplers,
    /// The anchors of the sparse method while it is in use, and the length at which to renew them.
    anchors: Option<(Anchors, usize)>,
}

impl Tuned {
    pub fn new(takes: Takes) -> Self {
        Self {
            takes,
            level: crate::engine::instruction_set(),
            census: Census::default(),
            counted: 0,
            largest: 0,
            examined: 0,
            samplers: Samplers::default(),
            anchors: None,
        }
    }

    /// Takes note of new values. The census waits while the sparse method cannot be used.
    fn count(&mut self, values: &Values, spare: usize) {
        self.largest = self.largest.max(values.largest_from(self.examined) as usize);
        self.examined = values.len();
        let bytes = BYTES_A_VALUE * (self.largest as u64 + 1).next_power_of_two();
        if values.width() <= 16 && !self.takes.split.is_empty() && bytes <= spare as u64 / 4 {
            self.census.extend(values, self.counted);
            self.counted = values.len();
        }
    }

    /// The best mask with its cost, if the table is ready for the sparse method and that fits.
    fn sparse_option(&self, values: &Values, spare: usize) -> Option<(Mask, f64)> {
        let len = values.len();
        let ready = len > 4 * (SMALLEST_BATCH + self.takes.largest()) && self.counted == len;
        let (mut mask, mut rare) = ready.then(|| self.census.best_mask(&self.takes.split))?;
        // A new mask means new anchors, so the old one stays while it is nearly as good.
        if let Some((anchors, _)) = &self.anchors
            && let old = anchors.mask
            && self.census.rare(old) <= rare + rare / 8
        {
            (mask, rare) = (old, self.census.rare(old));
        }
        let shape = self.shape(values);
        (shape.anchors(rare) <= most_anchors(spare) as f64).then(|| (mask, shape.sparse(rare)))
    }

    fn shape(&self, values: &Values) -> Shape {
        let split_takes = self.takes.split.len();
        Shape { len: values.len(), width: values.width(), largest: self.largest, split_takes }
    }

    /// Extends `values` to `len`, or up to a value that is too wide for them, which it returns.
    /// With a mask, it uses the sparse method.
    fn step(
        &mut self,
        values: &mut Values,
        len: usize,
        mask: Option<Mask>,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let kept = self.anchors.take().filter(|(anchors, until)| {
            Some(anchors.mask) == mask
                && values.len() < *until
                && anchors.count() <= most_anchors(spare)
        });
        let dense = Dense { level: self.level, takes: &self.takes, spare, budget };
        match (values, mask) {
            (Values::U8(cells), Some(mask)) => self.sparse(kept, mask, cells, len, spare, budget),
            (Values::U16(cells), Some(mask)) => self.sparse(kept, mask, cells, len, spare, budget),
            (Values::U8(cells), _) => dense.extend(&mut self.samplers, self.largest, cells, len),
            (Values::U16(cells), _) => dense.extend(&mut self.samplers, self.largest, cells, len),
            (Values::U32(cells), _) => dense.extend(&mut self.samplers, self.largest, cells, len),
            (Values::Bits(_), _) => unreachable!("this kernel is offered only for nimbers"),
        }
    }

    fn sparse<T: Cell + Narrow>(
        &mut self,
        kept: Option<(Anchors, usize)>,
        mask: Mask,
        cells: &mut Vec<T>,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let renewed =
            || (Anchors::new(&self.takes, mask, cells), cells.len().saturating_mul(RENEWAL));
        let (anchors, _) = self.anchors.insert(kept.unwrap_or_else(renewed));
        let fitting = spare / 8 / Octet::count_for(self.largest + 16);
        let longest = (LARGEST_BATCHES / budget.threads()).min(cells.len() / BATCHES_A_TABLE);
        let batch = 1 << longest.min(fitting).max(SMALLEST_BATCH).ilog2();
        let sparse = Sparse {
            level: self.level,
            takes: &self.takes,
            census: &self.census,
            batch,
            most_anchors: most_anchors(spare) / 8 * 7,
            budget,
        };
        sparse.extend(anchors, cells, len)
    }
}

impl Kernel for Tuned {
    fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        self.count(values, spare);
        let dense = self.shape(values).dense();
        let sparse = self.sparse_option(values, spare).filter(|&(_, cost)| cost < dense);
        let affordable = STEP_CYCLES / sparse.map_or(dense, |(_, cost)| cost);
        let step = (values.len() / STEP_PART).max(SHORT_STEP).min(affordable as usize + 64);
        self.step(values, len.min(values.len() + step), sparse.map(|(mask, _)| mask), spare, budget)
    }

    /// No value is larger than the number of options.
    fn largest_value(&self, len: u64) -> RangeInclusive<u64> {
        let splits = (len / 2).saturating_mul(self.takes.split.len() as u64);
        0..=splits.saturating_add(self.takes.single.len() as u64 + 1)
    }

    /// The dense method can always be used. It takes under two bytes for each value up to the
    /// largest, which is little beside a table that has come that far.
    fn least_memory(&self, _: u64, _: usize) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests;
