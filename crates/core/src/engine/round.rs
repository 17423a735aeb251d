//! One round of a pruning search: the time between two pauses, and what the threads share in it.
//!
//! Each thread takes a job of its own while there are any, and then helps with an unfinished one.
//! Threads on one job divide it as in ABDADA (J.-C. Weill, "The ABDADA distributed minimax-search
//! algorithm", 1996). All search the same tree. A thread marks the positions that it is inside as
//! busy, and leaves until last a move that leads to a busy one. By the time it comes back, the
//! answer is usually in the transposition table.
//!
//! A mark only changes the order of moves. So a mark that is lost, stale, or shared by two positions
//! costs time and never changes an answer.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{Budget, HELPER_DEPTH, Path, StackUse};
use crate::{Error, Result};

/// Places for busy marks. They must outnumber the marks of all threads, yet stay in a fast cache.
const BUSY_SLOTS: usize = 1024;

/// The moves between ticks. Fewer make a thread quicker to stop, and more make ticks cheaper.
const MOVES_A_TICK: u64 = 256;

/// The place of a mark. The number of a position may stand for its hash, so all its bits are mixed.
#[inline(always)]
fn busy_slot(hash: u64) -> usize {
    (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BUSY_SLOTS.ilog2())) as usize
}

/// Why a searcher stopped before its job was done.
pub(crate) enum Halt {
    /// The round is over, or this thread has retired.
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

/// The job that a thread has in hand, and what it has spent on it.
#[derive(Default)]
pub(crate) struct Assignment {
    pub(super) job: Option<usize>,
    /// Whether another thread took the job first.
    helping: bool,
    /// Whether any job had a helper at the last tick. Until then nobody would read a busy mark.
    pub has_company: bool,
    /// Whether this helper went too deep, and works no more.
    retired: bool,
    pub nodes: u64,
    /// The nodes whose positions had been searched before.
    pub(super) repeats: u64,
    pub(super) moves: u64,
    reported_nodes: u64,
    next_tick: u64,
}

impl Assignment {
    /// Counts a node, and returns whether it is time for a tick: the searcher's occasional duties.
    #[inline(always)]
    pub fn count_node(&mut self, moves: usize, repeat: bool) -> bool {
        self.nodes += 1;
        self.repeats += u64::from(repeat);
        self.moves += moves as u64;
        self.moves >= self.next_tick
    }

    fn report(&mut self, budget: &Budget) -> Result<()> {
        let unreported = self.nodes - self.reported_nodes;
        self.reported_nodes = self.nodes;
        self.next_tick = self.moves + MOVES_A_TICK;
        budget.spend(unreported)
    }
}

/// One thread's search, with the type of its game hidden.
pub(super) trait Worker: Send {
    fn assignment(&mut self) -> &mut Assignment;

    /// As [`Searcher::work`](super::Searcher::work).
    fn work(&mut self, job: usize, fresh: bool, round: &Round) -> Result<(), Halt>;
}

/// The jobs of a search, numbered from 0.
#[derive(Clone, Copy)]
pub(crate) struct Jobs<'a> {
    pub count: usize,
    pub is_done: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Jobs<'_> {
    /// The last job that is not done. It was begun last, so it has the most left to share.
    pub(super) fn last_open(self) -> Option<usize> {
        (0..self.count).rfind(|&job| !(self.is_done)(job))
    }
}

pub(crate) struct Round<'a> {
    budget: &'a Budget,
    jobs: Jobs<'a>,
    next_job: AtomicUsize,
    over: AtomicBool,
    /// The round ends when one thread's job, or the whole call, reaches this many nodes.
    pub(super) job_allowance: u64,
    pub(super) call_allowance: u64,
    /// The bytes of the limit that the solver's memo has taken.
    pub(super) memo_bytes: usize,
    /// The nodes of the solver's earlier calls, and the slots of its table, which give the epoch.
    pub(super) earlier_nodes: u64,
    pub(super) table_slots: u64,
    /// The hashes of busy positions. It is empty while there is one thread.
    busy: Vec<AtomicU64>,
}

