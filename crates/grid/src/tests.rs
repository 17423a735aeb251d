//! Every kernel against the definition, and the reader against noise.

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use fastrand::Rng;
use grundy_core::{Cancel, Error, Limits, Nimber, engine::Budget};
use grundy_heap::{
    TableKind::{self, *},
    engine::instruction_sets,
};

use crate::{
    AnyRule, TwoHeapRule, TwoHeapTable, Vectors, check_two_heap_rule,
    kernel::{Kernel, Moves, Plan, bands::Bands, chains::Chains, listed::Listed},
    shape::Shape,
};

const KINDS: [TableKind; 4] = [Nimbers, Outcomes, MisereValues, MisereOutcomes];

/// The options of one rule, and the declaration of another or none.
struct Claims(Vectors, Option<Vectors>);

impl TwoHeapRule for Claims {
    fn name(&self) -> String {
        "claims".into()
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        self.0.options(a, b)
    }
    fn vectors(&self) -> Option<Vectors> {
        self.1.clone()
    }
}

fn rule(text: &str) -> Vectors {
    text.parse().unwrap()
}

/// The plain twin of every kernel.
fn by_definition(rule: &Vectors, shape: Shape) -> Vec<u32> {
    let mut values = Vec::<u32>::new();
    for index in 0..shape.positions() {
        let options = rule.options((index / shape.width) as u64, (index % shape.width) as u64);
        let value_of = |(x, y)| values[x as usize * shape.width + y as usize];
        let reached = Vec::from_iter(options.into_iter().map(value_of));
        values.push(match (reached.is_empty(), shape.kind.is_outcomes()) {
            (true, _) => shape.kind.is_misere().into(),
            (false, true) => reached.contains(&0).into(),
            (false, false) => Nimber::mex(reached.into_iter().map(Nimber::from)).into(),
        });
    }
    values
}

/// Runs one kernel from some row on, and compares all that it computes.
fn check_kernel(
    kernel: &mut dyn Kernel,
    rule: &Vectors,
    plan: &Plan,
    expected: &[u32],
    row: usize,
) {
    let mut cells = plan.empty_cells();
    cells.extend(&expected[..row * plan.shape.width]);
    let budget = Budget::new(&Limits::new().threads(3));
    while cells.len() < expected.len() {
        kernel.extend(&rule.clone().into(), &mut cells, &budget).unwrap();
    }
    let wrong = (0..expected.len()).find(|&index| cells.get(index) != expected[index]);
    assert_eq!(wrong, None, "{rule} in {:?} from row {row}", plan.shape);
}

fn random_rule(random: &mut Rng, singles: usize, rays: usize, longest: u64) -> Vectors {
    let mut vector = |longest| match (random.u64(0..=longest), random.u64(0..=longest)) {
        (0, 0) => (0, 1),
        vector => vector,
    };
    let rays = Vec::from_iter((0..rays).map(|_| vector(4)));
    Vectors::new((0..singles).map(|_| vector(longest)), rays).unwrap()
}

fn random_shape(random: &mut Rng, longest: usize, kind: TableKind) -> Shape {
    let sides = [random.usize(1..=longest), random.usize(1..=longest / 3)];
    let first = random.usize(..2);
    Shape { rows: sides[first], width: sides[1 - first], kind }
}

fn values(table: &TwoHeapTable) -> Vec<u32> {
    (0..).map_while(|a| table.row(a)).flatten().collect()
}

#[test]
fn bands_agree_with_the_definition_on_every_instruction_set() {
    let mut random = Rng::with_seed(1);
    let mut largest = 0;
    for round in 0..48 {
        let (singles, longest) = [(2, 2), (6, 3), (20, 20), (5, 170), (200, 9), (1, 4)][round / 8];
        let rule = random_rule(&mut random, singles, 0, longest);
        let shape = random_shape(&mut random, 300, KINDS[round % 4]);
        let expected = by_definition(&rule, shape);
        largest = expected.iter().copied().fold(largest, u32::max);
        for level in instruction_sets() {
            let mut kernel = Bands::new(&Moves::within(&rule, shape), shape, level).unwrap();
            let row = random.usize(..shape.rows) * random.usize(..2);
            check_kernel(&mut kernel, &rule, &Plan::new(Some(&rule), shape), &expected, row);
        }
    }
    assert!(largest >= 24, "several passes of eight values are needed");
}

