//! Pots of gold: known values, and the dedicated solvers against `Negamax`.

use std::time::Duration;

use crate::common::{numbers, rows, seeded};
use grundy::{
    Error, Negamax, check_game,
    pots::{End, Player, Pots},
};
use proptest::prelude::*;

fn totals(pots: Pots) -> (i128, i128) {
    let solution = pots.solve().unwrap();
    (solution.first(), solution.second())
}

fn up_to(pots: Pots, most: usize) -> Pots {
    pots.take(most).unwrap()
}

#[test]
fn known_rows_have_their_totals_and_picks() {
    for row in rows(include_str!("data/pots.txt")) {
        let pots = Pots::new(numbers(row[0]));
        let solution = pots.solve().unwrap();
        assert_eq!(solution.first().to_string(), row[1]);
        let picks = solution.line().filter(|pick| pick.player == Player::First);
        assert!(picks.map(|pick| pick.coins).eq(numbers::<i128>(row[2])), "{row:?}");
    }
    assert_eq!(totals(Pots::new([98, 100, 99, 2])), (197, 102));
    assert_eq!(totals(Pots::new([3, 2, 7, 4, 3])), (9, 10));
    assert_eq!(totals(Pots::new([-5])), (-5, 0));
    assert_eq!(totals(Pots::new([]).circle()), (0, 0));
    assert_eq!(totals(Pots::new([2, 4, 2, 1]).circle()), (6, 3));
    assert_eq!(totals(up_to(Pots::new([-1, -2, -3]), 3).one_end()), (-3, -3));
}

#[test]
fn project_euler_477() {
    let coins = std::iter::successors(Some(0), |s| Some((s * s + 45) % 1_000_000_007));
    let first = |len| totals(Pots::new(Vec::from_iter(coins.clone().take(len)))).0;
    assert_eq!((first(100), first(10_000)), (26_365_463_243, 2_495_838_522_951));
}

#[test]
fn totals_go_past_64_bits_and_the_game_refuses_to() {
    let pots = Pots::new([i64::MAX, i64::MIN].repeat(1500));
    assert_eq!(totals(pots), (1500 * i128::from(i64::MAX), 1500 * i128::from(i64::MIN)));
    let pots = up_to(Pots::new([i64::MAX; 2]), 2);
    assert!(matches!(Negamax::new(&pots).value(&pots.start()), Err(Error::Overflow { .. })));
    assert_eq!(totals(pots), (2 * i128::from(i64::MAX), 0));
}

#[test]
fn every_move_of_a_long_line_is_optimal() {
    for (seed, coins) in [(1, -3..=3), (2, 1..=1_000_000), (3, i64::MIN..=i64::MAX)] {
        let pots = Pots::random(2_101, seed, Some(coins)).unwrap();
        let coins: Vec<i128> = pots.coins().iter().map(|&coins| coins.into()).collect();
        let mut margins = vec![vec![0; coins.len() + 1]];
        for len in 1..=coins.len() {
            let best = |first: usize| {
                (coins[first] - margins[len - 1][first + 1])
                    .max(coins[first + len - 1] - margins[len - 1][first])
            };
            margins.push((0..=coins.len() - len).map(best).collect());
        }
        let (mut first, mut len) = (0, coins.len());
        for pick in pots.solve().unwrap().line() {
            let before = margins[len][first];
            assert_eq!(pick.index, if pick.end == End::Left { first } else { first + len - 1 });
            (first, len) = (first + usize::from(pick.end == End::Left), len - 1);
            assert_eq!(pick.coins - margins[len][first], before);
        }
        assert_eq!(len, 0);
    }
}

#[test]
fn random_rows_never_change() {
    // SplitMix64 from the seed 0 begins with e220a8397b1dcdaf.
    let whole_range = Pots::random(1, 0, Some(i64::MIN..=i64::MAX)).unwrap();
    assert_eq!(whole_range.coins(), [0x6220_a839_7b1d_cdaf]);
    let pots = Pots::random(3_000, 7, None).unwrap();
    assert!(pots.coins().iter().all(|coins| (1..=7_000).contains(coins)));
    assert!(pots.coins().iter().any(|&coins| coins > 6_900));
}

