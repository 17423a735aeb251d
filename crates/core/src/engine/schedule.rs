//! Runs a pruning search in [`Round`]s, first on one thread and then on all.
//!
//! Between rounds every searcher is paused, with its stack intact. That is when the transposition
//! table grows, threads are added, and the solver reviews whether pruning suits the game. Each round
//! lets a job go half as far again as the last, so the pauses are logarithmically few.
//!
//! Only [`Team`] depends on the game. The scheduler sees it through `dyn`, a job at a time, and so
//! is compiled once.

use std::{hash::Hash, sync::Mutex};

use super::{
    Assignment, Budget, Halt, Jobs, Round, TableView, TranspositionTable, round::Worker,
    threads::lock, transposition::Demand,
};
use crate::{Error, Result};

/// The nodes that a search runs on one thread. Fewer would wake threads for searches that end
/// before they arrive, and more would leave them idle in large ones.
const NODES_ALONE: u64 = 1 << 12;

/// The nodes of the first round and the positions of the first table, which are all that a small
/// search pays for.
const FIRST_ROUND: u64 = 128;
const FIRST_POSITIONS: u64 = 64;

/// One thread's search, which can stop at any node and go on later.
pub(crate) trait Searcher: Send {
    type Key: Eq + Hash + Send;
    type Value: Copy + Send;

    fn assignment(&mut self) -> &mut Assignment;

    /// Works on `job`, from where it stopped unless `fresh`, until it is done or a tick says to stop.
    fn work(
        &mut self,
        job: usize,
        fresh: bool,
        table: &mut TableView<Self::Key, Self::Value>,
        round: &Round,
    ) -> Result<(), Halt>;
}

/// The searchers of one call, and the table that they share.
pub(crate) struct Team<'a, S: Searcher> {
    table: &'a mut TranspositionTable<S::Key, S::Value>,
    new_searcher: &'a dyn Fn() -> S,
    searchers: Vec<S>,
}

impl<'a, S: Searcher> Team<'a, S> {
    pub fn new(
        table: &'a mut TranspositionTable<S::Key, S::Value>,
        new_searcher: &'a dyn Fn() -> S,
    ) -> Self {
        Self { table, new_searcher, searchers: Vec::new() }
    }
}

/// A [`Team`], with the type of its game hidden.
pub(crate) trait AnyTeam {
    /// Grows the table to meet `demand`, on this many threads, and returns its slots.
    fn fit_table(&mut self, demand: &Demand, threads: usize, budget: &Budget) -> Result<usize>;

    /// A worker for each thread in one round. Earlier searchers keep their places.
    fn workers(&mut self, threads: usize, epoch: u8) -> Workers<'_>;
}

pub(crate) struct Workers<'a>(Vec<Box<dyn Worker + 'a>>);

impl<S: Searcher> AnyTeam for Team<'_, S> {
    fn fit_table(&mut self, demand: &Demand, threads: usize, budget: &Budget) -> Result<usize> {
        self.table.fit(demand, (threads > 1).then_some(budget))?;
        Ok(self.table.slots())
    }

    fn workers(&mut self, threads: usize, epoch: u8) -> Workers<'_> {
        self.searchers.resize_with(threads, self.new_searcher);
        let mut workers = Vec::<Box<dyn Worker>>::with_capacity(threads);
        match &mut self.searchers[..] {
            [searcher] => workers.push(Box::new((searcher, self.table.exclusive(epoch)))),
            all => {
                for searcher in all {
                    workers.push(Box::new((searcher, self.table.shared(epoch))));
                }
            }
        }
        Workers(workers)
    }
}

impl<S: Searcher> Worker for (&mut S, TableView<'_, S::Key, S::Value>) {
    fn assignment(&mut self) -> &mut Assignment {
        self.0.assignment()
    }

    fn work(&mut self, job: usize, fresh: bool, round: &Round) -> Result<(), Halt> {
        let (searcher, table) = self;
        searcher.work(job, fresh, table, round)
    }
}

