use crate::{
    Game, Nimber, SpragueGrundy,
    overrides::{Path, Strategy},
    test_games::{Splitting, Stones, assert_went_as_forced, every_way, forced, took},
};

#[test]
fn the_best_move_is_the_first_that_wins_or_else_the_first() {
    // The multiples of four are lost.
    let mut solver = SpragueGrundy::new(Stones(3));
    assert_eq!(solver.best_move(&0), Ok(None));
    assert_eq!(solver.best_move(&7), Ok(Some(3)));
    assert_eq!(solver.best_move(&8), Ok(Some(1)));
    assert_eq!(solver.line(&0), Ok(vec![]));
    assert_eq!(solver.line(&10), Ok(vec![2, 1, 3, 1, 3]));
}

/// Puts each kind of question to a fresh solver, about the last nodes of a game.
fn check<'a>(game: &'a Splitting, solver: impl Fn() -> SpragueGrundy<&'a Splitting>) {
    let top = game.nimbers.len() - 1;
    let sum = vec![top, top - 1, top / 2];
    assert_eq!(solver().nimber(&sum), Ok(game.nimber(&sum).into()));
    assert_eq!(solver().outcome(&vec![top - 2]), Ok(Nimber::from(game.nimbers[top - 2]).outcome()));

    let many = Vec::from_iter((top - 39..=top).map(|node| vec![node]));
    let expected = many.iter().map(|nodes| game.nimber(nodes).into()).collect();
    assert_eq!(solver().nimbers(&many), Ok(expected));

    let moves = Vec::from_iter(game.moves(&sum));
    let winning = moves.iter().copied().filter(|mv| game.nimber(&game.play(&sum, mv)) == 0);
    assert_eq!(solver().best_move(&sum), Ok(winning.clone().next().or(moves.first().copied())));
    let indexed = winning.map(|mv| (0, mv)).collect();
    assert_eq!(solver().winning_moves(std::slice::from_ref(&sum)), Ok(indexed));
}

#[test]
fn every_way_of_searching_agrees_with_the_plain_loop() {
    let games = [0, 1, 2].map(|seed| Splitting::new(seed, 2_000, 4));
    for limits in every_way() {
        games.iter().for_each(|game| check(game, || SpragueGrundy::new(game).limits(&limits)));
        assert_went_as_forced(&limits);
        if limits.overrides.strategy == Strategy::Pruning {
            assert!(took(&limits, Path::SplitOption) && !took(&limits, Path::FullWidth));
        }
    }
}

#[test]
fn nimbers_too_large_to_prune_are_exact_in_parts_and_at_the_root() {
    let games = [3, 4].map(|seed| Splitting::new(seed, 500, 70));
    for limits in every_way() {
        for game in &games {
            let solver = || SpragueGrundy::new(game).limits(&limits);
            check(game, solver);
            for heap in [30, 31, 32, 69] {
                assert_eq!(solver().nimber(&vec![heap]), Ok((heap as u32).into()));
                assert_eq!(solver().winning_moves(&[vec![heap], vec![heap - 1]]).unwrap()[0].0, 0);
            }
        }
        assert!(took(&limits, Path::LargeNimber) || limits.overrides.strategy != Strategy::Pruning);
    }
}

#[test]
fn a_sample_chooses_pruning_for_small_nimbers_and_not_for_large() {
    let limits = forced(Strategy::Chosen, 1);
    assert_eq!(SpragueGrundy::new(Stones(500)).limits(&limits).nimber(&400), Ok(400.into()));
    assert!(!took(&limits, Path::Pruning));
    let game = Splitting::new(0, 20_000, 4);
    let nodes = Vec::from_iter(19_990..20_000);
    let found = SpragueGrundy::new(&game).limits(&limits).nimber(&nodes);
    assert_eq!(found, Ok(game.nimber(&nodes).into()));
    assert!(took(&limits, Path::Pruning));
}
