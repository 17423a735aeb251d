//! Streams against whole tables, with a policy that makes short ones roll.

use super::{policy::Policy, *};
use crate::{Families, Heaps, Table, octal::OctalTakes};

const KINDS: [TableKind; 4] =
    [TableKind::Nimbers, TableKind::Outcomes, TableKind::MisereValues, TableKind::MisereOutcomes];

#[derive(Clone)]
struct Declared(Families);

impl HeapRule for Declared {
    fn name(&self) -> String {
        "declared".into()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0.options(heap)
    }
    fn families(&self) -> Option<Families> {
        Some(self.0.clone())
    }
}

fn octal(digits: &[u8]) -> Declared {
    Declared(OctalTakes::of_code(digits).families())
}

/// A stream that rolls as soon as it can, cuts its reels often, and stays rolling after a proof.
fn eager(rule: &Declared, kind: TableKind, threads: usize) -> Stream<Declared> {
    let mut stream = Stream::new(rule.clone(), kind).memory(500_000).threads(threads);
    stream.flow.policy = Policy { whole_until: 0, usual_depth: 0, largest_unrolled: 0 };
    stream
}

fn depth(stream: &Stream<Declared>) -> Option<usize> {
    stream.flow.rolling.as_ref().map(|rolling| rolling.trail.depth)
}

/// Compares some heaps with those of a stream that never rolls, and so reads a whole table.
fn check_heaps(
    stream: &mut Stream<Declared>,
    whole: &mut Stream<Declared>,
    heaps: RangeInclusive<u64>,
) {
    let summary = |stream: &mut Stream<_>| {
        let known = stream.cover(&heaps).unwrap();
        stream.wide_summary(known, true).unwrap()
    };
    let listed = *heaps.start()..=heaps.start().saturating_add(40_000).min(*heaps.end());
    let values = |stream: &mut Stream<_>| {
        Vec::from_iter(stream.blocks(listed.clone()).flat_map(|block| block.unwrap().values))
    };
    assert!(values(stream) == values(whole), "{listed:?}");
    assert_eq!(summary(stream), summary(whole), "{heaps:?}");
    assert!(whole.flow.rolling.is_none());
}

fn never_rolling(rule: &Declared, kind: TableKind) -> Stream<Declared> {
    let mut stream = Stream::new(rule.clone(), kind).threads(1);
    stream.flow.policy.whole_until = usize::MAX;
    stream
}

/// Checks the search for a period up to `limit`, and then heaps drawn from all that are in reach.
/// Returns whether the stream rolled, and whether it proved a period.
fn check(rule: &Declared, kind: TableKind, limit: u64, random: &mut fastrand::Rng) -> (bool, bool) {
    let mut stream = eager(rule, kind, random.usize(1..4));
    let mut whole = never_rolling(rule, kind);
    check_heaps(&mut stream, &mut whole, 0..=random.u64(..limit / 8));
    let found = stream.find_period(limit).unwrap();
    assert_eq!(found, whole.find_period(limit).unwrap(), "{kind:?}");
    assert_eq!(stream.checked(), whole.checked());
    for _ in 0..6 {
        let reach = if found.is_some() && random.bool() { 1 << 60 } else { limit };
        let last = random.u64(..=reach);
        let first =
            [0, random.u64(..=last), last.saturating_sub(random.u64(..99))][random.usize(..3)];
        check_heaps(&mut stream, &mut whole, first..=last);
    }
    (depth(&stream).is_some(), found.is_some())
}

#[test]
fn subtraction_sets_agree_with_whole_tables() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut ends = Vec::new();
    for round in 0..100 {
        let largest = [200, 400, 700][round % 3];
        let mut amounts = Vec::from_iter((0..random.usize(5..25)).map(|_| random.u64(1..largest)));
        // A long run of amounts gives values above 255.
        amounts.extend(
            (round % 40 == 0).then_some(1..300).into_iter().flatten().chain([largest + 300]),
        );
        let rule = Declared(Families::new().take(amounts));
        ends.push(check(&rule, KINDS[round % 4], [45_000, 150_000][round / 4 % 2], &mut random));
    }
    for proven in [false, true] {
        let count = ends.iter().filter(|&&end| end == (true, proven)).count();
        assert!(count >= 8, "{proven} {count}");
    }
}

