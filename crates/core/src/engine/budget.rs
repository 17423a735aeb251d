//! The [`Limits`] of one call, while it runs.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{Overrides, machine::DEFAULT_MEMORY};
use crate::{Error, Limits, Progress, Result};

const REPORT_EVERY_MS: u64 = 100;

/// The limits and the clock of one call, shared by its threads.
pub struct Budget {
    limits: Limits,
    start: Instant,
    total: Option<u64>,
    counts: Arc<Counts>,
}

struct Counts {
    done: AtomicU64,
    /// What progress reports show in place of `done`, once a caller has set it.
    reached: AtomicU64,
    next_report_ms: AtomicU64,
    /// The bytes of all [`StackBytes`].
    stacks: AtomicUsize,
    /// The greatest depth that any of them has recorded.
    deepest: AtomicUsize,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        let counts = Counts {
            done: 0.into(),
            reached: u64::MAX.into(),
            next_report_ms: REPORT_EVERY_MS.into(),
            stacks: 0.into(),
            deepest: 0.into(),
        };
        Self { limits: limits.clone(), start: Instant::now(), total: None, counts: counts.into() }
    }

    /// Says how much work there is, for progress reports.
    pub fn expecting(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// How much work there is, if that was said.
    pub fn expected(&self) -> Option<u64> {
        self.total
    }

    /// The same call, with its clock and counts, for a part of it that may use only `bytes`.
    pub fn with_memory(&self, bytes: usize) -> Self {
        Self { limits: self.limits.clone().memory(bytes), counts: self.counts.clone(), ..*self }
    }

    /// The same call, for a part of it that ends with [`Error::Time`] after `turn`, if not before.
    pub fn for_a_turn(&self, turn: Duration) -> Self {
        let end = self.start.elapsed().saturating_add(turn);
        let limits = self.limits.clone().time(self.limits.time.map_or(end, |limit| limit.min(end)));
        Self { limits, counts: self.counts.clone(), ..*self }
    }

    /// Makes an error about a share of the memory name the limit that the caller gave.
    pub fn with_whole_limit(&self, error: Error) -> Error {
        match error {
            Error::Memory { reason, .. } => Error::memory(self.memory(), reason),
            other => other,
        }
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.limits
    }

    #[inline(always)]
    pub(crate) fn overrides(&self) -> &Overrides {
        &self.limits.overrides
    }

    /// The work to do on one thread before the others start: the `usual`, unless a test says none.
    pub(crate) fn work_alone(&self, usual: u64) -> u64 {
        if self.overrides().share_at_once { 0 } else { usual }
    }

    /// The bytes that the call may use.
    pub fn memory(&self) -> usize {
        self.limits.memory.unwrap_or_else(|| *DEFAULT_MEMORY)
    }

    /// The limits for one thread's own part of the work: its share of the memory and the time left.
    pub fn share(&self) -> Result<Limits> {
        self.check()?;
        let time = self.limits.time.map(|limit| limit.saturating_sub(self.start.elapsed()));
        let limits = Limits { time, progress: None, ..self.limits.clone() };
        Ok(limits.threads(1).memory(self.memory() / self.threads()))
    }

    /// The work recorded so far.
    pub fn done(&self) -> u64 {
        self.counts.done.load(Relaxed)
    }

    /// Records `work` as done, and fails if the call must stop.
    pub fn spend(&self, work: u64) -> Result<()> {
        self.counts.done.fetch_add(work, Relaxed);
        self.check()
    }

    /// Sets the progress in the caller's own unit, and fails if the call must stop.
    pub fn reach(&self, progress: u64) -> Result<()> {
        self.counts.reached.store(progress, Relaxed);
        self.check()
    }

    /// Fails if the call was cancelled or is out of time, and reports progress when that is due.
    pub fn check(&self) -> Result<()> {
        super::processor::check_instruction_set()?;
        let Limits { time, cancel, progress, .. } = &self.limits;
        if cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(Error::Cancelled);
        }
        if time.is_none() && progress.is_none() {
            return Ok(());
        }
        let elapsed = self.start.elapsed();
        if let Some(limit) = *time
            && elapsed >= limit
        {
            return Err(Error::Time { limit });
        }
        let Counts { reached, next_report_ms, .. } = &*self.counts;
        let now = elapsed.as_millis() as u64;
        let due = next_report_ms.load(Relaxed);
        if let Some(observer) = progress
            && now >= due
            && next_report_ms.swap(now + REPORT_EVERY_MS, Relaxed) == due
        {
            let reached = Some(reached.load(Relaxed)).filter(|&reached| reached != u64::MAX);
            observer(Progress { done: reached.unwrap_or(self.done()), total: self.total });
        }
        Ok(())
    }
}

/// One thread's count of nodes. It consults the shared [`Budget`] only now and then.
pub struct Meter<'a> {
    budget: &'a Budget,
    unreported: u64,
    steps: usize,
}

impl<'a> Meter<'a> {
    /// Fewer make a search quicker to stop, and more spare the threads' shared counter.
    const STEPS_BETWEEN_CHECKS: usize = 2048;

    /// A meter whose first node consults the budget.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, unreported: 0, steps: Self::STEPS_BETWEEN_CHECKS }
    }

    /// The budget that it reports to.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts a node with this many moves. Returns whether it consulted the budget, which is the
    /// caller's cue for its own occasional checks.
    #[inline]
    pub fn node(&mut self, moves: usize) -> Result<bool> {
        self.unreported += 1;
        self.steps += 1 + moves;
        if self.steps < Self::STEPS_BETWEEN_CHECKS {
            return Ok(false);
        }
        self.steps = 0;
        self.budget.spend(std::mem::take(&mut self.unreported)).map(|()| true)
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.counts.done.fetch_add(self.unreported, Relaxed);
    }
}

/// What the stacks of all the threads of a call take.
#[derive(Clone, Copy, Default)]
pub(crate) struct StackUse {
    pub bytes: usize,
    pub depth: usize,
}

impl StackUse {
    /// The error for stacks that do not fit beside a memo. It blames whichever is the larger.
    #[cold]
    pub fn out_of_memory(self, limit: usize, memo_bytes: usize) -> Error {
        if self.bytes > memo_bytes {
            Error::memory(limit, format!("the search is {} moves deep", self.depth))
        } else {
            Error::memory(limit, "the search has more positions than it can remember")
        }
    }
}

/// One thread's part in the count of the memory that the stacks of a call take.
pub(crate) struct StackBytes<'a> {
    budget: &'a Budget,
    /// The most that the stack has needed, which it keeps even after it has shrunk.
    largest: usize,
}

impl<'a> StackBytes<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, largest: 0 }
    }

    /// Records this stack's size, and returns what all the stacks take together.
    pub fn record(&mut self, bytes: usize, depth: usize) -> StackUse {
        let Counts { stacks, deepest, .. } = &*self.budget.counts;
        if bytes > self.largest {
            stacks.fetch_add(bytes - self.largest, Relaxed);
            deepest.fetch_max(depth, Relaxed);
            self.largest = bytes;
        }
        StackUse { bytes: stacks.load(Relaxed), depth: deepest.load(Relaxed) }
    }
}

impl Drop for StackBytes<'_> {
    fn drop(&mut self) {
        self.budget.counts.stacks.fetch_sub(self.largest, Relaxed);
    }
}
