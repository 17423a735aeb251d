//! The tuned kernel, which picks the sparse or the dense method for each stretch of a table.

mod anchors;
mod dense;
mod pairs;
mod sparse;
mod witnesses;

use std::ops::RangeInclusive;

use anchors::{Anchor, Anchors};
use dense::{Dense, Samplers};
use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::{Census, Kernel, Mask, Narrow, Octet, Values};
use pairs::Cell;
use sparse::{Sparse, anchor_cost};

use crate::Takes;

const SMALLEST_BATCH: usize = 256;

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
            level: Level::new(),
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
        let (len, splits, largest) = (values.len(), self.takes.split.len(), self.largest);
        let ready = len > 4 * (SMALLEST_BATCH + self.takes.largest()) && self.counted == len;
        let (mut mask, mut rare) = ready.then(|| self.census.best_mask(&self.takes.split))?;
        // A new mask means new anchors, so the old one stays while it is nearly as good.
        if let Some((anchors, _)) = &self.anchors
            && let old = anchors.mask
            && self.census.rare(old) <= rare + rare / 8
        {
            (mask, rare) = (old, self.census.rare(old));
        }
        let anchors = rare as f64 * splits as f64 + 4.0 * largest as f64;
        if anchors > most_anchors(spare) as f64 {
            return None;
        }
        // Finding witnesses for every value takes a long table to pay off.
        let learning = 160_000.0 * largest as f64 / len as f64;
        let rare_heaps = rare as f64 / len as f64 * self.scan_cost(values);
        Some((mask, 100.0 + anchors * anchor_cost(largest) + learning + rare_heaps))
    }

    /// About what it costs to look through every split of one heap, in cycles.
    fn scan_cost(&self, values: &Values) -> f64 {
        values.len() as f64 * self.takes.split.len() as f64 * values.width() as f64 / 400.0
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
        // Witnesses go stale as a table changes its habits, so they are chosen afresh now and then.
        let renewed = || (Anchors::new(&self.takes, mask, cells), cells.len().saturating_mul(3));
        let (anchors, _) = self.anchors.insert(kept.unwrap_or_else(renewed));
        // Long batches make fewer hand-overs between threads, but leave more anchors to one of them.
        let longest = (8192 / budget.threads()).min(cells.len() / 128);
        let longest =
            longest.min(spare / 8 / Octet::count_for(self.largest + 16)).max(SMALLEST_BATCH);
        let (level, batch) = (self.level, 1 << longest.ilog2());
        let sparse = Sparse {
            level,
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
        let dense = 200.0 + 4.0 * self.scan_cost(values) + 14.0 * self.largest as f64;
        let sparse = self.sparse_option(values, spare).filter(|&(_, cost)| cost < dense);
        // The choice is made again before the table has changed much, and several times a second.
        let affordable = 5e8 / sparse.map_or(dense, |(_, cost)| cost);
        let step = (values.len() / 8).max(1024).min(affordable as usize + 64);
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