#[test]
fn chains_agree_with_the_definition() {
    let mut random = Rng::with_seed(2);
    let mut cases = Vec::new();
    for round in 0..140 {
        let rule = random_rule(&mut random, round % 5 + usize::from(round % 7 == 0), round % 7, 9);
        cases.push((rule, random_shape(&mut random, 90, KINDS[round % 4])));
    }
    // Rows of several pieces, and values of several words.
    for text in ["wythoff,(1,2),(2,300)", "(0,2)..,(1,3)..,(0,3),(0,257)", "(1,0)..,(3,0),(1,1)"] {
        cases.push((rule(text), Shape { rows: 12, width: 600, kind: Nimbers }));
        cases.push((rule(text), Shape { rows: 300, width: 20, kind: MisereValues }));
    }
    let mut counts_of_rays = [0; 8];
    for (rule, shape) in cases {
        let moves = Moves::within(&rule, shape);
        counts_of_rays[moves.rays.len()] += 1;
        let row = random.usize(..shape.rows) * random.usize(..2);
        let mut kernel = Chains::new(&moves, shape).unwrap();
        let plan = Plan::new(Some(&rule), shape);
        check_kernel(&mut kernel, &rule, &plan, &by_definition(&rule, shape), row);
    }
    assert!(!counts_of_rays[..5].contains(&0) && counts_of_rays[5..] != [0; 3]);
}

#[test]
fn listed_options_agree_with_the_definition_alone_and_in_shared_tiles() {
    let mut random = Rng::with_seed(3);
    for round in 0..48 {
        let rule = random_rule(&mut random, 3, round % 3, 5);
        let shape = random_shape(&mut random, 90, KINDS[round % 4]);
        let mut kernel = Listed::new(shape);
        kernel.is_shared = round >= 16;
        kernel.height = random.usize(1..60);
        check_kernel(&mut kernel, &rule, &Plan::new(None, shape), &by_definition(&rule, shape), 0);
    }
}

#[test]
fn bands_are_chosen_for_single_vectors_if_they_fit() {
    let plan = |text| Plan::new(Some(&rule(text)), Shape { rows: 99, width: 99, kind: Nimbers });
    assert!(plan("(0,1),(2,3),(40,1)..").has_bands(1 << 20));
    assert!(!plan("(0,1),(1,1)..").has_bands(1 << 20));
    assert!(plan("(0,1)").fits(12_000) && !plan("(0,1)").has_bands(12_000));
}

#[test]
fn the_losses_of_wythoffs_game_follow_the_golden_ratio() {
    let table = TwoHeapTable::nimbers(rule("wythoff"), 300, 490).unwrap();
    // These values are also CGSuite's.
    assert!(table.row(10).unwrap().take(13).eq([10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18, 7]));
    for (a, b) in (0..=300_u64).flat_map(|a| (0..=490).map(move |b| (a, b))) {
        let gap = a.abs_diff(b);
        assert_eq!(table.get(a, b) == Some(0), a.min(b) == (gap + (5 * gap * gap).isqrt()) / 2);
    }
    assert_eq!((table.get(301, 0), table.get(0, 491)), (None, None));
}

#[test]
fn a_summary_describes_cells_of_each_width() {
    let nim = || rule("(1,0)..,(0,1)..");
    let tables = [
        TwoHeapTable::nimbers(nim(), 40, 70),
        TwoHeapTable::nimbers(nim(), 40, 700),
        TwoHeapTable::nimbers(nim(), 1, 70_000),
        TwoHeapTable::nimbers(Claims(nim(), None), 40, 70),
    ];
    for table in tables.map(Result::unwrap) {
        let (last_a, last_b) = table.corner();
        let positions = || (0..=last_a).flat_map(|a| (0..=last_b).map(move |b| (a, b)));
        let summary = table.summary();
        assert_eq!(summary.sum, positions().map(|(a, b)| u128::from(a ^ b)).sum());
        assert_eq!((summary.zeros, summary.last), (last_a + 1, (last_a ^ last_b) as u32));
        assert_eq!(Some(summary.max.into()), positions().map(|(a, b)| a ^ b).max());
        assert_eq!(Some(summary.max_at), positions().find(|(a, b)| a ^ b == summary.max.into()));
    }
}

