//! Pots of gold: the command against `wc -w`, circles against plain loops, and `Negamax` against a
//! hand-written recursion.

use std::{collections::HashMap, fs, ops::Range, process::Command};

use grundy::{Negamax, pots::Pots};
use grundy_peers::{compare, grundy, seed, time, time_command, wanted};

fn by_hand(
    coins: &[i64],
    Range { start, end }: Range<usize>,
    memo: &mut HashMap<(usize, usize), i64>,
) -> i64 {
    if start == end {
        return 0;
    }
    if let Some(&margin) = memo.get(&(start, end)) {
        return margin;
    }
    let left = coins[start] - by_hand(coins, start + 1..end, memo);
    let right = coins[end - 1] - by_hand(coins, start..end - 1, memo);
    memo.insert((start, end), left.max(right));
    left.max(right)
}

/// The first player's margin on a circle, by the usual loop over rows, which the compiler vectorizes.
fn circle_by_rows(coins: &[i64]) -> i64 {
    let all = coins.len();
    let twice = coins.repeat(2);
    let mut shorter = vec![0; all + 1];
    let mut margins = shorter.clone();
    for len in 1..=all {
        let left = coins.iter().zip(&shorter[1..]);
        let right = twice[len - 1..].iter().zip(&shorter);
        for (margin, (left, right)) in margins.iter_mut().zip(left.zip(right)) {
            *margin = (left.0 - left.1).max(right.0 - right.1);
        }
        margins[all] = margins[0];
        std::mem::swap(&mut margins, &mut shorter);
    }
    shorter.into_iter().max().unwrap()
}

/// The same with one end and up to `most` pots a turn, by solving the row of each opening.
fn circle_by_openings(coins: &[i64], most: usize) -> i64 {
    let twice = coins.repeat(2);
    let mut margins = vec![0; coins.len() + 1];
    let solve = |row: &[i64]| {
        for first in (0..row.len()).rev() {
            let mut taken = 0;
            let mut best = i64::MIN;
            for last in first..row.len().min(first + most) {
                taken += row[last];
                best = best.max(taken - margins[last + 1]);
            }
            margins[first] = best;
        }
        margins[0]
    };
    twice[1..].windows(coins.len()).map(solve).max().unwrap()
}

fn circles() {
    let margin = |pots: &Pots| {
        let solution = pots.solve().unwrap();
        (solution.first() - solution.second()) as i64
    };
    let random = Pots::random(25_000, seed(), None).unwrap().coins().to_vec();
    let mut sorted = random.clone();
    sorted.sort_unstable();
    for (shape, coins) in [("random", random), ("sorted", sorted)] {
        let circle = Pots::new(coins.clone()).circle().threads(1);
        let job = format!("circle of 25,000 {shape}");
        if wanted(&job) {
            compare(
                &job,
                &time(|| margin(&circle)),
                "plain loop",
                &time(|| circle_by_rows(&coins)),
            );
        }
        for most in [1, 3] {
            let job = format!("{job}, one end, take {most}");
            if wanted(&job) {
                let pots = circle.clone().one_end().take(most).unwrap();
                let theirs = time(|| circle_by_openings(&coins, most));
                compare(&job, &time(|| margin(&pots)), "plain loop", &theirs);
            }
        }
    }
}

/// 200,000 cases of up to ten numbers, against the same numbers as one row.
fn cases() {
    if !wanted("200,000 cases") {
        return;
    }
    let mut random = fastrand::Rng::with_seed(seed());
    let mut text = String::from("200000\n");
    for _ in 0..200_000 {
        let row = Vec::from_iter(
            (0..random.usize(1..=10)).map(|_| random.u32(1..=1_000_000).to_string()),
        );
        text += &format!("{}\n{}\n", row.len(), row.join(" "));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let run =
        |job: &str| time_command(grundy(&format!("{job} --format json --file")).arg(file.path()));
    let one_row = run("pots --counted=no --no-line");
    for job in ["pots --cases --no-line", "pots --cases", "heaps nim --cases"] {
        compare(&format!("200,000 cases, {job}"), &run(job), "one row", &one_row);
    }
}

fn main() {
    cases();
    circles();
    let folder = tempfile::tempdir().unwrap();
    for exponent in [6, 7, 8] {
        let job = format!("10^{exponent} pots from a file");
        if wanted(&job) {
            let (pots, path) =
                (Pots::random(10_usize.pow(exponent), 1, None).unwrap(), folder.path().join("row"));
            fs::write(
                &path,
                pots.coins().iter().map(|coins| format!("{coins} ")).collect::<String>(),
            )
            .unwrap();
            let mut command = grundy("pots --no-line --format json --file");
            let printed: serde_json::Value =
                serde_json::from_slice(&command.arg(&path).output().unwrap().stdout).unwrap();
            assert_eq!(printed["first"].to_string(), pots.solve().unwrap().first().to_string());
            let wc = time_command(Command::new("wc").arg("-w").arg(&path));
            compare(&job, &time_command(&mut command), "wc -w", &wc);
            if exponent == 7 {
                let with_line = time_command(grundy("pots --format json --file").arg(&path));
                compare(&format!("{job}, with the line as JSON"), &with_line, "wc -w", &wc);
            }
        }
    }
    let job = "2,000 pots through Game";
    if wanted(job) {
        let pots = Pots::random(2_000, 1, Some(1..=1_000_000_000)).unwrap();
        let ours = time(|| Negamax::new(&pots).value(&pots.start()).unwrap());
        let theirs = time(|| by_hand(pots.coins(), 0..2_000, &mut HashMap::new()));
        compare(job, &ours, "std HashMap recursion", &theirs);
    }
}
