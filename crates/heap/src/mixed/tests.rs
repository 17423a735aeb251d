use std::sync::{Arc, atomic::Ordering::Relaxed};

use fastrand::Rng;
use grundy_core::{Cancel, Limits};

use super::*;
use crate::{
    Amounts, Heaps, Leaves,
    engine::instruction_sets,
    families::{Set, Takes},
};

const PLENTY: usize = 1 << 30;

/// Extends `values` by the definition, to `len` or to the first error.
fn plain(families: &Families, misere: bool, values: &mut Vec<u32>, len: usize) -> Result<()> {
    let mut seen = Vec::new();
    while values.len() < len {
        seen.clear();
        families.try_options(values.len() as u64).try_for_each(|option| {
            let parts = option?;
            let sum = parts.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
            let value = if parts.is_empty() { misere.into() } else { sum as usize };
            seen.resize(seen.len().max(value + 1), false);
            seen[value] = true;
            Ok(())
        })?;
        let mex = seen.iter().take_while(|&&seen| seen).count() as u32;
        values.push(if misere && seen.is_empty() { 1 } else { mex });
    }
    Ok(())
}

fn cells(values: &[u32], width: usize) -> Values {
    let mut cells = match width {
        8 => Values::U8(Vec::new()),
        16 => Values::U16(Vec::new()),
        _ => Values::U32(Vec::new()),
    };
    values.iter().for_each(|&value| cells.push(value));
    cells
}

fn listed(values: &Values) -> Vec<u32> {
    (0..values.len()).map(|heap| values.get(heap)).collect()
}

fn on_threads(threads: usize) -> Budget {
    Budget::new(&Limits::new().threads(threads))
}

/// Extends `values` as a table would.
fn fill(
    kernel: &mut Mixed,
    values: &mut Values,
    len: usize,
    spare: usize,
    budget: &Budget,
) -> Result<()> {
    while values.len() < len {
        if let Some(wide) = kernel.extend(values, len, spare, budget)? {
            values.push(wide as u32);
        }
        assert!(values.len() <= len);
    }
    Ok(())
}

fn random_amounts(random: &mut Rng) -> Set {
    let low = random.u64(..6);
    let amounts = match random.u8(..10) {
        0 | 1 => [low].into(),
        2 => Vec::from_iter((0..random.u8(..4)).map(|_| random.u64(..9))).into(),
        3 => Vec::from_iter((0..80).map(|_| random.u64(..400))).into(),
        4 => Amounts::of_runs(vec![
            (low, random.u64(..40)),
            (50, random.u64(50..90)),
            (120, u64::MAX),
        ]),
        5 => (low..=random.u64(..200)).into(),
        6 => Amounts::every(low, random.u64(1..5)),
        7 => Amounts::every(random.u64(..100), [2, 3, 50, 5_000][random.usize(..4)]),
        8 => Amounts::rising(move || (low..).map(|index| index * (index + 1) / 2)),
        _ => return [Set::Squares, Set::Primes, Set::Fibonacci][random.usize(..3)].clone(),
    };
    amounts.0
}

fn with_random_range(families: Families, random: &mut Rng) -> Families {
    let [a, b] = [random.u64(2..6), random.u64(2..70)];
    let anywhere = move |n: u64, salt: u64| Rng::with_seed(n * b + salt).u64(..=n);
    match random.u8(..8) {
        0 => families.leave(move |n| n - n / a..),
        1 => families.leave(move |n| n / (a + 1)..=n / a),
        2 => families.leave(move |n| n - n % b..),
        3 => families.leave(move |n| anywhere(n, 0)..n - n / b),
        4 => families.leave(move |n| anywhere(n, 0)..anywhere(n, 1)),
        5 => families.leave(move |n| if n % a == 0 { 0..0 } else { n / b..n }),
        6 => families.leave(move |n| ..n / (2 + n % a)),
        _ => families.leave(move |n| n.saturating_sub(n.isqrt() * a)..),
    }
}

