use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    Error, Limits, Result,
    engine::{
        Assignment, Budget, Frame, HELPER_DEPTH, Halt, Jobs, Review, Round, Schedule, Searcher,
        Stack, TableView, Team, TranspositionTable,
    },
    overrides::{Path, Strategy},
    test_games::{forced, took},
};

/// A searcher whose jobs are counters, which it takes down by one a node.
struct Countdown<'a> {
    left: &'a [AtomicU64],
    stack: Stack<'a, (), ()>,
}

impl Searcher for Countdown<'_> {
    type Key = u64;
    type Value = ();

    fn assignment(&mut self) -> &mut Assignment {
        &mut self.stack.assignment
    }

    fn work(
        &mut self,
        job: usize,
        _: bool,
        _: &mut TableView<u64, ()>,
        round: &Round,
    ) -> Result<(), Halt> {
        while self.left[job].fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
            if self.stack.assignment.count_node(1, false) {
                self.stack.report(1_000, round)?;
            }
        }
        Ok(())
    }
}

/// Runs jobs of these many nodes beside a memo, and returns the nodes that were reported.
fn run(jobs: &[u64], limits: &Limits, memo_bytes: usize, review: Review) -> Result<u64> {
    let budget = &Budget::new(limits);
    let left = Vec::from_iter(jobs.iter().copied().map(AtomicU64::new));
    let jobs = Jobs { count: left.len(), is_done: &|job| left[job].load(Relaxed) == 0 };
    let new_searcher = || Countdown { left: &left, stack: Stack::new(budget) };
    let schedule =
        Schedule { jobs, budget, earlier_nodes: 0, memo_bytes, owned_bytes: 0, uses_table: true };
    assert!(schedule.run(&mut Team::new(&mut TranspositionTable::new(), &new_searcher), review)?);
    Ok(budget.done())
}

#[test]
fn every_node_is_counted_and_threads_start_only_for_a_large_search() {
    for (jobs, shared) in [(&[900, 0, 5][..], false), (&[300_000], true), (&[400; 200], true)] {
        let limits = Limits::new().threads(3);
        assert_eq!(run(jobs, &limits, 0, &mut |_| Ok(())), Ok(jobs.iter().sum()));
        assert_eq!(took(&limits, Path::SharedPruning), shared);
    }
}

#[test]
fn rounds_grow_geometrically_and_a_review_can_stop_them() {
    let limits = Limits::new().threads(1);
    let mut seen = Vec::new();
    let ended = run(&[u64::MAX], &limits, 0, &mut |jobs| {
        seen.push(jobs[0].nodes);
        if jobs[0].nodes > 1_000_000 { Err(Error::Cancelled) } else { Ok(()) }
    });
    assert_eq!(ended, Err(Error::Cancelled));
    assert!((15..25).contains(&seen.len()), "{seen:?}");
    assert!(seen.windows(2).all(|pair| pair[0] < pair[1] && pair[1] <= 2 * pair[0]), "{seen:?}");
}

#[test]
fn a_memo_that_leaves_no_room_for_a_shallow_stack_takes_the_blame() {
    let limits = Limits::new().threads(1).memory(1 << 20);
    let error = run(&[900], &limits, (1 << 20) - 100, &mut |_| Ok(())).unwrap_err();
    assert!(error.to_string().contains("more positions than it can remember"), "{error}");
}

#[test]
fn a_stack_marks_large_searches_and_clears_its_marks_as_it_unwinds() {
    let budget = Budget::new(&Limits::new());
    let mut round = Round::new(Jobs { count: 0, is_done: &|_| true }, &budget);
    round.begin(2);
    let mut stack = Stack::new(&budget);
    stack.assignment.has_company = true;
    let busy = || [1, 2, 3, 4].map(|hash| round.is_busy(hash));
    for (hash, first_node) in [(1, 0), (2, 1), (3, 50), (4, 51)] {
        stack.frames.push(Frame { state: (), hash, first_item: stack.items.len(), first_node });
        stack.items.push(hash);
        stack.mark_if_large(10, &round);
    }
    assert_eq!(busy(), [true, true, true, false]);
    stack.unwind(1, &round);
    assert_eq!(busy(), [true, false, false, false]);
    assert_eq!(stack.items, [1]);
}

/// A worker that reports a stack too deep for a helper.
struct Deep(Assignment);

impl crate::engine::round::Worker for Deep {
    fn assignment(&mut self) -> &mut Assignment {
        &mut self.0
    }

    fn work(&mut self, _: usize, _: bool, round: &Round) -> Result<(), Halt> {
        round.tick(&mut self.0, HELPER_DEPTH + 1, Default::default())?;
        Err(Halt::Unsuited)
    }
}

#[test]
fn only_a_helper_retires_at_depth() {
    let limits = forced(Strategy::Pruning, 2);
    let budget = Budget::new(&limits);
    let mut round = Round::new(Jobs { count: 1, is_done: &|_| false }, &budget);
    assert!(matches!(round.serve(&mut Deep(Assignment::default())), Err(Halt::Unsuited)));
    assert!(!took(&limits, Path::Retired));
    round.begin(2);
    assert!(round.serve(&mut Deep(Assignment::default())).is_ok());
    assert!(took(&limits, Path::Retired));
}
