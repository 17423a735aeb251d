//! The sparse method for a table of which only the ends are kept.

use std::ops::RangeInclusive;

use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};

use super::{
    anchors::Anchors,
    costs::{Costs, STEP_CYCLES, Shape},
    pace::Pace,
    sparse::Scope,
};
use crate::{
    engine::{Census, Kernel, Mask, Values},
    octal::takes::Takes,
};

/// The last heaps before each step that are counted, to know which values are frequent.
const SAMPLE: usize = 4096;

/// The witnesses learn from the heaps of this first step, and each later one is at most as long as
/// all before it. They are not in place any sooner for starting with shorter batches.
const FIRST_STEP: usize = 1 << 14;

/// The witnesses are chosen afresh after this many heaps, since their number only grows.
const RENEWAL: usize = 1 << 31;

/// Goes on with a table whose rare heaps are all known. See [`Scope`] for what it must be given.
///
/// It adds no value at all if the next heap may be rare, as far as it can tell.
pub(crate) struct Onward {
    takes: Takes,
    pub(super) level: Level,
    scope: Scope,
    anchors: Anchors,
    census: Census,
    /// The heaps that it has valued with these witnesses.
    age: usize,
}

impl Onward {
    /// For a table whose rare heaps are in `head`. With a `depth` it certifies each heap by splits
    /// with a smaller part below that, and without one it takes each to be common.
    pub fn new(takes: Takes, mask: Mask, head: &Values, depth: Option<usize>) -> Self {
        Self {
            level: crate::engine::instruction_set(),
            scope: depth.map_or(Scope::Trusted, Scope::Ends),
            anchors: Anchors::new(&takes, mask, head),
            takes,
            census: Census::default(),
            age: 0,
        }
    }
}

impl Kernel for Onward {
    fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        if values.width() > 16 {
            return Ok(None);
        }
        if self.age >= RENEWAL {
            self.age = 0;
            self.anchors.witnesses.clear();
        }
        let Self { level, scope, ref takes, .. } = *self;
        let before = values.len();
        self.census.extend(values, before.saturating_sub(SAMPLE));
        let (width, largest) = (values.width(), self.census.largest());
        let shape = Shape { len: before, width, largest, split_takes: takes.split.len() };
        let rare = self.anchors.rare.len() as u64;
        let cost = Costs::new(level).settled(shape, self.anchors.mask, rare);
        let age = if scope == Scope::Trusted { usize::MAX } else { self.age.max(FIRST_STEP) };
        let step = age.min((STEP_CYCLES / cost) as usize + 64);
        let pace = Pace { level, takes, scope, census: &self.census, cost, age, spare };
        let wide = pace.step(&mut self.anchors, values, len.min(before + step), budget);
        self.age += values.len() - before;
        wide
    }

    fn largest_value(&self, _: u64) -> RangeInclusive<u64> {
        0..=u32::MAX.into()
    }

    fn least_memory(&self, _: u64, _: usize) -> u64 {
        0
    }
}
