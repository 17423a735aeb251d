//! Valuing the heaps of a batch in order, once its far anchors are recorded.
//!
//! Each block records the middle anchors. Each heap then adds the options of the near and the late
//! anchors to its row, joins that with the rows of the other takes and with its single takes, and
//! goes up through the values that are still missing until one is no option.

use std::ops::{ControlFlow, Range};

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use super::{
    Prepared, Scope, Sparse, plan::Plan, rows::Rows, search::Search, sheets::Sheets,
    small::SmallBlock,
};
use crate::{
    engine::{Anchor, BLOCK, Narrow, Octet},
    octal::kernel::{anchors::Anchors, pairs::Cell, witnesses::Finds},
};

/// The options below this that are not recorded are gathered in one vector.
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
    /// Some heaps from `sheets.origin` on, and then its own. Those not yet valued hold anything.
    pub recent: Vec<T>,
    pub sheets: Sheets,
    /// The splits that leave one of its rare heaps.
    pub rare: Vec<Anchor>,
    pub finds: Finds,
    /// Why it ended early, if it did.
    pub stop: Option<Stop>,
}

#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// The next heap has this value, which is too large for the plan.
    Large(usize),
    /// The next heap lacks a rare value, as far as the scope can tell.
    Uncertified,
}

pub(super) struct Finisher<'a, T> {
    sparse: &'a Sparse<'a>,
    plan: &'a Plan,
    /// All the anchors with rare parts before the batch.
    rare: &'a [Anchor],
    /// The heaps before the batch.
    cells: &'a [T],
    /// The heap at the start of `batch.recent`, and the one after the batch.
    origin: usize,
    end: usize,
    near: Vec<Anchor>,
    /// The anchors that are too new or too distant to be recorded. They read no heap of the batch.
    late: Vec<Anchor>,
    /// How much more than the least each other split takes.
    shifts: Vec<usize>,
    /// The single takes that are not among `near`.
    singles: Vec<usize>,
    /// For even and for odd heaps, the common values below 64.
    common_values: [u64; 2],
    rows: &'a mut Rows,
    /// The options of the present heap that are known without a search.
    options: Vec<u64>,
    batch: Batch<T>,
}

impl<'a, T: Cell + Narrow> Finisher<'a, T> {
    /// For the heaps that are `prepared`, which follow `cells`.
    pub fn new(
        sparse: &'a Sparse,
        (plan, anchors): (&'a Plan, &'a Anchors),
        (cells, sheets): (&'a [T], &Sheets),
        rows: &'a mut Rows,
        prepared: &Prepared,
    ) -> Self {
        let takes = sparse.takes;
        let end = prepared.heaps.end;
        let origin = cells.len().saturating_sub(sparse.history());
        let mut recent = Vec::with_capacity(end - origin + ANY_BYTE);
        recent.extend_from_slice(&cells[origin..]);
        recent.resize(end - origin + ANY_BYTE, T::default());
        let shifts = Vec::from_iter(takes.split[1..].iter().map(|take| take - takes.least_split()));
        // A single take is an anchor worth 0, unless other takes would read it from the row.
        let (near_singles, singles): (Vec<_>, Vec<_>) =
            takes.single.iter().partition(|&&take| take < BLOCK && shifts.is_empty());
        let near_singles = near_singles.into_iter().map(|distance| Anchor { distance, value: 0 });
        let near = plan.near.iter().rev().copied().chain(near_singles);
        let unrecorded = prepared.reach.min(plan.reach);
        let late = &anchors.rare[anchors.rare.partition_point(|it| it.distance < unrecorded)..];
        let sheets = sheets.copy_from(origin, end - cells.len());
        let common_values = [0, 1].map(|heap| {
            (0..64).map(|value| u64::from(!plan.mask.is_rare(value, heap)) << value).sum()
        });
        Self {
            sparse,
            plan,
            rare: &anchors.rare,
            cells,
            origin,
            end,
            near: near.collect(),
            late: late.to_vec(),
            shifts,
            singles,
            common_values,
            options: vec![0; rows.words.len()],
            rows,
            batch: Batch { recent, sheets, rare: Vec::new(), finds: Finds::default(), stop: None },
        }
    }

    /// Values the batch, given what its far anchors have `seen`.
    pub fn run(mut self, seen: &mut [Octet]) -> Batch<T> {
        let Self { plan, sparse: &Sparse { level, .. }, .. } = self;
        let middle = plan.passes(BLOCK..self.sparse.far());
        let mut valued = self.end;
        let firsts = (self.cells.len()..self.end).step_by(BLOCK);
        for (first, seen) in firsts.zip(seen.chunks_mut(2 * plan.octets)) {
            if self.sparse.scope == Scope::Trusted {
                seen[plan.octets..].fill(Octet([u8::MAX; BLOCK]));
            }
            plan.record(&middle, &self.batch.sheets, first, seen);
            let block = first..self.end.min(first + BLOCK);
            let settled = dispatch!(level, simd => self.settle(simd, block, seen));
            if let ControlFlow::Break((heap, stop)) = settled {
                (valued, self.batch.stop) = (heap, Some(stop));
                break;
            }
        }
        self.batch.recent.truncate(valued - self.origin);
        self.batch
    }

    /// Values the heaps of a block, up to one at which the batch must stop.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        block: Range<usize>,
        seen: &[Octet],
    ) -> ControlFlow<(usize, Stop)> {
        self.rows.enter(self.sparse.level, seen);
        let mut heap = block.start;
        loop {
            if size_of::<T>() == 1 && self.plan.span <= 64 && self.late.is_empty() {
                heap = self.settle_small(block.start, heap..block.end);
            }
            if heap == block.end {
                break;
            }
            let place = self.rows.lead + heap - block.start;
            self.complete_row(simd, heap, place);
            self.gather_options(heap, place);
            let Some(value) = self.mex(heap) else {
                return ControlFlow::Break((heap, Stop::Uncertified));
            };
            if self.plan.mask.is_rare(value, heap as u64) {
                self.add_rare(heap, value);
            }
            // The caller adds this heap, so its anchor stands.
            let Some(cell) = T::try_from(value).ok().filter(|_| value < self.plan.span) else {
                return ControlFlow::Break((heap, Stop::Large(value)));
            };
            self.batch.recent[heap - self.origin] = cell;
            heap += 1;
        }
        let cells = &self.batch.recent[block.start - self.origin..];
        self.batch.sheets.add_block(&cells.as_chunks().0[0]);
        ControlFlow::Continue(())
    }

