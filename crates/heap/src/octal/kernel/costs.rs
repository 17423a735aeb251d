//! Rough costs of the two methods, in cycles for each heap. They decide only how fast a table is.

use fearless_simd::Level;

use super::{anchors::Anchors, codes::Codes};
use crate::{
    engine::{Census, Mask, page},
    octal::takes::Takes,
};

/// A step ends after about this many cycles, so that the caller can save and report.
pub(super) const STEP_CYCLES: f64 = 5e8;

/// What each method spends on a heap, whatever the table is like.
const SPARSE_OVERHEAD: f64 = 25.0;
const DENSE_OVERHEAD: f64 = 200.0;

/// On vectors of 32 bytes, an anchor takes a load, and five instructions for every sixteen codes.
const ANCHOR_LOAD: f64 = 0.04;
const ANCHOR_CODES_A_CYCLE: f64 = 270.0;

/// Looking at one anchor without vectors, in all the looks that a heap with a large value takes.
const ANCHOR_ALONE: f64 = 8.0;

/// The witnesses that a table comes to keep for each value, and the cycles spent in finding them.
/// The second keeps short tables with large values from the sparse method.
const WITNESSES_A_VALUE: f64 = 4.0;
const LEARNING_A_VALUE: f64 = 100_000.0;

/// Anchors cost twice as much once values are this large, as they then read more sheets than the
/// cache holds, and large values are harder to witness.
const DOUBLING_VALUE: f64 = 300.0;

/// The bits of the table that compares of 32 bytes get through in a cycle.
const SCANNED_BITS_A_CYCLE: f64 = 250.0;

/// The dense method scans all splits for the mex and part of them for other values, and stamps a
/// sample that grows with the values.
const DENSE_SCANS: f64 = 4.0;
const STAMPING_A_VALUE: f64 = 14.0;
const STAMPING_A_SPLIT: f64 = 1.5;

/// The costs on one instruction set.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    page: usize,
    /// How much quicker its vectors are than those of 32 bytes.
    speed: f64,
}

/// What the costs depend on.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub len: usize,
    /// The bits in a cell.
    pub width: usize,
    pub largest: usize,
    /// How many amounts a split can take.
    pub split_takes: usize,
}

impl Shape {
    /// The anchors to expect, with this many rare heaps.
    pub fn anchors(self, rare: u64) -> f64 {
        rare as f64 + WITNESSES_A_VALUE * self.largest as f64
    }
}

impl Costs {
    pub fn new(level: Level) -> Self {
        let page = page(level);
        Self { page, speed: if page > 64 { 1.8 } else { 1.0 } }
    }

    /// Recording one anchor for so many codes.
    pub fn anchor(self, codes: usize) -> f64 {
        (ANCHOR_LOAD + codes as f64 / ANCHOR_CODES_A_CYCLE) / self.speed
    }

    /// Recording one witness, where the values are below `span`.
    pub fn witness(self, codes: &Codes, span: usize) -> f64 {
        self.anchor(codes.end(span).min(self.page))
    }

    /// The values for which recording the rare parts pays. Larger ones are the mex so seldom that it
    /// is cheaper to look through the anchors when they matter.
    pub fn worth_recording(
        self,
        census: &Census,
        anchors: &Anchors,
        takes: &Takes,
        span: usize,
    ) -> usize {
        let codes = Codes::new(anchors.mask);
        let from =
            |first| (first..=census.largest()).map(|it| census.count(it)).sum::<u64>() as f64;
        let all = from(0).max(1.0);
        let cost = |&count: &usize| {
            let alone = from(codes.first_value(count)) / all * takes.split.len() as f64;
            ((self.anchor(count) + ANCHOR_ALONE * alone) * 1e6) as u64
        };
        // Looking through a few anchors costs more than the sum of their shares.
        let every = codes.end(span).next_multiple_of(16);
        let least = if anchors.rare.len() < 64 { every } else { 16 };
        let step = (every / 64).next_multiple_of(16).max(16);
        let best = (least..every).step_by(step).chain([every]).min_by_key(cost);
        best.map_or(span, |count| codes.first_value(count).min(span))
    }

    /// The sparse method, once it has its witnesses.
    pub fn settled(self, shape: Shape, mask: Mask, rare: u64) -> f64 {
        let codes = Codes::new(mask);
        let span = shape.largest + 1;
        let witnesses = WITNESSES_A_VALUE * span as f64 / shape.split_takes as f64;
        let recording =
            rare as f64 * self.anchor(codes.end(span)) + witnesses * self.witness(&codes, span);
        let strain = 1.0 + span as f64 / DOUBLING_VALUE;
        SPARSE_OVERHEAD + strain * recording + (span / 64 * shape.split_takes) as f64
    }

    pub fn sparse(self, shape: Shape, mask: Mask, rare: u64) -> f64 {
        let learning = LEARNING_A_VALUE * shape.largest as f64 / shape.len as f64;
        // A rare mex is certain only after a scan of every split.
        let rare_heaps = rare as f64 / shape.len as f64 * self.scan(shape);
        self.settled(shape, mask, rare) + learning + rare_heaps
    }

    pub fn dense(self, shape: Shape) -> f64 {
        let searching = DENSE_SCANS * self.scan(shape) + STAMPING_A_VALUE * shape.largest as f64;
        // With many takes, every split of one total is stamped, and that serves them all.
        DENSE_OVERHEAD + searching.min(shape.len as f64 * STAMPING_A_SPLIT / 2.0)
    }

    /// Looking through every split of one heap.
    fn scan(self, shape: Shape) -> f64 {
        let bits = shape.len as f64 * shape.split_takes as f64 * shape.width as f64;
        bits / SCANNED_BITS_A_CYCLE / self.speed
    }
}
