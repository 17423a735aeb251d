use crate::{
    Limits,
    engine::{Budget, TranspositionTable, hash, transposition::Demand},
};

type Table = TranspositionTable<u64, u64>;

fn demand(positions: u64, limit: usize) -> Demand {
    Demand { positions, moves: 0, owned_bytes: 0, limit }
}

fn one_bucket() -> Table {
    let mut table = Table::new();
    table.fit(&demand(1, 0), None).unwrap();
    assert_eq!(table.slots(), 2);
    table
}

#[test]
fn keys_with_one_hash_are_told_apart_and_a_key_is_merged_with_itself() {
    let mut table = one_bucket();
    let mut view = table.exclusive(0);
    for (key, value) in [(1, 10), (2, 20), (2, 3)] {
        view.put(7, key, 1, value, |old| old + value);
    }
    assert_eq!([1, 2, 3].map(|key| view.get(7, &key)), [Some(10), Some(23), None]);
}

#[test]
fn a_costly_entry_outlasts_cheap_ones_until_it_is_old() {
    let mut table = one_bucket();
    let mut view = table.shared(250);
    view.put(0, 0, 1 << 10, 0, |old| old);
    (1..50).for_each(|key| view.put(0, key, 4, key, |old| old));
    assert_eq!([0, 48, 49].map(|key| view.get(0, &key)), [Some(0), None, Some(49)]);
    // The epoch wraps round.
    let mut view = table.exclusive(250_u8.wrapping_add(20));
    (50..52).for_each(|key| view.put(0, key, 4, key, |old| old));
    assert_eq!([0, 50, 51].map(|key| view.get(0, &key)), [None, Some(50), Some(51)]);
}

#[test]
fn growing_keeps_entries_and_stays_within_the_limit() {
    let threads = Budget::new(&Limits::new().threads(3));
    for helpers in [None, Some(&threads)] {
        let mut table = Table::new();
        table.fit(&demand(4_000, usize::MAX), helpers).unwrap();
        let mut view = table.exclusive(0);
        (0..10_000).for_each(|key| view.put(hash(&key), key, 1, !key, |old| old));
        let stored = table.stored();
        let old_bytes = table.bytes();
        table.fit(&demand(30_000, 5 * old_bytes), helpers).unwrap();
        assert_eq!(table.bytes(), 4 * old_bytes);
        let mut view = table.exclusive(0);
        let found = (0..10_000).filter(|&key| view.get(hash(&key), &key) == Some(!key)).count();
        assert!(stored > 9_000 && found as u64 == stored, "{found} of {stored}");
    }
}
