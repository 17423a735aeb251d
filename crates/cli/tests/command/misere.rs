//! `misere`, `table --genus`, and sums and tables by a quotient.

use serde_json::{Value, json};

use crate::common::{fails, json, run, run_with};

/// The JSON of a command that ends without a proof.
fn unproven(arguments: &str, cause: &str) -> Value {
    let ran = run(&format!("{arguments} --format json"));
    assert!(ran.code == 3 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_proven_quotient_has_all_its_keys() {
    let expected = json!({
        "order": 6, "p_order": 2, "proven": true, "checked_to": 9, "preperiod": 0, "period": 3,
        "generators": ["a", "b"], "relations": ["a^2 = 1", "b^3 = b"], "losing": ["a", "b^2"],
        "heaps": ["1", "a", "b", "1", "a", "b", "1", "a", "b", "1"],
        "growth": [{"heap": 1, "order": 2, "p_order": 1}, {"heap": 2, "order": 6, "p_order": 2}],
    });
    assert_eq!(json("misere 0.33"), expected);
}

#[test]
fn a_partial_quotient_says_how_far_it_holds() {
    let early = unproven("misere kayles --limit 166", "no proof by heap 166");
    assert_eq!(
        [&early["proven"], &early["order"], &early["period"]],
        [&json!(false), &json!(40), &Value::Null]
    );
    assert_eq!(json("misere kayles --limit 167")["period"], 12);
    let stopped = unproven("misere 0.6 --memory 4M", "memory limit of 4");
    assert_eq!([&stopped["order"], &stopped["checked_to"]], [304, 16]);
    assert_eq!(unproven("misere 0.6 --time-limit 100ms", "time limit")["proven"], false);
    assert_eq!(unproven("misere nim --limit 9", "no known theorem")["order"], 18);
    assert!(run("misere 0.07 --limit 20").out.contains("partial misère quotient"));
}

#[test]
fn a_checkpoint_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("--checkpoint {}", folder.path().join("q").display());
    for limit in [26, 200, 10, 200] {
        let command = format!("misere kayles --limit {limit} --format json");
        let (plain, kept) = (run(&command), run(&format!("{command} {file}")));
        assert_eq!((plain.code, plain.out), (kept.code, kept.out));
        assert_eq!(kept.err.contains("resuming"), limit != 26);
    }
    fails(&format!("misere 0.07 {file}"), 2, "misere 0.77");
}

#[test]
fn a_genus_is_listed_as_far_as_the_limits_allow() {
    let genus = |nimber, misere: &[u32]| json!({"nimber": nimber, "misere": misere});
    assert_eq!(
        json("table kayles --genus --from 4 --to 5"),
        json!({"genus": [genus(1, &[0, 3, 1]), genus(4, &[1, 4, 6])]})
    );
    assert!(run("table kayles --genus --to 27").out.ends_with("8^(8,10)\n"));
    assert_eq!(unproven("table kayles --genus --to 500 --memory 1M", "memory")["incomplete"], true);
    fails("table kayles --genus --to 5 --summary", 2, "--summary");
    fails("table wythoff --genus --to 5x5", 2, "--genus");
}

#[test]
fn sums_tables_and_play_reach_past_any_search() {
    let verdict = json("heaps kayles 10^100 --misere");
    assert_eq!([&verdict["outcome"], &verdict["more_moves"]], [&json!("win"), &json!(true)]);
    assert!(json(&format!("heaps 0.07 {} --misere", "24 19 ".repeat(200)))["outcome"].is_string());
    let lost = json("table kayles --misere --outcomes --to 1e6 --summary");
    assert_eq!(lost["zeros"], 5);
    assert_eq!(json("period kayles --misere --outcomes")["proven"], true);
    let played = run_with("play heaps kayles 900 700 --misere --second", b"").out;
    assert!(played.contains("The computer plays"), "{played}");
}