/// The nodes that all threads have spent on one job, and those that had been searched before.
pub(crate) struct JobCounts {
    pub job: usize,
    pub nodes: u64,
    pub repeats: u64,
}

/// Looks at the jobs in hand between rounds, and may finish them by other means.
pub(crate) type Review<'a> = &'a mut dyn FnMut(&[JobCounts]) -> Result<()>;

/// What a pruning search is to do, and what it may spend.
pub(crate) struct Schedule<'a> {
    pub jobs: Jobs<'a>,
    pub budget: &'a Budget,
    /// The nodes of the solver's earlier calls.
    pub earlier_nodes: u64,
    /// The bytes of the limit that the solver's memo has taken.
    pub memo_bytes: usize,
    /// The bytes that a typical position owns.
    pub owned_bytes: usize,
    /// False if the searchers keep what they find elsewhere, so that the table need not grow.
    pub uses_table: bool,
}

impl Schedule<'_> {
    /// Does every job, or returns false if the search does not suit the game.
    pub fn run(self, team: &mut dyn AnyTeam, review: Review) -> Result<bool> {
        let Self { jobs, budget, earlier_nodes, memo_bytes, owned_bytes, uses_table } = self;
        let mut round = Round::new(jobs, budget);
        round.job_allowance = FIRST_ROUND;
        round.call_allowance = budget.done() + budget.work_alone(NODES_ALONE);
        round.earlier_nodes = earlier_nodes;
        round.memo_bytes = memo_bytes;
        let limit = if uses_table { round.half_of_memory() } else { 0 };
        let mut demand = Demand { positions: FIRST_POSITIONS, moves: 0, owned_bytes, limit };
        let mut threads = 1;
        loop {
            if budget.done() >= round.call_allowance {
                round.call_allowance = u64::MAX;
                threads = budget.threads();
            }
            round.table_slots = team.fit_table(&demand, threads, budget)? as u64;
            if round.table_slots == 0 {
                return Err(Error::memory(budget.memory(), "the system has none left"));
            }
            round.begin(threads);
            let mut workers = team.workers(threads, round.epoch());
            match workers.serve(&round) {
                Err(Halt::Failed(error)) => return Err(error),
                Err(_) => return Ok(false),
                Ok(()) if jobs.last_open().is_none() => return Ok(true),
                Ok(()) => {}
            }
            let counts = workers.job_counts();
            review(&counts)?;
            demand.positions = counts.iter().map(|job| job.nodes - job.repeats).sum();
            demand.moves = workers.assignments().map(|one| one.moves).sum();
            let longest = workers.assignments().map(|one| one.nodes).max().unwrap_or(0);
            round.job_allowance = round.job_allowance.max(longest + longest / 2);
        }
    }
}

impl Workers<'_> {
    /// Runs one round.
    fn serve(&mut self, round: &Round) -> Result<(), Halt> {
        if let [alone] = &mut self.0[..] {
            return round.serve(&mut **alone);
        }
        let workers = Vec::from_iter(self.0.iter_mut().map(Mutex::new));
        let serve = |thread: usize| Ok(round.serve(&mut ***lock(&workers[thread])));
        round.budget().on_each_thread(serve)?.into_iter().collect()
    }

    fn assignments(&mut self) -> impl Iterator<Item = &Assignment> {
        self.0.iter_mut().map(|worker| &*worker.assignment())
    }

    /// The counts of each job that some worker has in hand.
    fn job_counts(&mut self) -> Vec<JobCounts> {
        let mut jobs = Vec::<JobCounts>::new();
        for assignment in self.assignments() {
            let Assignment { job: Some(job), nodes, repeats, .. } = *assignment else { continue };
            match jobs.iter_mut().find(|counts| counts.job == job) {
                Some(counts) => {
                    counts.nodes += nodes;
                    counts.repeats += repeats;
                }
                None => jobs.push(JobCounts { job, nodes, repeats }),
            }
        }
        jobs
    }
}