/// One to four families, whose moves leave at most `parts` heaps.
fn random_families(parts: usize, random: &mut Rng) -> Families {
    let ways = Vec::from_iter(Leaves::ALL.into_iter().filter(|leaves| leaves.count() <= parts));
    let mut families = Families::new();
    for index in 0..random.u8(1..5) {
        let modulus = random.u64(2..5);
        families = match random.u8(..8) {
            0..3 if index > 0 || parts == 1 => with_random_range(families, random),
            3 if parts > 1 => families.list(move |n| {
                (1..n).step_by(modulus as usize).map(move |part| Heaps::from([part, n % part]))
            }),
            _ => {
                let guard = move |n: u64| Ok(!(n * n / 7).is_multiple_of(modulus));
                let when = (random.u8(..4) == 0).then(|| Arc::new(guard) as _);
                let least = if index == 0 { ways.len() - 2 } else { 0 };
                let leaves = ways[random.usize(least..ways.len())];
                families.with(Family::Takes(Takes {
                    amounts: random_amounts(random),
                    leaves,
                    when,
                }))
            }
        };
    }
    families
}

fn random_settings(level: fearless_simd::Level, random: &mut Rng) -> Settings {
    let mut settings = Settings { level, ..Settings::default() };
    if random.u8(..4) > 0 {
        settings.shared_cycles = 0;
    }
    if random.bool() {
        settings.long_run = [1, 12, 1_000][random.usize(..3)];
        settings.drift = [0, 16][random.usize(..2)];
        settings.few_amounts = [0, 4, 100][random.usize(..3)];
    }
    settings
}

/// Compares the kernel with the definition on every instruction set, from `start` or later up to
/// `len`. Returns the methods that it used on each.
fn check(
    families: &Families,
    misere: bool,
    start: &[u32],
    len: usize,
    random: &mut Rng,
) -> Vec<u32> {
    let mut expected = start.to_vec();
    plain(families, misere, &mut expected, len).unwrap();
    let check_on = |level| {
        let mut kernel =
            Mixed::with_settings(families.clone(), misere, random_settings(level, random));
        let known = if random.bool() { start.len() } else { random.usize(start.len()..len) };
        let mut values = cells(&expected[..known], 8 << random.u8(..3));
        let largest = expected.iter().max().map_or(0, |&value| value as usize);
        for end in [random.usize(known..len), len] {
            let tight = largest / 2 + (64 << random.u8(..10));
            let spare = if random.u8(..8) == 0 { tight } else { PLENTY };
            fill(
                &mut kernel,
                &mut values,
                end,
                spare,
                &on_threads([1, 1, 2, 3][random.usize(..4)]),
            )
            .unwrap();
        }
        assert_eq!(listed(&values), expected, "{families:?} on {level:?} from {known}");
        kernel.settings.reached.load(Relaxed)
    };
    instruction_sets().into_iter().map(check_on).collect()
}

/// Values that no rule would give: of any size, and with few coincidences to hide a lost option.
fn random_start(len: usize, random: &mut Rng) -> Vec<u32> {
    let bound = [6, 40, 200, 700, 3_000][random.usize(..5)];
    let mut values = Vec::from_iter((0..len).map(|_| random.u32(..bound)));
    values[0] = 0;
    values
}

