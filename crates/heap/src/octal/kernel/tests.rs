//! Both methods against the plain loop, on every instruction set and several thread counts.

use crate::engine::instruction_sets;
use grundy_core::Limits;

use super::*;

fn grundys_game() -> Takes {
    Takes { unequal: true, ..Takes::of_code(&[4]) }
}

/// Continues `table` by the definition.
fn plain(takes: &Takes, mut table: Vec<usize>, len: usize) -> Vec<usize> {
    let mut stamps = vec![usize::MAX; 1 << 18];
    for heap in table.len()..len {
        let rests = |takes: &[usize]| {
            Vec::from_iter(takes.iter().filter(|&&take| take < heap).map(|take| heap - take))
        };
        takes.whole.iter().filter(|&&take| take == heap).for_each(|_| stamps[0] = heap);
        rests(&takes.single).into_iter().for_each(|rest| stamps[table[rest]] = heap);
        for rest in rests(&takes.split) {
            for part in (1..=rest / 2).filter(|part| !takes.unequal || 2 * part != rest) {
                stamps[table[part] ^ table[rest - part]] = heap;
            }
        }
        table.push(stamps.iter().take_while(|&&stamp| stamp == heap).count());
    }
    table
}

/// The heaps that each method computed on one instruction set, and the witnesses that were kept.
#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    dense: usize,
    mixed: usize,
    sparse: usize,
    witnesses: usize,
}

impl Reached {
    /// Counts a step of `kernel`, which holds anchors only after one by the sparse method.
    fn add(&mut self, kernel: &Tuned, heaps: usize) {
        match &kernel.anchors {
            Some((anchors, _)) => {
                self.sparse += heaps;
                self.witnesses = self.witnesses.max(anchors.witnesses.len());
            }
            None if kernel.mixed.is_some() => self.mixed += heaps,
            None => self.dense += heaps,
        }
    }
}

/// Continues `start` in uneven steps by a method chosen at random. Any mask must give the right
/// values, however poor it is, so some are random too.
fn check(takes: &Takes, start: &[usize], len: usize, random: &mut fastrand::Rng) -> Vec<Reached> {
    let expected = plain(takes, start.into(), len);
    let thread_counts = [2, 1, 3, 5].into_iter().cycle().skip(random.usize(..4));
    let check_level = |(level, threads)| {
        let mut reached = Reached::default();
        let budget = Budget::new(&Limits::new().threads(threads));
        let new = || Tuned { level, ..Tuned::new(takes.clone()) };
        let mut kernel = new();
        let mut values = Values::new(false);
        start.iter().for_each(|&value| values.push(value as u32));
        while values.len() < len {
            let spare = [200_000, usize::MAX, usize::MAX][random.usize(..3)];
            kernel.count(&values, spare);
            let best = kernel.sparse_option(&values, spare).filter(|&(_, cost)| cost < 1e6);
            let best = best.map(|(mask, _)| mask);
            let flipped = Mask::flippable_at(&takes.split).filter(|_| random.bool());
            let (mask, step) = match random.u8(..6) {
                0 => (None, 700),
                1 => (best.map(|_| Mask { bits: random.u32(..64), flipped }), 150),
                _ => (best, 2000),
            };
            let to = len.min(values.len() + random.usize(1..step));
            let before = values.len();
            let wide = kernel.step(&mut values, to, mask, spare, &budget).unwrap();
            reached.add(&kernel, values.len() - before);
            if let Some(wide) = wide {
                values.push(wide as u32);
                kernel = new();
            }
        }
        let wrong = (0..len).find(|&heap| values.get(heap) as usize != expected[heap]);
        assert_eq!(wrong, None, "{takes:?} {level:?}");
        reached
    };
    instruction_sets().into_iter().zip(thread_counts).map(check_level).collect()
}

#[test]
fn sparse_games_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(5);
    let codes: [&[u8]; 5] = [&[0, 6], &[0, 1, 2, 7], &[0, 1, 0, 6], &[0, 3, 7, 6], &[0, 0, 0, 7]];
    for takes in codes.map(Takes::of_code).iter().chain([&grundys_game()]) {
        for reached in check(takes, &[], 14_000, &mut random) {
            let both = reached.dense > 1_000 && reached.sparse > 1_000;
            assert!(both && reached.witnesses > 0, "{takes:?} {reached:?}");
        }
    }
}

