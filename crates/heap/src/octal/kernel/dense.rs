//! Tables in which no value is rare: stamp a sample of the splits, then search the others for each
//! value that is still missing.
//!
//! **The idea.** A heap has far more splits than values, so a small sample of them shows most values.
//! Stamping costs a store for each split, while a search for one value tests a vector of splits at
//! a time and stops at the first that has it.
//!
//! **A case.** The sample shows 0, 1, 3 and 5. A search finds a split worth 2, and another goes
//! through all splits without finding 4. The mex is 4.
//!
//! **Why it is right.** Each value below the answer was shown by an option, and the answer was
//! looked for in every split that was not stamped. The size of the sample affects only the time.
//!
//! **Threads.** Each heap of a batch is first valued without the options that involve the batch.
//! More options can only raise a mex, and do so only if one of them equals it. Those few are checked
//! in order, and a heap that fails is valued again.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};
use grundy_core::{Result, engine::Budget};

use super::pairs::{Cell, Pairs};
use crate::octal::takes::Takes;

/// Below this, a heap is too little work to share.
const SHARED_FROM: usize = 4096;

/// The heaps in a batch, for each thread.
const BATCH: usize = 16;

/// The splits of each take that a new sampler stamps.
const FIRST_SAMPLE: usize = 64;

/// The takes are searched by turns, since a value may come from only one. A turn covers this many
/// splits at first, and then twice as many each time.
const FIRST_TURN: usize = 2048;

/// A search costs as much as this many stamps, and one more for each so many bytes that it reads.
const STAMPS_A_SEARCH: u64 = 40;
const BYTES_A_STAMP: u64 = 32;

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
        samplers
            .resize_with(threads, || Sampler { stamps: Vec::new(), sample: FIRST_SAMPLE }.into());
        let mex = |thread: usize, cells: &[T], heap, largest| {
            let mut sampler = samplers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            sampler.mex(level, Heap { takes, cells, size: heap }, largest)
        };
        let mut work = || {
            while cells.len() < len {
                let batch = cells.len()..len.min(cells.len() + BATCH * threads);
                let guesses = guess(threads, &batch, budget, &|thread, heap| {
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
    mex: &(dyn Fn(usize, usize) -> usize + Sync),
) -> Result<Vec<usize>> {
    if threads == 1 {
        return Ok(Vec::new());
    }
    let next = AtomicUsize::new(0);
    // A slot holds its heap, and then the guess.
    let guesses = Vec::from_iter(batch.clone().map(AtomicUsize::new));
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

/// A heap, with those of its options that leave only heaps in `cells`.
#[derive(Clone, Copy)]
struct Heap<'a, T> {
    takes: &'a Takes,
    cells: &'a [T],
    size: usize,
}

impl<T: Cell> Heap<'_, T> {
    /// The smaller parts into which `rest` can be split.
    #[inline(always)]
    fn parts(self, rest: usize) -> Range<usize> {
        (rest + 1).saturating_sub(self.cells.len()).max(1)..self.takes.parts_end(rest)
    }

    /// Marks the options that are not splits, and the first `sample` splits of each take.
    fn stamp(self, sample: usize, stamps: &mut [u8]) {
        let Self { takes, cells, size } = self;
        stamps[0] = takes.whole.contains(&size).into();
        for rest in takes.single.iter().filter_map(|&take| size.checked_sub(take)) {
            if let Some(cell) = cells.get(rest).filter(|_| rest > 0) {
                stamps[cell.index()] = 1;
            }
        }
        for rest in takes.split.iter().filter_map(|&take| size.checked_sub(take)) {
            let Range { start, end } = self.parts(rest);
            if let Some(pairs) = Pairs::of(cells, rest, start..end.min(start + sample)) {
                pairs.stamp(stamps);
            }
        }
    }

    /// The least value that neither `stamps` nor a split past the sample has, and what the searches
    /// that succeeded cost, in stamps.
    #[inline(always)]
    fn first_absent<S: Simd>(self, simd: S, sample: usize, stamps: &[u8]) -> (usize, u64) {
        let mut spent = 0;
        for word in 0..stamps.len() / 64 {
            let stamps = u8x64::from_slice(simd, &stamps[64 * word..][..64]);
            let mut missing = stamps.simd_eq(0).to_bitmask();
            while missing != 0 {
                let value = 64 * word + missing.trailing_zeros() as usize;
                missing &= missing - 1;
                let Some(searched) = self.search(simd, sample, value) else {
                    return (value, spent);
                };
                spent += STAMPS_A_SEARCH + searched * size_of::<T>() as u64 / BYTES_A_STAMP;
            }
        }
        (stamps.len(), spent)
    }

    /// About how many splits past the sample come before one worth `value`, if there is one.
    #[inline(always)]
    fn search<S: Simd>(self, simd: S, sample: usize, value: usize) -> Option<u64> {
        let mut done = 0;
        let mut turn = FIRST_TURN;
        while done < self.size / 2 {
            for &take in &self.takes.split {
                let Some(rest) = self.size.checked_sub(take) else { break };
                let Range { start, end } = self.parts(rest);
                let start = start + sample + done;
                if let Some(pairs) = Pairs::of(self.cells, rest, start..end.min(start + turn))
                    && let Some(place) = pairs.find_inline(simd, value)
                {
                    return Some(done as u64 * self.takes.split.len() as u64 + place as u64);
                }
            }
            done += turn;
            turn *= 2;
        }
        None
    }
}

impl Sampler {
    /// The mex of the options of `heap`, whose cells go up to `largest`.
    fn mex<T: Cell>(&mut self, level: Level, heap: Heap<T>, largest: usize) -> usize {
        let sample = self.sample;
        // No XOR of two values has more bits than the largest.
        self.stamps.clear();
        self.stamps.resize((largest + 1).next_power_of_two().max(64), 0);
        heap.stamp(sample, &mut self.stamps);
        let (mex, searching) =
            dispatch!(level, simd => heap.first_absent(simd, sample, &self.stamps));
        self.adapt(searching, sample as u64 * heap.takes.split.len() as u64);
        mex
    }

    /// Searching falls off faster than the sample grows, so their sum is least when searching is
    /// the smaller part. This steers it to half of the stamping: gently, unless it is far above.
    fn adapt(&mut self, searching: u64, stamping: u64) {
        let nudge = self.sample / 16;
        self.sample = match 2 * searching / stamping.max(1) {
            0 => self.sample - nudge,
            1..64 => self.sample + nudge + 1,
            _ => 4 * self.sample,
        };
    }
}