#[test]
fn every_method_agrees_with_the_definition_on_every_instruction_set() {
    let mut random = Rng::with_seed(1);
    let mut reached = vec![0; instruction_sets().len()];
    let mut note = |methods: Vec<u32>| {
        reached.iter_mut().zip(methods).for_each(|(all, methods)| *all |= methods)
    };
    for round in 0..180 {
        let (parts, len) = [(1, 400), (2, 160), (3, 48)][round % 3];
        let families = random_families(parts, &mut random);
        let misere = parts == 1 && random.bool();
        let methods = if !misere && random.bool() {
            let start = random_start(2 * len, &mut random);
            check(&families, false, &start, 2 * len + len / 16, &mut random)
        } else {
            check(&families, misere, &[], len, &mut random)
        };
        note(methods);
    }
    for round in 0..24 {
        let (families, start) = long_search(round, &mut random);
        let methods = check(&families, false, &start, start.len() + 80, &mut random);
        note(methods);
    }
    for _ in 0..8 {
        let families = Families::new().take(Amounts(Set::Primes));
        let methods = check(&families, false, &random_start(700, &mut random), 1_100, &mut random);
        note(methods);
    }
    let all = (2 << Method::Thrift as u32) - 1;
    assert!(reached.iter().all(|&methods| methods == all), "{reached:x?}");
}

/// A range and splits, with a table that is long enough to be scanned.
fn long_search(round: usize, random: &mut Rng) -> (Families, Vec<u32>) {
    let leaves = [Leaves::Two, Leaves::TwoUnequal][random.usize(..2)];
    let amounts = Vec::from_iter((0..=round % 3).map(|_| random.u64(..4)));
    let families = with_random_range(Families::new(), random).take_leaving(amounts, leaves);
    let mut start = random_start(random.usize(500..2_500), random);
    // Parts with a high bit call for more planes, and are worth little only when they meet.
    let high = if round == 2 { 1 << 24 } else { [0, 1 << 13, 1 << 17, 0][round % 4] };
    start[1..].iter_mut().for_each(|value| *value |= high * random.u32(..2));
    (families, start)
}

#[test]
fn guesses_change_no_value() {
    let take_a_share = |share: u64| Families::new().leave(move |n| n - n / share..);
    for (share, leaves) in [(2, Leaves::Two), (10, Leaves::TwoUnequal), (30, Leaves::Two)] {
        let families = take_a_share(share).take_leaving([0], leaves);
        let mut expected = Vec::new();
        plain(&families, false, &mut expected, 1_500).unwrap();
        // A new kernel guesses at once, where an old one might be resting.
        for start in (0..1_500).step_by(100) {
            let settings = Settings { shared_cycles: 0, ..Settings::default() };
            let mut kernel = Mixed::with_settings(families.clone(), false, settings);
            let mut values = cells(&expected[..start], 8);
            fill(&mut kernel, &mut values, start + 100, PLENTY, &on_threads(2)).unwrap();
            assert_eq!(listed(&values), expected[..start + 100]);
            assert_eq!(kernel.settings.reached.load(Relaxed) >> Method::Guess as u32 & 1, 1);
        }
    }
}

#[test]
fn splits_in_three_agree_with_the_definition_in_every_bit() {
    let mut random = Rng::with_seed(2);
    for (round, leaves) in [Leaves::Three, Leaves::ThreeUnequal].repeat(6).into_iter().enumerate() {
        // Enough splits that the mex is in the thousands, in the last rounds.
        let mut start = Vec::from_iter((0..400).map(|_| random.u32(..2 << round)));
        start[0] = 0;
        check(&Families::new().take_leaving([1], leaves), false, &start, 404, &mut random);
    }
}

#[test]
fn a_search_finds_the_only_split_with_a_value_wherever_it_is() {
    let families = Families::new().take_leaving([0], Leaves::TwoUnequal);
    for level in instruction_sets() {
        for part in (1..=700).filter(|part| part % 32 < 2 || *part > 690) {
            // No two values are alike but one pair, or none if `part` is the middle.
            let mut start = Vec::from_iter(0..1_400);
            start[1_400 - part] = part as u32;
            let mut values = cells(&start, 16);
            let mut kernel = Mixed::with_settings(
                families.clone(),
                false,
                Settings { level, ..Settings::default() },
            );
            fill(&mut kernel, &mut values, 1_401, PLENTY, &on_threads(1)).unwrap();
            assert_eq!(values.get(1_400) == 0, part == 700, "{part} on {level:?}");
        }
    }
}

