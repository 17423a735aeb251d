//! A table has the right values after any sequence of operations, errors among them.

use std::{fs, path::Path};

use crate::common::heaps::{Declared, KINDS, Untuned, values};
use fastrand::Rng;
use grundy::{
    Cancel, Error, Limits,
    heap::{
        Families, GrundysGame, HeapRule, Leaves, Octal, Period, Subtraction, Table, TableKind,
        TableKind::*,
    },
};

fn save(rule: impl HeapRule, kind: TableKind, path: &Path, last: u64) {
    let mut table = Table::new(rule, kind);
    table.checkpoint(path).unwrap();
    table.extend_to(last).unwrap();
}

#[test]
fn a_longer_checkpoint_is_continued_rightly() {
    fn check(rule: impl HeapRule, heap: u64, value: u32) {
        let file = tempfile::NamedTempFile::new().unwrap();
        save(&rule, Nimbers, file.path(), 20_999);
        let mut table = Table::nimbers(&rule, 20_000).unwrap();
        assert_eq!(table.checkpoint(file.path()).unwrap().heaps, 21_000);
        table.extend_to(22_000).unwrap();
        assert_eq!(table.get(heap), Some(value));
        assert!(table.iter().eq(values(&rule, Nimbers, 22_000)));
    }
    check(GrundysGame, 21_419, 147);
    check("0.04".parse::<Octal>().unwrap(), 21_003, 261);
}

#[test]
fn a_file_that_is_refused_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [kept, other] = ["kept", "other"].map(|name| folder.path().join(name));
    // This is Nim as far as these tables go, but has no proof there, so every value is saved.
    let nim = "1..999".parse::<Subtraction>().unwrap();
    let mut table = Table::new(&nim, Nimbers).memory(200);
    table.extend_to(100).unwrap();
    table.checkpoint(&kept).unwrap();
    table = table.memory(1 << 20);

    // Its first record is sound and widens the table, and its second is damaged.
    save(&nim, Nimbers, &other, 400);
    save(&nim, Nimbers, &other, 500);
    let mut bytes = fs::read(&other).unwrap();
    *bytes.last_mut().unwrap() ^= 0x70;
    fs::write(&other, &bytes).unwrap();
    assert!(table.checkpoint(&other).unwrap_err().to_string().contains("is damaged"));
    table = table.memory(200);
    table.extend_to(199).unwrap();
    assert!(table.iter().eq(0..200));
    drop(table);
    assert_eq!(Table::new(&nim, Nimbers).checkpoint(&kept).unwrap().heaps, 200);
}

