//! Each theorem against the generic solver.

use grundy_core::{Game, SpragueGrundy};

use super::*;
use crate::{Board, Solved, Wythoff};

/// Checks the theorem, and that just the legal moves are found by name among `positions`.
fn check<B>(game: B, positions: &[String])
where
    B: Board<Move = <B as Game>::Position> + Solved,
{
    let mut solver = SpragueGrundy::new(&game).threads(1);
    let mut won = 0;
    for text in positions {
        let position = game.read(text).unwrap();
        let nimber = u64::from(u32::from(solver.nimber(&position).unwrap()));
        assert!(game.nimber(&position).is_none_or(|found| found == nimber), "{text}");
        let moves = Vec::from_iter(game.moves(&position));
        let winning = game.winning_move(&position);
        assert_eq!(winning.is_some(), nimber > 0, "{text}");
        if let Some(left) = winning {
            let ends = |left: &B::Position| game.moves(left).into_iter().next().is_none();
            assert!(
                moves.contains(&left) && u32::from(solver.nimber(&left).unwrap()) == 0,
                "{text}"
            );
            assert_eq!(ends(&left), moves.iter().any(ends), "{text}");
            won += 1;
        }
        for mv in &moves {
            assert_eq!(
                game.find_move(&position, &game.move_name(&position, mv)).as_ref(),
                Some(mv)
            );
        }
        let named = positions.iter().filter_map(|other| game.find_move(&position, other));
        assert!(named.into_iter().all(|mv| moves.contains(&mv)), "{text}");
    }
    assert!(0 < won && won < positions.len());
}

/// Every list of `len` sizes below `end`.
fn lists(len: u32, end: u64) -> Vec<String> {
    let list = |number: u64| Vec::from_iter((0..len).map(|place| number / end.pow(place) % end));
    (0..end.pow(len)).map(|number| sizes::write(&list(number))).collect()
}

#[test]
fn each_theorem_agrees_with_a_search() {
    check(Euclid, &lists(2, 25));
    check(FibonacciNim, &lists(2, 25));
    check(LargeWythoff, &lists(2, 25));
    check(Staircase, &lists(4, 4));
    for most in 1..=4 {
        check(MooreNim::new(most).unwrap(), &lists(3, 7));
        check(MooreNim::new(most).unwrap(), &lists(5, 3));
    }
}

#[test]
fn moores_nim_has_each_move_once() {
    // One heap gives 2 + 3 + 4 moves, and two give 6 + 8 + 12.
    assert_eq!(MooreNim::new(2).unwrap().moves(&vec![2, 0, 3, 4]).into_iter().count(), 35);
}

#[test]
fn both_forms_of_wythoffs_game_have_the_same_options() {
    let options = Wythoff.moves(&(5, 7)).into_iter().map(|mv| Wythoff.play(&(5, 7), &mv));
    assert!(options.map(|(a, b)| (a.into(), b.into())).eq(LargeWythoff.moves(&(5, 7))));
}

/// No search reaches these, but a winning move must be legal and leave a position with none.
#[test]
fn winning_moves_of_the_largest_heaps_lead_to_lost_positions() {
    fn check(game: impl Board + Solved, len: usize) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut won = 0;
        for _ in 0..2_000 {
            let heaps = Vec::from_iter((0..len).map(|_| random.u64(..=1 << 62) >> random.u32(..3)));
            let position = game.read(&sizes::write(&heaps)).unwrap();
            if let Some(mv) = game.winning_move(&position) {
                assert!(game.winning_move(&game.play(&position, &mv)).is_none(), "{heaps:?}");
                let name = game.move_name(&position, &mv);
                assert!(game.find_move(&position, &name).is_some() || game.read(&name).is_err());
                won += 1;
            }
        }
        assert!(won > 500);
    }
    check(Euclid, 2);
    check(FibonacciNim, 2);
    check(LargeWythoff, 2);
    check(Staircase, 9);
    check(MooreNim::new(3).unwrap(), 9);
    // Neighbouring Fibonacci numbers are lost and won by turns, however close to the golden ratio.
    let [a, b] = [679_891_637_638_612_258, 1_100_087_778_366_101_931];
    let is_lost = |pair| LargeWythoff.winning_move(&pair).is_none();
    assert_ne!(is_lost((a, b)), is_lost((b, a + b)));
    assert!(FibonacciNim.winning_move(&(b, b - 1)).is_none());
}
