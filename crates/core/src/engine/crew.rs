//! Runs a pruning search on one thread and then on all, in shifts between which its cache can grow.
//!
//! Each thread takes a job of its own while there are any, and then joins an unfinished one. Threads
//! on one job divide it as in ABDADA: each leaves until last the moves that another is busy with.

use std::{
    hash::Hash,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{Budget, Cache, CacheView};
use crate::{Error, Result};

/// The nodes that a search runs on one thread before it is thought worth more.
const ALONE: u64 = 1 << 14;

/// Only this many frames at the bottom of a stack are shared with other threads.
pub(crate) const SHARED_DEPTH: usize = 96;

/// A second thread on one job gives up at this depth, where it could only double the memory.
const HELPER_DEPTH: usize = 1 << 16;

/// One thread's search, which can stop at any node and go on later.
pub(crate) trait Searcher: Send {
    type Key: Eq + Hash + Send;
    type Value: Copy + Send;

    fn pace(&mut self) -> &mut Pace;
    fn is_done(&self, job: usize) -> bool;

    /// Works on `job`, from where it stopped unless `fresh`, until it is done or a tick says to stop.
    fn work(
        &mut self,
        job: usize,
        fresh: bool,
        cache: &mut CacheView<Self::Key, Self::Value>,
        shift: &Shift,
    ) -> Result<(), Halt>;
}

/// Why a searcher stopped before its job was done.
pub(crate) enum Halt {
    Paused,
    /// This search does not suit the game, and the full-width one must take over.
    Unsuited,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One searcher's counts.
#[derive(Default)]
pub(crate) struct Pace {
    job: Option<usize>,
    helping: bool,
    retired: bool,
    /// The nodes of this job, and those among them that had been searched before.
    pub nodes: u64,
    pub repeats: u64,
    moves: u64,
    reported: u64,
    next_tick: u64,
}

impl Pace {
    /// Counts a node, and returns whether it is time for a [`Shift::tick`].
    #[inline(always)]
    pub fn node(&mut self, moves: usize, repeat: bool) -> bool {
        self.nodes += 1;
        self.repeats += u64::from(repeat);
        self.moves += moves as u64;
        self.moves >= self.next_tick
    }

    fn report(&mut self, budget: &Budget) -> Result<()> {
        self.next_tick = self.moves + 256;
        budget.spend(self.nodes - std::mem::replace(&mut self.reported, self.nodes))
    }
}

/// The nodes that all threads have spent on one job, and those that had been searched before.
pub(crate) struct JobCounts {
    pub job: usize,
    pub nodes: u64,
    pub repeats: u64,
}

impl JobCounts {
    /// The counts of each job that a searcher has in hand.
    fn of(searchers: &mut [impl Searcher]) -> Vec<Self> {
        let mut jobs = Vec::<Self>::new();
        for pace in searchers.iter_mut().map(Searcher::pace) {
            let Pace { job: Some(job), nodes, repeats, .. } = *pace else { continue };
            match jobs.iter_mut().find(|counts| counts.job == job) {
                Some(counts) => {
                    counts.nodes += nodes;
                    counts.repeats += repeats;
                }
                None => jobs.push(Self { job, nodes, repeats }),
            }
        }
        jobs
    }
}

/// What the threads share.
pub(crate) struct Shift<'a> {
    budget: &'a Budget,
    jobs: usize,
    next_job: AtomicUsize,
    over: AtomicBool,
    /// The shift ends when a job, or the whole call, reaches this many nodes.
    job_allowance: u64,
    call_allowance: u64,
    earlier_nodes: u64,
    slots: u64,
    /// Hashes of positions that some thread has long been inside. A collision only reorders moves.
    busy: Vec<AtomicU64>,
}

impl Shift<'_> {
    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.busy.get(hash as usize % 1024).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    pub fn set_busy(&self, hash: u64, busy: bool) {
        if let Some(slot) = self.busy.get(hash as usize % 1024) {
            slot.store(if busy { hash } else { 0 }, Relaxed);
        }
    }

    /// A searcher's occasional duties, given the depth of its stack and the bytes of all stacks.
    pub fn tick<K, V>(
        &self,
        pace: &mut Pace,
        cache: &mut CacheView<K, V>,
        depth: usize,
        bytes: usize,
    ) -> Result<(), Halt> {
        pace.report(self.budget)?;
        cache.epoch = self.epoch();
        if bytes > self.budget.memory() / 2 {
            return Err(Error::memory(
                self.budget.memory(),
                format!("the search is {depth} moves deep"),
            )
            .into());
        }
        if pace.nodes >= self.job_allowance || self.budget.done() >= self.call_allowance {
            self.over.store(true, Relaxed);
        }
        pace.retired = pace.helping && depth > HELPER_DEPTH;
        if pace.retired || self.over.load(Relaxed) { Err(Halt::Paused) } else { Ok(()) }
    }

    fn epoch(&self) -> u8 {
        ((self.earlier_nodes + self.budget.done()) / self.slots) as u8
    }

    fn serve<S: Searcher>(
        &self,
        searcher: &mut S,
        mut cache: CacheView<S::Key, S::Value>,
    ) -> Result<(), Halt> {
        cache.epoch = self.epoch();
        while !searcher.pace().retired {
            let current = searcher.pace().job.filter(|&job| !searcher.is_done(job));
            let job = match current {
                Some(job) => job,
                None => {
                    let own =
                        Some(self.next_job.fetch_add(1, Relaxed)).filter(|&job| job < self.jobs);
                    let Some(job) =
                        own.or_else(|| (0..self.jobs).rfind(|&job| !searcher.is_done(job)))
                    else {
                        break;
                    };
                    *searcher.pace() =
                        Pace { job: Some(job), helping: own.is_none(), ..Pace::default() };
                    job
                }
            };
            let result = searcher.work(job, current.is_none(), &mut cache, self);
            let result = result.and(searcher.pace().report(self.budget).map_err(Halt::from));
            if self.budget.done() >= self.call_allowance
                || matches!(result, Err(Halt::Unsuited | Halt::Failed(_)))
            {
                self.over.store(true, Relaxed);
            }
            match result {
                Ok(()) | Err(Halt::Paused) if self.over.load(Relaxed) => break,
                Ok(()) | Err(Halt::Paused) => {}
                halt => return halt,
            }
        }
        Ok(())
    }
}

