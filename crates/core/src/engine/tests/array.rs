//! Both solvers with an array for a memo, against the plain loops of the random games.

use crate::{
    Error, Limits, Negamax, Nimber, Score, SpragueGrundy,
    overrides::{Path, Strategy},
    test_games::{Numbered, Scored, Splitting, Stones, every_way, forced, took},
};

const NODES: usize = 3_000;
const TOP: usize = NODES - 1;

fn numbered(game: &Scored) -> Numbered<'_, Scored> {
    Numbered(game, NODES, |&node| node)
}

#[test]
fn cells_widen_to_hold_any_score() {
    let scales = [(0, 9), (1, 300), (2, 1 << 20), (3, 1 << 40)];
    let games = scales.map(|(seed, scale)| Scored::new(seed, NODES, 200, scale));
    for limits in every_way() {
        for game in &games {
            let mut solver = Negamax::new(numbered(game)).limits(&limits);
            assert_eq!(solver.outcome(&(TOP - 1)), Ok(game.values[TOP - 1].into()));
            assert_eq!(solver.value(&TOP), Ok(game.values[TOP]));
            assert_eq!(solver.values(&Vec::from_iter(0..NODES)).unwrap(), game.values);
        }
        assert!(took(&limits, Path::Widened) && !took(&limits, Path::ArrayFellDue));
    }
}

#[test]
fn a_score_too_large_for_any_cell_goes_to_a_hash_table() {
    let games = (0..).map(|seed| Scored::new(2 * seed, 4, 1, Score::MAX / 4));
    let huge = games.take(99).find(|game| game.values[3].abs() > 1 << 61).unwrap();
    for limits in every_way() {
        let mut solver = Negamax::new(numbered(&huge)).limits(&limits);
        assert_eq!(solver.values(&[0, 1, 2, 3]).unwrap(), huge.values);
    }
}

#[test]
fn a_large_array_is_made_only_once_the_search_has_paid_for_it() {
    let game = Scored::new(2, NODES, 200, 9);
    for mut limits in every_way() {
        limits.overrides.array_at_once = Some(0);
        let solver = || Negamax::new(Numbered(&game, 100 * NODES, |&node| node)).limits(&limits);
        assert_eq!(solver().value(&5), Ok(game.values[5]));
        assert!(!took(&limits, Path::ArrayFellDue));
        assert_eq!(
            solver().values(&Vec::from_iter((0..NODES).rev())).unwrap()[0],
            game.values[TOP]
        );
        assert!(took(&limits, Path::ArrayFellDue), "{:?}", limits.overrides);
    }
}

#[test]
fn an_array_that_does_not_fit_is_not_made() {
    let game = Scored::new(2, NODES, 200, 1 << 20);
    // The second fits as bytes, and not once it is widened.
    for count in [usize::MAX, 1 << 21] {
        let mut solver = Negamax::new(Numbered(&game, count, |&node| node)).memory(1 << 22);
        assert_eq!(solver.value(&TOP), Ok(game.values[TOP]));
    }
}

#[test]
fn nimbers_agree_and_take_a_byte_each() {
    let game = Splitting::new(0, 2_000, 300);
    let parts = Vec::from_iter((0..2_000).rev().map(|node| vec![node]));
    let expected = Vec::from_iter(parts.iter().map(|part| Nimber::from(game.nimber(part))));
    for limits in every_way() {
        let mut solver = SpragueGrundy::new(Numbered(&game, 2_000, |part| part[0])).limits(&limits);
        assert_eq!(solver.nimbers(&parts).unwrap(), expected);
        assert!(took(&limits, Path::Widened) || limits.overrides.strategy != Strategy::FullWidth);
    }

    let heaps = Vec::from_iter(0..200_000);
    let limits = Limits::new().threads(1).memory(1 << 19);
    let hashed = SpragueGrundy::new(Stones(3)).limits(&limits).nimbers(&heaps);
    assert!(matches!(hashed, Err(Error::Memory { .. })));
    let game = Numbered(&Stones(3), heaps.len(), |&heap| heap as usize);
    let nimbers = SpragueGrundy::new(game).limits(&limits).nimbers(&heaps).unwrap();
    assert!(heaps.iter().zip(nimbers).all(|(heap, nimber)| u32::from(nimber) == heap % 4));
}

#[test]
fn a_number_beyond_the_count_is_an_error() {
    let game = || Numbered(&Stones(1), 10, |&heap| heap as usize);
    let limits = forced(Strategy::FullWidth, 1);
    let errors = [
        Negamax::new(game()).value(&10).unwrap_err(),
        Negamax::new(game()).limits(&limits).value(&10).unwrap_err(),
        SpragueGrundy::new(game()).limits(&limits).nimber(&10).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains("must be below 10, but gives 10"), "{error}");
    }
}
