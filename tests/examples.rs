//! Runs each example and reads what it prints.

use std::process::Command;

fn prints(example: &str, expected: &str) {
    let mut run = Command::new(env!("CARGO"));
    let output = run.args(["run", "--quiet", "--example", example]).output().unwrap();
    assert!(output.status.success(), "{example}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains(expected), "{example} printed:\n{printed}");
}

#[test]
fn every_example_prints_its_answer() {
    let expected = [
        ("own_game", "21 stones are a win"),
        (
            "own_partizan_game",
            "{1|-1} + ^ is won by the first player\nLeft wins it by leaving [0..0, 0..1]",
        ),
        ("pots", "first 46, second 40\nFirst takes 19 from the Right"),
        ("subtraction", "period 8 from heap 0\nheaps of 10^100 and 77 are a win"),
        // A king loses where both distances are even: 501 * 502 / 2 squares.
        ("bulk_tables", "125751 of 501501 squares are lost"),
    ];
    assert_eq!(
        std::fs::read_dir("examples")
            .unwrap()
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|it| it == "rs"))
            .count(),
        expected.len()
    );
    expected.into_iter().for_each(|(example, text)| prints(example, text));
}