/// A search's cache, and what it may spend.
pub(crate) struct Crew<'a, K, V> {
    pub cache: &'a mut Cache<K, V>,
    pub budget: &'a Budget,
    /// The nodes of earlier calls, and what a typical position owns.
    pub earlier_nodes: u64,
    pub owned_bytes: usize,
}

impl<K: Eq + Hash + Send, V: Copy + Send> Crew<'_, K, V> {
    /// Does the jobs numbered below `jobs`, and returns false if the search does not suit the game.
    ///
    /// Between shifts, `review` is given the counts of the jobs in hand.
    pub fn run<S: Searcher<Key = K, Value = V>>(
        self,
        jobs: usize,
        hire: impl Fn() -> S,
        mut review: impl FnMut(&[JobCounts]) -> Result<()>,
    ) -> Result<bool> {
        let Self { cache, budget, earlier_nodes, owned_bytes } = self;
        let (mut searchers, began) = (vec![hire()], budget.done());
        let mut shift = Shift {
            budget,
            jobs,
            next_job: 0.into(),
            over: false.into(),
            job_allowance: 128,
            call_allowance: began + ALONE,
            earlier_nodes,
            slots: 0,
            busy: Vec::new(),
        };
        let (mut positions, mut moves) = (64, 0);
        loop {
            if let Some(len) = cache.wanted(positions, moves, owned_bytes, budget.memory() / 2) {
                cache.grow(len, (searchers.len() > 1).then_some(budget))?;
            }
            if cache.slots() == 0 {
                return Err(Error::memory(budget.memory(), "the system has none left"));
            }
            (shift.slots, shift.over) = (cache.slots() as u64, false.into());
            let result = match &mut searchers[..] {
                [alone] => shift.serve(alone, cache.exclusive()),
                all => {
                    let all = Mutex::new(all.iter_mut());
                    let next = || all.lock().ok()?.next();
                    let serve =
                        |_| Ok(next().map_or(Ok(()), |one| shift.serve(one, cache.shared())));
                    budget.on_each_thread(serve)?.into_iter().collect()
                }
            };
            match result {
                Err(Halt::Failed(error)) => return Err(error),
                Err(_) => return Ok(false),
                Ok(()) if (0..jobs).rev().all(|job| searchers[0].is_done(job)) => return Ok(true),
                Ok(()) => {}
            }
            let counts = JobCounts::of(&mut searchers);
            review(&counts)?;
            positions = counts.iter().map(|job| job.nodes - job.repeats).sum();
            moves = searchers.iter_mut().map(|one| one.pace().moves).sum();
            let longest = searchers.iter_mut().map(|one| one.pace().nodes).max().unwrap_or(0);
            shift.job_allowance = shift.job_allowance.max(longest + longest / 2);
            if budget.done() >= shift.call_allowance {
                shift.call_allowance = u64::MAX;
                searchers.resize_with(budget.threads(), &hire);
                shift
                    .busy
                    .resize_with(if searchers.len() > 1 { 1024 } else { 0 }, AtomicU64::default);
            }
        }
    }
}
