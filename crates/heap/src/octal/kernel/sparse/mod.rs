//! Tables in which one class of values is rare.
//!
//! **The idea.** A value is *rare* if it has an even number of the bits of a mask, and otherwise
//! *common*. In many games some mask makes nearly all heaps common. Two common heaps add up to a
//! rare value, so a common option is either a take that leaves one heap or a split with a rare part.
//!
//! Those few moves are the *anchors*. An anchor fixes a take and one part, and serves every heap: at
//! heap n it is worth `value ^ table[n - distance]`, where the distance is the take plus the part.
//! To *record* it is to mark that in the set of values seen, for a *block* of 64 heaps at a time.
//!
//! After that, a missing common value is truly missing. A missing rare value is searched for among
//! all splits, and the split that shows it may be kept as one more anchor, a *witness*, so that few
//! searches are needed. Nothing is guessed, so nothing is ever rolled back.
//!
//! **A case.** Under the mask 3 the values 1 and 2 are common, and 0 and 3 rare. Say that the anchors
//! show only 1. The value 0 is missing but rare, so it is searched for, and is found as 2 ^ 2. The
//! value 2 is missing and common, so it is the mex, and no other split need be looked at.
//!
//! **Why it is right.** A value is taken as missing without a search only if it is common for that
//! heap, is among those that are recorded, and was not seen. Each kind of option is accounted for:
//!
//! - No heap here is small enough to be taken whole.
//! - Every take that leaves one heap is an anchor, whatever it is worth.
//! - Every split with a rare part is an anchor. Heap 0 is never a part.
//! - Any other split has a rare value, under a flipped mask too: see `Mask::flippable_at`.
//!
//! A value that was seen is an option, with one exception. Where parts must differ, an anchor at half
//! of a heap records a 0 for a split that is no move. In a batch with such a heap, 0 is searched for.
//!
//! **The order of work.** Heaps are valued in *batches* of many blocks. An anchor is applied as soon
//! as the heaps that it reads are known:
//!
//! | Anchors | Distance | Applied |
//! |---|---|---|
//! | near | below 64 | heap by heap, in [`finish`] |
//! | middle | below two batches | block by block, in [`finish`] |
//! | far | below the table's length when the batch was prepared | a batch ahead, on any thread, in [`Sparse::prepare`] |
//! | fresh | beyond that, as for a rare heap just found | heap by heap, in [`finish`] |
//!
//! **Source.** The sparse space is described by Berlekamp, Conway and Guy in *Winning Ways*, chapter 4.

mod finish;
mod search;

use crate::engine::{BLOCK, Census, Moves, Narrow, Octet};
use fearless_simd::Level;
use finish::{Batch, Finisher};
use grundy_core::{Result, engine::Budget};

use super::{anchors::Anchors, costs, pairs::Cell, witnesses::Learner};
use crate::octal::takes::Takes;

/// The anchors applied to all blocks of a task in turn, so that what they read is still in the cache.
const BAND: usize = 192;

/// The blocks in one thread's task.
const TASK: usize = 2;

/// Preparing a batch is shared among threads once it takes this many cycles, which repays waking them.
const SHARED_FROM: f64 = 1e5;

pub(super) struct Sparse<'a> {
    pub level: Level,
    pub takes: &'a Takes,
    pub census: &'a Census,
    /// The heaps in a batch: a multiple of `TASK * BLOCK`.
    pub batch: usize,
    /// With this many anchors, no more witnesses are kept.
    pub most_anchors: usize,
    pub budget: &'a Budget,
}

/// What the far anchors show about a batch.
#[derive(Default)]
struct Prepared {
    /// The anchors recorded are those at distances from `far` and below this.
    reach: usize,
    /// The values recorded are those below this.
    limit: usize,
    seen: Vec<Octet>,
}