#[test]
fn a_file_that_disagrees_with_the_table_is_refused() {
    /// Another game's name on one that agrees with it only for small heaps.
    struct Impostor(Subtraction);
    impl HeapRule for Impostor {
        fn name(&self) -> String {
            "1..999999".parse::<Subtraction>().unwrap().name()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = grundy::heap::Heaps> {
            self.0.options(heap)
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    save(Impostor("1..300".parse().unwrap()), Nimbers, file.path(), 900);
    let bytes = fs::read(&file).unwrap();
    let mut table = Table::nimbers("1..999999".parse::<Subtraction>().unwrap(), 400).unwrap();
    assert!(table.checkpoint(file.path()).unwrap_err().to_string().contains("at heap 301"));
    table.extend_to(1_000).unwrap();
    assert!(table.iter().eq(0..=1_000));
    assert_eq!(fs::read(&file).unwrap(), bytes);
}

/// What a table of one rule and kind must show.
struct Truth<'a, R> {
    rule: &'a R,
    kind: TableKind,
    values: Vec<u32>,
    period: Option<Period>,
}

impl<R: HeapRule> Truth<'_, R> {
    fn last(&self) -> u64 {
        self.values.len() as u64 - 1
    }

    fn check_reading(&self, table: &Table<&R>, random: &mut Rng) {
        let expected = &self.values[..table.len() as usize];
        assert!(table.iter().eq(expected.iter().copied()), "{table:?}");
        let heap = random.usize(..=expected.len());
        assert_eq!(table.get(heap as u64), expected.get(heap).copied());
        assert_eq!(table.iter().nth(heap), expected.get(heap).copied());
        let summary = table.summary();
        assert_eq!(summary.sum, expected.iter().map(|&value| u128::from(value)).sum());
        assert_eq!(summary.max, expected.iter().copied().max().unwrap_or(0));
        assert!(table.period().is_none() || table.period() == self.period, "{table:?}");
    }

    /// Returns how many operations failed.
    fn check_sequence(&self, random: &mut Rng) -> usize {
        let folder = tempfile::tempdir().unwrap();
        let mut table = Table::new(self.rule, self.kind);
        let mut files = Vec::new();
        let mut failures = 0;
        for step in 0..14 {
            // The heaps that are asked for tend to rise, so that most calls have work to do.
            let last = random.u64(..=self.last() * (step + 1) / 14);
            let limits = limits(random, self.last());
            table =
                table.limits(limits.as_ref().unwrap_or(&Limits::new().threads(random.usize(1..3))));
            let result = match random.u8(..6) {
                0 | 1 => table.extend_to(last).inspect(|()| assert!(table.len() > last)),
                2 => table.find_period(last).map(|found| assert_eq!(found, table.period())),
                3 if !files.is_empty() => {
                    table.checkpoint(&files[random.usize(..files.len())]).map(drop)
                }
                _ => {
                    files.push(folder.path().join(step.to_string()));
                    let path = &files[files.len() - 1];
                    save(self.rule, self.kind, path, last);
                    table.checkpoint(path).map(drop)
                }
            };
            if let Err(error) = result {
                let limited =
                    matches!(error, Error::Memory { .. } | Error::Cancelled | Error::Time { .. });
                assert!(limits.is_some() && limited, "{table:?}: {error}");
                failures += 1;
            }
            self.check_reading(&table, random);
        }
        table = table.limits(&Limits::new());
        table.extend_to(self.last()).unwrap();
        self.check_reading(&table, random);
        let mut whole = Table::new(self.rule, self.kind);
        whole.extend_to(self.last()).unwrap();
        assert_eq!((table.rare_values(), table.period()), (whole.rare_values(), self.period));
        // Each file must agree with the whole table.
        drop(table);
        files.iter().for_each(|path| _ = whole.checkpoint(path).unwrap());
        failures
    }
}

/// Now and then, limits under which a call may fail.
fn limits(random: &mut Rng, last: u64) -> Option<Limits> {
    let limits = Limits::new().threads(1);
    match random.u8(..9) {
        0 | 1 => Some(limits.memory(random.usize(..=last as usize) >> random.u8(..4))),
        2 => Some(limits.time(std::time::Duration::from_micros(random.u64(..500)))),
        3 => {
            let cancel = Cancel::new();
            cancel.cancel();
            Some(limits.cancel(&cancel))
        }
        _ => None,
    }
}

fn check_rule(rule: &impl HeapRule, last: u64, misere_last: u64, random: &mut Rng) -> usize {
    let check_kind = |kind: TableKind| {
        let last = if matches!(kind, MisereValues | MisereOutcomes) { misere_last } else { last };
        let mut table = Table::new(rule, kind);
        table.extend_to(last).unwrap();
        let truth = Truth { rule, kind, values: table.iter().collect(), period: table.period() };
        truth.check_sequence(random) + truth.check_sequence(random)
    };
    KINDS.map(check_kind).iter().sum()
}

#[test]
fn subtraction_tables_survive_any_operations() {
    let mut random = Rng::with_seed(1);
    let sets = [
        ("2,4,7", 2_000),
        ("1,8,31,38,39", 30_000),
        ("squares", 60_000),
        ("primes", 20_000),
        ("nim", 90_000),
        ("3..9000", 40_000),
        ("1..9000,20000..30000", 90_000),
    ];
    let check = |(set, last): (&str, u64)| {
        check_rule(&set.parse::<Subtraction>().unwrap(), last, last, &mut random)
    };
    assert!(sets.map(check).iter().sum::<usize>() > 50);
}

#[test]
fn splitting_tables_survive_any_operations() {
    let mut random = Rng::with_seed(2);
    let codes = [("0.77", 2_000), ("0.04", 24_000), ("0.6", 24_000), ("0.161", 24_000)];
    let check = |(code, last): (&str, u64)| {
        check_rule(&code.parse::<Octal>().unwrap(), last, 18, &mut random)
    };
    let failures = codes.map(check).iter().sum::<usize>()
        + check_rule(&GrundysGame, 24_000, 18, &mut random)
        + check_rule(&Untuned("0.6".parse::<Octal>().unwrap()), 500, 18, &mut random);
    assert!(failures > 50);
}

#[test]
fn declared_tables_survive_any_operations() {
    let mut random = Rng::with_seed(3);
    let third = Families::new().leave(|heap| heap - heap / 3..heap);
    let rules = [
        (third.clone(), 30_000, 30_000),
        (third.take_leaving([1], Leaves::Two), 3_000, 14),
        (Families::new().take(1..).take_leaving([0], Leaves::Two), 80_000, 14),
        (Families::new().take([1, 4, 5, 7]).take(9..), 80_000, 9_000),
    ];
    let check = |(families, last, misere_last)| {
        check_rule(&Declared(families), last, misere_last, &mut random)
    };
    assert!(rules.map(check).iter().sum::<usize>() > 30);
}
