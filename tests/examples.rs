//! Runs each example and reads what it prints.

use std::process::Command;

/// Each example with its arguments, and a part of what it must print.
const EXAMPLES: [(&str, &str); 7] = [
    ("own_game", "21 stones are a win"),
    (
        "own_partizan_game",
        "{1|-1} + ^ is won by the first player\nLeft wins it by leaving [0..0, 0..1]",
    ),
    ("pots", "first 46, second 40\nFirst takes 19 from the Right"),
    ("subtraction", "period 8 from heap 0\nheaps of 10^100 and 77 are a win"),
    // A king loses where both distances are even: 500 * 500 squares.
    ("bulk_tables", "250000 of a million squares are lost"),
    // Of the openings on this board, only those on the short diagonal win.
    ("hex solve", "wins: the value for that player is 1.\nA best move: 3"),
    ("lasker table --to 8 --format json", r#"{"values":[0,1,2,4,3,5,6,8,7]}"#),
];

#[test]
fn every_example_prints_its_answer() {
    let files = std::fs::read_dir("examples").unwrap().flatten().map(|file| file.path());
    assert_eq!(
        files.filter(|file| file.extension().is_some_and(|it| it == "rs")).count(),
        EXAMPLES.len()
    );
    for (line, expected) in EXAMPLES {
        let mut words = line.split(' ');
        let mut run = Command::new(env!("CARGO"));
        run.args(["run", "--quiet", "--example"]).args(words.next()).arg("--").args(words);
        let output = run.output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(printed.contains(expected), "{line} printed:\n{printed}");
    }
}
