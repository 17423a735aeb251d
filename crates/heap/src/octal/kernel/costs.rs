//! Rough costs of the two methods, in cycles for each heap. They decide only how fast a table is.

/// What each method spends on a heap, whatever the table is like.
const SPARSE_OVERHEAD: f64 = 100.0;
const DENSE_OVERHEAD: f64 = 200.0;

/// An anchor takes a load, and two instructions for every sixteen values, for a vector of heaps.
const ANCHOR_LOAD: f64 = 0.06;
const ANCHOR_VALUES_A_CYCLE: f64 = 700.0;

/// The witnesses that a table comes to keep for each value, and the cycles spent in finding them.
/// The second keeps short tables with large values from the sparse method.
const WITNESSES_A_VALUE: f64 = 4.0;
const LEARNING_A_VALUE: f64 = 160_000.0;

/// The bits of the table that vector compares get through in a cycle.
const SCANNED_BITS_A_CYCLE: f64 = 400.0;

/// The dense method scans all splits for the mex and part of them for other values, and stamps a
/// sample that grows with the values.
const DENSE_SCANS: f64 = 4.0;
const STAMPING_A_VALUE: f64 = 14.0;

/// What one anchor costs, if values go up to `largest`.
pub(super) fn anchor(largest: usize) -> f64 {
    ANCHOR_LOAD + largest as f64 / ANCHOR_VALUES_A_CYCLE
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
        rare as f64 * self.split_takes as f64 + WITNESSES_A_VALUE * self.largest as f64
    }

    pub fn sparse(self, rare: u64) -> f64 {
        let recording = self.anchors(rare) * anchor(self.largest);
        let learning = LEARNING_A_VALUE * self.largest as f64 / self.len as f64;
        // A rare mex is certain only after a scan of every split.
        let rare_heaps = rare as f64 / self.len as f64 * self.scan();
        SPARSE_OVERHEAD + recording + learning + rare_heaps
    }

    pub fn dense(self) -> f64 {
        DENSE_OVERHEAD + DENSE_SCANS * self.scan() + STAMPING_A_VALUE * self.largest as f64
    }

    /// Looking through every split of one heap.
    fn scan(self) -> f64 {
        self.len as f64 * self.split_takes as f64 * self.width as f64 / SCANNED_BITS_A_CYCLE
    }
}
