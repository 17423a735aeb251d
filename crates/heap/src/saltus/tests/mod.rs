//! Every answer is compared with a plain loop that shares no code with the automaton.

mod apparent;
mod formula;
mod proofs;

use grundy_core::{Limits, engine::Budget};

use super::{Verdict, prove};
use crate::{
    families::{Code, Digit, Leaves},
    pattern::Pattern,
};

/// Enough for every claim in these tests.
const EFFORT: u64 = 300_000_000;

fn budget() -> Budget {
    Budget::new(&Limits::new())
}

/// A hexadecimal code, such as `0.3F` or `4.[3]`.
fn code(text: &str) -> Code {
    let digit = |c: char| {
        let ways = [Leaves::Nothing, Leaves::One, Leaves::Two, Leaves::Three];
        let chosen = (0..4).filter(|bit| c.to_digit(16).unwrap() >> bit & 1 == 1);
        chosen.fold(Digit::default(), |digit, bit| digit.with(ways[bit]))
    };
    let digits = |text: &str| text.chars().filter(char::is_ascii_hexdigit).map(digit).collect();
    let (head, cycle) = text.split_once('[').unwrap_or((text, ""));
    Code { head: digits(head), cycle: digits(cycle) }
}

fn all_but(excluded: &[usize]) -> Code {
    let mut code = code("0.[3]");
    code.head.resize(excluded.iter().max().unwrap() + 1, code.cycle[0]);
    excluded.iter().for_each(|&amount| code.head[amount] = Digit::default());
    code
}

/// A short code of any kind: finite or repeating, with or without each way to split.
fn random_code(random: &mut fastrand::Rng) -> Code {
    let ways: Vec<_> =
        Leaves::ALL.into_iter().filter(|way| way.count() < 2 || random.bool()).collect();
    let cycle = if random.bool() { 0 } else { random.usize(1..=4) };
    let head = random.usize(1..=4);
    let mut digit = |amount: usize| {
        let allowed = ways.iter().filter(|way| amount > 0 || way.count() > 1);
        let chosen = allowed.filter(|way| random.u8(0..6) < if way.count() < 2 { 3 } else { 2 });
        chosen.fold(Digit::default(), |digit, &way| digit.with(way))
    };
    Code {
        head: (0..head).map(&mut digit).collect(),
        cycle: (0..cycle).map(|_| digit(1)).collect(),
    }
}

/// Visits each way to leave `rest`, as parts in rising order.
fn each_way(way: Leaves, rest: usize, mut visit: impl FnMut(&[usize])) {
    let gap = usize::from(way.are_unequal());
    match (way.count(), rest) {
        (0, 0) => visit(&[]),
        (1, 1..) => visit(&[rest]),
        (2, _) => (1..rest).filter(|a| 2 * a + gap <= rest).for_each(|a| visit(&[a, rest - a])),
        (3, _) => {
            for a in 1..rest {
                for b in (a + gap..).take_while(|b| a + 2 * b + gap <= rest) {
                    visit(&[a, b, rest - a - b]);
                }
            }
        }
        _ => {}
    }
}

/// The values of the heaps below `len`.
fn plain(code: &Code, len: usize) -> Vec<u32> {
    let mut table: Vec<u32> = Vec::new();
    let mut worth: Vec<[Option<Vec<usize>>; 6]> = vec![Default::default(); len];
    let mut ceiling = 1;
    for heap in 0..len {
        let mut seen = vec![false; ceiling + 1];
        for (rest, worth) in worth[..=heap].iter_mut().enumerate() {
            for way in code.digit((heap - rest) as u64).ways() {
                let values = worth[way as usize].get_or_insert_with(|| {
                    let mut has = vec![false; ceiling];
                    each_way(way, rest, |parts| {
                        has[parts.iter().fold(0, |all, &part| all ^ table[part]) as usize] = true;
                    });
                    (0..ceiling).filter(|&value| has[value]).collect()
                });
                values.iter().for_each(|&value| seen[value] = true);
            }
        }
        let mex = seen.iter().position(|&seen| !seen).unwrap();
        ceiling = ceiling.max((mex + 1).next_power_of_two());
        table.push(mex as u32);
    }
    table
}

fn start_of(table: &[u32], claim: Pattern) -> &[u32] {
    &table[..(claim.preperiod + claim.period) as usize]
}

fn verdict(code: &Code, table: &[u32], claim: Pattern) -> Verdict {
    prove(code, start_of(table, claim), claim, EFFORT, &budget()).unwrap()
}

/// The first heap of a table that breaks a pattern.
fn exception(table: &[u32], claim: Pattern) -> Option<usize> {
    let period = claim.period as usize;
    let breaks =
        |&heap: &usize| u64::from(table[heap]) != u64::from(table[heap - period]) + claim.saltus;
    (claim.preperiod as usize + period..table.len()).find(breaks)
}

fn end_of(table: &[u32]) -> Option<Pattern> {
    super::apparent(table.len(), |heap| table[heap])
}
