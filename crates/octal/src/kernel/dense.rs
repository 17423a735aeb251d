//! Tables in which no value is rare: stamp a sample of the splits, then search the others for each
//! value that is still missing.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, Simd, dispatch};
use grundy_core::{Result, engine::Budget};

use super::pairs::{Cell, find, stamped};
use crate::Takes;

/// Below this, a heap is too little work to share.
const SHARED_FROM: usize = 4096;

/// The heaps in a batch, for each thread.
const BATCH: usize = 16;

/// One thread's scratch space, and what it has learned about sample sizes.
struct Sampler {
    stamps: Vec<u8>,
    /// How many splits of each take to stamp.
    sample: usize,
}

/// A sampler for each thread.
#[derive(Default)]
pub(super) struct Samplers(Vec<Mutex<Sampler>>);

pub(super) struct Dense<'a> {
    pub level: Level,
    pub takes: &'a Takes,
    /// The bytes that it may use.
    pub spare: usize,
    pub budget: &'a Budget,
}

impl Dense<'_> {
    /// Extends `cells` to `len`, or up to a value that does not fit them, which it returns.
    pub fn extend<T: Cell>(
        &self,
        Samplers(samplers): &mut Samplers,
        mut largest: usize,
        cells: &mut Vec<T>,
        len: usize,
    ) -> Result<Option<usize>> {
        let Self { level, takes, spare, budget } = *self;
        // Each thread has stamps of its own, up to twice the largest value.
        let shared = cells.len() >= SHARED_FROM && largest <= spare / 2 / budget.threads();
        let threads = if shared { budget.threads() } else { 1 };
        samplers.resize_with(threads, || Sampler { stamps: Vec::new(), sample: 64 }.into());
        let mex = |thread: usize, cells: &[T], heap, largest| {
            let mut sampler = samplers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            dispatch!(level, simd => sampler.mex(simd, takes, cells, heap, largest))
        };
        let mut work = || {
            while cells.len() < len {
                let batch = cells.len()..len.min(cells.len() + BATCH * threads);
                let guesses = guess(threads, &batch, budget, |thread, heap| {
                    mex(thread, cells, heap, largest)
                })?;
                for (lane, heap) in batch.clone().enumerate() {
                    // A guess lacks only the options that involve this batch, so it stands unless
                    // one of those has its value.
                    let guess = guesses
                        .get(lane)
                        .filter(|&&guess| !is_recent(takes, cells, batch.start, guess));
                    let value = guess.copied().unwrap_or_else(|| mex(0, cells, heap, largest));
                    let Ok(cell) = T::try_from(value) else { return Ok(Some(value)) };
                    cells.push(cell);
                    largest = largest.max(value);
                }
                budget.check()?;
            }
            Ok(None)
        };
        if threads > 1 { budget.install(work) } else { work() }
    }
}

/// Works out `mex` for each heap of a batch on all threads, or for none if there is only one.
fn guess(
    threads: usize,
    batch: &Range<usize>,
    budget: &Budget,
    mex: impl Fn(usize, usize) -> usize + Sync,
) -> Result<Vec<usize>> {
    if threads == 1 {
        return Ok(Vec::new());
    }
    let (next, guesses) =
        (AtomicUsize::new(0), Vec::from_iter(batch.clone().map(AtomicUsize::new)));
    budget.on_each_thread(|thread| {
        while let Some(slot) = guesses.get(next.fetch_add(1, Relaxed)) {
            slot.store(mex(thread, slot.load(Relaxed)), Relaxed);
        }
        Ok(())
    })?;
    Ok(guesses.into_iter().map(AtomicUsize::into_inner).collect())
}

/// Whether the next heap has an option worth `value` that leaves a heap of `start` or more.
fn is_recent<T: Cell>(takes: &Takes, cells: &[T], start: usize, value: usize) -> bool {
    let rest = |take: &usize| cells.len().checked_sub(*take).filter(|&rest| rest >= start);
    let split = |rest: usize| {
        (1..=rest - start).any(|part| (cells[part] ^ cells[rest - part]).index() == value)
    };
    takes.single.iter().filter_map(rest).any(|rest| cells[rest].index() == value)
        || takes.split.iter().filter_map(rest).any(split)
}

impl Sampler {
    /// The mex of those options of `heap` that leave only heaps in `cells`.
    #[inline(always)]
    fn mex<S: Simd, T: Cell>(
        &mut self,
        simd: S,
        takes: &Takes,
        cells: &[T],
        heap: usize,
        largest: usize,
    ) -> usize {
        // No XOR of two values has more bits than the largest.
        let top = (largest + 1).next_power_of_two().max(64) - 1;
        self.stamps.clear();
        self.stamps.resize(top + 1, 0);
        let stamps = &mut self.stamps[..=top];
        stamps[0] = takes.whole.contains(&heap).into();
        for rest in takes.single.iter().filter_map(|&take| heap.checked_sub(take)) {
            if let Some(cell) = cells.get(rest).filter(|_| rest > 0) {
                stamps[cell.index()] = 1;
            }
        }
        let sample = self.sample;
        let splits = takes.split.iter().filter_map(|&take| heap.checked_sub(take)).map(|rest| {
            let (first, end) =
                ((rest + 1).saturating_sub(cells.len()).max(1), takes.parts_end(rest));
            (rest, first, end.min(first + sample), end)
        });
        for (rest, first, end, _) in splits.clone().filter(|&(_, first, end, _)| first < end) {
            stamp(stamps, &cells[first..end], &cells[rest + 1 - end..=rest - first]);
        }

        let take_count = takes.split.len() as u64;
        // What the searches that succeed cost, in stamps.
        let (mut spent, mut mex) = (0, top + 1);
        'values: for word in 0..=top / 64 {
            let mut missing = !stamped(simd, &stamps[64 * word..], 1);
            'missing: while missing != 0 {
                let value = 64 * word + missing.trailing_zeros() as usize;
                missing &= missing - 1;
                // The takes are searched side by side, since a value may come from only one.
                let (mut from, mut stride) = (0, 2048);
                while from < heap / 2 {
                    for (rest, _, first, end) in splits.clone() {
                        let parts = first + from..end.min(first + from + stride);
                        if let Some(part) = find(simd, cells, rest, parts, value) {
                            let searched = from as u64 * take_count + (part - first - from) as u64;
                            spent += 40 + searched * size_of::<T>() as u64 / 32;
                            continue 'missing;
                        }
                    }
                    (from, stride) = (from + stride, stride * 2);
                }
                mex = value;
                break 'values;
            }
        }
        // Searching falls off faster than the sample grows, so the sum is least when it is the
        // smaller part.
        self.sample = match 2 * spent / (sample as u64 * take_count).max(1) {
            0 => sample - sample / 16,
            1..64 => sample + sample / 16 + 1,
            _ => 4 * sample,
        };
        mex
    }
}

/// Stamps the XOR of each small part with the large part as far from the other end.
#[inline(never)]
fn stamp<T: Cell>(stamps: &mut [u8], small: &[T], large: &[T]) {
    let Some(top) = stamps.len().checked_sub(1) else { return };
    let ((small, small_rest), (large_rest, large)) =
        (small.as_chunks::<8>(), large.as_rchunks::<8>());
    for (small, large) in small.iter().zip(large.iter().rev()) {
        for index in 0..8 {
            stamps[(small[index] ^ large[7 - index]).index() & top] = 1;
        }
    }
    for (&small, &large) in small_rest.iter().zip(large_rest.iter().rev()) {
        stamps[(small ^ large).index() & top] = 1;
    }
}
