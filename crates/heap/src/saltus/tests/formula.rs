use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use super::{super::Formula, *};

fn formula(code: &Code, len: usize) -> Option<Formula> {
    let table = plain(code, len);
    let claim = end_of(&table)?;
    (verdict(code, &table, claim) == Verdict::Proven)
        .then(|| Formula::new(code, start_of(&table, claim), claim))
}

fn compare_with_every_option(code: &Code, formula: &Formula, heaps: usize) {
    let (table, budget) = (plain(code, heaps), budget());
    for heap in 0..heaps {
        assert_eq!(formula.nimber(&heap.into()), table[heap].into());
        let mut options: BTreeMap<u32, BTreeSet<Vec<BigUint>>> = BTreeMap::new();
        for rest in 0..=heap {
            for way in code.digit((heap - rest) as u64).ways() {
                each_way(way, rest, |parts| {
                    let value = parts.iter().fold(0, |all, &part| all ^ table[part]);
                    options
                        .entry(value)
                        .or_default()
                        .insert(parts.iter().map(|&p| p.into()).collect());
                });
            }
        }
        for value in 0..options.keys().max().unwrap_or(&0) + 3 {
            let all = options.remove(&value).unwrap_or_default();
            for most in [heap % 3, usize::MAX] {
                let found =
                    formula.options_worth(&heap.into(), &value.into(), most, &budget).unwrap();
                let distinct = BTreeSet::from_iter(found.clone());
                assert_eq!(found.len(), most.min(all.len()), "{code:?} {heap} {value}");
                assert!(distinct.len() == found.len() && distinct.is_subset(&all));
            }
        }
    }
}

#[test]
fn small_heaps_have_just_the_options_that_a_list_shows() {
    for text in ["4.[3]", "0.3F", "0.8B", "0.1A", "0.30033030[3]", "0.A3", "0.[30]", "0.[1]"] {
        let code = code(text);
        compare_with_every_option(&code, &formula(&code, 120).unwrap(), 50);
    }
    let mut random = fastrand::Rng::with_seed(5);
    let codes = std::iter::repeat_with(|| random_code(&mut random));
    for (formula, code) in codes.filter_map(|code| Some((formula(&code, 48)?, code))).take(80) {
        compare_with_every_option(&code, &formula, 24);
    }
}

/// Checks the options of this value, and counts them.
fn count_options(code: &Code, formula: &Formula, heap: &BigUint, nimber: &BigUint) -> usize {
    let options = formula.options_worth(heap, nimber, 3, &budget()).unwrap();
    assert_eq!(BTreeSet::from_iter(&options).len(), options.len());
    for parts in &options {
        assert!(parts.is_sorted() && !parts.contains(&BigUint::ZERO));
        assert_eq!(
            &parts.iter().fold(BigUint::ZERO, |all, part| all ^ formula.nimber(part)),
            nimber
        );
        // No code here has more than one digit in its cycle.
        let amount = u64::try_from(heap - parts.iter().sum::<BigUint>()).unwrap_or(u64::MAX);
        assert!(code.digit(amount).ways().any(|way| way.count() == parts.len()));
    }
    options.len()
}

#[test]
fn a_huge_heap_has_a_move_to_each_smaller_value_and_none_to_its_own() {
    let mut random = fastrand::Rng::with_seed(6);
    for text in ["4.[3]", "0.3F", "0.8", "0.8B", "0.9C", "0.A3", "0.30033030[3]", "0.0[7]"] {
        let code = code(text);
        let formula = formula(&code, 200).unwrap();
        for extra in 0..6_u32 {
            let heap = BigUint::from(10_u32).pow(100) + extra;
            let nimber = formula.nimber(&heap);
            assert_eq!(count_options(&code, &formula, &heap, &nimber), 0);
            let smaller = &nimber * random.u64(..) / u64::MAX;
            assert_eq!(count_options(&code, &formula, &heap, &smaller) > 0, smaller < nimber);
        }
    }
}

#[test]
fn a_heap_may_have_a_hundred_thousand_digits() {
    let code = code("0.3F");
    let formula = formula(&code, 60).unwrap();
    let heap = BigUint::from(10_u32).pow(99_999);
    assert_eq!(count_options(&code, &formula, &heap, &(formula.nimber(&heap) / 7_u32)), 3);
}