#[test]
fn the_costs_choose_the_sparse_method_only_where_values_are_rare() {
    let budget = Budget::new(&Limits::new().threads(1));
    for (code, len, sparse) in [(&[0, 1, 2, 7], 60_000, true), (&[0, 0, 0, 7], 8_000, false)] {
        let mut kernel = Tuned::new(Takes::of_code(code));
        let mut values = Values::new(false);
        while values.len() < len {
            if let Some(wide) = kernel.extend(&mut values, len, usize::MAX, &budget).unwrap() {
                values.push(wide as u32);
                kernel = Tuned::new(Takes::of_code(code));
            }
        }
        assert_eq!(kernel.anchors.is_some(), sparse, "{code:?}");
    }
}

/// Under a flipped mask 0 is common at half of the heaps, even where it is in doubt.
#[test]
fn a_flipped_mask_gives_the_values_of_grundys_game() {
    let expected = plain(&grundys_game(), vec![], 2_000);
    let budget = Budget::new(&Limits::new().threads(1));
    for bits in 0..16 {
        let mut values = Values::U8(expected[..1_100].iter().map(|&value| value as u8).collect());
        let mut kernel = Tuned::new(grundys_game());
        kernel.count(&values, usize::MAX);
        let mask = Mask { bits, flipped: Some(1) };
        while values.len() < 2_000 {
            assert_eq!(kernel.step(&mut values, 2_000, Some(mask), usize::MAX, &budget), Ok(None));
        }
        assert_eq!((0..2_000).find(|&heap| values.get(heap) as usize != expected[heap]), None);
    }
}

#[test]
fn random_codes_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(6);
    for digits in [1, 2, 3, 3, 3, 3, 4, 4, 5, 8, 32, 70] {
        let mut code = vec![4 * random.u8(..2)];
        code.extend(
            (0..digits).map(|_| if random.usize(..digits) < 5 { random.u8(..8) } else { 0 }),
        );
        check(&Takes::of_code(&code), &[], 6_000, &mut random);
    }
}

#[test]
fn long_codes_agree_with_the_plain_loop() {
    let takes = Takes::of_code(&[4, 4, 2, 2, 7, 3, 6, 5, 7]);
    for reached in check(&takes, &[], 5_000, &mut fastrand::Rng::with_seed(8)) {
        assert!(reached.mixed > 300 && reached.sparse > 300 && reached.dense == 0, "{reached:?}");
    }
}

/// The small values of these take the shortest loops, with one split take and with two.
#[test]
fn the_ends_of_a_table_give_the_values_of_the_whole() {
    let budget = Budget::new(&Limits::new().threads(2));
    for digits in
        [&[0, 1, 0, 6][..], &[0, 1, 0, 4], &[0, 4, 5, 4], &[0, 5, 6], &[0, 3, 5, 6], &[0, 1, 6, 7]]
    {
        let takes = Takes::of_code(digits);
        let expected = plain(&takes, vec![], 40_000);
        let part = |heaps: std::ops::Range<usize>| expected[heaps].iter().map(|&value| value as u8);
        let head = Values::U8(part(0..12_000).collect());
        let mut census = Census::default();
        census.extend(&head, 0);
        let (mask, _) = census.best_mask(&takes.split);
        for (level, depth) in
            instruction_sets().into_iter().flat_map(|it| [(it, None), (it, Some(12_000))])
        {
            let mut kernel = Onward::new(takes.clone(), mask, &head, depth);
            kernel.level = level;
            let mut values =
                Values::U8(part(0..depth.unwrap_or(0)).chain(part(13_000..26_001)).collect());
            let (start, end) = (values.len(), values.len() + 13_999);
            while values.len() < end {
                let before = values.len();
                assert_eq!(kernel.extend(&mut values, end, usize::MAX, &budget), Ok(None));
                assert!(values.len() > before, "{digits:?} is not certified");
            }
            let found = (start..end).map(|place| values.get(place) as u8);
            assert!(found.eq(part(26_001..40_000)), "{digits:?} {level:?} {depth:?}");
        }
    }
}

/// The recurrence is the same from any start, and these starts make the next values large.
#[test]
fn values_widen_past_8_and_16_bits() {
    let mut random = fastrand::Rng::with_seed(7);
    for most in [255, 65_535] {
        let half = (most + 1).max(1200);
        let start: Vec<_> =
            (0..2 * half + 2).map(|heap| if heap <= half { heap & most } else { 0 }).collect();
        check(
            &Takes::of_code(&[4, 2]),
            &start,
            start.len() + if most == 255 { 400 } else { 2 },
            &mut random,
        );
        assert!(
            plain(&Takes::of_code(&[4, 2]), start.clone(), start.len() + 1)[start.len()] > most
        );
    }
}
