//! The contract of `value` and `compare`.

use crate::common::{fails, json, out, run_with};
use serde_json::json;

#[test]
fn a_value_has_its_keys() {
    let found = json("value {3||2*|1*}");
    let keys = ["value", "mean", "temperature", "outcome"].map(|key| &found[key]);
    assert_eq!(json!(keys), json!(["{3|{2*|1*}}", "9/4", "3/4", "left"]));
    assert_eq!(json("value -1/2")["outcome"], "right");
    assert_eq!(json("value -domineering(2x1)")["value"], "-1");
    assert!(out("value +-1").starts_with("{1|-1}\n  Whoever moves first wins."));
    for (pair, order) in
        [("^ *", "confused"), ("-v ^", "equal"), ("-1 *", "less"), ("^^ *", "greater")]
    {
        assert_eq!(json(&format!("compare {pair}")), json!({"order": order}));
    }
    fails("value 1/3", 2, "not a short game");
    fails("value domineering(7x7) --time-limit 100ms", 3, "time limit");
}

#[test]
fn lines_come_from_a_file_or_a_prompt() {
    let values = |ran: &crate::common::Ran| {
        Vec::from_iter(ran.out.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned()))
    };
    let file = run_with(
        "value --file - --format csv",
        "Expression\r\n\"{0|*}\",\r\n\r\n# two\r\n−1 + 3;".as_bytes(),
    );
    assert_eq!((file.code, values(&file)), (0, vec!["^".into(), "2".into()]));
    let typed = run_with("value --format csv", b"{0|*}\n{1|\n2\n");
    assert_eq!((typed.code, values(&typed)), (2, values(&file)));
    assert!(typed.err.contains("line 2: expected a value"));
}

#[test]
fn a_ruleset_is_solved_and_played() {
    assert_eq!(json("solve domineering 2x1")["outcome"], "win");
    assert_eq!(json("solve domineering 2x1 --right")["outcome"], "loss");
    assert_eq!(json("solve hackenbush(LR) --right --misere --line")["line"], json!(["2", "1"]));
    assert!(run_with("play domineering 2x2", b"a1-b1\nA1 a2\n").out.ends_with("You win.\n"));
    assert!(
        run_with("play toads(T.F) --right --second", b"c1\nb1\n")
            .out
            .contains("The computer plays a1.")
    );
}

#[test]
fn its_own_csv_is_read_back() {
    for command in ["value -1/2", "value --file -"] {
        let written = run_with(&format!("{command} --format csv"), b"-1/2\n+-(1,*)\n-^\n").out;
        assert!(written.contains("\n'-1/2,"), "{written}");
        let again = run_with("value --file - --format csv", written.as_bytes());
        let values = |csv: &str| Vec::from_iter(csv.lines().map(|row| row[..5].to_owned()));
        assert_eq!((again.code, values(&again.out)), (0, values(&written)), "{}", again.err);
    }
    assert_eq!(
        run_with("value --file -", b"value\n'-1/2\n").out.lines().next(),
        Some("-1/2 = -1/2")
    );
}
