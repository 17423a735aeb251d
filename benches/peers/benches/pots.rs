//! Pots of gold: the command against `wc -w`, and `Negamax` against a hand-written recursion.

use std::{collections::HashMap, fs, ops::Range, process::Command};

use grundy::{Negamax, pots::Pots};
use grundy_peers::{compare, grundy, time, time_command, wanted};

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

fn main() {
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
