//! `winner`, and `solve` and `play` on partizan boards.

use serde_json::{Value, json};

use crate::common::{fails, json, run, run_with};

#[test]
fn the_outcome_is_that_of_the_value() {
    for sum in [
        "domineering(3x4)+clobber(xoxo)-toads(TT..FF)+{1|-1}",
        "amazons(x..|..o)-hackenbush(LRE)+snort(a-b-c)",
        "domineering(4x4)-domineering(4x4)",
        "col(a-b)+subtraction(1,3|2|9)+^",
        "1/2",
    ] {
        let outcome = |command| json(&format!("{command} {sum}"))["outcome"].clone();
        assert_eq!(outcome("winner"), outcome("value"), "{sum}");
    }
}

#[test]
fn winning_moves_are_listed_by_term() {
    let answer = json("winner *+domineering(2x1)+{0|-3} --moves");
    assert_eq!(answer["outcome"], "first");
    assert_eq!(answer["left_moves"], json!([{"term": 2, "move": "0"}]));
    assert_eq!(answer["right_moves"], json!([{"term": 2, "move": "-3"}]));
    let text = run("winner domineering(2x2)+2 --moves").out;
    assert!(text.contains("Left wins in term 0: a1-a2  b1-b2"), "{text}");
    assert!(text.contains("Right has no winning move"), "{text}");
}

#[test]
fn a_file_gives_a_row_a_line_or_no_row_at_all() {
    let rows = run_with("winner --file - --format json", b"domineering(5x5)\r\n\r\n-1\r\n").out;
    let outcome = |row| serde_json::from_str::<Value>(row).unwrap()["outcome"].clone();
    assert_eq!(Vec::from_iter(rows.lines().map(outcome)), ["second", "right"]);
    let faulty = run_with("winner --file -", b"1\ndomineering(5x)\n");
    assert!(faulty.out.is_empty() && faulty.err.contains("line 2"), "{}", faulty.err);
    fails("winner 1 --moves --format csv", 2, "--moves gives lists");
}

#[test]
fn a_board_beyond_canonical_forms_is_solved_and_played() {
    for side in ["", " --right"] {
        let answer = json(&format!("solve domineering 7x7{side}"));
        assert_eq!(answer["outcome"], "win");
        assert!(answer["nodes"].as_u64().unwrap() < 31_440, "{answer}");
    }
    let played = run("play domineering 7x7 --second").out;
    assert!(played.contains("The computer plays"), "{played}");
    fails("winner domineering(10x10) --time-limit 50ms", 3, "time");
}
