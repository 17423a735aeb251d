//! Tables in which one class of values is rare.
//!
//! Two common heaps add up to a rare value, so a common value can only come from a split with a
//! rare part. Once those few splits are recorded, a missing common value is truly missing. A missing
//! rare value is searched for among all splits, and the split that shows it is kept as a witness, so
//! that few searches are needed. Nothing is guessed, so nothing is ever rolled back.
//!
//! A value is taken as missing without a search only if it is common for that heap, is among those
//! that are recorded, and was not seen. That is right because each kind of option is accounted for:
//!
//! - No heap here is small enough to be taken whole.
//! - Every take that leaves one heap is an anchor, whatever it is worth.
//! - Every split with a rare part is an anchor. Heap 0 is never a part.
//! - Any other split has a rare value, under a flipped mask too: see `Mask::flippable_at`.
//!
//! A value that was seen is an option, with one exception. Where parts must differ, an anchor at half
//! of a heap records a 0 for a split that is no move. Near such a heap, 0 is always searched for.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::{BLOCK, Census, Narrow, Octet, into_rows, record};

use super::{
    anchors::{Anchor, Anchors},
    pairs::{Cell, find, find_across},
    witnesses::{Searches, learn, note_search},
};
use crate::Takes;

/// The anchors applied to all blocks of a task in turn, so that what they read is still in the cache.
const BAND: usize = 192;

/// The blocks in one thread's task.
const TASK: usize = 2;

