//! Every call keeps to the memory limit, has one clock, and notices that it is cancelled.

use std::time::Duration;

use grundy_core::{Cancel, Error, Nimber};

use crate::{Domineering, Evaluator, Partizan, PartizanSubtraction, Side, Store};

#[test]
fn every_call_notices_that_it_is_cancelled() {
    let cancel = Cancel::new();
    let store = Store::new().cancel(&cancel);
    let value = store.read("^").unwrap();
    let board = "2x2".parse().unwrap();
    let mut evaluator = Evaluator::new(Domineering, &store);
    evaluator.value(&board).unwrap();
    cancel.cancel();
    let errors = [
        store.read("1").err(),
        store.number(1).err(),
        store.star(Nimber::from(1_u32)).err(),
        store.game(&[], &[]).err(),
        value.plus(value).err(),
        value.minus(value).err(),
        value.negative().err(),
        value.compare(value).err(),
        value.winner().err(),
        value.options(Side::Left).err(),
        value.birthday().err(),
        value.thermograph().err(),
        value.cooled(1).err(),
        value.atomic_weight().err(),
        value.reduced().err(),
        value.text().err(),
        evaluator.value(&board).err(),
        evaluator.winning_moves(&board, Side::Left, value).err(),
    ];
    assert!(errors.iter().all(|error| *error == Some(Error::Cancelled)), "{errors:?}");
}

const TIME_LIMIT: Duration = Duration::from_millis(20);

/// Two moves that each end the game, and each take at least half of the time limit to play.
struct Slow;

impl Partizan for Slow {
    type Position = bool;
    type Move = u32;

    fn moves(&self, &over: &bool, _: Side) -> impl IntoIterator<Item = u32> {
        0..if over { 0 } else { 2 }
    }

    fn play(&self, _: &bool, _: Side, _: &u32) -> bool {
        std::thread::sleep(TIME_LIMIT / 2);
        true
    }
}

#[test]
fn all_the_moves_share_one_clock() {
    let store = Store::new();
    let mut evaluator = Evaluator::new(Slow, &store).time(TIME_LIMIT);
    let found = evaluator.winning_moves(&false, Side::Left, store.zero());
    assert!(matches!(found, Err(Error::Time { .. })), "{found:?}");
}

#[test]
fn all_the_steps_of_an_expression_share_one_clock() {
    // The sum grows until it is too long for this machine, however fast. Its steps do not grow.
    let store = Store::new().time(TIME_LIMIT);
    let sum_of = |terms: usize| store.read(&vec!["toads(TTT..FFF)"; terms].join("+"));
    let error = (0..20).find_map(|power| sum_of(1 << power).err());
    assert!(matches!(error, Some(Error::Time { .. })), "{error:?}");
}

#[test]
fn positions_and_values_each_get_the_memory_that_they_need() {
    // The first has many positions and few values, and the second many values.
    for text in ["subtraction(1,3|2,4|100000)", "domineering(2x14) + domineering(4x5)"] {
        let expected = Store::new().read(text).unwrap().to_string();
        let store = Store::new().threads(1).memory(8 << 20);
        // An evaluator gives its memory back.
        for _ in 0..5 {
            assert_eq!(store.read(text).unwrap().to_string(), expected);
        }
    }
    let error = Store::new().memory(1 << 20).read("subtraction(1|2|1000000)").unwrap_err();
    assert!(matches!(error, Error::Memory { limit, .. } if limit == 1 << 20), "{error}");
}

#[test]
fn a_deep_search_fits_on_many_threads_if_it_fits_on_one() {
    let game = PartizanSubtraction::new([1, 3], [2, 4]).unwrap();
    for threads in [1, 8] {
        let store = Store::new().threads(threads).memory(16 << 20);
        let found = Evaluator::new(&game, &store).value(&50_000).unwrap();
        assert_eq!(store.read("subtraction(1,3|2,4|50000)").unwrap(), found);
    }
}

/// The stack of a deep sum and the tables of a large thermograph count against the limit. Each case
/// runs in a process of its own, which is this test again, so other tests add nothing to its peak.
#[test]
#[cfg(target_os = "linux")]
fn the_peak_stays_near_the_limit() {
    const LIMIT: usize = 16 << 20;
    const CASE: &str = "GRUNDY_PEAK_CASE";
    if let Ok(case) = std::env::var(CASE) {
        let store = Store::new().threads(1).memory(LIMIT);
        let found = store.read(&case).and_then(|value| value.thermograph());
        assert!(matches!(found, Err(Error::Memory { .. })), "{found:?}");
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        let kilobytes: usize = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(kilobytes << 10 <= LIMIT + LIMIT / 4 + (12 << 20), "{line}");
        return;
    }
    let switches = String::from_iter((0..24).map(|power| format!("+-{}", 1 << power)));
    for case in ["^2000000000 + +-1", &switches] {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.arg("the_peak_stays_near_the_limit").env(CASE, case);
        let output = command.output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains("1 passed"), "{case}: {printed}");
    }
}
