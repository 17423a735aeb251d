//! Every method against the plain loop, on every instruction set and several thread counts.

use crate::engine::instruction_sets;
use grundy_core::Limits;

use super::*;

fn finite(runs: Vec<Run>) -> Set {
    crate::Amounts::of_runs(runs).0
}

fn plain(runs: &[Run], misere: bool, len: usize) -> Vec<u32> {
    let moves: Vec<_> = runs.iter().flat_map(|&(low, high)| low as usize..=high as usize).collect();
    let (mut values, mut stamps) = (Vec::<u32>::new(), vec![usize::MAX; moves.len() + 2]);
    for heap in 0..len {
        for size in moves.iter().take_while(|&&size| size <= heap) {
            stamps[values[heap - size] as usize] = heap;
        }
        let mex = stamps.iter().take_while(|&&stamp| stamp == heap).count();
        values.push(if misere && heap < moves[0] { 1 } else { mex as u32 });
    }
    values
}

/// The method of a kernel's last step, as shown by what it has kept.
fn method_used(kernel: &Tuned) -> Method {
    match kernel.kept {
        Kept::Nothing => Method::Formula,
        Kept::Counts(_) => Method::Runs,
        Kept::Sizes(_) | Kept::Moves(_) => Method::Moves,
        Kept::Probes(_) => Method::Probes,
    }
}

/// Builds the table in uneven steps, so that they cross every kind of edge. The first steps
/// force each method that suits the set, on each instruction set, and the others pick at random.
fn check(amounts: &Set, len: usize, random: &mut fastrand::Rng) {
    let runs: Vec<_> = amounts.runs(len as u64).collect();
    let misere = random.bool();
    let expected = plain(&runs, misere, len);
    let mut methods = vec![Method::Moves; 3];
    methods.extend((runs.len() < 300).then_some(Method::Runs));
    methods.extend(amounts.range().map(|_| Method::Formula));
    let thread_counts = [2, 1, 3, 5].into_iter().cycle().skip(random.usize(..4));
    for (level, threads) in instruction_sets().into_iter().zip(thread_counts) {
        let budget = Budget::new(&Limits::new().threads(threads));
        for outcomes in [false, true] {
            let mut values = Values::new(outcomes);
            let new = || Tuned { level, ..Tuned::new(amounts.clone(), misere) };
            let mut kernel = new();
            let mut untried = methods.clone();
            random.shuffle(&mut untried);
            while values.len() < len {
                let longest = [70, 5000, LONGEST_STEP][random.usize(..3)];
                let longest = if untried.is_empty() { longest } else { longest.min(len / 8) };
                let to = len.min(values.len() + random.usize(1..longest));
                kernel.examine(&values);
                let spare = [0, 3000, usize::MAX][random.usize(..3)];
                kernel.list_moves(&values, to, spare);
                let method =
                    untried.pop().unwrap_or_else(|| methods[random.usize(..methods.len())]);
                let wide = kernel.step(&mut values, to, method, spare, &budget).unwrap();
                assert_eq!(method_used(&kernel), method);
                if let Some(wide) = wide {
                    values.push(wide as u32);
                    kernel = new();
                }
            }
            assert_eq!(untried, []);
            let cap = if outcomes { 1 } else { u32::MAX };
            let wrong = (0..len).find(|&heap| values.get(heap) != expected[heap].min(cap));
            let largest = u64::from(expected.iter().copied().fold(0, u32::max));
            assert!(kernel.largest_value(len as u64).contains(&largest), "{amounts:?}");
            assert_eq!(wrong, None, "{amounts:?} {level:?} misère {misere} outcomes {outcomes}");
        }
    }
}

#[test]
fn random_sets_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(3);
    for largest in [3, 63, 65, 511, 513, 4095, 4097, 32_767, 32_769, 90_000] {
        for count in [1, 4, 40] {
            let mut sizes = vec![largest];
            sizes.extend((1..count).map(|_| random.u64(1..=largest)));
            let amounts = finite(sizes.iter().map(|&size| (size, size)).collect());
            check(&amounts, (20_000 + 2 * largest) as usize, &mut random);
        }
    }
}