#[test]
fn a_table_that_cannot_fit_names_a_size_that_does() {
    for (text, a, b) in
        [("wythoff", 9_000, 9_000), ("(1,2)", 5, u64::MAX), ("(9,1)..", u64::MAX, 99)]
    {
        let table = |a, b| TwoHeapTable::new(rule(text), Nimbers, a, b).memory(1 << 18);
        let error = table(a, b).fill().unwrap_err().to_string();
        let size = error.strip_suffix(" would").unwrap().rsplit_once(' ').unwrap().1;
        let [a, b] = [0, 1].map(|side| size.split('x').nth(side).unwrap().parse().unwrap());
        assert!(a * b > 10_000, "{error}");
        table(a, b).fill().unwrap();
    }
}

#[test]
fn a_stopped_table_keeps_its_rows_and_goes_on() {
    let cancel = Cancel::new();
    let mut table = TwoHeapTable::new(rule("wythoff"), Nimbers, 200, 200).cancel(&cancel);
    let stop = &mut |_: &TwoHeapTable| {
        cancel.cancel();
        true
    };
    assert_eq!(table.fill_while(stop), Err(Error::Cancelled));
    assert!((1..200).contains(&table.finished_rows()));
    let mut table = table.limits(&Limits::new());
    table.fill().unwrap();
    assert_eq!(values(&table), values(&TwoHeapTable::nimbers(rule("wythoff"), 200, 200).unwrap()));
}

#[test]
fn a_false_declaration_is_found() {
    let claims = |listed, declared| Claims(rule(listed), Some(rule(declared)));
    let fault = |rule| check_two_heap_rule(&rule, 20, 20).unwrap_err().to_string();
    assert_eq!(
        fault(claims("(1,9)..", "(1,9)")),
        "`options` has a move that `vectors` lacks: it leaves (0, 0), at (2, 18)"
    );
    assert!(fault(claims("(1,9)", "(1,9),(15,0)")).starts_with("`vectors` has a move"));
    assert!(TwoHeapTable::nimbers(claims("(1,2)", "(2,1)"), 9, 9).is_err());
    check_two_heap_rule(&claims("(2,2)..,(3,3)..,(6,6)", "(3,3)..,(2,2).."), 20, 20).unwrap();
}

#[test]
fn a_move_that_shrinks_no_heap_or_grows_one_is_an_error() {
    struct Leaves((u64, u64));
    impl TwoHeapRule for Leaves {
        fn name(&self) -> String {
            format!("{:?}", self.0)
        }
        fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
            ((a, b) == (3, 3)).then_some(self.0)
        }
    }
    for left in [(3, 3), (2, 4), (4, 0), (1 << 61, 0), (0, u64::MAX)] {
        let error = TwoHeapTable::nimbers(Leaves(left), 7, 7).unwrap_err();
        assert!(error.to_string().ends_with("neither larger, at (3, 3)"), "{error}");
        assert_eq!(check_two_heap_rule(&Leaves(left), 7, 7), Err(error));
    }
}

#[test]
fn options_that_change_between_calls_are_an_error() {
    struct Fickle(AtomicBool);
    impl TwoHeapRule for Fickle {
        fn name(&self) -> String {
            "fickle".into()
        }
        fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
            (!self.0.fetch_not(Relaxed)).then_some((a, b))
        }
    }
    let error = TwoHeapTable::nimbers(Fickle(false.into()), 1, 1).unwrap_err();
    assert!(error.to_string().contains("different moves"), "{error}");
}

