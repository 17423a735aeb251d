//! Tables in which one class of values is rare.
//!
//! **The idea.** A value is *rare* if it has an even number of the bits of a mask, and otherwise
//! *common*. In many games some mask makes nearly all heaps common. Two common heaps add up to a
//! rare value, so a common option is either a take that leaves one heap or a split with a rare part.
//!
//! Those few splits are the *anchors*. An anchor fixes one part, and serves every heap: at heap n it
//! is worth `value ^ table[n - distance]`, where the distance is the take plus the part. To *record*
//! it is to mark that in the set of values seen, for a *block* of 64 heaps at a time.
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
//! heap, and was not seen. Each kind of option is accounted for:
//!
//! - No heap here is small enough to be taken whole.
//! - Every take that leaves one heap is looked at, whatever it is worth.
//! - Every split of a rare and a common part is an anchor. Heap 0 is never a part. For values too
//!   large to be worth recording, the anchors are looked through one by one.
//! - Any other split has a rare value, under a flipped mask too: see `Mask::flippable_at`.
//!
//! A value that was seen is an option. Where parts must differ, an anchor at half of a heap is no
//! move, but it is never recorded: anchors are recorded only against common heaps, which rules out a
//! rare part, and a witness is the smaller part of a smaller heap.
//!
//! **The order of work.** Heaps are valued in *batches* of many blocks. An anchor is applied as soon
//! as the heaps that it reads are known:
//!
//! | Anchors | Distance | Applied |
//! |---|---|---|
//! | near | below 64 | heap by heap, in [`finish`] |
//! | middle | below two batches | block by block, in [`finish`] |
//! | far | within the [`sheets`] when the batch was prepared | a batch ahead, on any thread, in [`Run::prepare`] |
//! | late | beyond that, as for a rare heap just found | heap by heap, in [`finish`] |
//!
//! **Source.** The sparse space is described by Berlekamp, Conway and Guy in *Winning Ways*, chapter 4.

mod finish;
mod plan;
mod rows;
mod search;
mod sheets;
mod small;

use std::ops::Range;

use fearless_simd::Level;
use finish::{Batch, Finisher, Stop};
use grundy_core::{Result, engine::Budget};
use plan::Plan;
use rows::Rows;
use sheets::Sheets;

use super::{
    anchors::{Anchors, Witness},
    costs::Costs,
    pairs::{Cell, Pairs},
    witnesses::{Find, Learner},
};
use crate::{
    engine::{Anchor, BLOCK, Census, Narrow, Octet},
    octal::takes::Takes,
};

/// A batch is prepared in this many tasks for each thread, within these bounds on their blocks.
const TASKS_A_THREAD: usize = 4;
const SMALLEST_TASK: usize = 2;
const LARGEST_TASK: usize = 32;

/// Preparing a batch is shared among threads once it takes this many cycles, which repays waking them.
const SHARED_FROM: f64 = 5e4;

/// The sheets go back this much further than the long splits begin, to have room for new witnesses.
const ROOM_FOR_WITNESSES: usize = 1 << 16;

/// A witness is the best of up to this many splits, within so many parts of the one that was found.
const CANDIDATES: usize = 8;
const CANDIDATES_WITHIN: usize = 1 << 14;

/// How much of a table is at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scope {
    /// Every heap.
    Whole,
    /// The first so many heaps, among them all the rare ones, and then at least as many of the last
    /// and the largest take more. An even number between those is left out.
    Ends(usize),
    /// The last heaps, as far back as the anchors read. The heaps to come are known to be common,
    /// so nothing is searched for.
    Trusted,
}

/// How a step of a table is computed.
pub(super) struct Sparse<'a> {
    pub level: Level,
    pub takes: &'a Takes,
    pub scope: Scope,
    pub census: &'a Census,
    /// The heaps in a batch: a multiple of `SMALLEST_TASK * BLOCK`.
    pub batch: usize,
    /// Searches begin at this part, which is at least two batches.
    pub long_from: usize,
    /// With this many anchors, no more witnesses are kept.
    pub most_anchors: usize,
    /// The bytes that the sheets may take.
    pub sheet_bytes: usize,
    pub budget: &'a Budget,
}

/// What the far anchors show about a batch.
#[derive(Default)]
struct Prepared {
    heaps: Range<usize>,
    /// The anchors recorded are those at distances from `far` and below this.
    reach: usize,
    seen: Vec<Octet>,
}

