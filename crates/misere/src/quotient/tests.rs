//! The verifier on spoiled quotients, and quotients against a plain search.

use std::collections::HashMap;

use grundy_core::{Limits, Result, engine::Budget};

use super::{Labels, Options, Rule, Tower, guess::Candidate};

/// The digits of an octal code, from that of taking 1.
struct Code(Vec<u8>);

impl Code {
    fn options(&self, heap: usize) -> Vec<Vec<usize>> {
        let mut options = Vec::new();
        for (rest, digit) in (0..heap).rev().zip(&self.0) {
            options.extend((digit & if rest == 0 { 1 } else { 2 } != 0).then(|| vec![rest]));
            options.extend(
                (1..=rest / 2).filter(|_| digit & 4 != 0).map(|part| vec![part, rest - part]),
            );
        }
        options
    }

    /// The misère nim value of a position, straight from the definition.
    fn value(&self, mut heaps: Vec<usize>, known: &mut HashMap<Vec<usize>, u8>) -> u8 {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        if let Some(&value) = known.get(&heaps) {
            return value;
        }
        let mut values = Vec::new();
        for place in 0..heaps.len() {
            for leaves in self.options(heaps[place]) {
                values.push(
                    self.value([&heaps[..place], &leaves, &heaps[place + 1..]].concat(), known),
                );
            }
        }
        let value =
            if values.is_empty() { 1 } else { (0..).find(|it| !values.contains(it)).unwrap() };
        known.insert(heaps, value);
        value
    }
}

impl Rule for Code {
    fn list(&self, heap: usize, options: &mut Options) -> Result<()> {
        self.options(heap).into_iter().for_each(|leaves| options.add(leaves));
        Ok(())
    }
}

/// The quotient up to `last`, or as far as fits the memory.
fn tower(code: &Code, kind: Labels, last: usize, limits: &Limits) -> Tower {
    let (mut tower, budget) = (Tower::new(kind), Budget::new(limits));
    while tower.heaps().len() <= last && tower.add_heap(code, &budget).is_ok() {}
    tower
}

#[test]
fn quotients_of_seeded_codes_agree_with_a_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut wild, mut cut_short) = (0, 0);
    for case in 0..120 {
        let code = Code(Vec::from_iter((0..random.usize(2..5)).map(|_| random.u8(..8))));
        let kind = [Labels::Outcomes, Labels::Values][case % 2];
        let tower = tower(&code, kind, 13, &Limits::new().threads(1).memory(400_000));
        let (monoid, mut known) = (tower.monoid(), HashMap::new());
        for _ in 0..30 {
            let mut heaps =
                Vec::from_iter((0..random.usize(..6)).map(|_| random.usize(..tower.heaps().len())));
            while heaps.iter().sum::<usize>() > 26 {
                heaps.pop();
            }
            let element =
                heaps.iter().fold(0, |all, &heap| monoid.product(all, tower.heaps()[heap].into()));
            let value = code.value(heaps.clone(), &mut known);
            assert_eq!(monoid.labels()[element], value.min(kind.cap()), "{:?} {heaps:?}", code.0);
        }
        // A tame game's quotient has 2 more elements than a power of 2.
        wild += usize::from(monoid.order() > 2 && !(monoid.order() - 2).is_power_of_two());
        cut_short += usize::from(tower.heaps().len() <= 13);
    }
    assert!(wild > 30 && cut_short > 5, "{wild} {cut_short}");
}

#[test]
fn every_spoiled_label_or_heap_is_refused() {
    let budget = Budget::new(&Limits::new().threads(1));
    for (digits, last) in [(vec![7, 7], 27), (vec![1, 2, 3], 12), (vec![7, 1], 9)] {
        let code = Code(digits);
        for kind in [Labels::Outcomes, Labels::Values] {
            let last = if kind == Labels::Values { last.min(15) } else { last };
            let Candidate { monoid, heaps } = tower(&code, kind, last, &Limits::new()).verified;
            let passes = |machine: &_, heaps: &[_]| {
                Tower::checked(machine, heaps, &code, kind, &budget).unwrap().is_some()
            };
            assert!(heaps.len() == last + 1 && passes(&monoid.machine, &heaps));
            // A loss that is called a win fails the second check, and the reverse fails the first.
            for element in 0..monoid.order() {
                let mut machine = monoid.machine.clone();
                machine.labels[element] ^= 1;
                assert!(!passes(&machine, &heaps), "{:?} {element}", code.0);
            }
            for (heap, element) in
                (0..=last).flat_map(|heap| (0..monoid.order() as u16).map(move |it| (heap, it)))
            {
                let spoiled = [&heaps[..heap], &[element], &heaps[heap + 1..]].concat();
                assert_eq!(
                    passes(&monoid.machine, &spoiled),
                    spoiled == heaps,
                    "{:?} {heap}",
                    code.0
                );
            }
        }
    }
}

#[test]
fn spoiled_bytes_are_refused_or_are_the_same_quotient() {
    let (code, budget) = (Code(vec![7, 7]), Budget::new(&Limits::new().threads(1)));
    let bytes = tower(&code, Labels::Outcomes, 12, &Limits::new()).encode();
    let read =
        |bytes: &[u8], code| Tower::decode(bytes, code, &budget).unwrap().map(|it| it.encode());
    assert_eq!(read(&bytes, &code).as_ref(), Some(&bytes));
    let other = Code(vec![7, 5]);
    assert_eq!(read(&bytes, &other), None);
    for (place, bit) in (0..bytes.len()).flat_map(|place| [1, 2, 0x80].map(|bit| (place, bit))) {
        let mut spoiled = bytes.clone();
        spoiled[place] ^= bit;
        assert_eq!(read(&spoiled, &code), None, "{place}");
    }
}

#[test]
fn threads_share_a_large_proof_and_find_the_same_quotient() {
    let code = Code(vec![0, 7]);
    let [alone, shared] =
        [1, 3].map(|threads| tower(&code, Labels::Outcomes, 30, &Limits::new().threads(threads)));
    assert!(alone.monoid().order() == 360 && alone.encode() == shared.encode());
    assert!(shared.is_shared());
}
