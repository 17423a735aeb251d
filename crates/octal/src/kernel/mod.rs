//! The tuned kernel, which picks the sparse or the dense method for each stretch of a table.

mod anchors;
mod dense;
mod pairs;
mod sparse;

use anchors::Anchors;
use dense::Dense;
use fearless_simd::Level;
use grundy_core::{Error, Result, engine::Budget};
use grundy_heap::engine::{Census, Kernel, Mask, Narrow, Values};
use pairs::Cell;
use sparse::{Sparse, anchor_cost};

use crate::Takes;

const SMALLEST_BATCH: usize = 256;

pub(crate) struct Tuned {
    takes: Takes,
    level: Level,
    census: Census,
    /// How many values the census has counted.
    counted: usize,
    dense: Dense,
    /// The anchors of the sparse method while it is in use, and the length at which to renew them.
    anchors: Option<(Anchors, usize)>,
}

impl Tuned {
    pub fn new(takes: Takes) -> Self {
        let (level, census, dense) = (Level::new(), Census::default(), Dense::default());
        Self { takes, level, census, counted: 0, dense, anchors: None }
    }

    fn count(&mut self, values: &Values) {
        self.census.extend(values, self.counted);
        self.counted = values.len();
    }

    /// The best mask with its cost, if the table is ready for the sparse method.
    fn sparse_option(&self, values: &Values) -> Option<(Mask, f64)> {
        let (len, splits, largest) = (values.len(), self.takes.split.len(), self.census.largest());
        let ready =
            len > 4 * (SMALLEST_BATCH + self.takes.largest()) && values.width() <= 16 && splits > 0;
        let (mut mask, mut rare) = ready.then(|| self.census.best_mask(&self.takes.split))?;
        // A new mask means new anchors, so the old one stays while it is nearly as good.
        if let Some((anchors, _)) = &self.anchors
            && let old = anchors.mask
            && self.census.rare(old) <= rare + rare / 8
        {
            (mask, rare) = (old, self.census.rare(old));
        }
        let anchors = rare as f64 * splits as f64 + 4.0 * largest as f64;
        // Finding witnesses for every value takes a long table to pay off.
        let learning = 160_000.0 * largest as f64 / len as f64;
        let rare_heaps = rare as f64 / len as f64 * self.scan_cost(values);
        Some((mask, 100.0 + anchors * anchor_cost(largest) + learning + rare_heaps))
    }

    /// About what it costs to look through every split of one heap, in cycles.
    fn scan_cost(&self, values: &Values) -> f64 {
        values.len() as f64 * self.takes.split.len() as f64 * values.width() as f64 / 400.0
    }

    /// Extends `values` to `len`, or to the first value that widens them. With a mask, it uses the
    /// sparse method.
    fn step(
        &mut self,
        values: &mut Values,
        len: usize,
        mask: Option<Mask>,
        budget: &Budget,
    ) -> Result<()> {
        let (level, largest) = (self.level, self.census.largest());
        let kept =
            self.anchors.take().filter(|kept| Some(kept.0.mask) == mask && values.len() < kept.1);
        let wide = match (&mut *values, mask) {
            (Values::U8(cells), Some(mask)) => self.sparse(kept, mask, cells, len, budget),
            (Values::U16(cells), Some(mask)) => self.sparse(kept, mask, cells, len, budget),
            (Values::U8(cells), _) => {
                self.dense.extend(level, &self.takes, largest, cells, len, budget)
            }
            (Values::U16(cells), _) => {
                self.dense.extend(level, &self.takes, largest, cells, len, budget)
            }
            (Values::U32(cells), _) => {
                self.dense.extend(level, &self.takes, largest, cells, len, budget)
            }
            (Values::Bits(_), _) => unreachable!("this kernel is offered only for nimbers"),
        };
        if let Some(value) = wide? {
            // An anchor for this heap may have been cut to 16 bits.
            self.anchors = None;
            values.push(value.try_into().map_err(|_| Error::overflow("a value of 2^32"))?);
        }
        Ok(())
    }

    fn sparse<T: Cell + Narrow>(
        &mut self,
        kept: Option<(Anchors, usize)>,
        mask: Mask,
        cells: &mut Vec<T>,
        len: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        // Witnesses go stale as a table changes its habits, so they are chosen afresh now and then.
        let renewed = || (Anchors::new(&self.takes, mask, cells), cells.len().saturating_mul(3));
        let (anchors, _) = self.anchors.insert(kept.unwrap_or_else(renewed));
        // Long batches make fewer hand-overs between threads, but leave more anchors to one of them.
        let longest = (8192 / budget.threads()).min(cells.len() / 128).max(SMALLEST_BATCH);
        let (level, batch) = (self.level, 1 << longest.ilog2());
        let sparse = Sparse { level, takes: &self.takes, census: &self.census, batch, budget };
        sparse.extend(anchors, cells, len)
    }
}

impl Kernel for Tuned {
    fn extend(&mut self, values: &mut Values, len: usize, budget: &Budget) -> Result<()> {
        self.count(values);
        let dense = 200.0 + 4.0 * self.scan_cost(values) + 14.0 * self.census.largest() as f64;
        let sparse = self.sparse_option(values).filter(|&(_, cost)| cost < dense);
        // The choice is made again before the table has changed much, and several times a second.
        let affordable = 5e8 / sparse.map_or(dense, |(_, cost)| cost);
        let step = (values.len() / 8).max(1024).min(affordable as usize + 64);
        self.step(values, len.min(values.len() + step), sparse.map(|(mask, _)| mask), budget)
    }
}

#[cfg(test)]
mod tests;
