//! The [`Limits`] of one call, while it runs.

use std::{
    fmt, io,
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use rayon::ThreadPoolBuilder;

use crate::{Error, Limits, Progress, Result};

/// Three quarters of the memory of the machine, or of the container if that has less.
static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| {
    let total = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        system.total_memory().min(container)
    });
    let total = total.filter(|&total| total > 0);
    usize::try_from(total.unwrap_or(4 << 30) / 4 * 3).unwrap_or(usize::MAX / 2)
});

const REPORT_EVERY_MS: u64 = 100;

/// The limits and the clock of one call, shared by its threads.
pub struct Budget {
    limits: Limits,
    start: Instant,
    done: AtomicU64,
    /// What progress reports show in place of `done`, once a caller has set it.
    reached: AtomicU64,
    total: Option<u64>,
    next_report_ms: AtomicU64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            start: Instant::now(),
            done: AtomicU64::new(0),
            reached: AtomicU64::new(u64::MAX),
            total: None,
            next_report_ms: AtomicU64::new(REPORT_EVERY_MS),
        }
    }

    /// Says how much work there is, for progress reports.
    pub fn expecting(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// The bytes that the call may use.
    pub fn memory(&self) -> usize {
        self.limits.memory.unwrap_or_else(|| *DEFAULT_MEMORY)
    }

    /// The threads that the call may use.
    pub fn threads(&self) -> usize {
        match &self.limits.threads {
            Some((threads, _)) => *threads,
            // Asking rayon would start its global pool, which a small game never needs.
            None if rayon::current_thread_index().is_none() => {
                static CORES: LazyLock<usize> = LazyLock::new(|| {
                    let asked = std::env::var("RAYON_NUM_THREADS").ok();
                    let asked = asked.and_then(|text| text.parse().ok()).filter(|&n| n > 0);
                    asked.unwrap_or_else(|| {
                        std::thread::available_parallelism().map_or(1, Into::into)
                    })
                });
                *CORES
            }
            None => rayon::current_num_threads(),
        }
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
        self.done.load(Relaxed)
    }

    /// Runs `work` inside the pool that the limits name.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let Some((threads, pool)) = &self.limits.threads else {
            return rayon::scope(|_| work());
        };
        if let Some(pool) = pool.get() {
            return pool.install(work);
        }
        let built = ThreadPoolBuilder::new().num_threads(*threads).build().map_err(|error| {
            let reason = format!("cannot start {threads} threads: {error}");
            Error::System { kind: io::ErrorKind::Other, reason }
        })?;
        pool.get_or_init(|| built).install(work)
    }

    /// Records `work` as done, and fails if the call must stop.
    pub fn spend(&self, work: u64) -> Result<()> {
        self.done.fetch_add(work, Relaxed);
        self.check()
    }

    /// Sets the progress in the caller's own unit, and fails if the call must stop.
    pub fn reach(&self, progress: u64) -> Result<()> {
        self.reached.store(progress, Relaxed);
        self.check()
    }

    /// Fails if the call was cancelled or is out of time, and reports progress when that is due.
    pub fn check(&self) -> Result<()> {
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
        let (now, due) = (elapsed.as_millis() as u64, self.next_report_ms.load(Relaxed));
        if let Some(observer) = progress
            && now >= due
            && self.next_report_ms.swap(now + REPORT_EVERY_MS, Relaxed) == due
        {
            let reached = Some(self.reached.load(Relaxed)).filter(|&reached| reached != u64::MAX);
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
        self.budget.done.fetch_add(self.unreported, Relaxed);
    }
}

/// A size in memory, displayed for people.
pub struct Bytes(pub usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_ilog2().unwrap_or(0) as usize / 10 {
            0 => write!(f, "{} bytes", self.0),
            scale => {
                let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][scale - 1];
                write!(f, "{:.1} {unit}", self.0 as f64 / (1_u64 << (10 * scale)) as f64)
            }
        }
    }
}
