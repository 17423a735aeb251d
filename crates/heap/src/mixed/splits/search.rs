//! The mex of a heap with a few totals to split in two, on all threads.
//!
//! **The idea.** The values that the other moves leave missing change little from heap to heap. So for
//! a batch of heaps, side by side, threads take those that the first heap lacks, and guess the least
//! that no split into old heaps has. In its turn, a heap need seek only the values that have gone
//! missing since, and look for its guess among its few splits with a new heap.
//!
//! **Why it is right.** A guess proves two things, whatever the batch's values turn out to be: splits
//! have all the earlier missing values below it, and no split into old heaps has the guess itself.
//! Nothing else is assumed. Where guesses are too often of no use, the search goes on without them.

use std::{
    iter::repeat_with,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use grundy_core::Result;

use super::{
    first_known,
    planes::Planes,
    seeker::{Question, Seeker, Take},
};
use crate::mixed::{
    missing::{Missing, Word},
    part::{Guard, Job, Method, Step},
};

/// More heaps for each thread make fewer hand-overs, but staler guesses.
const HEAPS_A_THREAD: usize = 8;

/// With more threads, a batch would be too long for its guesses to hold.
const MOST_THREADS: usize = 4;

/// A search costs very roughly a cycle for so many tokens in its heap.
const HEAP_SIZE_A_CYCLE: usize = 4;

/// The batches after which guessing is judged, and the heaps for which it rests if it did not pay.
const TRIAL: usize = 8;
const REST: usize = 2048;

#[derive(Default)]
pub(in crate::mixed) struct Search {
    takes: Vec<Take>,
    planes: Planes,
    /// The seeker for heaps in their turn.
    seeker: Seeker,
    /// One for each thread.
    guessers: Vec<Seeker>,
    /// The heaps that `guesses` are for.
    batch: Range<usize>,
    guesses: Vec<AtomicUsize>,
    /// The values that the first of them lacked, in rising order.
    earlier: Vec<Word>,
    /// The batches of the present trial.
    tried: usize,
    /// No batch starts before this heap.
    resting_until: usize,
}

impl Search {
    pub fn add(&mut self, amount: u64, unequal: bool, guard: Guard) {
        self.takes.push(Take { amount, unequal, guard });
    }

    pub fn bytes(&self, step: Step) -> usize {
        let threads = step.threads.min(MOST_THREADS);
        let guessing = threads * Seeker::bytes(step) + 2 * step.words() * size_of::<Word>();
        Planes::bytes(step) + Seeker::bytes(step) + if threads > 1 { guessing } else { 0 }
    }

    /// The least of the `missing` values that no split has.
    pub fn mex(&mut self, job: &Job, missing: &Missing) -> Result<usize> {
        self.planes.update(job);
        if job.heap >= self.batch.end.max(self.resting_until) && self.is_worth_guessing(job) {
            self.guess(job, missing)?;
        }
        let mut earlier = &[][..];
        let mut guess = 0;
        let mut limit = job.step.top;
        if self.batch.contains(&job.heap) {
            earlier = &self.earlier[..];
            guess = self.guesses[job.heap - self.batch.start].load(Relaxed);
            let is_missing = guess < limit && missing.word(guess / 64) >> (guess % 64) & 1 == 1;
            if is_missing && !self.is_recent(guess, job) {
                job.settings.note(Method::Guess);
                limit = guess;
            }
        }
        let mut unproven = |from| {
            let (index, word) = missing.word_from(from);
            while let [(passed, _), later @ ..] = earlier
                && *passed < index
            {
                earlier = later;
            }
            let guessed = earlier.first().filter(|it| it.0 == index).map_or(0, |it| it.1);
            let from_guess =
                u64::MAX.unbounded_shl(guess.saturating_sub(64 * index).min(64) as u32);
            (index, word & (from_guess | !guessed))
        };
        let question =
            Question { job, planes: &self.planes, takes: &self.takes, heap: job.heap, limit };
        self.seeker.first_absent(&question, &mut unproven)
    }

    /// Whether a split of the present heap that leaves a heap of the batch is worth `value`.
    fn is_recent(&self, value: usize, job: &Job) -> bool {
        self.takes.iter().any(|take| {
            let (total, end) = take.splits(job.heap);
            let mut parts = 1..first_known(total, self.batch.start).min(end);
            parts.any(|part| job.value(part) ^ job.value(total - part) == value)
        })
    }

    /// Judges a trial that has ended, and says whether to start a batch.
    fn is_worth_guessing(&mut self, job: &Job) -> bool {
        // The conditions of later heaps are not known yet.
        let unconditional = self.takes.iter().all(|take| take.guard.is_none());
        if !unconditional || !job.shares(HEAPS_A_THREAD * job.heap / HEAP_SIZE_A_CYCLE) {
            return false;
        }
        if self.tried == TRIAL {
            self.tried = 0;
            // Without guesses, one thread would have done about what the guessers did.
            let shared: usize = self.guessers.iter().map(|guesser| guesser.cycles).sum();
            let hand_overs = TRIAL * job.settings.shared_cycles / 4;
            let own = self.seeker.cycles.saturating_add(hand_overs);
            if own > shared - shared / self.guessers.len() {
                self.resting_until = job.heap + REST;
                return false;
            }
        }
        if self.tried == 0 {
            self.seeker.cycles = 0;
            self.guessers.iter_mut().for_each(|guesser| guesser.cycles = 0);
        }
        self.tried += 1;
        true
    }

    /// Starts a batch at the heap of `job`.
    fn guess(&mut self, job: &Job, missing: &Missing) -> Result<()> {
        let threads = job.step.threads.min(MOST_THREADS);
        let batch = job.heap..(job.heap + HEAPS_A_THREAD * threads).min(self.planes.room() + 1);
        self.earlier.clear();
        let mut word = missing.word_from(0);
        while 64 * word.0 < job.step.bound {
            self.earlier.push(word);
            word = missing.word_from(word.0 + 1);
        }
        self.guessers.resize_with(threads, Seeker::default);
        self.guesses.resize_with(batch.len(), AtomicUsize::default);
        let alone = Job { step: Step { threads: 1, ..job.step }, ..*job };
        let limit = job.step.top;
        let next = AtomicUsize::new(batch.start);
        job.budget.share_out(self.guessers.iter_mut(), |guesser| {
            for heap in
                repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&heap| heap < batch.end)
            {
                let mut words = self.earlier.iter().copied();
                let mut earlier = |from| words.next().unwrap_or((job.step.words().max(from), !0));
                let question =
                    Question { job: &alone, planes: &self.planes, takes: &self.takes, heap, limit };
                let guess = guesser.first_absent(&question, &mut earlier)?;
                // With all the values found there is no guess, whatever the limit is by then.
                self.guesses[heap - batch.start]
                    .store(if guess < limit { guess } else { usize::MAX }, Relaxed);
            }
            Ok(())
        })?;
        self.batch = batch;
        Ok(())
    }
}
