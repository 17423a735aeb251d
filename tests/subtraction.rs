//! Subtraction games: known values, and kernels against the generic solvers.

use crate::common::{
    heaps::{KINDS, Untuned, check_sum, period, values},
    numbers, rows, seeded,
};
use grundy::{
    Error, Misere, Negamax, Outcome, SpragueGrundy, check_impartial,
    heap::{HeapRule, HeapSolver, Heaps, Natural, Subtraction, Table, TableKind::*},
};
use proptest::prelude::*;

const NAMED: [&str; 9] = [
    "squares",
    "cubes",
    "primes",
    "fibonacci",
    "nim",
    "powers:2",
    "powers:3",
    "powers:4",
    "powers:10",
];

fn rule(text: &str) -> Subtraction {
    text.parse().unwrap()
}

#[test]
fn known_periods() {
    for row in rows(include_str!("data/subtraction-periods.txt")) {
        assert_eq!(period(rule(row[0]), Nimbers, 1 << 24), Some(numbers(row[1])), "{row:?}");
        assert_eq!(period(rule(row[0]), Outcomes, 1 << 24), Some(numbers(row[2])), "{row:?}");
    }
}

#[test]
fn known_short_tables() {
    assert_eq!(values(rule("1,4,5"), Nimbers, 7), [0, 1, 0, 1, 2, 3, 2, 3]);
    assert_eq!(values(rule("1,4,5"), Outcomes, 10), [0, 1, 0, 1, 1, 1, 1, 1, 0, 1, 0]);
    assert!(
        values(rule("1..3"), MisereOutcomes, 99)
            .into_iter()
            .eq((0..100).map(|n| u32::from(n % 4 != 1)))
    );
    // OEIS A014586.
    let squares = "0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 3 2 3 4 5";
    assert_eq!(values(rule("squares"), Nimbers, 29), numbers::<u32>(squares));
}

#[test]
fn known_long_tables() {
    let hundred = Subtraction::new((1..=100).map(|root| root * root)).unwrap();
    let found = Table::nimbers(hundred, 10_000_000).unwrap().summary();
    assert_eq!((found.sum, found.zeros, found.max), (105_072_833, 549_489, 37));
    let found = Table::nimbers(rule("squares"), (1 << 20) - 1).unwrap().summary();
    assert_eq!(
        (found.sum, found.zeros, found.max, found.max_at),
        (60_204_488, 14_421, 170, 1_027_166)
    );
    // A bit a heap fits in 6 MB.
    let mut outcomes = Table::new(rule("squares"), Outcomes).memory(6 << 20);
    outcomes.extend_to(40_000_000).unwrap();
    assert_eq!(outcomes.summary().zeros, 183_496);
}

#[test]
fn a_period_is_proven_only_by_a_whole_window() {
    assert_eq!(period(rule("1,4,5"), Nimbers, 11), None);
    assert_eq!(period(rule("1,4,5"), Nimbers, 12), Some(vec![0, 8]));
    // Until the long move comes into play, this looks just like {1}.
    assert_eq!(period(rule("1,1000"), Nimbers, 999), None);
    assert_eq!(period(rule("1,1000"), Nimbers, 9_999), Some(vec![0, 1001]));
    assert_eq!(period(rule("1,2^63"), Nimbers, 9_999), None);
    assert_eq!(period(rule("squares"), Nimbers, 24), None);
    assert_eq!(period(rule("powers:2"), Nimbers, 999), Some(vec![0, 3]));
    assert_eq!(period(rule("nim"), MisereOutcomes, 999), Some(vec![2, 1]));
}

#[test]
fn values_widen_and_never_wrap() {
    assert!(values(rule("nim"), Nimbers, 70_000).into_iter().eq(0..=70_000));
    assert!(
        values(rule("1..70000"), Nimbers, 300_000)
            .into_iter()
            .eq((0..=300_000).map(|n| n % 70_001))
    );
    assert!(values(Untuned(rule("nim")), Nimbers, 300).into_iter().eq(0..=300));
}

