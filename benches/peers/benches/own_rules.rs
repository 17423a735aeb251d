//! A user's own heap rules against the plain loop: listed, declared in families, and as text.

use grundy::heap::{HeapRule, Heaps, Rule, Table};
use grundy_peers::{Timed, compare, time, time_both, wanted};

/// The values so far, and the stamps of the heap in hand.
struct Plain {
    values: Vec<u32>,
    stamps: Vec<u32>,
}

impl Plain {
    /// For each heap, lets `stamp` stamp the values of its options, and scans for the first gap.
    fn table(last: usize, stamp: impl Fn(&mut Self, usize)) -> Vec<u32> {
        let mut plain = Self { values: vec![0], stamps: vec![0; (16 * last).next_power_of_two()] };
        for heap in 1..=last {
            stamp(&mut plain, heap);
            let mex = plain.stamps.iter().take_while(|&&stamp| stamp == heap as u32).count();
            plain.values.push(mex as u32);
        }
        plain.values
    }

    fn leave(&mut self, heap: usize, rests: std::ops::Range<usize>) {
        self.values[rests].iter().for_each(|&value| self.stamps[value as usize] = heap as u32);
    }

    /// The splits of `rest` whose smaller part is at least `least`, beside a heap worth `other`.
    fn split(&mut self, heap: usize, rest: usize, least: usize, other: u32) {
        for part in least..=rest / 2 {
            let value = self.values[part] ^ self.values[rest - part] ^ other;
            self.stamps[value as usize] = heap as u32;
        }
    }
}

/// A rule that only lists its options.
struct Listed<F>(F);

impl<I: IntoIterator<Item = Heaps>, F: Fn(u64) -> I + Sync> HeapRule for Listed<F> {
    fn name(&self) -> String {
        "listed".into()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0(heap)
    }
}

fn race(
    job: &str,
    rule: impl HeapRule,
    last: usize,
    stamp: impl Fn(&mut Plain, usize),
) -> Option<f64> {
    if !wanted(job) {
        return None;
    }
    let (ours, plain) =
        time_both(|| Table::nimbers(&rule, last as u64).unwrap(), || Plain::table(last, &stamp));
    Some(compare(job, &ours.map(|table| table.iter().collect()), "plain loop", &plain))
}

fn listed() {
    let lasker = Listed(|heap| {
        let splits = (1..=heap / 2).map(move |part| Heaps::from([part, heap - part]));
        (0..heap).map(|rest| Heaps::from([rest])).chain(splits)
    });
    let pentagonal = |k: u64| k * (3 * k - 1) / 2;
    let figurate = Listed(|heap| {
        let amounts = (1..).map(pentagonal).take_while(move |&amount| amount <= heap);
        amounts.map(move |amount| Heaps::from([heap - amount]))
    });
    let three_way = Listed(|heap: u64| {
        (1..=heap / 3)
            .flat_map(move |a| (a..=(heap - a) / 2).map(move |b| [a, b, heap - a - b].into()))
    });
    let ratios = [
        race("listed: Lasker's Nim to 20,000", lasker, 20_000, |plain, heap| {
            plain.leave(heap, 0..heap);
            plain.split(heap, heap, 1, 0);
        }),
        race("listed: pentagonal amounts to 500,000", figurate, 500_000, |plain, heap| {
            for amount in (1..).map(pentagonal).take_while(|&amount| amount <= heap as u64) {
                plain.stamps[plain.values[heap - amount as usize] as usize] = heap as u32;
            }
        }),
        race("listed: three-way splits to 2,000", three_way, 2_000, |plain, heap| {
            (1..=heap / 3)
                .for_each(|part| plain.split(heap, heap - part, part, plain.values[part]));
        }),
    ];
    if let [Some(a), Some(b), Some(c)] = ratios {
        println!("  geometric mean {:.2}x", (a * b * c).cbrt());
    }
}

/// Some ranges of amounts as text, and the same as functions of the heap.
type Shape = (&'static str, fn(usize) -> (usize, usize));

const SHAPES: [Shape; 4] = [
    ("take 1..n/3", |heap| (1, heap / 3)),
    ("take 1..n/2", |heap| (1, heap / 2)),
    ("take n/4..n/2", |heap| ((heap / 4).max(1), heap / 2)),
    ("take 2..2*n/3", |heap| (2, 2 * heap / 3)),
];

fn main() {
    listed();
    let rule = |text: &str| text.parse::<Rule>().unwrap();
    for (text, amounts) in SHAPES {
        let take = |plain: &mut Plain, heap| {
            let (least, most) = amounts(heap);
            if least <= most {
                plain.leave(heap, heap - most..heap - least + 1);
            }
        };
        race(&format!("{text} to 80,000"), rule(text), 80_000, take);
        let text = format!("{text}; split");
        race(&format!("{text} to 50,000"), rule(&text), 50_000, |plain, heap| {
            take(plain, heap);
            plain.split(heap, heap, 1, 0);
        });
    }
    for last in [1_000_000, 10_000_000] {
        let job = format!("take 1..n/3 to {last}");
        if wanted(&job) {
            let Timed { answer, seconds } =
                time(|| Table::nimbers(rule("take 1..n/3"), last).unwrap());
            println!("{job:<46} {seconds:>8.3} s  sum {}", answer.summary().sum);
        }
    }
}