impl Sparse<'_> {
    /// A batch is prepared while the one before it is finished, so it can look no nearer than this.
    fn far(&self) -> usize {
        2 * self.batch
    }

    /// How far before a batch its finisher reads.
    fn history(&self) -> usize {
        self.far().max(self.takes.largest())
    }

    /// One more than the largest part of `total` that a search tries.
    fn parts_end(&self, total: usize) -> usize {
        match self.scope {
            Scope::Ends(depth) => depth,
            _ => self.takes.parts_end(total),
        }
    }

    /// Whether a heap has the split that an anchor stands for.
    #[inline(always)]
    fn is_a_move(&self, heap: usize, anchor: &Anchor) -> bool {
        // Unequal splits take nothing. With heaps left out, no anchor is as much as half of one.
        let is_half = self.takes.unequal && 2 * anchor.distance == heap;
        anchor.distance < heap && !(is_half && self.scope == Scope::Whole)
    }

    /// Extends `cells` towards `len`, or up to a value that does not fit them, which it returns. If
    /// the next heap cannot be certified within the scope, it adds nothing.
    pub fn extend<T: Cell + Narrow>(
        &self,
        anchors: &mut Anchors,
        cells: &mut Vec<T>,
        len: usize,
    ) -> Result<Option<usize>> {
        debug_assert!(self.batch.is_multiple_of(SMALLEST_TASK * BLOCK));
        debug_assert!(self.far() <= self.long_from);
        let mut work = || Run::new(self, anchors, cells, len).batches();
        if self.budget.threads() > 1 { self.budget.install(work) } else { work() }
    }
}

/// A step under way.
struct Run<'a, T> {
    sparse: &'a Sparse<'a>,
    anchors: &'a mut Anchors,
    cells: &'a mut Vec<T>,
    len: usize,
    costs: Costs,
    plan: Plan,
    sheets: Sheets,
}

impl<'a, T: Cell + Narrow> Run<'a, T> {
    fn new(
        sparse: &'a Sparse,
        anchors: &'a mut Anchors,
        cells: &'a mut Vec<T>,
        len: usize,
    ) -> Self {
        let Sparse { level, takes, census, .. } = *sparse;
        let mask = anchors.mask;
        let farthest = anchors.all().map(|anchor| anchor.distance).max().unwrap_or(0);
        let wanted =
            (farthest + 1).max(sparse.long_from + ROOM_FOR_WITNESSES).max(sparse.history());
        let read = &cells[cells.len().saturating_sub(wanted + takes.largest())..];
        let largest_read = read.iter().copied().fold(T::default(), Ord::max).index();
        let largest = anchors.rare.iter().map(|it| it.value.into()).fold(largest_read, usize::max);
        let span = (largest + 1).next_multiple_of(16);
        let count = Plan::sheet_count(mask, span);
        // Half of the sheets is for the heaps before the step, and half for its own.
        let room = sparse.sheet_bytes / count / 2;
        let origin = cells.len().saturating_sub(wanted.min(room).max(sparse.history()));
        let len = len.min(cells.len() + room.max(sparse.batch));
        // Sheets that begin with the table serve any anchor, even that of a heap not yet valued.
        let reach = if origin == 0 { usize::MAX } else { cells.len() - origin };
        let costs = Costs::new(level);
        let complete = costs.worth_recording(census, anchors, takes, span);
        let mut plan = Plan::new(level, mask, span, complete, reach);
        anchors.rare.iter().for_each(|&anchor| plan.add_rare(anchor));
        anchors.witnesses.retain(|&witness| plan.add_witness(witness));
        let mut sheets = Sheets::new(level, mask, count, origin, len - origin);
        sheets.extend(&cells[origin..]);
        Self { sparse, anchors, cells, len, costs, plan, sheets }
    }

    /// The rows of the heaps just before the step, which its larger takes read.
    fn first_rows(&self) -> Rows {
        let takes = self.sparse.takes;
        let lead = takes.split[takes.split.len() - 1] - takes.least_split();
        let mut rows = Rows::new(&self.plan, lead, self.cells.len());
        for (place, heap) in (BLOCK..).zip(self.cells.len() - lead..self.cells.len()) {
            for anchor in self.anchors.all().filter(|anchor| self.sparse.is_a_move(heap, anchor)) {
                let other = self.cells[heap - anchor.distance].index();
                rows.insert(place, other ^ usize::from(anchor.value));
            }
        }
        rows
    }

