//! Partizan values against `cgt`, and winners without values.
//!
//! `MCGS` may name a folder with `domineering.tsv` and `amazons.tsv`.

use std::{
    env,
    process::{Command, Stdio},
    str::FromStr,
};

use cgt::short::partizan::{
    canonical_form::CanonicalForm,
    games::{amazons::Amazons, domineering::Domineering, toads_and_frogs::ToadsAndFrogs},
    partizan_game::PartizanGame,
    transposition_table::ParallelTranspositionTable,
};
use grundy::partizan::{Side, Store};
use grundy_peers::{compare, data, grundy, measure, seed, time, wanted};

fn cgt(ruleset: &str, board: &str) -> CanonicalForm {
    fn solve<G: PartizanGame + FromStr>(board: &str) -> CanonicalForm {
        G::from_str(board).ok().unwrap().canonical_form(&ParallelTranspositionTable::new())
    }
    match ruleset {
        "domineering" => solve::<Domineering>(board),
        "amazons" => solve::<Amazons>(board),
        _ => solve::<ToadsAndFrogs>(board),
    }
}

fn race(job: &str, ruleset: &str, board: &str) {
    let expression = format!("{ruleset}({board})");
    let ours = time(|| Store::new().read(&expression).unwrap().to_string());
    let theirs = time(|| cgt(ruleset, board))
        .map(|form| Store::new().read(&form.to_string()).unwrap().to_string());
    compare(job, &ours, "cgt", &theirs);
    let mut peer = Command::new(env::current_exe().unwrap());
    let memory =
        [&grundy(&format!("value {expression}")), peer.args(["--only-cgt", ruleset, board])];
    let [ours, theirs] = memory.map(|command| measure(command, Stdio::null()).2);
    println!("  peak memory {ours:.0} MB against {theirs:.0} MB");
}

fn random_positions() {
    let (mut random, store) = (fastrand::Rng::with_seed(seed()), Store::new());
    let read = |text: String| store.read(&text).unwrap();
    let kinds =
        [("domineering", 4, 5, "...#"), ("toads", 1, 11, "TF."), ("amazons", 3, 3, "xo..##")];
    for (ruleset, rows, columns, symbols) in kinds.into_iter().cycle().take(3000) {
        let mut row = |_| {
            (0..columns)
                .map(|_| char::from(*random.choice(symbols.as_bytes()).unwrap()))
                .collect::<String>()
        };
        let board = (0..rows).map(&mut row).collect::<Vec<_>>().join("|");
        let (ours, theirs) = (read(format!("{ruleset}({board})")), cgt(ruleset, &board));
        assert_eq!(ours, read(theirs.to_string()), "{board}");
        let numbers = [
            ours.temperature().unwrap(),
            ours.mean().unwrap(),
            ours.stop(Side::Left),
            ours.stop(Side::Right),
        ];
        let expected =
            [theirs.temperature(), theirs.mean(), theirs.left_stop(), theirs.right_stop()];
        assert_eq!(numbers.map(|it| it.to_string()), expected.map(|it| it.to_string()), "{board}");
        assert_eq!(ours.reduced().unwrap(), read(theirs.reduced().to_string()), "{board}");
        if let Ok(weight) = ours.atomic_weight() {
            assert_eq!(weight, read(theirs.atomic_weight().to_string()), "{board}");
        }
    }
    println!("check random positions: all 3000 agree with cgt");
}

/// Asks the command who wins each position of a file, and compares that with the file's answers.
fn winners_of_file(ruleset: &str, lines: &[String]) {
    let (boards, winners): (Vec<_>, Vec<_>) =
        lines.iter().filter_map(|line| line.split_once('\t')).unzip();
    let file = tempfile::NamedTempFile::new().unwrap();
    let expressions = String::from_iter(boards.iter().map(|board| format!("{ruleset}({board})\n")));
    std::fs::write(&file, expressions).unwrap();
    let (printed, seconds, _) =
        measure(grundy("winner --format json --file").arg(file.path()), Stdio::piped());
    let answers = serde_json::Deserializer::from_slice(&printed).into_iter::<serde_json::Value>();
    assert_eq!(Vec::from_iter(answers.map(|answer| answer.unwrap()["outcome"].clone())), winners);
    println!("winner {ruleset}: all {} agree, in {seconds} s", winners.len());
}

fn winners() {
    let chequered = ["xoxoxoxo", "oxoxoxox", "xoxoxoxo"].join("|");
    let boards = [
        ("domineering", "6x6"),
        ("domineering", "7x7"),
        ("domineering", "8x8"),
        ("clobber", &chequered),
    ];
    for (ruleset, board) in boards {
        if wanted(&format!("winner {ruleset} {board}")) {
            let command = grundy(&format!("solve {ruleset} {board} --format json"));
            let (printed, seconds, megabytes) = measure(&command, Stdio::piped());
            let answer = String::from_utf8_lossy(&printed);
            println!("winner {ruleset} {board}: {seconds} s, {megabytes:.0} MB, {}", answer.trim());
        }
    }
    for ruleset in ["domineering", "amazons"] {
        if let Some(lines) = data("MCGS", &format!("{ruleset}.tsv"))
            && wanted(&format!("winner {ruleset} file"))
        {
            winners_of_file(ruleset, &lines);
        }
    }
}

fn main() {
    if let [_, flag, ruleset, board] = &Vec::from_iter(env::args())[..]
        && flag == "--only-cgt"
    {
        return println!("{}", cgt(ruleset, board));
    }
    let empty = |rows, columns| vec![".".repeat(columns); rows].join("|");
    let races = [
        ("race Domineering 4x6", "domineering", empty(4, 6)),
        ("race Domineering 5x5", "domineering", empty(5, 5)),
        ("race Toads and Frogs", "toads", "TTTTT....FFFFF".into()),
        ("race Amazons", "amazons", "x....|o....".into()),
    ];
    races
        .iter()
        .filter(|it| wanted(it.0))
        .for_each(|(job, ruleset, board)| race(job, ruleset, board));
    winners();
    if wanted("check random positions") {
        random_positions();
    }
    for ruleset in ["domineering", "amazons"] {
        if let Some(lines) =
            data("MCGS", &format!("{ruleset}.tsv")).filter(|_| wanted(&format!("check {ruleset}")))
        {
            let store = Store::new();
            for (board, winner) in lines.iter().map(|line| line.split_once('\t').unwrap()) {
                assert_eq!(
                    store
                        .read(&format!("{ruleset}({board})"))
                        .unwrap()
                        .winner()
                        .unwrap()
                        .to_string(),
                    winner,
                    "{board}"
                );
            }
            println!("check {ruleset}: all {} agree", lines.len());
        }
    }
    for size in ["5x6", "6x6"].into_iter().filter(|size| wanted(&format!("large {size}"))) {
        let (printed, seconds, megabytes) =
            measure(&grundy(&format!("value domineering({size})")), Stdio::piped());
        println!("Domineering {size}: {seconds} s, {megabytes:.0} MB");
        for line in String::from_utf8_lossy(&printed).lines() {
            println!("  {:.90}", line.trim_start());
        }
    }
}
