use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{Game, Negamax, Score, overrides::Strategy, test_games::forced};

/// Take up to three stones, the fewest first. If `bounded`, the lost heaps are known.
struct FewestFirst {
    bounded: bool,
}

impl Game for FewestFirst {
    type Position = u32;
    type Move = u32;

    fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        1..=3.min(*stones)
    }
    fn play(&self, stones: &u32, taken: &u32) -> u32 {
        stones - taken
    }
    fn bounds(&self, stones: &u32) -> RangeInclusive<Score> {
        -1..=if self.bounded && stones.is_multiple_of(4) { -1 } else { 1 }
    }
    fn candidates(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        self.moves(stones)
    }
}

#[test]
fn a_late_candidate_that_is_known_to_win_spares_the_others() {
    for bounded in [true, false] {
        let mut solver =
            Negamax::new(FewestFirst { bounded }).limits(&forced(Strategy::Pruning, 1));
        assert_eq!(solver.value(&20), Ok(-1));
        let before = solver.work().nodes;
        assert_eq!(solver.value(&23), Ok(1));
        assert_eq!(solver.work().nodes - before, 1, "{bounded}");
    }
}

/// A tree in which all 20 moves are equally good, and that counts the calls of `bounds`.
struct Level(AtomicU64);

impl Game for Level {
    /// The moves left, and those made.
    type Position = (u32, u32);
    type Move = u32;

    fn moves(&self, &(left, _): &(u32, u32)) -> impl IntoIterator<Item = u32> {
        0..if left > 0 { 20 } else { 0 }
    }
    fn play(&self, &(left, made): &(u32, u32), mv: &u32) -> (u32, u32) {
        (left - 1, 20 * made + mv)
    }
    fn bounds(&self, _: &(u32, u32)) -> RangeInclusive<Score> {
        self.0.fetch_add(1, Relaxed);
        -1..=1
    }
    fn candidates(&self, position: &(u32, u32)) -> impl IntoIterator<Item = u32> {
        self.moves(position)
    }
}

#[test]
fn looking_ahead_is_rare_where_it_spares_nothing() {
    let game = Level(0.into());
    let mut solver = Negamax::new(&game).limits(&forced(Strategy::Pruning, 1));
    assert_eq!(solver.value(&(6, 0)), Ok(-1));
    let (calls, nodes) = (game.0.load(Relaxed), solver.work().nodes);
    assert!(calls < 3 * nodes, "{calls} calls in {nodes} nodes");
}