    fn batches(mut self) -> Result<Option<usize>> {
        let mut rows = self.first_rows();
        let mut learner = Learner::default();
        let mut current = Prepared::default();
        let mut next = Prepared::default();
        self.prepare(self.cells.len(), &mut current)?;
        while self.cells.len() < self.len {
            let batch = self.advance(&mut rows, &mut current, &mut next)?;
            self.cells.extend_from_slice(&batch.recent[self.cells.len() - batch.sheets.origin..]);
            self.sheets.catch_up(&batch.sheets);
            self.anchors.rare.extend(&batch.rare);
            batch.rare.iter().for_each(|&anchor| self.plan.add_rare(anchor));
            self.anchors.deepest = self.anchors.deepest.max(batch.finds.deepest);
            if self.anchors.count() < self.sparse.most_anchors {
                let each = self.costs.witness(&self.plan.codes, self.plan.span);
                let count = self.anchors.witnesses.len();
                let each = each * self.sparse.batch as f64;
                learner.learn(batch.finds, count, each, |find| self.keep_witness(find));
            }
            match batch.stop {
                Some(Stop::Large(value)) => {
                    return Ok(T::try_from(value)
                        .map(|cell| self.cells.push(cell))
                        .err()
                        .map(|_| value));
                }
                Some(Stop::Uncertified) => break,
                None => std::mem::swap(&mut current, &mut next),
            }
            self.sparse.budget.check()?;
        }
        Ok(None)
    }

    /// Whether preparing a batch is worth sharing among threads.
    fn is_shared(&self) -> bool {
        let far = self.plan.work(self.sparse.far()..usize::MAX);
        let cycles: f64 = far.map(|(count, codes)| count as f64 * self.costs.anchor(codes)).sum();
        self.sparse.budget.threads() > 1 && cycles * self.sparse.batch as f64 > SHARED_FROM
    }

    /// Finishes the `current` batch and prepares the `next`, side by side if that is worth it.
    fn advance(
        &self,
        rows: &mut Rows,
        current: &mut Prepared,
        next: &mut Prepared,
    ) -> Result<Batch<T>> {
        let end = current.heaps.end;
        let mut finish = || {
            let anchors = (&self.plan, &*self.anchors);
            Finisher::new(self.sparse, anchors, (self.cells, &self.sheets), rows, current)
                .run(&mut current.seen)
        };
        let mut prepare = || self.prepare(end, next);
        let (batch, prepared) = match self.is_shared() {
            true => self.sparse.budget.join(finish, prepare)?,
            false => (finish(), prepare()),
        };
        prepared.map(|()| batch)
    }

    /// Records the far anchors for the batch at `start`, which is at most a batch past the table.
    fn prepare(&self, start: usize, out: &mut Prepared) -> Result<()> {
        let Sparse { batch, budget, .. } = *self.sparse;
        debug_assert!(start <= self.cells.len() + batch);
        out.heaps = start..self.len.min(start + batch);
        // Heaps that are not known yet may turn out rare, and would be anchors at this distance or more.
        out.reach = self.cells.len();
        let blocks = out.heaps.len().div_ceil(BLOCK);
        let octets = 2 * self.plan.octets;
        out.seen.resize(blocks * octets, Octet::EMPTY);
        let far = self.plan.passes(self.sparse.far()..out.reach);
        let task = (blocks / TASKS_A_THREAD / budget.threads()).clamp(SMALLEST_TASK, LARGEST_TASK);
        let mut tasks = (start..).step_by(task * BLOCK).zip(out.seen.chunks_mut(task * octets));
        let record = |(first, seen): (usize, &mut [Octet])| {
            seen.fill(Octet::EMPTY);
            self.plan.record(&far, &self.sheets, first, seen);
            Ok(())
        };
        if self.is_shared() { budget.share_out(tasks, record) } else { tasks.try_for_each(record) }
    }

    /// Makes a witness of the split that was found, or of a better one nearby, and returns whether
    /// that is new. The best is the one whose other part has the value that comes round most often.
    fn keep_witness(&mut self, Find { value, total, part, .. }: Find) -> bool {
        let Self { sparse, plan, .. } = self;
        let cells = &self.cells[..];
        let end = sparse.parts_end(total).min(part + CANDIDATES_WITHIN);
        let next = |&part: &usize| {
            Some(part + 1 + Pairs::of(cells, total, part + 1..end)?.find(sparse.level, value)?)
        };
        let is_common = |&part: &usize| !plan.mask.is_rare(cells[part].index(), part as u64);
        let candidates = std::iter::successors(Some(part), next).take(CANDIDATES).filter(is_common);
        let best = candidates.max_by_key(|&part| sparse.census.count(cells[total - part].index()));
        let Some(part) = best else { return false };
        let anchor = Anchors::of_part(sparse.takes, part, cells[part].index());
        let witness = Witness { anchor, shown: value };
        // One that the sheets do not reach is kept for the next step, whose sheets may.
        let is_early = anchor.distance >= plan.reach && !self.anchors.witnesses.contains(&witness);
        let is_new = plan.add_witness(witness) || is_early;
        if is_new {
            self.anchors.witnesses.push(witness);
        }
        is_new
    }
}