/// Each value below 256 as a set, and then the empty set.
static SINGLETONS: [[u64; 4]; 257] = {
    let (mut sets, mut value) = ([[0; 4]; 257], 0);
    while value < 256 {
        sets[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    sets
};

/// About what one anchor costs for one heap, in cycles, if values go up to `largest`.
pub(super) fn anchor_cost(largest: usize) -> f64 {
    0.06 + largest as f64 / 700.0
}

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

/// A batch in progress, and what it learns for later ones.
struct Batch<T> {
    /// The last `far` heaps before it, and then its own.
    recent: Vec<T>,
    /// The splits that leave one of its rare heaps.
    rare: Vec<Anchor>,
    /// For each value, the searches that found it.
    searches: Vec<Searches>,
    /// A value that does not fit the cells, with which it ended.
    wide: Option<usize>,
}

impl Sparse<'_> {
    /// A batch is prepared while the one before it is finished, so it can look no nearer than this.
    fn far(&self) -> usize {
        2 * self.batch
    }

    /// Extends `cells` to `len`, or up to a value that does not fit them, which it returns.
    /// There must be more than twice `far` cells, and more than any move takes.
    pub fn extend<T: Cell + Narrow>(
        &self,
        anchors: &mut Anchors,
        cells: &mut Vec<T>,
        len: usize,
    ) -> Result<Option<usize>> {
        debug_assert!(cells.len() > 2 * self.far() && cells.len() > self.takes.largest());
        let (mut current, mut next) = (Prepared::default(), Prepared::default());
        let (mut largest, mut owed) = (self.census.largest(), 0.0);
        let threads = self.budget.threads();
        let mut work = || {
            self.prepare(anchors, cells, cells.len(), largest, false, &mut current)?;
            while cells.len() < len {
                let (end, far) = (
                    len.min(cells.len() + self.batch),
                    anchors.between(self.far(), usize::MAX).len(),
                );
                let shared =
                    threads > 1 && far as f64 * anchor_cost(largest) * self.batch as f64 > 1e5;
                let finish = || dispatch!(self.level, simd => self.finish(simd, anchors, cells, end, &mut current));
                let mut prepare = || {
                    if end < len {
                        self.prepare(anchors, cells, end, largest, shared, &mut next)?;
                    }
                    Ok::<_, grundy_core::Error>(())
                };
                let (batch, prepared) = if shared {
                    self.budget.join(finish, prepare)?
                } else {
                    ({ finish }(), prepare())
                };
                prepared?;
                let found = &batch.recent[self.far()..];
                largest = found.iter().copied().fold(T::default(), Ord::max).index().max(largest);
                cells.extend_from_slice(found);
                batch.rare.iter().for_each(|&anchor| _ = anchors.insert(anchor));
                if batch.wide.is_some() {
                    return Ok(batch.wide);
                }
                if anchors.count() < self.most_anchors {
                    learn(
                        anchors,
                        batch.searches,
                        anchor_cost(largest) * self.batch as f64,
                        &mut owed,
                    );
                }
                std::mem::swap(&mut current, &mut next);
                self.budget.check()?;
            }
            Ok(None)
        };
        if threads > 1 { self.budget.install(work) } else { work() }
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
        // Heaps that are not known yet may turn out rare, and would be anchors from here on.
        out.reach = cells.len();
        out.limit = (largest + 2).next_multiple_of(16).min(1 << (8 * size_of::<T>()));
        let (limit, octets) = (out.limit, Octet::count_for(out.limit - 1));
        out.seen.clear();
        out.seen.resize(self.batch / BLOCK * octets, Octet::EMPTY);
        let far = anchors.between(self.far(), out.reach);
        let apply = |first: usize, seen: &mut [Octet]| {
            dispatch!(self.level, simd => for band in far.chunks(BAND) {
                for (block, seen) in seen.chunks_mut(octets).enumerate() {
                    let heap = first + block * BLOCK;
                    record(simd, cells, band.iter().map(|&(distance, value)| (heap - distance, value)), limit, seen);
                }
            });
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

    /// Applies the other anchors to the heaps from the end of `cells` to `end`, and takes each mex.
    #[inline(always)]
    fn finish<S: Simd, T: Cell + Narrow>(
        &self,
        simd: S,
        anchors: &Anchors,
        cells: &[T],
        end: usize,
        prepared: &mut Prepared,
    ) -> Batch<T> {
        let (start, limit, mask) = (cells.len(), prepared.limit, anchors.mask);
        let origin = start - self.far();
        let mut batch =
            Batch { recent: cells[origin..].to_vec(), rare: vec![], searches: vec![], wide: None };
        batch.recent.resize(end - origin + 256, T::default());
        let (near, middle) = (anchors.near::<T>(), anchors.between(BLOCK, self.far()));
        // These are so far away that what remains beside them is small, or nothing yet.
        let mut fresh = anchors.between(prepared.reach, usize::MAX).to_vec();
        // An anchor at half of a heap records an equal split, worth 0, which may not be allowed.
        let doubt_zero = self.takes.unequal && !anchors.between(start / 2, end / 2 + 1).is_empty();
        let words = limit.div_ceil(64);
        let mut rows = vec![[0; BLOCK]; words];

        for (first, seen) in (start..end).step_by(BLOCK).zip(prepared.seen.chunks_mut(8 * words)) {
            let windows =
                middle.iter().map(|&(distance, value)| (first - origin - distance, value));
            record(simd, &batch.recent, windows, limit, seen);
            into_rows(simd, seen, &mut rows);
            for (lane, heap) in (first..end).take(BLOCK).enumerate() {
                // Any byte is a valid index into this, which saves a check for each anchor.
                let before = &batch.recent[heap - origin - BLOCK..][..256];
                let near =
                    near.iter().map(|&(place, value)| (before[usize::from(place)] ^ value).index());
                let own = fresh
                    .iter()
                    .filter(|anchor| anchor.0 < heap)
                    .map(|&(distance, value)| cells[heap - distance].index() ^ usize::from(value));
                let mut small = u64x4::splat(simd, 0);
                for option in own.clone() {
                    small |= u64x4::load_array_ref(simd, &SINGLETONS[option.min(256)]);
                }
                for option in near.clone() {
                    small |= u64x4::load_array_ref(simd, &SINGLETONS[option.min(256)]);
                }
                let small = small.to_array();
                let value = 'mex: {
                    for word in 0.. {
                        let seen = rows.get(word).map_or(0, |row| row[lane])
                            | small.get(word).unwrap_or(&0);
                        let mut missing = !seen | u64::from(doubt_zero && word == 0);
                        while missing != 0 {
                            let value = 64 * word + missing.trailing_zeros() as usize;
                            missing &= missing - 1;
                            if value >= 256
                                && (near.clone().any(|it| it == value)
                                    || own.clone().any(|it| it == value))
                            {
                                continue;
                            }
                            let doubted = doubt_zero && value == 0;
                            if value < limit && !mask.is_rare(value, heap as u64) && !doubted {
                                break 'mex value;
                            }
                            match self.search(simd, cells, &batch.recent, heap, value) {
                                Some((cost, witness)) => {
                                    note_search(&mut batch.searches, value, cost, witness)
                                }
                                None => break 'mex value,
                            }
                        }
                    }
                    unreachable!("a heap has finitely many options")
                };
                if mask.is_rare(value, heap as u64) {
                    batch.rare.extend(Anchors::of_part(self.takes, heap, value));
                    fresh.extend(Anchors::of_part(self.takes, heap, value));
                }
                let Ok(cell) = T::try_from(value) else {
                    batch.recent.truncate(heap - origin);
                    return Batch { wide: Some(value), ..batch };
                };
                batch.recent[heap - origin] = cell;
            }
        }
        batch.recent.truncate(end - origin);
        batch
    }

    /// An option of `heap` that is worth `value`, if there is one, and the cycles it took to find.
    #[inline(always)]
    fn search<S: Simd, T: Cell>(
        &self,
        simd: S,
        cells: &[T],
        recent: &[T],
        heap: usize,
        value: usize,
    ) -> Option<(u64, Anchor)> {
        let (far, origin) = (self.far(), cells.len() - self.far());
        let at = |heap: usize| cells.get(heap).unwrap_or_else(|| &recent[heap - origin]).index();
        let (mut parts, mut cost) = (far..far + 2048, 100);
        // Far splits come first because they make the cheapest witnesses.
        let (take, part) = 'found: loop {
            for &take in &self.takes.split {
                let rest = heap - take;
                let end = parts.end.min(self.takes.parts_end(rest));
                if let Some(part) = find(simd, cells, rest, parts.start..end, value) {
                    cost += ((part - parts.start) * size_of::<T>() / 24) as u64;
                    break 'found (take, part);
                }
                cost += (parts.len() * size_of::<T>() / 24) as u64;
            }
            let last = parts.end > heap / 2;
            if parts.len() == 1 << 15 || (last && parts.len() < 1 << 15) {
                for &take in &self.takes.split {
                    // The smallest parts go with heaps of this batch, which only `recent` has.
                    let (rest, known) =
                        (heap - take, (heap - take + 1).saturating_sub(cells.len()).max(1));
                    let mut part = find(simd, cells, rest, known..far, value);
                    if part.is_none() && known > 1 {
                        let large = &recent[rest + 1 - known - origin..rest - origin];
                        part = find_across(simd, &cells[1..known], large, value)
                            .map(|index| index + 1);
                    }
                    if let Some(part) = part {
                        break 'found (take, part);
                    }
                }
            }
            if last {
                return self
                    .takes
                    .single
                    .iter()
                    .find(|&take| at(heap - take) == value)
                    .map(|&take| (cost, (take, 0)));
            }
            parts = parts.end..parts.end + 2 * parts.len();
        };
        // The part with the less frequent value is the one to keep: the other kind comes round more often.
        let parts = [part, heap - take - part].map(|part| (part + take, at(part) as u16));
        let count = |anchor: Anchor| self.census.count(anchor.1.into());
        Some((cost, if count(parts[0]) <= count(parts[1]) { parts[0] } else { parts[1] }))
    }
}