#[test]
fn a_periodic_table_of_any_length_fits_and_another_says_what_would() {
    let mut table = Table::new(rule("1,4,5"), Nimbers).memory(1 << 20);
    table.extend_to(10_u64.pow(18) - 1).unwrap();
    assert_eq!(
        (table.summary().sum, table.get(10_u64.pow(18) - 1)),
        (15 * 10_u128.pow(17), Some(3))
    );
    assert_eq!(table.get(10_u64.pow(18)), None);
    let error =
        Table::new(rule("squares"), Nimbers).memory(1 << 20).extend_to(1 << 20).unwrap_err();
    assert!(error.to_string().contains("up to heap 1048575"), "{error}");
}

#[test]
fn the_length_that_a_refusal_names_fits() {
    let sets =
        ["1..999999", "squares", "primes", "1..70000", "1..70000,80000..90000", "2..400,999"];
    for (name, kind) in sets.into_iter().flat_map(|name| KINDS.map(|kind| (name, kind))) {
        for memory in [300, 20_000, 100_000, 290_000] {
            let table = || Table::new(rule(name), kind).memory(memory).threads(1);
            let Err(error) = table().extend_to(1 << 40) else { continue };
            assert!(matches!(error, Error::Memory { .. }), "{error}");
            let message = error.to_string();
            let last = message.split("only up to heap ").nth(1).unwrap().split(' ').next();
            let last: u64 = last.unwrap().parse().unwrap();
            assert!(last >= memory as u64 / 8, "{name} {kind:?}: {message}");
            assert_eq!(table().extend_to(last), Ok(()), "{name} {kind:?}: {message}");
        }
    }
    // The values of a long range are known to take four bytes, so it is refused before any is computed.
    let mut range = Table::new(rule("1..999999"), Nimbers).memory(1 << 20);
    assert!(range.extend_to(1 << 18).unwrap_err().to_string().ends_with("up to heap 262143"));
    assert!(range.is_empty());
}

#[test]
fn a_period_is_found_if_its_proof_fits() {
    // These proofs need more than 512 values, and the next look would be at 2,048.
    let mut table = Table::new(rule("1,555"), Nimbers).memory(600);
    assert_eq!(table.find_period(u64::MAX).unwrap().map(|found| found.period), Some(2));
    let verdict = HeapSolver::new(rule("1,506")).memory(1_100).solve([1_u64 << 40]);
    assert_eq!(verdict, HeapSolver::new(rule("1,506")).solve([1_u64 << 40]));
}

#[test]
fn one_range_needs_no_table() {
    let mut solver = HeapSolver::new(rule("1..100000000")).memory(0);
    let verdict = solver.solve([1_000_000_000]).unwrap();
    assert_eq!(verdict.nimber, Some(99_999_991.into()));
    assert_eq!(verdict.winning_moves[0].leaves, [900_000_009.into()]);
    assert_eq!(solver.solve_misere([900_000_010]).unwrap().outcome, Outcome::Loss);
    let widest = |high: u64| {
        let mut solver = HeapSolver::new(rule(&format!("2^63..{high}"))).memory(1 << 10);
        solver.solve(["5*2^63".parse::<Natural>().unwrap()])
    };
    assert_eq!(widest(u64::MAX - 1).unwrap().nimber, Some(2.into()));
    // A range to the last 64-bit number has no formula, and must not pass for an endless one.
    assert!(matches!(widest(u64::MAX), Err(Error::Memory { .. })));

    for (low, high) in (1..6).flat_map(|low| (low..12).map(move |high| (low, high))) {
        let set = Subtraction::new(low..=high).unwrap();
        (0..36).for_each(|size| check_sum(&set, &[size, size * 7 % 11]));
    }
    let set = rule("150..400");
    for heap in (0..1_200).step_by(37) {
        let plain = HeapSolver::new(Untuned(&set)).solve([heap, 200]);
        assert_eq!(HeapSolver::new(&set).solve([heap, 200]), plain);
    }
}