impl<'a> Round<'a> {
    pub(super) fn new(jobs: Jobs<'a>, budget: &'a Budget) -> Self {
        Self {
            budget,
            jobs,
            next_job: 0.into(),
            over: false.into(),
            job_allowance: u64::MAX,
            call_allowance: u64::MAX,
            memo_bytes: 0,
            earlier_nodes: 0,
            table_slots: 1,
            busy: Vec::new(),
        }
    }

    /// Makes ready for the next round, on this many threads.
    pub(super) fn begin(&mut self, threads: usize) {
        self.over = false.into();
        if threads > 1 {
            self.busy.resize_with(BUSY_SLOTS, AtomicU64::default);
        }
        self.note(if threads > 1 { Path::SharedPruning } else { Path::Pruning });
    }

    #[inline(always)]
    pub fn note(&self, path: Path) {
        self.budget.overrides().note(path);
    }

    #[inline(always)]
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        // Tests cannot count on threads to meet, so they make some positions look busy for good.
        if cfg!(test) && self.budget.overrides().share_at_once && hash.is_multiple_of(3) {
            return true;
        }
        self.busy.get(busy_slot(hash)).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    #[inline]
    pub(super) fn set_busy(&self, hash: u64, busy: bool) {
        if let Some(slot) = self.busy.get(busy_slot(hash)) {
            slot.store(if busy { hash } else { 0 }, Relaxed);
        }
    }

    /// The time by which table entries age: the solver's nodes, in turnovers of its whole table.
    pub fn epoch(&self) -> u8 {
        ((self.earlier_nodes + self.budget.done()) / self.table_slots) as u8
    }

    /// The bytes that the table may take, and the stacks as many again.
    pub(super) fn half_of_memory(&self) -> usize {
        self.budget.memory().saturating_sub(self.memo_bytes) / 2
    }

    /// Checks the limits for a thread whose stack has this `depth`, and pauses it if it is to stop.
    pub(super) fn tick(
        &self,
        assignment: &mut Assignment,
        depth: usize,
        stacks: StackUse,
    ) -> Result<(), Halt> {
        assignment.report(self.budget)?;
        assignment.has_company = self.is_shared() && self.next_job.load(Relaxed) > self.jobs.count;
        if stacks.bytes > self.half_of_memory() {
            return Err(stacks.out_of_memory(self.budget.memory(), self.memo_bytes).into());
        }
        if assignment.nodes >= self.job_allowance || self.budget.done() >= self.call_allowance {
            self.over.store(true, Relaxed);
        }
        if assignment.helping && depth > HELPER_DEPTH {
            self.note(Path::Retired);
            assignment.retired = true;
        }
        if assignment.retired || self.over.load(Relaxed) { Err(Halt::Paused) } else { Ok(()) }
    }

    /// Keeps one thread at work until the round is over or no job is left.
    pub(super) fn serve(&self, worker: &mut dyn Worker) -> Result<(), Halt> {
        while !worker.assignment().retired {
            let in_hand = worker.assignment().job.filter(|&job| !(self.jobs.is_done)(job));
            let Some(job) = in_hand.or_else(|| self.assign(worker.assignment())) else { break };
            let result = worker.work(job, in_hand.is_none(), self);
            let reported = worker.assignment().report(self.budget).map_err(Halt::from);
            if let Err(halt @ (Halt::Unsuited | Halt::Failed(_))) = result.and(reported) {
                self.over.store(true, Relaxed);
                return Err(halt);
            }
            if self.budget.done() >= self.call_allowance {
                self.over.store(true, Relaxed);
            }
            if self.over.load(Relaxed) {
                break;
            }
        }
        Ok(())
    }

    /// Gives a thread a job that nobody has taken, or else one to help with.
    fn assign(&self, assignment: &mut Assignment) -> Option<usize> {
        let next = self.next_job.fetch_add(1, Relaxed);
        let helping = next >= self.jobs.count;
        let job = if helping { self.jobs.last_open()? } else { next };
        *assignment = Assignment { job: Some(job), helping, ..Assignment::default() };
        Some(job)
    }
}
