//! Octal tables against the better of `ogs`'s two sparse solvers, a plain loop and the release,
//! and the long proofs. `RELEASE` may name an earlier build of the command.

use std::{
    env,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Instant,
};

use grundy::heap::{GrundysGame, HeapRule, Octal, Table, TableKind};
use grundy_peers::{Timed, compare, grundy, measure, seed, time, time_both, wanted};
use ogs::{RC2Solver, RCSolver, Solver};

/// Races RC against RC2, one on each core, and keeps the first to finish.
fn ogs(code: &str, len: usize) -> Timed<Vec<u16>> {
    let over = AtomicBool::new(false);
    let run = |solver: &mut dyn Iterator<Item = u16>| {
        let start = Instant::now();
        let answer: Vec<_> = solver.take(len).take_while(|_| !over.load(Relaxed)).collect();
        over.store(true, Relaxed);
        (answer.len() == len).then(|| Timed { answer, seconds: start.elapsed().as_secs_f64() })
    };
    let game = || code.parse().unwrap();
    thread::scope(|scope| {
        let first =
            scope.spawn(|| run(&mut RCSolver::<true, ()>::with_capacity_stats(game(), len, ())));
        let second = run(&mut RC2Solver::<true, ()>::with_capacity_stats(game(), len, ()));
        first.join().unwrap().or(second).unwrap()
    })
}

fn ours(rule: impl HeapRule, len: usize, threads: usize) -> Timed<Vec<u16>> {
    let table = time(|| {
        let mut table = Table::new(&rule, TableKind::Nimbers).threads(threads);
        table.extend_to(len as u64 - 1).unwrap();
        table
    });
    table.map(|table| table.iter().map(|value| value as u16).collect())
}

fn octal(code: &str) -> Octal {
    code.parse().unwrap()
}

fn tables() {
    for (code, power) in [("0.6", 20), ("0.161", 20), ("0.007", 17)] {
        let job = format!("table {code} to 2^{power}");
        if wanted(&job) {
            let theirs = ogs(code, 1 << power);
            compare(&job, &ours(octal(code), 1 << power, 0), "ogs", &theirs);
            compare(
                &format!("{job}, one thread"),
                &ours(octal(code), 1 << power, 1),
                "ogs",
                &theirs,
            );
        }
    }
    let job = "table of Grundy's game to 2^20";
    if wanted(job) {
        let officers = ours(octal("0.6"), 1 << 20, 0).map(drop);
        compare(job, &ours(GrundysGame, 1 << 20, 0).map(drop), "our 0.6", &officers);
    }
}

/// `ogs` is given exactly the length that the proof needs, and is not charged for finding the period.
fn proofs() {
    for (code, expected) in [("0.354", (10_061_916, 1180)), ("0.376", (2_268_248, 4))] {
        let job = format!("proof of {code}");
        if wanted(&job) {
            let proof = time(|| {
                let mut table = Table::new(octal(code), TableKind::Nimbers);
                let found = table.find_period(u64::MAX).unwrap().unwrap();
                assert_eq!((found.preperiod, found.period), expected);
                table
            });
            let proof =
                proof.map(|table| table.iter().map(|value| value as u16).collect::<Vec<_>>());
            compare(&job, &proof, "ogs", &ogs(code, proof.answer.len()));
        }
    }
}

fn long_proofs() {
    for (code, expected) in
        [("0.454", [160_949_019, 60_620_715]), ("0.104", [197_769_598, 11_770_282])]
    {
        let job = format!("long proof {code}");
        if wanted(&job) {
            let command = grundy(&format!("period {code} --limit 1e9 --memory 64M --format json"));
            let (printed, seconds, megabytes) = measure(&command, Stdio::piped());
            let found: serde_json::Value = serde_json::from_slice(&printed).unwrap();
            assert_eq!(
                [&found["preperiod"], &found["period"]],
                expected.each_ref().map(|&it: &u64| it)
            );
            println!(
                "{job:<46} {seconds:>8.3} s  {megabytes:.0} MB, to heap {}",
                found["checked_to"]
            );
        }
    }
}

