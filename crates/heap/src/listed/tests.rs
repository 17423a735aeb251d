use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use grundy_core::{Cancel, Limits};

use super::*;
use crate::{Families, HeapRule, Heaps, Table, families::Family};

/// Room enough for any list.
const AMPLE: usize = 1 << 28;

/// A rule that notes, as bits, the cell widths that it meets alone and in blocks.
struct Watched<'a> {
    options: &'a (dyn Fn(u64) -> Box<dyn Iterator<Item = Heaps>> + Sync),
    alone: AtomicUsize,
    in_blocks: AtomicUsize,
}

impl<'a> Watched<'a> {
    fn new(options: &'a (dyn Fn(u64) -> Box<dyn Iterator<Item = Heaps>> + Sync)) -> Self {
        Self { options, alone: 0.into(), in_blocks: 0.into() }
    }
}

impl HeapRule for Watched<'_> {
    fn name(&self) -> String {
        "watched".into()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        (self.options)(heap)
    }

    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        let widths = if heap > values.len() as u64 { &self.in_blocks } else { &self.alone };
        widths.fetch_or(values.width(), Relaxed);
        stamps.add_all(heap, (self.options)(heap), values)
    }
}

type Method = fn(&dyn AnyRule, &mut Values, usize, usize, &Budget) -> Result<Option<usize>>;

/// The values that a method reaches from `values`, and how it ends.
fn grown(
    method: Method,
    rule: &Watched,
    mut values: Values,
    len: usize,
    spare: usize,
    limits: &Limits,
) -> (Vec<u32>, Result<()>) {
    let budget = Budget::new(limits);
    let mut result = Ok(());
    while values.len() < len && result.is_ok() {
        let wide = method(rule, &mut values, len, spare, &budget);
        result = wide.map(|wide| wide.into_iter().for_each(|wide| values.push(wide as u32)));
    }
    ((0..values.len()).map(|heap| values.get(heap)).collect(), result)
}

fn nim(heap: u64) -> impl Iterator<Item = Heaps> {
    (0..heap).map(|rest| [rest].into())
}

/// Up to 400 options of up to five parts, a few of them just below the heap.
fn random_options(seed: u64, heap: u64) -> impl Iterator<Item = Heaps> {
    let mut random = fastrand::Rng::with_seed(seed << 32 | heap);
    (0..random.usize(..400)).map(move |_| {
        let least = if random.u8(..) == 0 { heap.saturating_sub(4) } else { 0 };
        (0..random.usize(..6)).map(|_| random.u64(least..heap)).collect()
    })
}

#[test]
fn random_rules_agree_with_the_plain_method_at_every_width() {
    for (seed, (largest, width)) in (0..).zip([(1, 1), (40, 8), (300, 16), (70_000, 32)]) {
        let options = |heap| Box::new(random_options(seed, heap)) as _;
        let rule = Watched::new(&options);
        // Neither method asks where the first values came from, so they can set the width.
        let mut random = fastrand::Rng::with_seed(seed);
        let mut start = Values::new(width == 1);
        let small = iter::repeat_with(|| random.u32(..40)).take(20_000);
        [0, largest].into_iter().chain(small).for_each(|value| start.push(value));
        let run = |method, spare, threads| {
            grown(method, &rule, start.clone(), 22_500, spare, &Limits::new().threads(threads))
        };
        let expected = run(plain::extend, AMPLE, 1);
        assert_eq!(expected.1, Ok(()));
        assert_eq!(run(extend, AMPLE, 1), expected);
        assert_eq!(rule.alone.load(Relaxed), width);
        assert_eq!(rule.in_blocks.load(Relaxed), 0);
        assert_eq!(run(extend, AMPLE, 2 + seed as usize), expected);
        assert_eq!(rule.in_blocks.load(Relaxed), width);
        // Here the lists of a block overflow, and the widest values have no room for stamps.
        assert_eq!(run(extend, 1 << 15, 2), expected);
    }
}

#[test]
fn a_value_too_wide_for_the_cells_ends_a_block() {
    // Heaps up to 3,000 have many options of value 0, and Nim starts from there.
    let options = |heap: u64| {
        let idle = iter::repeat_n(Heaps::default(), 1_000);
        Box::new(idle.chain((3_000..heap).map(|rest| [rest].into()))) as _
    };
    let rule = Watched::new(&options);
    let (values, result) =
        grown(extend, &rule, Values::new(false), 3_600, AMPLE, &Limits::new().threads(2));
    assert_eq!(result, Ok(()));
    assert_eq!(values[3_000..], Vec::from_iter(1..=600));
    assert_eq!(rule.in_blocks.load(Relaxed) & 8, 8);
}