impl Sparse<'_> {
    /// A batch is prepared while the one before it is finished, so it can look no nearer than this.
    fn far(&self) -> usize {
        2 * self.batch
    }

    /// Extends `cells` to `len`, or up to a value that does not fit them, which it returns.
    pub fn extend<T: Cell + Narrow>(
        &self,
        anchors: &mut Anchors,
        cells: &mut Vec<T>,
        len: usize,
    ) -> Result<Option<usize>> {
        debug_assert!(cells.len() > 2 * (self.far() + self.takes.largest()));
        debug_assert!(self.batch.is_multiple_of(TASK * BLOCK));
        let mut work = || self.run_batches(anchors, cells, len);
        if self.budget.threads() > 1 { self.budget.install(work) } else { work() }
    }

    fn run_batches<T: Cell + Narrow>(
        &self,
        anchors: &mut Anchors,
        cells: &mut Vec<T>,
        len: usize,
    ) -> Result<Option<usize>> {
        let mut current = Prepared::default();
        let mut next = Prepared::default();
        let mut largest = self.census.largest();
        let mut learner = Learner::default();
        self.prepare(anchors, cells, cells.len(), largest, false, &mut current)?;
        while cells.len() < len {
            let batch = self.advance(anchors, cells, len, largest, &mut current, &mut next)?;
            let found = &batch.recent[self.far()..];
            largest = found.iter().copied().fold(T::default(), Ord::max).index().max(largest);
            cells.extend_from_slice(found);
            batch.rare.iter().for_each(|&anchor| _ = anchors.insert(anchor));
            if batch.overflow.is_some() {
                return Ok(batch.overflow);
            }
            if anchors.count() < self.most_anchors {
                learner.learn(anchors, batch.finds, self.anchor_cost(largest));
            }
            std::mem::swap(&mut current, &mut next);
            self.budget.check()?;
        }
        Ok(None)
    }

    /// The cycles that one anchor costs for a batch.
    fn anchor_cost(&self, largest: usize) -> f64 {
        costs::anchor(largest) * self.batch as f64
    }

    /// Finishes the `current` batch and prepares the `next`, side by side if that is worth it.
    fn advance<T: Cell + Narrow>(
        &self,
        anchors: &Anchors,
        cells: &[T],
        len: usize,
        largest: usize,
        current: &mut Prepared,
        next: &mut Prepared,
    ) -> Result<Batch<T>> {
        let end = len.min(cells.len() + self.batch);
        let far_anchors = anchors.between(self.far(), usize::MAX).len();
        let shared = self.budget.threads() > 1
            && far_anchors as f64 * self.anchor_cost(largest) > SHARED_FROM;
        let mut finish =
            || Finisher::new(self, anchors, cells, end, current).run(&mut current.seen);
        let mut prepare = || {
            if end < len {
                self.prepare(anchors, cells, end, largest, shared, next)
            } else {
                Ok(())
            }
        };
        let (batch, prepared) =
            if shared { self.budget.join(finish, prepare)? } else { (finish(), prepare()) };
        prepared.map(|()| batch)
    }

    /// Records the far anchors for the batch at `start`, which is at most a batch past `cells`.
    fn prepare<T: Narrow>(
        &self,
        anchors: &Anchors,
        cells: &[T],
        start: usize,
        largest: usize,
        shared: bool,
        out: &mut Prepared,
    ) -> Result<()> {
        debug_assert!(start <= cells.len() + self.batch);
        // A mex is seldom more than one above the largest so far, and values are recorded by sixteens.
        let limit = (largest + 2).next_multiple_of(16).min(1 << (8 * size_of::<T>()));
        let octets = Octet::count_for(limit - 1);
        out.limit = limit;
        // Heaps that are not known yet may turn out rare, and would be anchors at this distance or more.
        out.reach = cells.len();
        out.seen.clear();
        out.seen.resize(self.batch / BLOCK * octets, Octet::EMPTY);
        let far = anchors.between(self.far(), out.reach);
        let apply = |first: usize, seen: &mut [Octet]| {
            for band in far.chunks(BAND).map(Moves::Anchors) {
                for (block, seen) in seen.chunks_mut(octets).enumerate() {
                    T::record(self.level, cells, first + block * BLOCK, band, limit, seen);
                }
            }
        };
        if !shared {
            apply(start, &mut out.seen);
            return Ok(());
        }
        self.budget.share_out(out.seen.chunks_mut(TASK * octets).enumerate(), |(task, seen)| {
            apply(start + task * TASK * BLOCK, seen);
            Ok(())
        })
    }
}