#[test]
fn long_runs_are_computed_little_further_than_their_proof() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut table = Table::new(rule("1..100000,300000..500000"), Nimbers);
    assert!(table.find_period(u64::MAX).unwrap().is_some());
    table.checkpoint(file.path()).unwrap();
    assert!(table.checkpoint(file.path()).unwrap().heaps < 2 * table.len());
}

#[test]
fn named_sets_agree_with_their_plain_twins() {
    for name in NAMED {
        for kind in KINDS {
            assert_eq!(
                values(rule(name), kind, 1_500),
                values(Untuned(rule(name)), kind, 1_500),
                "{name}"
            );
        }
        (0..24).for_each(|size| check_sum(&rule(name), &[size, 17 - size % 17, size % 3]));
        assert!(check_impartial(&rule(name), &60).unwrap().solved > 1);
        assert_eq!(rule(name).name(), name);
    }
}

#[test]
fn huge_heaps_answer_at_once() {
    let size = |text: &str| text.parse::<Natural>().unwrap();
    let first_move = |name, heaps: &[&str]| {
        let verdict =
            HeapSolver::new(rule(name)).solve(heaps.iter().map(|heap| size(heap))).unwrap();
        (verdict.nimber.unwrap(), verdict.winning_moves[0].leaves.clone(), verdict.more_moves)
    };
    assert_eq!(first_move("1,4,5", &["10^300+3"]), (size("1"), vec![size("10^300+2")], false));
    assert_eq!(first_move("nim", &["2^999", "5"]), (size("2^999+5"), vec![size("5")], false));
    assert_eq!(first_move("powers:2", &["10^300"]), (size("1"), vec![size("10^300-1")], true));
    let refused = HeapSolver::new(rule("squares")).solve([size("10^30")]);
    assert!(matches!(refused, Err(Error::Memory { .. })));
}

#[test]
fn sets_are_read_in_every_spelling_and_faults_are_named() {
    for text in ["1,2,3,10", "{10, 1..3}", "[1 2 3 10 10]", "1 .. 3; 1e1,", "1..=2,2..3,10"] {
        assert_eq!(rule(text).name(), "1..3,10");
    }
    let faults = [
        ("{}", "at least one"),
        ("0,77", "0 cannot be a move"),
        ("1,-4", "negative"),
        ("1-3", "1..3"),
        ("5..2", "backwards"),
        ("1..", "both of its ends"),
        ("1,000", "starts with 0"),
        ("2^64", "64 bits"),
        ("powers:1", "at least 2"),
    ];
    for (text, cause) in faults {
        let error = text.parse::<Subtraction>().unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_rule_that_does_not_shrink_a_heap_is_refused() {
    struct Stuck;
    impl HeapRule for Stuck {
        fn name(&self) -> String {
            "stuck".into()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            [[if heap == 4 { 4 } else { 0 }].into()]
        }
    }
    assert!(
        matches!(Table::nimbers(Stuck, 9), Err(Error::Rules { position, .. }) if position == "4")
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn kernels_and_generic_solvers_agree(sizes in prop::collection::vec(1..90_u64, 1..7), threads in 1..4_usize) {
        let (set, last) = (Subtraction::new(sizes)?, 2_000);
        for kind in KINDS {
            prop_assert_eq!(values(&set, kind, last), values(Untuned(&set), kind, last));
        }
        let nimbers = SpragueGrundy::new(&set).threads(threads).nimbers(&Vec::from_iter(0..=last))?;
        prop_assert!(nimbers.into_iter().map(u32::from).eq(values(&set, Nimbers, last)));
        let won = Negamax::new(Misere::new(&set)).outcome(&last)? == Outcome::Win;
        prop_assert_eq!(values(&set, MisereOutcomes, last).pop(), Some(won.into()));
    }

    #[test]
    fn sums_agree_with_search(sizes in prop::collection::vec(1..9_u64, 1..4), heaps in prop::collection::vec(0..25_u64, 0..3), long in 130..200_u64) {
        let set = Subtraction::new(sizes)?;
        check_sum(&set, &heaps);
        check_sum(&set, &[long, long % 9]);
        check_sum(&Untuned(&set), &heaps);
    }
}
