//! Valuing the heaps of a batch in order, once its far anchors are recorded.
//!
//! Each block records the middle anchors. Each heap then adds its late options, those of the near
//! and fresh anchors, and goes up through the values that are still missing until one is no option.

use std::ops::Range;

use crate::engine::{Anchor, BLOCK, Mask, Moves, Narrow, Octet, Row, into_rows};
use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use super::{Prepared, Sparse, search::Search};
use crate::octal::kernel::{anchors::Anchors, pairs::Cell, witnesses::Finds};

/// Late options below this are gathered in one vector. Larger ones are looked for when they matter.
const SMALL: usize = 256;

/// Each small value as a set, and then the empty set.
static SINGLETONS: [[u64; 4]; SMALL + 1] = {
    let mut sets = [[0; 4]; SMALL + 1];
    let mut value = 0;
    while value < SMALL {
        sets[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    sets
};

/// Near anchors index a slice of this length by a byte, which needs no check.
const ANY_BYTE: usize = 256;

/// The values of a batch, and what it has learned for later ones.
pub(super) struct Batch<T> {
    /// The last `far` heaps before it, and then its own. Zeros stand for those not yet valued.
    pub recent: Vec<T>,
    /// The splits that leave one of its rare heaps.
    pub rare: Vec<Anchor>,
    pub finds: Finds,
    /// A value that does not fit the cells, with which it ended.
    pub overflow: Option<usize>,
}

pub(super) struct Finisher<'a, T> {
    sparse: &'a Sparse<'a>,
    /// The heaps before the batch.
    cells: &'a [T],
    /// The heap at the start of `batch.recent`, and the one after the batch.
    origin: usize,
    end: usize,
    mask: Mask,
    /// The values recorded are those below this.
    limit: usize,
    /// Each near anchor as 64 less its distance, and its value.
    near: Vec<(u8, T)>,
    middle: &'a [Anchor],
    /// For each of these the other part is below two batches, or the heap is still too small for it.
    fresh: Vec<Anchor>,
    /// Whether an anchor may record a 0 for an equal split that is not allowed.
    doubts_zero: bool,
    /// What the far and middle anchors show about the present block.
    rows: Vec<Row>,
    batch: Batch<T>,
}

impl<'a, T: Cell + Narrow> Finisher<'a, T> {
    /// For the heaps from the end of `cells` to `end`.
    pub fn new(
        sparse: &'a Sparse,
        anchors: &'a Anchors,
        cells: &'a [T],
        end: usize,
        prepared: &Prepared,
    ) -> Self {
        let origin = cells.len() - sparse.far();
        let mut recent = cells[origin..].to_vec();
        recent.resize(end - origin + ANY_BYTE, T::default());
        // Unequal splits take nothing, so the anchor of an equal one is at just half of the heap.
        debug_assert!(!sparse.takes.unequal || sparse.takes.split == [0]);
        let halfway = anchors.between(cells.len() / 2, end / 2 + 1);
        Self {
            sparse,
            cells,
            origin,
            end,
            mask: anchors.mask,
            limit: prepared.limit,
            near: anchors.near(),
            middle: anchors.between(BLOCK, sparse.far()),
            fresh: anchors.between(prepared.reach, usize::MAX).to_vec(),
            doubts_zero: sparse.takes.unequal && !halfway.is_empty(),
            rows: vec![[0; BLOCK]; prepared.limit.div_ceil(64)],
            batch: Batch { recent, rare: Vec::new(), finds: Finds::default(), overflow: None },
        }
    }

    /// Values the batch, given what its far anchors have `seen`.
    pub fn run(mut self, seen: &mut [Octet]) -> Batch<T> {
        let level = self.sparse.level;
        let middle = Moves::Anchors(self.middle);
        let mut next = self.cells.len();
        for seen in seen.chunks_mut(Octet::count_for(self.limit - 1)) {
            T::record(level, &self.batch.recent, next - self.origin, middle, self.limit, seen);
            into_rows(level, seen, &mut self.rows);
            let block = next..self.end.min(next + BLOCK);
            next = dispatch!(level, simd => self.settle(simd, block));
            if next == self.end || self.batch.overflow.is_some() {
                break;
            }
        }
        self.batch.recent.truncate(next - self.origin);
        self.batch
    }

    /// Values the heaps of a block, and returns the first heap that has no cell yet.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, block: Range<usize>) -> usize {
        for heap in block.clone() {
            let late = self.small_late_options(simd, heap);
            let value = self.mex(heap, heap - block.start, late);
            if self.mask.is_rare(value, heap as u64) {
                self.add_rare(heap, value);
            }
            // The caller widens the cells and adds this heap, so its anchors stand.
            let Ok(cell) = T::try_from(value) else {
                self.batch.overflow = Some(value);
                return heap;
            };
            self.batch.recent[heap - self.origin] = cell;
        }
        block.end
    }

    #[inline(always)]
    fn near_options(&self, heap: usize) -> impl Iterator<Item = usize> {
        let before = &self.batch.recent[heap - self.origin - BLOCK..][..ANY_BYTE];
        self.near.iter().map(|&(place, value)| (before[usize::from(place)] ^ value).index())
    }

    #[inline(always)]
    fn fresh_options(&self, heap: usize) -> impl Iterator<Item = usize> {
        let open = self.fresh.iter().filter(move |anchor| anchor.distance < heap);
        open.map(move |anchor| {
            self.cells[heap - anchor.distance].index() ^ usize::from(anchor.value)
        })
    }

    /// The set of the late options below [`SMALL`].
    #[inline(always)]
    fn small_late_options<S: Simd>(&self, simd: S, heap: usize) -> [u64; 4] {
        let mut set = u64x4::splat(simd, 0);
        for option in self.fresh_options(heap) {
            set |= u64x4::load_array_ref(simd, &SINGLETONS[option.min(SMALL)]);
        }
        for option in self.near_options(heap) {
            set |= u64x4::load_array_ref(simd, &SINGLETONS[option.min(SMALL)]);
        }
        set.to_array()
    }

    /// The value of a heap, which is at `lane` in its block.
    #[inline(always)]
    fn mex(&mut self, heap: usize, lane: usize, late: [u64; 4]) -> usize {
        for word in 0.. {
            let recorded = self.rows.get(word).map_or(0, |row| row[lane]);
            let seen = recorded | late.get(word).unwrap_or(&0);
            let mut missing = !seen | u64::from(self.doubts_zero && word == 0);
            while missing != 0 {
                let value = 64 * word + missing.trailing_zeros() as usize;
                missing &= missing - 1;
                if !self.is_option(heap, value) {
                    return value;
                }
            }
        }
        unreachable!("a heap has finitely many options")
    }

    /// Whether a heap has an option of a value that has not been seen, or of a doubted 0.
    #[inline(always)]
    fn is_option(&mut self, heap: usize, value: usize) -> bool {
        if value >= SMALL && self.is_late_option(heap, value) {
            return true;
        }
        let only_from_anchors = value < self.limit && !self.mask.is_rare(value, heap as u64);
        let doubted = self.doubts_zero && value == 0;
        (doubted || !only_from_anchors) && self.search(heap, value)
    }

    fn is_late_option(&self, heap: usize, value: usize) -> bool {
        self.near_options(heap).chain(self.fresh_options(heap)).any(|option| option == value)
    }

    /// Whether any option is worth `value`. One that is found is noted as a possible witness.
    #[inline(never)]
    fn search(&mut self, heap: usize, value: usize) -> bool {
        let Self { sparse, cells, .. } = *self;
        let found = Search { sparse, cells, recent: &self.batch.recent, heap, value }.run();
        found.inspect(|&find| self.batch.finds.add(value, find)).is_some()
    }

    /// The splits that leave a rare heap are anchors for the rest of this batch, and for all later ones.
    #[cold]
    fn add_rare(&mut self, heap: usize, value: usize) {
        for anchor in Anchors::of_part(self.sparse.takes, heap, value) {
            self.batch.rare.push(anchor);
            self.fresh.push(anchor);
        }
    }
}
