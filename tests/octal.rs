//! Octal games and Grundy's game: known values, and kernels against the generic solvers.

use crate::common::{
    heaps::{KINDS, Untuned, check_sum, period, values},
    numbers, rows, seeded,
};
use grundy::{
    Error, Outcome, SpragueGrundy, check_impartial,
    heap::{
        GrundysGame, HeapGame, HeapRule, HeapSolver, Heaps, Natural, Octal, Survey, Table,
        TableKind::*,
    },
};
use proptest::prelude::*;

fn octal(code: &str) -> Octal {
    code.parse().unwrap()
}

/// The first `len` nimbers of a code, from its digits alone. It shares no code with the library.
fn plain_nimbers(code: &str, len: usize) -> Vec<u32> {
    let digits = Vec::from_iter(code.chars().filter_map(|digit| digit.to_digit(8)));
    let mut nimbers = Vec::<u32>::new();
    // For each value, the last heap that had it as an option.
    let mut stamps = vec![usize::MAX; 1 << 12];
    for heap in 0..len {
        for (rest, digit) in (0..=heap).rev().zip(&digits) {
            if digit & 1 != 0 && rest == 0 {
                stamps[0] = heap;
            }
            if digit & 2 != 0 && rest > 0 {
                stamps[nimbers[rest] as usize] = heap;
            }
            if digit & 4 != 0 {
                stamp_splits(&nimbers[..rest], &mut stamps, heap);
            }
        }
        nimbers.push(stamps.iter().take_while(|&&stamp| stamp == heap).count() as u32);
    }
    nimbers
}

/// Stamps the value of each split of the heap that follows `nimbers`, working inwards from both ends.
fn stamp_splits(nimbers: &[u32], stamps: &mut [usize], stamp: usize) {
    let mut parts = nimbers.get(1..).unwrap_or_default();
    while let [small, between @ .., large] = parts {
        stamps[(small ^ large) as usize] = stamp;
        parts = between;
    }
    // One part is left over if the heap has two equal halves.
    if !parts.is_empty() {
        stamps[0] = stamp;
    }
}

#[test]
fn published_periods() {
    for row in rows(include_str!("data/octal-periods.txt")) {
        assert_eq!(period(octal(row[0]), Nimbers, 1 << 20), Some(numbers(row[1])), "{row:?}");
    }
}

#[test]
fn published_values() {
    // OEIS A002186, A046695 and A002188.
    assert_eq!(
        values(octal("kayles"), Nimbers, 20),
        numbers::<u32>("0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1")
    );
    assert_eq!(
        values(octal("officers"), Nimbers, 20),
        numbers::<u32>("0 0 1 2 0 1 2 3 1 2 3 4 0 3 4 2 1 3 2 1 0")
    );
    assert_eq!(
        values(GrundysGame, Nimbers, 20),
        numbers::<u32>("0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0")
    );

    let officers = Table::nimbers(octal("0.6"), (1 << 20) - 1).unwrap();
    let (found, rare) = (officers.summary(), officers.rare_values().unwrap());
    assert_eq!((found.max, found.max_at, found.zeros), (302, 671_288, 14));
    let is_rare = |&(_, value): &(u64, u32)| (value & rare.mask).count_ones().is_multiple_of(2);
    let places: Vec<_> = (0..).zip(officers.iter()).filter(is_rare).map(|(heap, _)| heap).collect();
    assert_eq!((rare.count, rare.last), (places.len() as u64, places[places.len() - 1]));
    assert_eq!((rare.count, rare.last), (1_584, 20_627));

    let table = Table::nimbers(GrundysGame, (1 << 20) - 1).unwrap();
    let found = table.summary();
    assert_eq!(
        (found.max, found.max_at, found.zeros, table.get(1_222)),
        (231, 763_622, 42, Some(0))
    );
    assert!(table.iter().skip(1_223).all(|value| value > 0));

    let found = Table::nimbers(octal("0.007"), (1 << 17) - 1).unwrap().summary();
    assert_eq!((found.max, found.max_at), (1_024, 109_362));
    let pairs =
        values(octal("0.161"), Nimbers, 600).into_iter().zip(values(octal("0.36"), Nimbers, 600));
    assert_eq!(pairs.take_while(|(a, b)| a == b).count(), 519);
}

#[test]
fn a_pattern_that_merely_repeats_is_not_proven() {
    assert_eq!(period(octal("0.77"), Nimbers, 2 * (71 + 12) + 2 - 2), None);
    assert_eq!(period(octal("0.77"), Nimbers, 2 * (71 + 12) + 2 - 1), Some(vec![71, 12]));
    assert_eq!(period(octal("0.127"), Nimbers, 90_000), None);
    assert_eq!(period(GrundysGame, Nimbers, 2), None);
    assert_eq!(period(Untuned(octal("0.77")), Nimbers, 1_000), None);
    assert_eq!(period(octal("0.77"), Outcomes, 1_000), Some(vec![1, 1]));
    assert_eq!(period(octal("0.07"), Outcomes, 1_000), Some(vec![36, 34]));
}

/// The few proofs that are longer than this would take the plain loop minutes, and are left out.
const LONGEST_PROOF: u64 = 8_192;

