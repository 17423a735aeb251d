//! Misère canonical forms, genera and quotients.

use std::{collections::HashSet, fs};

use grundy::{
    Cancel, Error, Misere, Negamax, Outcome,
    boards::Cram,
    heap::{HeapGame, HeapRule, HeapSolver, Heaps, Natural, Rule, Table, TableKind},
    misere::{Form, Forms, Quotient},
};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
#[allow(clippy::mutable_key_type, reason = "the hash of a form never changes")]
fn twenty_two_games_are_born_by_day_four() {
    let forms = Forms::new();
    let mut born = vec![forms.nim(0).unwrap()];
    for expected in [2, 3, 5, 22] {
        let subset = |bits: usize| {
            Vec::from_iter(
                (0..born.len()).filter(|place| bits >> place & 1 == 1).map(|place| born[place]),
            )
        };
        let games: HashSet<Form> =
            (0..1 << born.len()).map(|bits| forms.game(&subset(bits)).unwrap()).collect();
        born = games.into_iter().collect();
        assert_eq!(born.len(), expected);
    }
    assert!(forms.game(&[Forms::new().nim(1).unwrap()]).is_err());
}

#[test]
fn forms_have_the_outcomes_genera_and_sums_of_their_positions() {
    let mut random = fastrand::Rng::with_seed(1);
    let forms = Forms::new();
    let mut wild = 0;
    for _ in 0..40 {
        let code = rule(&format!("0.{}{}7", random.u8(..8), random.u8(..8)));
        let (game, mut solver) = (HeapGame::new(&code), HeapSolver::new(&code));
        let [a, b] = [random.u64(..13), random.u64(..9)];
        let of = |heaps: Heaps| forms.of(&game, &heaps).unwrap();
        let sum = of([a, b].into());
        assert_eq!(of([a].into()).plus(of([b].into())).unwrap(), sum, "{code} {a} {b}");
        assert_eq!(sum.genus(), solver.genus([a, b]).unwrap());
        assert_eq!(Ok(sum.outcome()), Negamax::new(Misere::new(&game)).outcome(&[a, b].into()));

        // Each term is the Nim heap beside which the mover loses.
        let mut beside = sum;
        for &term in sum.genus().misere() {
            assert_eq!(beside.plus(forms.nim(term).unwrap()).unwrap().outcome(), Outcome::Loss);
            beside = beside.plus(forms.nim(2).unwrap()).unwrap();
        }
        wild += usize::from(!sum.is_tame());
    }
    assert!((5..35).contains(&wild), "{wild}");
}

#[test]
fn known_games_have_their_forms() {
    let forms = Forms::new();
    let kayles = |heap: u64| forms.of(&HeapGame::new(rule("kayles")), &[heap].into()).unwrap();
    assert_eq!([kayles(4).to_string(), kayles(5).to_string()], ["*", "{*,*2,*3,{*2,*3}}"]);
    assert_eq!([5, 11].map(|heap| kayles(heap).genus().to_string()), ["4^146", "6^46"]);
    assert_eq!([4, 5, 6].map(|heap| kayles(heap).is_tame()), [true, false, true]);
    assert_eq!([kayles(7).birthday(), kayles(7).options().len() as u64], [7, 6]);
    let cram = |size: &str| forms.of(&Cram, &size.parse().unwrap()).unwrap().outcome();
    assert_eq!(["3x3", "3x4", "4x4"].map(cram), [Outcome::Win, Outcome::Loss, Outcome::Loss]);
    assert!(matches!(
        Forms::new().memory(1 << 20).nim(100_000),
        Err(Error::Memory { limit: 1_048_576, .. })
    ));
}

/// The orders, losing elements, preperiods and periods are those that MisereSolver finds.
#[test]
fn known_quotients_are_proven() {
    for (code, expected) in [
        ("0.75", (8, 2, 8, 2)),
        ("0.123", (20, 5, 5, 5)),
        ("0.77", (40, 9, 71, 12)),
        ("0.115", (42, 12, 92, 14)),
        ("0.152", (34, 6, 25, 48)),
        ("0.71", (36, 9, 3, 6)),
        ("0.33", (6, 2, 0, 3)),
        ("0.644", (172, 7, 3256, 442)),
    ] {
        let mut quotient = Quotient::new(rule(code));
        quotient.extend_to(u64::MAX).unwrap();
        let losing = (0..quotient.order()).filter(|&element| quotient.is_losing(element)).count();
        let found = quotient.period().unwrap();
        assert_eq!((quotient.order(), losing, found.preperiod, found.period), expected, "{code}");
    }
}