#[test]
fn the_first_bad_move_is_the_error_whatever_follows_it() {
    let options = |heap| match heap {
        ..1_500 => Box::new(nim(heap)) as Box<dyn Iterator<Item = Heaps>>,
        1_500 => Box::new(nim(heap).chain([[3, heap].into(), [heap + 1].into()])),
        _ => Box::new(iter::repeat(Heaps::default())),
    };
    let rule = Watched::new(&options);
    let run = |method, threads| {
        grown(method, &rule, Values::new(false), 3_000, AMPLE, &Limits::new().threads(threads))
    };
    let expected = run(plain::extend, 1);
    assert_eq!(expected.0.len(), 1_500);
    assert!(expected.1.as_ref().is_err_and(|error| error.to_string().contains("leaves 1500")));
    assert_eq!(run(extend, 1), expected);
    assert_eq!(run(extend, 4), expected);
    assert_ne!(rule.in_blocks.load(Relaxed), 0);
}

#[test]
fn heaps_with_no_options_are_counted_and_can_be_cancelled() {
    let cancel = Cancel::new();
    let options = |heap| {
        if heap == 5_000 {
            cancel.cancel();
        }
        Box::new(iter::empty()) as _
    };
    let budget = Budget::new(&Limits::new().threads(1).cancel(&cancel));
    let mut values = Values::U8(vec![0]);
    let mut steps =
        iter::repeat_with(|| extend(&Watched::new(&options), &mut values, 1 << 20, AMPLE, &budget));
    assert_eq!(steps.find(Result::is_err), Some(Err(Error::Cancelled)));
    assert!(values.len() <= 5_000 + LONGEST_RUN as usize);
    assert_eq!(budget.done(), values.len() as u64 - 1);
}

#[test]
fn a_heap_with_endless_options_can_be_cancelled() {
    for (threads, part) in [(1, 0), (2, 0), (2, 1_499)] {
        let cancel = Cancel::new();
        let options = |heap| {
            if heap < 1_500 {
                return Box::new(nim(heap)) as Box<dyn Iterator<Item = Heaps>>;
            }
            cancel.cancel();
            Box::new(iter::repeat(Heaps::from([part])))
        };
        let limits = Limits::new().threads(threads).cancel(&cancel);
        let (values, result) =
            grown(extend, &Watched::new(&options), Values::new(false), 3_000, AMPLE, &limits);
        assert_eq!(result, Err(Error::Cancelled));
        assert!(values.len() <= 1_500 && values.iter().copied().eq(0..values.len() as u32));
    }
}

#[test]
fn a_value_with_no_room_even_for_its_bit_is_refused() {
    let options = |heap| Box::new(nim(heap)) as _;
    let (values, result) =
        grown(extend, &Watched::new(&options), Values::new(false), 900, 64, &Limits::new());
    assert_eq!(values, Vec::from_iter(0..=512));
    assert!(matches!(result, Err(Error::Memory { .. })));
}

#[test]
fn a_listed_family_stamps_only_its_moves() {
    let families = Families::new().list(|heap| (1..heap + 2).step_by(2).map(|rest| [rest].into()));
    let Family::Listed(lister) = &families.0[0] else { panic!("the family is a list") };
    let budget = Budget::new(&Limits::new());
    let mut stamps = Stamps::new(AMPLE, &budget);
    assert_eq!(lister.stamp_options(5, &Values::U8(vec![0, 9, 1, 0, 2]), &mut stamps), Ok(()));
    assert_eq!(Vec::from_iter((0..20).filter(|&value| stamps.contains(value))), [0, 9]);
    assert_eq!((stamps.mex(), stamps.gap_from(9), stamps.examined()), (1, 10, 2));
}

#[test]
fn a_pointer_to_a_rule_runs_the_loop_of_that_rule() {
    let options = |heap| Box::new(nim(heap)) as _;
    let rule = Watched::new(&options);
    assert!(Table::nimbers(Arc::new(Box::new(&rule)), 9).unwrap().iter().eq(0..=9));
    assert_eq!(rule.alone.load(Relaxed), 8);
}