#[test]
fn every_three_digit_period_holds_far_past_its_proof() {
    let survey = Survey::octal(3).unwrap().up_to(LONGEST_PROOF);
    let mut proven = 0;
    for row in survey.rows().map(Result::unwrap) {
        let code = row.rule();
        proven += usize::from(row.period.is_some());
        let len = row.period.map_or(0, |_| 3 * row.checked_to).max(400);
        let table = Table::nimbers(octal(&code), len - 1).unwrap();
        assert_eq!(table.period(), row.period, "{code}");
        let expected = plain_nimbers(&code, len as usize);
        assert!(table.iter().eq(expected), "{code}");
    }
    assert_eq!(proven, 693);
}

#[test]
fn misere_kayles_is_not_decided_by_xor() {
    let mut solver = HeapSolver::new(octal("kayles"));
    for heaps in [5, 4, 1].map(|size| [size.into(), size.into()]) {
        assert_eq!(solver.solve(&heaps).unwrap().outcome, Outcome::Loss);
        assert_eq!(solver.solve_misere(&heaps).unwrap().outcome, Outcome::Win);
    }
    let mut table = Table::new(octal("kayles"), MisereValues).memory(1 << 20);
    assert!(matches!(table.extend_to(500), Err(Error::Memory { .. })));
    assert!(table.iter().take(5).eq([1, 0, 2, 3, 0]));
}

#[test]
fn a_table_with_little_memory_has_the_same_values() {
    for code in ["0.6", "0.007", "0.161"] {
        let mut table = Table::new(octal(code), Nimbers).memory(40_002);
        table.extend_to(20_000).unwrap();
        assert!(table.iter().eq(values(octal(code), Nimbers, 20_000)), "{code}");
    }
    let hopeless = HeapSolver::new(octal("0.6")).memory(1 << 20).solve_misere([1_000_000]);
    assert!(hopeless.unwrap_err().to_string().contains("too many moves"));
}

#[test]
fn a_huge_heap_has_the_moves_of_a_large_one() {
    // Both are 4 modulo the period of 12, and the smaller needs no period at all.
    let (huge, large) = (10_u128.pow(38), 40_000_u64);
    let verdict = HeapSolver::new(octal("kayles"))
        .solve(["10^38".parse::<Natural>().unwrap(), 77.into()])
        .unwrap();
    let plain = HeapSolver::new(Untuned(octal("kayles")));
    let plain = { plain }.solve([large / 10, 77]).unwrap();
    assert_eq!((&verdict.nimber, verdict.more_moves), (&plain.nimber, plain.more_moves));
    assert_eq!(verdict.winning_moves.len(), plain.winning_moves.len());
    let size = |part: &Natural| part.to_string().parse::<u128>().unwrap();
    for (ours, plain) in verdict.winning_moves.iter().zip(&plain.winning_moves) {
        let mut expected: Vec<_> = plain.leaves.iter().map(size).collect();
        *expected.last_mut().unwrap() +=
            if plain.heap == 0 { huge - u128::from(large / 10) } else { 0 };
        assert_eq!(
            (ours.heap, Vec::from_iter(ours.leaves.iter().map(size))),
            (plain.heap, expected)
        );
    }
    let alone = HeapSolver::new(octal("kayles"))
        .solve(["10^40".parse::<Natural>().unwrap(), 1.into(), 1.into()])
        .unwrap();
    assert_eq!(alone.outcome, Outcome::Win);
}

#[test]
fn codes_are_read_in_every_spelling_and_faults_are_named() {
    for text in ["0.77", ".77", "0.7700", "Kayles"] {
        assert_eq!(octal(text).name(), "0.77");
    }
    assert_eq!([octal("Dawson's Chess").name(), octal("4.").name()], ["0.137", "4.0"]);
    for (text, cause) in
        [("0.78", "`8` is not a digit"), ("1.7", "only 0 or 4"), ("77", "with a dot")]
    {
        assert!(text.parse::<Octal>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn grundys_game_agrees_with_the_generic_solvers() {
    assert_eq!(values(GrundysGame, Nimbers, 1_500), values(Untuned(GrundysGame), Nimbers, 1_500));
    assert!(check_impartial(&GrundysGame, &[18].into()).unwrap().solved > 100);
    check_sum(&GrundysGame, &[11, 8, 3]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn kernels_and_generic_solvers_agree(
        code in "[04]\\.[0-7]{1,4}(0{27}[0-7])?", heaps in prop::collection::vec(0..10_u64, 0..4),
    ) {
        let game = octal(&code);
        for kind in KINDS {
            let last = if kind.is_misere() { 14 } else { 200 };
            prop_assert_eq!(values(&game, kind, last), values(Untuned(&game), kind, last));
        }
        prop_assert_eq!(values(&game, Nimbers, 1_500), plain_nimbers(&code, 1_501));
        let positions: Vec<_> = (0..=100).map(|heap| Heaps::from([heap])).collect();
        let nimbers = SpragueGrundy::new(HeapGame::new(&game)).nimbers(&positions)?;
        prop_assert!(nimbers.into_iter().map(u32::from).eq(values(&game, Nimbers, 100)));
        check_sum(&game, &heaps);
        check_impartial(&game, &[9].into())?;
    }
}