/// A row under one pot a turn or three, with one end or two, in a circle or not.
fn under_every_rule(pots: &Pots) -> Vec<Pots> {
    let mut all = vec![pots.clone(), up_to(pots.clone(), 3)];
    all.extend(all.clone().into_iter().map(Pots::one_end));
    all.extend(all.clone().into_iter().map(Pots::circle));
    all
}

#[test]
fn a_row_too_long_for_its_rules_says_exactly_what_fits() {
    let solve = |len, rule: usize| {
        let pots = under_every_rule(&Pots::new(vec![1; len])).swap_remove(rule);
        pots.memory(30_000).solve().map(|_| ())
    };
    for rule in 0..8 {
        let message = solve(5_000, rule).unwrap_err().to_string();
        let fit = message.split("at most ").nth(1).and_then(|rest| rest.split(' ').next());
        let fit: usize = fit.and_then(|fit| fit.parse().ok()).expect(&message);
        assert_eq!(solve(fit, rule), Ok(()));
        assert!(matches!(solve(fit + 1, rule), Err(Error::Memory { .. })), "{message}");
    }
}

#[test]
fn a_plain_row_needs_little_more_than_its_coins_unless_they_fuse_in_threes() {
    let limit = 90_000 * 9;
    assert!(Pots::random(90_000, 1, None).unwrap().memory(limit).solve().is_ok());
    assert!(Pots::new(Vec::from_iter(0..90_000)).memory(limit).solve().is_ok());
    let threes = |len| Pots::new(Vec::from_iter((0..len).map(|pot| pot / 3 * 9 + pot % 3 % 2)));
    let error = threes(90_000).memory(limit).solve().unwrap_err();
    assert!(error.to_string().contains("42819 pots fit"), "{error}");
    assert!(threes(42_819).memory(limit).solve().is_ok());
}

#[test]
fn a_circle_has_the_same_line_in_little_memory() {
    let pots = Pots::random(2_100, 1, Some(-9..=9)).unwrap().circle();
    let cramped = pots.clone().memory(2_100 * 30);
    assert!(pots.solve().unwrap().line().eq(cramped.solve().unwrap().line()));
}

#[test]
fn every_rule_obeys_the_time_limit() {
    for pots in under_every_rule(&Pots::random(3_000, 1, None).unwrap()) {
        assert!(matches!(pots.time(Duration::ZERO).solve(), Err(Error::Time { .. })));
    }
}

#[test]
fn the_longest_turn_is_played_whatever_its_size() {
    for most in [2, 3, 8, 9, 128, 129, 32_769] {
        let pots = up_to(Pots::new([1; 140]), most);
        let first = pots.solve().unwrap().line().next().unwrap();
        let best = Negamax::new(&pots).line(&pots.start()).unwrap()[0];
        assert_eq!((first.end, first.count), (best.end, best.count), "{most}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_variant_plays_the_line_that_negamax_plays(
        coins in prop::collection::vec(-4..6_i64, 0..14), most in 1..6_usize, one_end: bool, circle: bool,
    ) {
        let pots = up_to(Pots::new(coins), most);
        let pots = if one_end { pots.one_end() } else { pots };
        let pots = if circle { pots.circle() } else { pots };
        let (solution, mut solver) = (pots.solve()?, Negamax::new(&pots));
        prop_assert_eq!(solution.first() - solution.second(), i128::from(solver.value(&pots.start())?));
        let ours: Vec<_> = solution.line().map(|pick| (pick.end, pick.index, pick.count)).collect();
        let line = solver.line(&pots.start())?;
        prop_assert_eq!(ours, Vec::from_iter(line.iter().map(|take| (take.end, take.index, take.count))));
        check_game(&pots, &pots.start())?;
    }
}

#[test]
fn negamax_visits_each_row_about_once_and_carries_on_in_little_memory() {
    let pots = Pots::random(600, 1, Some(1..=1_000_000_000)).unwrap();
    let (first, second) = totals(pots.clone());
    for memory in [1 << 30, 1 << 20] {
        let mut solver = Negamax::new(&pots).threads(1).memory(memory);
        assert_eq!(solver.value(&pots.start()).map(i128::from), Ok(first - second));
        assert!(solver.work().nodes < 600 * 600, "{:?}", solver.work());
    }
}
