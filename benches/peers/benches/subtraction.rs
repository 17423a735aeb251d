//! Subtraction tables against plain loops and `cgt`, and printing against `seq`.

use std::process::{Command, Stdio};

use cgt::short::impartial::games::subtraction::Sub;
use grundy::heap::{Subtraction, Table, TableKind};
use grundy_peers::{Timed, compare, grundy, measure, seed, time, time_command, wanted};

/// For each heap, stamps the values of its options and scans for the first gap.
fn plain_loop(moves: &[usize], last: usize) -> Vec<u16> {
    let (mut values, mut stamps) = (vec![0_u16; last + 1], vec![u32::MAX; 1 << 16]);
    let stamps: &mut [u32; 1 << 16] = stamps.as_mut_slice().try_into().unwrap();
    let mut usable = 0;
    for heap in 0..=last {
        usable += usize::from(moves.get(usable) == Some(&heap));
        for size in &moves[..usable] {
            stamps[usize::from(values[heap - size])] = heap as u32;
        }
        values[heap] = stamps.iter().take_while(|&&stamp| stamp == heap as u32).count() as u16;
    }
    values
}

/// From each lost heap, marks every heap one move above it as won.
fn plain_sieve(moves: &[usize], last: usize) -> Vec<u64> {
    let mut won = vec![0_u64; last / 64 + 1];
    for heap in 0..=last {
        if won[heap / 64] >> (heap % 64) & 1 == 0 {
            for above in moves.iter().map(|size| heap + size).take_while(|&above| above <= last) {
                won[above / 64] |= 1 << (above % 64);
            }
        }
    }
    won
}

fn ours(rule: &Subtraction, kind: TableKind, last: usize) -> Timed<Vec<u16>> {
    let table = time(|| {
        let mut table = Table::new(rule, kind);
        table.extend_to(last as u64).unwrap();
        table
    });
    table.map(|table| table.iter().map(|value| value as u16).collect())
}

fn moves(rule: &Subtraction, last: usize) -> Vec<usize> {
    grundy::Game::moves(rule, &(last as u64)).into_iter().map(|size| size as usize).collect()
}

fn main() {
    let (job, last) = ("100 moves in 1..20000, 10^7 heaps", 10_000_000);
    if wanted(job) {
        let mut random = fastrand::Rng::with_seed(seed());
        let rule = Subtraction::new((0..100).map(|_| random.u64(1..=20_000))).unwrap();
        let (moves, ours) = (moves(&rule, last), ours(&rule, TableKind::Nimbers, last));
        compare(job, &ours, "plain loop", &time(|| plain_loop(&moves, last)));
        let set = || Sub::new(moves.iter().map(|&size| size as u32).collect());
        let cgt = || set().grundy_sequence().take(last + 1).map(|n| n.value() as u16).collect();
        compare(job, &ours, "cgt", &time(cgt));
    }
    for (name, last) in [("squares", 4_000_000), ("cubes", 10_000_000), ("primes", 300_000)] {
        let (job, rule) = (format!("{name}, Grundy values to {last}"), name.parse().unwrap());
        if wanted(&job) {
            let moves = moves(&rule, last);
            let plain = time(|| plain_loop(&moves, last));
            compare(&job, &ours(&rule, TableKind::Nimbers, last), "plain loop", &plain);
        }
    }
    for (name, last) in [("squares", 40_000_000), ("cubes", 40_000_000), ("primes", 500_000)] {
        let (job, rule) = (format!("{name}, losing heaps to {last}"), name.parse().unwrap());
        if wanted(&job) {
            let moves = moves(&rule, last);
            let unpack = |won: Vec<u64>| {
                (0..=last).map(|at| (won[at / 64] >> (at % 64) & 1) as u16).collect()
            };
            let plain = time(|| plain_sieve(&moves, last)).map(unpack);
            compare(&job, &ours(&rule, TableKind::Outcomes, last), "plain sieve", &plain);
        }
    }
    let job = "b-file of 10^8 values of {1,4,5}";
    if wanted(job) {
        let mut command = grundy("table 1,4,5 --to 1e8 --format bfile");
        let seq = time_command(Command::new("seq").args(["1", "100000000"]));
        compare(job, &time_command(&mut command), "seq", &seq);
        println!("  peak memory {:.0} MB", measure(&command, Stdio::null()).2);
    }
}