#[test]
fn a_checkpoint_resumes_from_any_length_and_for_any_number_of_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let wythoff = AnyRule::from(rule("wythoff,(1,2)"));
    let listed = AnyRule::new(Claims(rule("(0,1),(2,1)"), None));
    for rule in [wythoff, listed, rule("(0,1),(2,1)").into()] {
        let table = |a| TwoHeapTable::of(rule.clone(), Nimbers, (a, 700)).threads(1);
        let mut whole = table(420);
        whole.fill().unwrap();
        let resume = |a| {
            let mut table = table(a);
            let resumed = table.checkpoint(&path).unwrap();
            table.fill().unwrap();
            assert!(values(&table) == values(&whole)[..(a as usize + 1) * 701], "{rule:?}");
            resumed.heaps
        };
        assert_eq!([3, 400, 90].map(resume), [0, 4, 91]);
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() - 9]).unwrap();
        assert!((5..401).contains(&resume(420)));
        assert_eq!(resume(420), 421);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn the_checkpoint_of_another_table_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let table = |text, kind, b| TwoHeapTable::new(Claims(rule(text), None), kind, 20, b);
    let mut first = table("(1,2)", Nimbers, 20);
    first.fill().unwrap();
    first.checkpoint(&path).unwrap();
    drop(first);
    for (mut other, fault) in [
        (table("(1,2)", Nimbers, 21), "not of `two-heaps nimbers to 21 claims`"),
        (table("(1,2)", Outcomes, 20), "not of `two-heaps outcomes"),
        (table("(2,1)", Nimbers, 20), "disagrees with the rule at heaps 1 and 2"),
    ] {
        assert!(other.checkpoint(&path).unwrap_err().to_string().contains(fault), "{fault}");
        assert_eq!(other.finished_rows(), 0);
    }
    assert_eq!(table("(1,2)", Nimbers, 20).checkpoint(&path).unwrap().heaps, 21);
}

#[test]
fn a_rule_may_be_written_in_many_ways() {
    for text in [
        "(1,2),(1,1)..",
        " [ (1, 1) .. , (1, 2), ] ",
        "'{[1 2]; [1;1]...}'",
        "((1,1)… (1,2) (1,2) (4,4) (2,2)..)",
    ] {
        assert_eq!(rule(text).to_string(), "(1,2),(1,1)..", "{text}");
        assert!(Vectors::is_list(text));
    }
    assert_eq!(rule("Wythoff, (1e3,2^4)"), rule("(1,0)..,(0,1)..,(1,1)..,(1000,16)"));
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, reason, place) in [
        ("", "expected a vector", 1),
        ("(1,2),nim", "expected a vector", 7),
        ("(1,2),(0,0)..", "taking nothing", 7),
        ("(1,-2)", "negative", 4),
        ("(1)", "second heap", 3),
        ("(1,2,3)", "expected `)`", 5),
        ("[(1,2)", "expected `]`", 7),
        ("[(1,2)](2,1)", "already ended", 8),
        ("(1,1)..(5,5)", "no end", 8),
        ("(1,1e30)", "64 bits", 4),
        (&"(1,1)".repeat(1_001), "at most 1000", 5_001),
    ] {
        let error = text.parse::<Vectors>().unwrap_err().to_string();
        assert!(
            error.contains(reason) && error.contains(&format!("character {place}\n")),
            "{error}"
        );
    }
    assert!("(1,x)".parse::<Vectors>().unwrap_err().to_string().ends_with("\n  (1,x)\n     ^"));
}

#[test]
fn noise_is_refused_or_read_as_a_rule_that_works() {
    let pieces: Vec<_> =
        "(1,2)|(0,3)|(18446744073709551615,1)|(|)|[|]|,|,|..|.| |0|7|e|^|-|…|é|\n|wythoff"
            .split('|')
            .collect();
    let mut random = Rng::with_seed(4);
    let mut read = 0;
    for _ in 0..20_000 {
        let len = random.usize(..7);
        let text = String::from_iter((0..len).map(|_| pieces[random.usize(..pieces.len())]));
        match text.parse::<Vectors>() {
            Ok(found) => {
                read += 1;
                assert_eq!(rule(&found.to_string()), found, "{text}");
                let table = TwoHeapTable::nimbers(&found, 9, 9).unwrap();
                assert_eq!(
                    values(&table),
                    by_definition(&found, Shape { rows: 10, width: 10, kind: Nimbers })
                );
            }
            Err(error) => assert!(error.to_string().ends_with('^'), "{text}: {error}"),
        }
    }
    assert!(read > 300, "{read}");
}