    /// Values heaps of the block from `first` for as long as one word of options decides them, and
    /// returns the next.
    #[inline(always)]
    fn settle_small(&mut self, first: usize, heaps: Range<usize>) -> usize {
        let recorded = u64::MAX >> (64 - self.plan.complete.min(63));
        let block = SmallBlock {
            cells: std::cell::Cell::from_mut(bytemuck::cast_slice_mut(&mut self.batch.recent))
                .as_slice_of_cells(),
            first: first - self.origin,
            row: &mut self.rows.words[0],
            shifts: &self.shifts,
            singles: &self.singles,
            decisive: [first, first + 1].map(|heap| self.common_values[heap % 2] & recorded),
        };
        first + block.settle(&self.near, heaps.start - first..heaps.end - first)
    }

    /// Adds the options of the near and late anchors to the row of a heap.
    #[inline(always)]
    fn complete_row<S: Simd>(&mut self, simd: S, heap: usize, place: usize) {
        let Self { sparse, cells, .. } = *self;
        let before = &self.batch.recent[heap - self.origin - BLOCK..][..ANY_BYTE];
        let option = |anchor: &Anchor| {
            before[usize::from((BLOCK - anchor.distance) as u8)].index() ^ usize::from(anchor.value)
        };
        let mut small = u64x4::splat(simd, 0);
        for anchor in &self.near {
            small |= u64x4::load_array_ref(simd, &SINGLETONS[option(anchor).min(SMALL)]);
        }
        for (word, small) in self.rows.words.iter_mut().zip(small.to_array()) {
            word[place] |= small;
        }
        if self.plan.span > SMALL {
            self.near.iter().for_each(|anchor| self.rows.insert(place, option(anchor)));
        }
        for anchor in self.late.iter().filter(|anchor| sparse.is_a_move(heap, anchor)) {
            let other = cells[heap - anchor.distance].index();
            self.rows.insert(place, other ^ usize::from(anchor.value));
        }
    }

    /// Joins the rows of all the takes, and adds the single ones.
    #[inline(always)]
    fn gather_options(&mut self, heap: usize, place: usize) {
        for (options, row) in self.options.iter_mut().zip(&self.rows.words) {
            *options = self.shifts.iter().fold(row[place], |all, shift| all | row[place - shift]);
        }
        for take in &self.singles {
            let option = self.batch.recent[heap - self.origin - take].index();
            self.options[option / 64] |= 1 << (option % 64);
        }
    }

    /// The value of a heap, unless that cannot be told within the scope.
    #[inline(always)]
    fn mex(&mut self, heap: usize) -> Option<usize> {
        for word in 0.. {
            let mut missing = !self.options.get(word).unwrap_or(&0);
            while missing != 0 {
                let value = 64 * word + missing.trailing_zeros() as usize;
                missing &= missing - 1;
                if !self.plan.mask.is_rare(value, heap as u64) {
                    if value < self.plan.complete || !self.has_rare_part(heap, value) {
                        return Some(value);
                    }
                } else if !self.search(heap, value) {
                    return (self.sparse.scope == Scope::Whole).then_some(value);
                }
            }
        }
        unreachable!("a heap has finitely many options")
    }

    /// Whether a split with a rare part is worth `value`.
    #[inline(never)]
    fn has_rare_part(&self, heap: usize, value: usize) -> bool {
        let at = |heap: usize| match heap.checked_sub(self.cells.len()) {
            None => self.cells[heap].index(),
            Some(_) => self.batch.recent[heap - self.origin].index(),
        };
        let gives = |heap: usize, anchor: &Anchor| {
            self.sparse.is_a_move(heap, anchor)
                && at(heap - anchor.distance) ^ usize::from(anchor.value) == value
        };
        [0].iter().chain(&self.shifts).any(|shift| {
            let mut parts = self.rare.iter().chain(&self.batch.rare);
            parts.any(|anchor| gives(heap - shift, anchor))
        })
    }

    /// Whether any split is worth the rare `value`. One that is found is noted as a possible witness.
    #[inline(never)]
    fn search(&mut self, heap: usize, value: usize) -> bool {
        let Self { sparse, cells, origin, .. } = *self;
        if sparse.scope == Scope::Trusted {
            return true;
        }
        let found = Search { sparse, cells, origin, recent: &self.batch.recent, heap, value }.run();
        found.inspect(|&find| self.batch.finds.add(find)).is_some()
    }

    /// The split that leaves a rare heap is an anchor for the rest of this batch, and for all later ones.
    #[cold]
    fn add_rare(&mut self, heap: usize, value: usize) {
        let anchor = Anchors::of_part(self.sparse.takes, heap, value);
        self.batch.rare.push(anchor);
        self.late.push(anchor);
    }
}
