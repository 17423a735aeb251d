use crate::{
    Error, Limits,
    engine::{Budget, Memo, StackUse},
};

const LIMIT: usize = 1 << 18;

#[test]
fn a_memo_keeps_everything_until_it_fails_at_its_limit() {
    for owned in [0, 100] {
        let mut memo = Memo::<u64, u64>::default();
        let mut view = memo.exclusive(LIMIT);
        let stored = (0..).take_while(|&key| view.insert(key, owned, !key).is_ok()).count() as u64;
        assert!((0..stored).all(|key| view.get(&key) == Some(!key)));
        assert_eq!(view.get(&stored), None);
        assert!(matches!(view.insert(stored, owned, 0), Err(Error::Memory { limit: LIMIT, .. })));
        assert_eq!(memo.stored(), stored);
        assert!((LIMIT * 9 / 10..=LIMIT).contains(&memo.bytes()), "{}", memo.bytes());
        assert!(stored as usize * (16 + owned) <= memo.bytes());
    }
}

#[test]
fn a_forgetful_memo_keeps_the_latest_entries_within_its_limit() {
    let mut memo = Memo::<u64, u64>::forgetful();
    let mut view = memo.exclusive(LIMIT);
    (0..100_000).for_each(|key| view.insert(key, 0, !key).unwrap());
    assert!((99_800..100_000).all(|key| view.get(&key) == Some(!key)));
    assert_eq!(view.get(&0), None);
    assert!(memo.bytes() <= LIMIT);
}

#[test]
fn threads_read_what_others_wrote_even_through_their_copies() {
    let memo = Memo::<u64, u64>::default();
    let budget = Budget::new(&Limits::new().threads(4));
    let write = |thread: usize| {
        let mut view = memo.shared(usize::MAX);
        (thread as u64..8_000).step_by(2).try_for_each(|key| view.insert(key, 0, !key))
    };
    budget.on_each_thread(write).unwrap();
    assert_eq!(memo.stored(), 8_000);
    let read = |_| {
        let mut view = memo.shared(usize::MAX).with_copies(4);
        let mut keys = (0..9_000).cycle().take(50_000);
        Ok(keys.all(|key| view.get(&key) == (key < 8_000).then_some(!key)))
    };
    assert_eq!(budget.on_each_thread(read), Ok(vec![true; 4]));
}

#[test]
fn an_error_blames_the_larger_of_the_memo_and_the_stacks() {
    let mut memo = Memo::<u64, u64>::default();
    let mut view = memo.exclusive(LIMIT);
    view.leave_room_for_stacks(StackUse { bytes: LIMIT * 3 / 4, depth: 900 }).unwrap();
    let deep = (0..).find_map(|key| view.insert(key, 0, 0).err()).unwrap();
    assert!(deep.to_string().contains("900 moves deep"), "{deep}");

    let mut view = memo.exclusive(LIMIT);
    (0..).find(|&key| view.insert(key, 0, 0).is_err());
    let full = view.leave_room_for_stacks(StackUse { bytes: LIMIT / 8, depth: 6 }).unwrap_err();
    assert!(full.to_string().contains("more positions than it can remember"), "{full}");
}
