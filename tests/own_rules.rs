//! A user's heap rule gets the kernels and proofs that its declared moves earn.

use grundy::{
    Outcome,
    heap::{
        Amounts, Families, HeapRule, HeapSolver, Heaps, Leaves, Natural, Octal, Rule, Subtraction,
        Table, TableKind::Nimbers, check_heap_rule,
    },
};

use crate::common::heaps::{Declared, KINDS, Untuned, check_sum, period, values};

fn lasker() -> Declared {
    Declared(Families::new().take(1..).take_leaving([0], Leaves::Two))
}

fn pattern(rule: &Declared, limit: u64) -> Option<[u64; 3]> {
    let found = Table::new(rule, Nimbers).find_pattern(limit).unwrap()?;
    Some([found.preperiod, found.period, found.saltus])
}

#[test]
fn declared_moves_get_the_proofs_of_built_in_rules() {
    let set = Declared(Families::new().take([2, 4]).take([7]));
    let built_in: Subtraction = "2,4,7".parse().unwrap();
    for kind in KINDS {
        assert!(period(&set, kind, 1_000).is_some());
        assert_eq!(period(&set, kind, 1_000), period(&built_in, kind, 1_000));
    }
    let kayles = Declared(Families::new().take(1..=2).take_leaving(1..=2, Leaves::Two));
    assert_eq!(period(&kayles, Nimbers, 1_000), Some(vec![71, 12]));
    assert_eq!(period(Untuned(&kayles), Nimbers, 1_000), None);
}

#[test]
fn declared_moves_get_the_kernels_of_built_in_rules() {
    // Listing every split of these heaps would make 10^10 options.
    let officers =
        Declared(Families::new().take_leaving([1], Leaves::One).take_leaving([1], Leaves::Two));
    assert_eq!(
        values(officers, Nimbers, 200_000),
        values("0.6".parse::<Octal>().unwrap(), Nimbers, 200_000)
    );
    let squares = Declared(Families::new().take(Amounts::rising(|| (1..).map(|k: u64| k * k))));
    let built_in: Subtraction = "squares".parse().unwrap();
    assert_eq!(values(squares, Nimbers, 50_000), values(built_in, Nimbers, 50_000));
}

#[test]
fn every_kind_of_family_agrees_with_its_listed_moves() {
    let halves = |heap: u64| [Heaps::from([heap / 2, heap / 2])];
    let rules = [
        Families::new().leave(|heap| heap - heap / 3..heap),
        Families::new().leave(|heap| heap / 3..=heap / 2).take([1, 5]),
        Families::new().take(Amounts::every(2, 3)).take(Amounts::powers(3)),
        Families::new().take([2]).take_leaving([0], Leaves::Three).list(halves),
        lasker().0,
    ];
    for rule in rules.map(Declared) {
        for kind in KINDS {
            let last = if kind == KINDS[0] || kind == KINDS[1] { 120 } else { 14 };
            assert_eq!(values(&rule, kind, last), values(Untuned(&rule), kind, last), "{kind:?}");
        }
        check_sum(&rule, &[3, 6, 7]);
    }
}

#[test]
fn text_that_lists_its_moves_agrees_with_its_options() {
    let turning =
        ["1-3", "1-4", "4", "4FS", "3-5S", "1-4C(7)", "3E"].map(|it| format!("turning:{it}"));
    let clauses = ["take 1..n if gcd(x, n) == 1; split", "take divisors(n); leave 0..n/9"];
    for (text, last) in turning.iter().map(|it| (&**it, 45)).chain(clauses.map(|it| (it, 700))) {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(values(&rule, Nimbers, last), values(Untuned(&rule), Nimbers, last), "{text}");
    }
}

#[test]
fn a_saltus_is_proven_and_answers_for_any_heap() {
    assert_eq!(pattern(&lasker(), 10_000), Some([1, 4, 4]));
    assert_eq!(period(lasker(), Nimbers, 10_000), None, "the values do not repeat");
    let all_but = Declared(Families::new().take([1, 4, 5, 7]).take(9..));
    assert_eq!(pattern(&all_but, 10_000), Some([42, 9, 3]));

    let table = Table::nimbers(lasker(), 4_000_000_000).unwrap();
    assert_eq!(
        (table.get(3_999_999_999), table.get(4_000_000_000)),
        (Some(4_000_000_000), Some(3_999_999_999))
    );
    assert_eq!(table.summary().sum, 4_000_000_000 * 4_000_000_001 / 2);
    assert!(Table::nimbers(lasker(), 1 << 33).unwrap_err().to_string().contains("heap 4294967295"));

    // Heaps of 4k + 3 and 4k + 4 are worth each other's size.
    let [three, four] =
        ["3", "4"].map(|last| format!("1{}{last}", "0".repeat(40)).parse::<Natural>().unwrap());
    let rule = lasker();
    let mut solver = HeapSolver::new(&rule);
    assert_eq!(solver.solve([three.clone()]).unwrap().nimber, Some(four.clone()));
    assert_eq!(solver.solve([three.clone(), three.clone()]).unwrap().outcome, Outcome::Loss);
    let verdict = solver.solve([three, four.clone()]).unwrap();
    assert!(verdict.winning_moves.iter().any(|it| it.heap == 0 && it.leaves.len() == 2));
    for winning in verdict.winning_moves.into_iter().filter(|it| it.heap == 0) {
        let after = winning.leaves.into_iter().chain([four.clone()]);
        assert_eq!(solver.solve(after).unwrap().outcome, Outcome::Loss);
    }
}

#[test]
fn a_pattern_without_a_proof_is_only_apparent() {
    let rule = Untuned(lasker());
    let table = Table::nimbers(&rule, 300).unwrap();
    let seen = table.apparent_pattern().unwrap();
    assert_eq!([seen.preperiod, seen.period, seen.saltus], [1, 4, 4]);
    assert_eq!((table.pattern(), table.can_prove_pattern()), (None, false));

    // This is Nim as far as the table goes, and then is not.
    let late = Declared(Families::new().take(1..=499).take(501..));
    let mut table = Table::new(&late, Nimbers);
    assert_eq!(table.find_pattern(400).unwrap(), None);
    assert_eq!(pattern(&late, 100_000), Some([0, 1_000, 500]));
}

#[test]
fn a_false_declaration_is_found() {
    struct Claimed(Families);
    impl HeapRule for Claimed {
        fn name(&self) -> String {
            "at most half".into()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            (1..=heap / 2).map(move |take| Heaps::from([heap - take]))
        }
        fn families(&self) -> Option<Families> {
            Some(self.0.clone())
        }
    }
    let check = |families| check_heap_rule(&Claimed(families), 50).map_err(|it| it.to_string());
    assert_eq!(check(Families::new().leave(|heap| heap - heap / 2..heap)), Ok(()));
    let extra = check(Families::new().leave(|heap| heap / 2..heap)).unwrap_err();
    assert!(extra.contains("`families` has the move"), "{extra}");
    let missing = check(Families::new().leave(|heap| heap - (heap / 2).min(20)..heap)).unwrap_err();
    assert!(missing.contains("`options` has the move") && missing.contains("42"), "{missing}");
}