#[test]
fn laskers_nim_follows_its_formula() {
    let lasker = Families::new().take(1..).take_leaving([0], Leaves::Two);
    let mut values = cells(&[], 8);
    fill(&mut Mixed::new(lasker, false), &mut values, 3_000, PLENTY, &on_threads(2)).unwrap();
    let formula = |heap: u32| match heap % 4 {
        0 => heap.saturating_sub(1),
        3 => heap + 1,
        _ => heap,
    };
    assert_eq!(listed(&values), Vec::from_iter((0..3_000).map(formula)));
}

#[test]
fn an_error_comes_at_the_heap_where_the_definition_meets_it() {
    struct Failing;
    impl crate::families::Lister for Failing {
        fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_> {
            Box::new((0..heap).map(move |rest| refuse(heap).map(|()| Heaps::from([rest]))))
        }
    }
    fn refuse(heap: u64) -> Result<()> {
        if heap == 77 { Err(Error::input("not 77")) } else { Ok(()) }
    }
    let falling = || Amounts::rising(|| [1, 5, 70, 60]);
    let when = Some(Arc::new(|heap| refuse(heap).map(|()| true)) as _);
    let guarded = Takes { amounts: Set::Runs([].into()), leaves: Leaves::One, when };
    let mut all =
        Vec::from(Leaves::ALL.map(|leaves| Families::new().take_leaving(falling(), leaves)));
    all.push(Families::new().try_leave(|heap| refuse(heap).map(|()| 0..heap)));
    all.push(Families::new().with(Family::Takes(guarded)));
    all.push(Families::new().with(Family::Listed(Arc::new(Failing))));
    for families in all {
        let mut expected = Vec::new();
        let error = plain(&families, false, &mut expected, 200).unwrap_err();
        let mut kernel = Mixed::with_settings(
            families,
            false,
            Settings { shared_cycles: 0, ..Settings::default() },
        );
        let mut values = cells(&[], 8);
        for _ in 0..2 {
            assert_eq!(
                fill(&mut kernel, &mut values, 200, PLENTY, &on_threads(2)),
                Err(error.clone())
            );
            assert_eq!(listed(&values), expected);
        }
    }
}

#[test]
fn a_kernel_goes_on_after_it_is_cancelled_in_the_middle_of_a_heap() {
    let mut random = Rng::with_seed(3);
    for _ in 0..20 {
        let cancel = Cancel::new();
        let flag = cancel.flag();
        let cancel_often = move |heap: u64| {
            flag.store(heap > 50 && heap.is_multiple_of(3), Relaxed);
            0..0
        };
        let families = Families::new().leave(cancel_often);
        let families = Families([families.0, random_families(2, &mut random).0].concat());
        let mut expected = Vec::new();
        plain(&families, false, &mut expected, 120).unwrap();
        let settings = Settings { shared_cycles: 0, ..Settings::default() };
        let mut kernel =
            Mixed::with_settings(families.take_leaving([200], Leaves::Three), false, settings);
        let mut values = cells(&expected[..60], 8);
        let budget = Budget::new(&Limits::new().threads(2).cancel(&cancel));
        let mut stops = 0;
        while let Err(error) = fill(&mut kernel, &mut values, 120, PLENTY, &budget) {
            assert_eq!(error, Error::Cancelled);
            cancel.flag().store(false, Relaxed);
            stops += 1;
        }
        assert!(stops >= 20);
        assert_eq!(listed(&values), expected);
    }
}

#[test]
fn too_little_memory_is_an_error() {
    let mut kernel = Mixed::new(Families::new().take(1..), false);
    let result = fill(&mut kernel, &mut cells(&[], 8), 1_000, 50, &on_threads(1));
    assert!(matches!(result, Err(Error::Memory { .. })), "{result:?}");
}
