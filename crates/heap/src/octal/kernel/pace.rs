//! How long the batches and steps of the sparse method are, and what memory it takes.

use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};

use super::{
    anchors::Anchors,
    sparse::{Scope, Sparse},
};
use crate::{
    engine::{Anchor, Census, Octet, Values},
    octal::takes::Takes,
};

/// The fewest and the most heaps in a batch. Long batches make fewer hand-overs between threads, but
/// leave more anchors to one of them, so a batch is meant to take about so many cycles.
pub(super) const SMALLEST_BATCH: usize = 256;
const LARGEST_BATCH: usize = 1 << 15;
const BATCH_CYCLES: f64 = 1e6;

/// A batch is at most this part of the heaps that the witnesses are learned from, since it learns
/// only when it ends.
const BATCHES_TO_LEARN: usize = 64;

/// The long splits begin within this part of the heaps that searches can reach.
const SHORT_SPLITS_PART: usize = 4;

/// A step adds no more heaps to its sheets than this, unless they go back further.
const USUAL_SHEETS: usize = 1 << 21;

/// The sparse method has an eighth of the spare memory for the census, an eighth for two batches, a
/// half for its sheets, and this many anchors, with their copies, in the rest.
pub(super) fn most_anchors(spare: usize) -> usize {
    spare / 4 / (3 * size_of::<Anchor>())
}

/// All that the sparse method needs to know for a step, besides its anchors.
pub(super) struct Pace<'a> {
    pub level: Level,
    pub takes: &'a Takes,
    pub scope: Scope,
    pub census: &'a Census,
    /// The cycles that a heap is expected to take.
    pub cost: f64,
    /// The heaps that the witnesses have had to learn from.
    pub age: usize,
    pub spare: usize,
}

impl Pace<'_> {
    /// Extends `values` towards `len`, as [`Sparse::extend`] does.
    pub fn step(
        &self,
        anchors: &mut Anchors,
        values: &mut Values,
        len: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let Self { level, takes, scope, census, cost, age, spare } = *self;
        let round = |heaps: usize| 1 << heaps.clamp(SMALLEST_BATCH, LARGEST_BATCH).ilog2();
        let fitting = spare / 32 / Octet::count_for(census.largest() + 16);
        let searched = match scope {
            Scope::Whole => values.len() / 2,
            Scope::Ends(depth) => depth,
            Scope::Trusted => usize::MAX,
        };
        let aim = ((BATCH_CYCLES / cost) as usize).min(fitting);
        let longest: usize = round(aim.min(searched / SHORT_SPLITS_PART / 2));
        let sparse = Sparse {
            level,
            takes,
            scope,
            census,
            batch: longest.min(round(age / BATCHES_TO_LEARN)),
            long_from: 2 * longest,
            most_anchors: most_anchors(spare) / 8 * 7,
            sheet_bytes: spare / 2,
            budget,
        };
        let farthest = anchors.rare.last().map_or(0, |anchor| anchor.distance);
        let len = len.min(values.len() + USUAL_SHEETS.max(farthest));
        match values {
            Values::U8(cells) => sparse.extend(anchors, cells, len),
            Values::U16(cells) => sparse.extend(anchors, cells, len),
            _ => unreachable!("the sparse method is chosen only for cells of 8 or 16 bits"),
        }
    }
}
