use std::cell::Cell;

use super::{super::apparent, end_of};
use crate::pattern::Pattern;

fn trying_every_period(table: &[u32]) -> Option<Pattern> {
    let len = table.len();
    (1..=len / 3).find_map(|period| {
        let saltus = table[len - 1].checked_sub(table[len - 1 - period])?;
        let breaks = |&heap: &usize| table[heap + period].checked_sub(table[heap]) != Some(saltus);
        let preperiod = (0..len - period).rfind(breaks).map_or(0, |heap| heap + 1);
        let covered = len - preperiod;
        (covered >= 16 && covered >= 3 * period && 3 * covered >= len)
            .then(|| Pattern::new(preperiod as u64, period as u64, saltus.into()))
    })
}

#[test]
fn it_agrees_with_trying_every_period() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut found = 0;
    for _ in 0..6000 {
        let (len, period, saltus) = (random.usize(0..400), random.usize(1..12), random.i32(-1..4));
        let cycle: Vec<_> = (0..period).map(|_| random.i32(1000..1002)).collect();
        let value = |heap: usize| (cycle[heap % period] + saltus * (heap / period) as i32) as u32;
        let mut table: Vec<_> = (0..len).map(value).collect();
        // Regular exceptions hide a short pattern inside a longer one.
        for _ in 0..random.usize(0..3) {
            let step = period * random.usize(1..40);
            (random.usize(..=len)..len).step_by(step).for_each(|heap| table[heap] += 1);
        }
        assert_eq!(end_of(&table), trying_every_period(&table), "{table:?}");
        found += usize::from(end_of(&table).is_some());
    }
    assert!((1500..4500).contains(&found), "{found}");
}

#[test]
fn a_value_that_wraps_round_has_not_risen() {
    assert_eq!(apparent(30, |heap| (heap as u32).wrapping_sub(28)), None);
}

#[test]
fn it_reads_each_value_only_a_few_times() {
    const LEN: usize = 200_000;
    let tables: [fn(usize) -> u32; 5] = [
        |heap| heap.count_ones() % 2,
        |heap| (heap + 1).trailing_zeros(),
        |heap| u32::from(heap == LEN * 3 / 4),
        |heap| u32::from((LEN - heap).is_power_of_two()),
        |heap| u32::from((LEN - heap).isqrt().pow(2) == LEN - heap),
    ];
    for table in tables {
        let reads = Cell::new(0);
        apparent(LEN, |heap| {
            reads.set(reads.get() + 1);
            table(heap)
        });
        assert!(reads.get() < 12 * LEN, "{reads:?}");
    }
}