/// Twenty codes with no period within 2^16 heaps, other than the ones above and those solved later.
fn drawn_codes() {
    if !wanted("twenty drawn codes") {
        return;
    }
    let others = [
        "0.6", "0.161", "0.007", "0.354", "0.376", "0.454", "0.104", "0.106", "0.127", "0.16",
        "0.56",
    ];
    let mut codes: Vec<_> = (0..512).map(|digits| octal(&format!("0.{digits:03o}"))).collect();

    fastrand::Rng::with_seed(seed()).shuffle(&mut codes);
    let unsolved = |code: &Octal| {
        !others.contains(&code.name().as_str())
            && Table::new(code, TableKind::Nimbers).find_period(1 << 16) == Ok(None)
    };
    let ratio = |code: Octal| {
        compare(
            &format!("{code} to 2^18"),
            &ours(&code, 1 << 18, 0),
            "ogs",
            &ogs(&code.name(), 1 << 18),
        )
    };
    let ratios: Vec<_> = codes.into_iter().filter(unsolved).take(20).map(ratio).collect();
    let (mean, least) = (
        ratios.iter().product::<f64>().powf(1.0 / 20.0),
        ratios.iter().copied().fold(f64::MAX, f64::min),
    );
    println!("  geometric mean {mean:.1}x, least {least:.1}x");
}

/// For each heap, stamps the values of its options and scans for the first gap.
fn plain_loop(digits: &[u8], len: usize) -> Vec<u16> {
    let mut values = vec![0_u16; len];
    let mut stamps = vec![u32::MAX; 1 << 16];
    let stamps: &mut [u32; 1 << 16] = stamps.as_mut_slice().try_into().unwrap();
    for heap in 1..len {
        let mut stamp = |value: u16| stamps[usize::from(value)] = heap as u32;
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - take;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                stamp(values[rest]);
            }
            if digit & 4 != 0 && rest > 1 {
                let pairs = values[1..=rest / 2].iter().zip(values[..rest].iter().rev());
                pairs.for_each(|(small, large)| stamp(small ^ large));
            }
        }
        values[heap] = stamps.iter().take_while(|&&stamp| stamp == heap as u32).count() as u16;
    }
    values
}

fn long_codes() {
    let mut random = fastrand::Rng::with_seed(seed());
    let mut drawn = || format!("0.{}7", String::from_iter((0..16).map(|_| random.digit(8))));
    let codes = [drawn(), drawn(), drawn()].map(|code| (code, 30_000));
    let named = [("4.42273657".into(), 40_000), (format!("0.{}", "7".repeat(1_000)), 3_000)];
    for (code, len) in codes.into_iter().chain(named) {
        let job = format!("long code {code:.19} to {len}");
        if wanted(&job) {
            let digits = Vec::from_iter(code.bytes().filter_map(|byte| byte.checked_sub(b'0')));
            let plain = time(|| plain_loop(&digits, len));
            compare(&job, &ours(octal(&code), len, 0), "plain loop", &plain);
        }
    }
}

fn against_release() {
    let Some(earlier) = env::var_os("RELEASE") else { return };
    for table in ["0.106 --to 1e8", "0.104 --to 1e8", "0.6 --to 1048576", "0.007 --to 131072"] {
        let job = format!("release, {table}");
        if wanted(&job) {
            let mut ours = grundy(&format!("table {table} --summary --format json"));
            let mut theirs = Command::new(&earlier);
            theirs.args(ours.get_args());
            let printed = |command: &mut Command| command.output().unwrap().stdout;
            let (ours, theirs) = time_both(|| printed(&mut ours), || printed(&mut theirs));
            assert!(!ours.answer.is_empty());
            compare(&job, &ours, "the release", &theirs);
        }
    }
}

fn checkpoints() {
    let job = "checkpoint of 0.454 to 10^8";
    if wanted(job) {
        let run = |saved: bool| {
            let (folder, mut table) =
                (tempfile::tempdir().unwrap(), Table::new(octal("0.454"), TableKind::Nimbers));
            if saved {
                table.checkpoint(folder.path().join("table")).unwrap();
            }
            table.extend_to(100_000_000).unwrap();
            (table, folder)
        };
        let (saved, unsaved) = time_both(|| run(true), || run(false));
        let [saved, unsaved] = [saved, unsaved].map(|run| run.map(|(table, _)| table.summary()));
        compare(job, &saved, "no checkpoint", &unsaved);
    }
}

fn main() {
    tables();
    long_codes();
    against_release();
    proofs();
    checkpoints();
    long_proofs();
    drawn_codes();
}
