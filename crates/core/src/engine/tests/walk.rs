use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    Error, Limits, Result,
    engine::{Budget, Memo, Needs, Recurrence, Walker, evaluate},
    overrides::{Path, Strategy},
    test_games::{forced, took},
};

/// A number whose value depends on the values of the `reach` below it, and on their order.
struct Digest {
    reach: u64,
    /// What 0 depends on, which closes a cycle.
    loop_to: Option<u64>,
    listed: AtomicU64,
}

impl Digest {
    fn new(reach: u64) -> Self {
        Self { reach, loop_to: None, listed: 0.into() }
    }

    fn of(key: u64, below: impl Iterator<Item = u64>) -> u64 {
        below.fold(key, |digest, value| digest.wrapping_mul(31).wrapping_add(value))
    }

    fn plain(&self, len: u64) -> Vec<u64> {
        let mut values = Vec::new();
        for key in 0..len {
            values.push(Self::of(key, values.iter().rev().take(self.reach as usize).copied()));
        }
        values
    }
}

impl Recurrence for Digest {
    type Key = u64;
    type Edge = ();
    type Value = u64;

    fn list(&self, &key: &u64, needs: &mut Needs<Self>) -> Result<()> {
        self.listed.fetch_add(1, Relaxed);
        let below = (key.saturating_sub(self.reach)..key).rev();
        below.chain(self.loop_to.filter(|_| key == 0)).for_each(|next| needs.position((), next));
        Ok(())
    }

    fn combine(&self, &key: &u64, found: &[((), u64)]) -> Result<u64> {
        Ok(Self::of(key, found.iter().map(|&((), value)| value)))
    }

    fn owned_bytes(&self, _: &u64) -> usize {
        0
    }
}

fn values(digest: &Digest, roots: &[u64], limits: &Limits) -> Result<Vec<u64>> {
    evaluate(digest, &mut Memo::default(), roots, &Budget::new(limits))
}

#[test]
fn each_position_is_listed_once_and_an_allowance_stops_the_walk() {
    let digest = Digest::new(5);
    let budget = Budget::new(&Limits::new());
    let mut memo = Memo::default();
    let mut walker = Walker::new(&digest, memo.exclusive(usize::MAX), &budget);
    assert_eq!(walker.value_within(&999, &mut 60), Ok(None));
    assert_eq!(digest.listed.swap(0, Relaxed), 10);
    assert_eq!(walker.value(&999), Ok(digest.plain(1_000)[999]));
    assert_eq!(digest.listed.load(Relaxed), 1_000);
}

#[test]
fn the_walker_of_any_thread_finds_the_same_value() {
    let digest = Digest::new(7);
    let budget = Budget::new(&Limits::new());
    for thread in 0..6 {
        let memo = Memo::default();
        let mut walker = Walker::new(&digest, memo.shared(usize::MAX), &budget).on_thread(thread);
        assert_eq!(walker.value_within(&299, &mut { u64::MAX }), Ok(digest.plain(300).pop()));
    }
}

#[test]
fn threads_share_few_roots_and_divide_many() {
    let digest = Digest::new(4);
    let expected = digest.plain(5_000);
    for first in [4_998, 0] {
        let limits = forced(Strategy::Chosen, 4);
        let roots = Vec::from_iter(first..5_000);
        assert_eq!(values(&digest, &roots, &limits).unwrap(), expected[first as usize..]);
        assert_eq!(limits.overrides.count(Path::SharedFullWidth), 4);
    }
}

#[test]
fn long_lists_are_dropped_and_made_again() {
    let digest = Digest::new(u64::MAX);
    let limits = forced(Strategy::Chosen, 1).memory(4 << 20);
    assert_eq!(values(&digest, &[999], &limits), Ok(digest.plain(1_000).split_off(999)));
    assert!(took(&limits, Path::Relisted));
    assert!(digest.listed.load(Relaxed) <= 2_000);
}

#[test]
fn a_helper_retires_from_a_deep_game() {
    let limits = forced(Strategy::Chosen, 2).memory(1 << 30);
    let budget = Budget::new(&limits);
    let chain = Digest::new(1);
    let memo = Memo::default();
    let mut helper = Walker::new(&chain, memo.shared(usize::MAX), &budget).on_thread(1);
    assert_eq!(helper.value_within(&1_000_000, &mut { u64::MAX }), Ok(None));
    assert!(took(&limits, Path::Retired) && chain.listed.load(Relaxed) < 70_000);
}

#[test]
fn a_deep_game_needs_little_more_memory_on_many_threads() {
    let chain = Digest::new(1);
    let expected = chain.plain(200_000);
    // One stack takes 13 MB, and the memo 5 MB.
    let limits = forced(Strategy::Chosen, 8).memory(26 << 20);
    for count in [1, 100] {
        let roots = Vec::from_iter(200_000 - count..200_000);
        assert_eq!(values(&chain, &roots, &limits).unwrap(), expected[roots[0] as usize..]);
    }
}

#[test]
fn a_cycle_is_reported_by_a_position_on_it() {
    let looped = Digest { loop_to: Some(70), ..Digest::new(1) };
    assert_eq!(values(&looped, &[500], &Limits::new().threads(1)), Err(Error::cycle(&70)));
}