#[test]
fn a_partial_quotient_holds_only_for_its_heaps_and_survives_a_limit() {
    let mut quotient = Quotient::new(rule("grundy")).memory(1 << 20);
    assert!(matches!(quotient.extend_to(100), Err(Error::Memory { limit: 1_048_576, .. })));
    assert_eq!((quotient.checked_to(), quotient.order(), quotient.period()), (28, 48, None));
    assert!(quotient.element(&[28, 28]).is_some() && quotient.element(&[1, 29]).is_none());
    let growth = quotient.growth().unwrap().into_iter().map(|it| (it.heap, it.order, it.losing));
    assert!(growth.eq([(3, 2, 1), (5, 6, 2), (13, 12, 3), (18, 24, 5), (20, 48, 7)]));

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(Quotient::new(rule("nim")).cancel(&cancel).extend_to(5), Err(Error::Cancelled));
}

#[test]
fn a_rule_that_only_lists_its_options_has_a_quotient() {
    struct Nim;

    impl HeapRule for Nim {
        fn name(&self) -> String {
            "listed nim".into()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            (0..heap).map(|rest| [rest].into())
        }
    }

    let mut quotient = Quotient::new(Nim);
    quotient.extend_to(7).unwrap();
    assert_eq!(quotient.relations(), ["a^2 = 1", "b^3 = b", "b^2c = c", "c^2 = b^2"]);
    let verdict = HeapSolver::new(Nim).solve_misere([100_u64, 200, 172, 1, 1]).unwrap();
    assert_eq!(verdict.outcome, Outcome::Loss);
}

#[test]
fn a_winning_move_in_huge_heaps_leaves_a_loss() {
    for code in ["kayles", "0.15", "0.123"] {
        let mut solver = HeapSolver::new(rule(code));
        let mut wins = 0;
        for small in 0..12_u64 {
            let heaps: [Natural; 3] = ["10^100".parse().unwrap(), small.into(), 77.into()];
            for mv in solver.solve_misere(&heaps).unwrap().winning_moves.iter().step_by(25) {
                let left = [&heaps[..mv.heap], &mv.leaves, &heaps[mv.heap + 1..]].concat();
                assert_eq!(
                    solver.solve_misere(&left).unwrap().outcome,
                    Outcome::Loss,
                    "{code} {left:?}"
                );
                wins += 1;
            }
        }
        assert!(wins > 5, "{code}");
    }
}

#[test]
fn a_long_table_has_the_entries_of_a_search_and_saves_only_true_values() {
    let folder = tempfile::tempdir().unwrap();
    for (code, kind) in [("kayles", TableKind::MisereOutcomes), ("0.15", TableKind::MisereValues)] {
        let mut solver = HeapSolver::new(rule(code));
        let values = Vec::from_iter((0..38).map(|heap| solver.genus([heap]).unwrap().misere()[0]));
        let cap = if kind == TableKind::MisereOutcomes { 1 } else { u32::MAX };
        for is_attached_late in [false, true] {
            let path = folder.path().join(format!("{code}{is_attached_late}"));
            let mut table = Table::new(rule(code), kind);
            table.extend_to(if is_attached_late { 1_000 } else { 0 }).unwrap();
            table.checkpoint(&path).unwrap();
            table.extend_to(1_000_000).unwrap();
            assert!(
                table.period().is_some()
                    && table.iter().zip(&values).all(|(a, &b)| a == b.min(cap)),
                "{code}"
            );
            drop(table);

            let mut resumed = Table::new(rule(code), kind).memory(20 << 20);
            resumed.checkpoint(&path).unwrap();
            resumed.extend_to(1_000_000).unwrap();
            drop(resumed);

            let mut table = Table::new(rule(code), TableKind::MisereValues);
            assert!(table.checkpoint(&path).unwrap().heaps > 20);
            table.extend_to(37).unwrap();
            assert!(table.iter().zip(&values).all(|(a, &b)| a == b), "{code}");
        }
    }
}

#[test]
fn a_checkpoint_is_verified_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kayles");
    fs::copy("tests/data/quotients-1/kayles-to-26.ckpt", &path).unwrap();
    for (heaps, order) in [(27, 32), (168, 40)] {
        let mut quotient = Quotient::new(rule("kayles"));
        assert!(quotient.checkpoint(&path).unwrap().heaps >= heaps && quotient.order() == order);
        quotient.extend_to(u64::MAX).unwrap();
        assert_eq!((quotient.order(), quotient.checked_to()), (40, 167));
    }

    /// Other moves under the name of Kayles.
    struct Impostor;

    impl HeapRule for Impostor {
        fn name(&self) -> String {
            rule("kayles").name()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            Vec::from_iter(rule("0.77").options(heap).into_iter().filter(|_| heap != 100))
        }
    }

    let saved = fs::read(&path).unwrap();
    let refused = Quotient::new(Impostor).checkpoint(&path).unwrap_err().to_string();
    assert!(refused.contains("not this rule's") && fs::read(&path).unwrap() == saved, "{refused}");
}
