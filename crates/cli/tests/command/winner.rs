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

#[test]
fn every_ruleset_is_valued_decided_and_played_alone_and_in_sums() {
    for term in [
        "hackenbush(l(l;re);:{g}lrl:{g})",
        "snort(L-.-.-R)",
        "col(L-.(-.;-R))",
        "nogo(x..|..o)",
        "konane(xo.ox.|.oxo.x)",
        "toppling(lrre)",
        "cram(3x4)",
        "heap(kayles|7)",
    ] {
        for sum in [term.into(), format!("{term}-toppling(lel)+{{1|-1/2}}")] {
            let winner = json(&format!("winner {sum} --moves"));
            assert_eq!(winner["outcome"], json(&format!("value {sum}"))["outcome"], "{sum}");
            let solved = json(&format!("solve {sum} --moves"));
            let won = solved["moves"].as_array().unwrap().iter().filter(|mv| mv["value"] == 1);
            assert_eq!(won.count(), winner["left_moves"].as_array().unwrap().len(), "{sum}");
            assert!(
                run(&format!("play {sum} --second")).out.contains("The computer plays"),
                "{sum}"
            );
        }
    }
}

#[test]
fn a_sum_is_played_by_term_and_move() {
    let played = run_with("play heap(nim|2)+toppling(ll)-1", b"1: 1<\n").out;
    assert!(played.contains("standing: 2:L") && played.contains("The computer plays"), "{played}");
}

#[test]
fn a_huge_heap_has_a_value_but_no_list_of_moves() {
    assert_eq!(json("value heap(kayles|10^40)+cram(3x6)")["value"], "*5");
    assert_eq!(json("winner heap(kayles|10^40)+*")["outcome"], "second");
    fails("winner heap(kayles|10^40) --moves", 3, "so large a heap");
    fails("play heap(kayles|10^40)+1", 3, "so large a heap");
}