#[test]
fn a_window_that_has_just_repeated_proves_a_period() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut checked = 0;
    for _ in 0..300 {
        let rule =
            Declared(Families::new().take(Vec::from_iter((0..5).map(|_| random.u64(1..400)))));
        let mut table = Table::new(rule.clone(), TableKind::Nimbers);
        if let Some(found) = table.find_period(150_000).unwrap().filter(|_| table.len() > 25_000) {
            let find = |limit| eager(&rule, TableKind::Nimbers, 1).find_period(limit).unwrap();
            assert_eq!((find(table.len() - 2), find(table.len() - 1)), (None, Some(found)));
            checked += 1;
        }
    }
    assert!(checked >= 5, "{checked}");
}

#[test]
fn octal_games_agree_with_whole_tables() {
    let mut random = fastrand::Rng::with_seed(3);
    for (digits, kind, proven) in [
        (&[0, 1, 6][..], TableKind::Nimbers, true),
        (&[0, 1, 6], TableKind::Outcomes, true),
        (&[0, 5, 6], TableKind::Nimbers, true),
        (&[0, 1, 0, 6], TableKind::Nimbers, false),
        (&[0, 1, 0, 4], TableKind::Outcomes, false),
        (&[0, 4, 5, 4], TableKind::Nimbers, false),
    ] {
        assert_eq!(check(&octal(digits), kind, 700_000, &mut random), (true, proven), "{digits:?}");
    }
}

/// Guy and Smith's theorem needs 653,570 heaps of 0.56.
#[test]
fn a_proof_by_twins_needs_its_whole_length_and_no_more() {
    let mut stream = eager(&octal(&[0, 5, 6]), TableKind::Nimbers, 2);
    assert_eq!(stream.find_period(326_640), Ok(None));
    let needed = 326_640 + 144 + depth(&stream).unwrap() as u64 + 2;
    assert_eq!(stream.find_period(needed - 2), Ok(None));
    assert_eq!(stream.apparent_pattern(), Some(Pattern::new(326_640, 144, 0)));
    assert_eq!(stream.find_period(needed - 1), Ok(Some(Period::new(326_640, 144))));
    assert!(needed < 400_000 && stream.checked() == needed);
}

#[test]
fn a_depth_that_is_too_small_is_widened() {
    let rule = octal(&[0, 4, 5, 4]);
    let mut stream = eager(&rule, TableKind::Nimbers, 2);
    stream.summary(0..=600_000).unwrap();
    stream.flow.rolling.as_mut().unwrap().deepen(1_024);
    check_heaps(&mut stream, &mut never_rolling(&rule, TableKind::Nimbers), 0..=2_000_000);
    assert!(depth(&stream) > Some(1_024));
}

/// In 0.3154 no heap is rare after 163, until 88,232.
#[test]
fn a_late_rare_heap_makes_the_table_whole_or_is_an_error() {
    let rule = octal(&[0, 3, 1, 5, 4]);
    let mut whole = never_rolling(&rule, TableKind::Nimbers);
    let mut stream = eager(&rule, TableKind::Nimbers, 2).memory(150_000);
    check_heaps(&mut stream, &mut whole, 0..=88_231);
    assert!(depth(&stream).is_some());
    check_heaps(&mut stream, &mut whole, 80_000..=120_000);
    assert_eq!(depth(&stream), None);

    let mut stream = eager(&rule, TableKind::Nimbers, 1).memory(80_000);
    let blocks = Vec::from_iter(stream.blocks(0..=120_000));
    let [ref values @ .., Err(ref error @ Error::Memory { .. })] = blocks[..] else { panic!() };
    assert!(error.to_string().contains("heap 88232 may have a rare value"), "{error}");
    let values = values.iter().flat_map(|block| &block.as_ref().unwrap().values);
    assert!(values.eq(&whole.values(0..88_232).unwrap()));
}

#[test]
fn far_past_a_proof_a_short_table_is_made_whole() {
    let rule = octal(&[0, 5, 6]);
    let mut stream = eager(&rule, TableKind::Nimbers, 1).memory(1 << 20);
    stream.flow.policy.largest_unrolled = 1 << 20;
    let mut whole = never_rolling(&rule, TableKind::Nimbers);
    assert_eq!(stream.find_period(1 << 20).unwrap(), whole.find_period(1 << 20).unwrap());
    assert!(depth(&stream).is_some());
    check_heaps(&mut stream, &mut whole, 5..=1 << 50);
    assert_eq!(depth(&stream), None);
}