#[test]
fn named_sets_and_long_runs_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(4);
    let long_runs = finite(vec![(2, 700), (3000, 3400)]);
    for amounts in [Set::Primes, Set::Fibonacci, Set::Powers(3), long_runs] {
        check(&amounts, 40_000, &mut random);
    }
    check(&Set::Squares, 300_000, &mut random);
    let crowded = finite(vec![(1, 300), (33_000, 33_400)]);
    check(&crowded, 80_000, &mut random);
}

#[test]
fn single_ranges_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(5);
    for range in [(1, 1), (2, 5), (3, 6), (7, 400), (1, 300), (500, 900)] {
        check(&finite(vec![range]), 9_000, &mut random);
    }
}

#[test]
fn the_costs_choose_the_method_that_suits_the_set() {
    let budget = Budget::new(&Limits::new().threads(1));
    for (amounts, expected) in [
        (Set::Squares, Method::Moves),
        (finite(vec![(100, 3_000), (4_000, 6_000)]), Method::Runs),
        (finite(vec![(100, 5_000)]), Method::Formula),
    ] {
        let mut kernel = Tuned::new(amounts, false);
        let mut values = Values::new(false);
        while values.len() < 10_000 {
            assert_eq!(kernel.extend(&mut values, 10_000, usize::MAX, &budget), Ok(None));
        }
        assert_eq!(method_used(&kernel), expected);
    }
}

#[test]
fn probes_agree_with_the_plain_loop_and_go_on_only_where_they_pay() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut drawn = |step: usize| {
        let sizes = (1..60_000).step_by(step).filter(|_| random.u8(..4) > 0);
        finite(sizes.chain([2]).map(|size| (size, size)).collect())
    };
    // Probes suit the primes. They are of no help with moves that avoid no remainder of 6.
    for (amounts, pays) in [(Set::Primes, Some(true)), (drawn(6), None), (drawn(5), Some(false))] {
        let len = 70_000;
        let misere = pays.is_none();
        let expected = plain(&Vec::from_iter(amounts.runs(len as u64)), misere, len);
        for level in instruction_sets() {
            let budget = Budget::new(&Limits::new().threads(1));
            let mut kernel = Tuned { level, ..Tuned::new(amounts.clone(), misere) };
            let mut values = Values::new(false);
            let mut probed = 0;
            while values.len() < len {
                let before = values.len();
                if let Some(wide) = kernel.extend(&mut values, len, usize::MAX, &budget).unwrap() {
                    values.push(wide as u32);
                    kernel = Tuned { level, ..Tuned::new(amounts.clone(), misere) };
                }
                probed +=
                    usize::from(method_used(&kernel) == Method::Probes) * (values.len() - before);
            }
            assert_eq!((0..len).find(|&heap| values.get(heap) != expected[heap]), None);
            assert!(pays.is_none_or(|pays| pays == (probed > len / 4)), "{pays:?} {probed}");
        }
    }
}

#[test]
fn moves_that_are_not_kept_give_the_same_outcomes() {
    let budget = Budget::new(&Limits::new().threads(2));
    let outcomes = |spare| {
        let mut kernel = Tuned::new(Set::Squares, false);
        let mut values = Values::new(true);
        while values.len() < 3_000_000 {
            kernel.extend(&mut values, 3_000_000, spare, &budget).unwrap();
        }
        let moves = kernel.kept.moves_within(spare).unwrap();
        let Values::Bits(bits) = values else { panic!("not outcomes") };
        (bits, moves.left_out_from.is_some())
    };
    let (expected, left_out) = outcomes(usize::MAX);
    assert!(!left_out);
    for spare in [0, 5_000] {
        assert!(outcomes(spare) == (expected.clone(), true), "{spare}");
    }
}

#[test]
fn bounds_on_the_count_of_moves_hold() {
    for amounts in [Set::Squares, Set::Cubes, Set::Primes, Set::Powers(2)] {
        for most in (0..400).chain([100_000]) {
            assert!(amounts.sizes(0, most).count() as u64 <= amounts.most_up_to(most as u64));
        }
    }
}
