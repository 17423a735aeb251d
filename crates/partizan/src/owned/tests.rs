//! Values from different stores against the same values in one.

use std::{
    hash::{BuildHasher, RandomState},
    thread,
};

use fastrand::Rng;
use grundy_core::Cancel;

use super::*;
use crate::{
    Domineering, Evaluator,
    forms::tests::{STEPS, random_game},
};

fn owned(text: &str) -> OwnedValue {
    text.parse().unwrap()
}

/// `{0|{0|...{0|-1}}}`, with this many pairs of braces.
fn chain(store: &Store, depth: usize) -> Value<'_> {
    let wrap = |inner, _| store.game(&[store.zero()], &[inner]).unwrap();
    (0..depth).fold(store.number(-1).unwrap(), wrap)
}

#[test]
fn separate_stores_agree_with_one() {
    let mut random = Rng::with_seed(1);
    let hasher = RandomState::new();
    let mut equal_pairs = 0;
    for case in 0..600 {
        let first = random_game(&mut random, 2);
        let other = random_game(&mut random, 2);
        // The same game, with its positions stored in another order.
        let second = if case % 3 == 0 { format!("{other} + {first} - ({other})") } else { other };
        let store = Store::new();
        let [g, h] = [&first, &second].map(|text| store.read(text).unwrap());
        let a = owned(&first);
        let b = OwnedValue::new(h).unwrap();
        assert_eq!(a == b, g == h, "{first}, {second}");
        assert_eq!(hasher.hash_one(&a) == hasher.hash_one(&b), g == h, "{first}, {second}");
        assert_eq!(a.compare(&b).unwrap(), g.compare(h).unwrap(), "{first}, {second}");
        // By now the first store holds both.
        assert_eq!(a == b, g == h, "{first}, {second}");
        for (found, expected) in
            [(a.plus(&b), g.plus(h)), (b.minus(&a), h.minus(g)), (a.negative(), g.negative())]
        {
            assert_eq!(found.unwrap().value().text().unwrap(), expected.unwrap().text().unwrap());
        }
        equal_pairs += usize::from(g == h);
    }
    assert!((200..300).contains(&equal_pairs), "{equal_pairs}");
}

#[test]
fn it_outlives_its_evaluator_and_holds_only_its_own_positions() {
    let kept = {
        let store = Store::new();
        let board = "3x4".parse().unwrap();
        OwnedValue::new(Evaluator::new(Domineering, &store).value(&board).unwrap()).unwrap()
    };
    // Every store holds 0.
    assert_eq!(kept.store.arena.len(), 2);
    assert_eq!(thread::spawn(move || kept.to_string()).join().unwrap(), "-3/2");
}

#[test]
fn a_value_that_is_in_the_store_is_not_copied() {
    let game = owned("domineering(4x4)");
    STEPS.set(0);
    let again = game.store().keep(game.value()).unwrap();
    assert_eq!(STEPS.get(), 0);
    assert_eq!(again.value(), game.value());
}

#[test]
fn a_deep_value_needs_no_stack() {
    let work = || {
        let store = Store::new();
        let deep = chain(&store, 20_000);
        let [a, b] = [(); 2].map(|()| OwnedValue::new(deep).unwrap());
        let hasher = RandomState::new();
        assert!(a == b);
        assert_eq!(hasher.hash_one(&a), hasher.hash_one(&b));
        assert_eq!(a.compare(&b).unwrap(), Some(Ordering::Equal));
        assert!(a != OwnedValue::new(chain(&store, 19_999)).unwrap());
    };
    thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_copy_keeps_to_the_limits_and_equality_needs_none() {
    let store = Store::new();
    let large = OwnedValue::new(chain(&store, 5_000)).unwrap();
    let small = Arc::new(Store::new().memory(100_000));
    let zero = small.keep(small.zero()).unwrap();
    assert!(matches!(zero.plus(&large), Err(Error::Memory { limit: 100_000, .. })));
    assert!(large.plus(&zero).unwrap() == large);

    let cancel = Cancel::new();
    let store = Store::new().cancel(&cancel);
    let switch = OwnedValue::new(store.read("+-1").unwrap()).unwrap();
    cancel.cancel();
    assert_eq!(switch.negative().unwrap_err(), Error::Cancelled);
    assert_eq!(switch, owned("{1|-1}"));
}

#[test]
fn a_large_star_is_still_added_last() {
    let a = owned("tiny(1) + *999");
    let b = owned("tiny(2) + *500");
    STEPS.set(0);
    let sum = a.plus(&b).unwrap();
    assert!(STEPS.get() < 200 * 1000, "{}", STEPS.get());
    assert!(sum == owned("tiny(1) + tiny(2) + *531"));
}

#[test]
fn threads_can_copy_both_ways_at_once() {
    let a = owned("domineering(4x4)");
    let b = owned("clobber(xox|ox.)");
    let expected = owned("domineering(4x4) + clobber(xox|ox.)");
    thread::scope(|scope| {
        let sums = [(&a, &b), (&b, &a)].map(|(a, b)| scope.spawn(|| a.plus(b).unwrap()));
        for sum in sums {
            assert_eq!(sum.join().unwrap(), expected);
        }
    });
}

#[test]
fn a_bad_expression_is_an_error() {
    let error = "{1|2".parse::<OwnedValue>().unwrap_err();
    assert!(error.to_string().contains("expected `}`"), "{error}");
}

#[test]
#[expect(clippy::mutable_key_type, reason = "a store grows, but no value in it changes")]
fn equal_games_are_one_key() {
    let texts = ["+-1", "{1|-1}", "domineering(2x2)", "^", "{0|*}", "tiny(1)"];
    let keys = std::collections::HashSet::<_>::from_iter(texts.map(owned));
    assert_eq!(keys.len(), 3);
}
