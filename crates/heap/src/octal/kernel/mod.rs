//! The tuned kernel, which picks the sparse or the dense method for each stretch of a table.

mod anchors;
mod codes;
mod costs;
mod dense;
mod onward;
mod pace;
mod pairs;
mod sparse;
mod witnesses;

use std::ops::RangeInclusive;

use anchors::Anchors;
use costs::{Costs, STEP_CYCLES, Shape};
use dense::{Dense, Samplers};
use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
pub(crate) use onward::Onward;
use pace::{Pace, SMALLEST_BATCH, most_anchors};
use sparse::Scope;

use crate::{
    engine::{Census, Kernel, Mask, SparseSpace, Values},
    mixed::Mixed,
    octal::takes::Takes,
};

/// The method is chosen again once the table has grown by this part, or by this many heaps if that
/// is more.
const STEP_PART: usize = 8;
const SHORT_STEP: usize = 1024;

/// Witnesses go stale as a table changes its habits, so they are chosen afresh once it has grown by
/// this factor.
const RENEWAL: usize = 3;

/// The bytes that the census, its transform and the record of searches take for each value.
const BYTES_A_VALUE: u64 = 80;

/// After a step with no rare heap, the census counts only this many of its heaps.
const QUIET_SAMPLE: usize = 1 << 14;

/// The kernel of any families is the quicker dense method with this many split takes, among which it
/// shares the values of each total, or with values this large, of which it seeks eight at a time.
const MANY_SPLIT_TAKES: usize = 5;
const LARGE_VALUE: usize = 512;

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
    /// The other dense method, while it is in use.
    mixed: Option<Mixed>,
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
            mixed: None,
            anchors: None,
        }
    }

    /// Takes note of new values. The census waits while the sparse method cannot be used.
    fn count(&mut self, values: &Values, spare: usize) {
        self.largest = self.largest.max(values.largest_from(self.examined) as usize);
        self.examined = values.len();
        let bytes = BYTES_A_VALUE * (self.largest as u64 + 1).next_power_of_two();
        if values.width() <= 16 && !self.takes.split.is_empty() && bytes <= spare as u64 / 8 {
            let space = self.sparse_space();
            let is_quiet = space.is_some_and(|space| space.last_rare < self.counted);
            let sample = if is_quiet { QUIET_SAMPLE } else { usize::MAX };
            self.census.extend(values, self.counted.max(values.len().saturating_sub(sample)));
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
        let cost = Costs::new(self.level).sparse(shape, mask, rare);
        (shape.anchors(rare) <= most_anchors(spare) as f64).then_some((mask, cost))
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
        let Self { level, ref takes, .. } = *self;
        let kept = self.anchors.take().filter(|(anchors, _)| Some(anchors.mask) == mask);
        let Some(mask) = mask else {
            if takes.split.len() >= MANY_SPLIT_TAKES || self.largest >= LARGE_VALUE {
                let mixed = self.mixed.get_or_insert_with(|| Mixed::new(takes.families(), false));
                return mixed.extend(values, len, spare, budget);
            }
            let dense = Dense { level, takes, spare, budget };
            return match values {
                Values::U8(cells) => dense.extend(&mut self.samplers, self.largest, cells, len),
                Values::U16(cells) => dense.extend(&mut self.samplers, self.largest, cells, len),
                Values::U32(cells) => dense.extend(&mut self.samplers, self.largest, cells, len),
                Values::Bits(_) => unreachable!("this kernel is offered only for nimbers"),
            };
        };
        self.mixed = None;
        let shape = self.shape(values);
        let kept = kept.unwrap_or_else(|| (Anchors::new(takes, mask, values), 0));
        let (anchors, renewal) = self.anchors.insert(kept);
        if values.len() >= *renewal || anchors.count() > most_anchors(spare) {
            *renewal = values.len().saturating_mul(RENEWAL);
            anchors.witnesses.clear();
            anchors.deepest = 0;
        }
        let cost = Costs::new(level).settled(shape, mask, anchors.rare.len() as u64);
        let census = &self.census;
        let age = values.len() / 2;
        Pace { level, takes, scope: Scope::Whole, census, cost, age, spare }
            .step(anchors, values, len, budget)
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
        let dense = Costs::new(self.level).dense(self.shape(values));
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

    fn sparse_space(&self) -> Option<SparseSpace> {
        self.anchors.as_ref().map(|(anchors, _)| anchors.space(&self.takes))
    }
}

#[cfg(test)]
mod tests;
