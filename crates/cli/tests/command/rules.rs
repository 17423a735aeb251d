//! Rules as text, and periods with a saltus, through each command.

use serde_json::{Value, json};

use crate::common::{fails, json, out, run, run_with};

/// The answer of a command that finds no proof.
fn unproven(arguments: &str) -> Value {
    let ran = run(&format!("{arguments} --format json"));
    assert_eq!(ran.code, 3, "{arguments}: {}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_saltus_counts_as_proven_only_when_it_is_asked_for() {
    for (rule, expected) in [
        ("lasker", [1, 4, 4]),
        ("'take 1..n; split'", [1, 4, 4]),
        ("all-but:2,3,6,8", [42, 9, 3]),
        ("0.3F", [0, 6, 3]),
        ("0.28", [1, 53, 16]),
        ("kayles", [71, 12, 0]),
    ] {
        let answer = json(&format!("period {rule} --saltus"));
        assert_eq!(
            ["preperiod", "period", "saltus"].map(|key| answer[key].clone()),
            expected.map(Value::from),
            "{rule}"
        );
        assert_eq!(answer["proven"], true);
    }
    assert_eq!(unproven("period lasker")["proven"], false);
    assert!(run("period lasker").out.contains("period 4 and saltus 4"));
}

#[test]
fn a_pattern_without_a_proof_is_apparent() {
    let answer = unproven("period 'take 1..n if gcd(x, n) > 0; split' --saltus --limit 300");
    let apparent = json!({"preperiod": 1, "period": 4, "saltus": 4});
    assert_eq!(answer, json!({"proven": false, "checked_to": 300, "apparent": apparent}));
    assert_eq!(unproven("period 0.E --saltus --limit 300").get("apparent"), None);
}

#[test]
fn tables_and_sums_reach_any_size_past_a_saltus() {
    assert_eq!(
        out("table lasker --from 10^18+3 --to 10^18+4 --format bfile"),
        "1000000000000000003 1000000000000000004\n1000000000000000004 1000000000000000003\n"
    );
    let summary = json("table lasker --to 10^12 --summary");
    assert_eq!(summary["sum_text"], "500000000000500000000000");
    assert_eq!((&summary["zeros"], &summary["max_at"]), (&json!(1), &json!(999_999_999_999_u64)));
    let verdict = json("heaps all-but:1 10^30 7");
    assert_eq!(
        verdict["winning_moves"],
        json!([{"heap": 0, "leaves": ["7"]}, {"heap": 0, "leaves": ["6"]}])
    );
    assert!(out("table 0.3F --to 200 --summary --plot -").contains("period 6, saltus 3"));
}

#[test]
fn a_table_starts_where_it_is_asked_to() {
    assert_eq!(out("table 1,4,5 --from 4 --to 6 --format bfile"), "4 2\n5 3\n6 2\n");
    assert_eq!(out("table squares --from 4 --to 5 --format csv"), "heap,value\n4,2\n5,0\n");
    assert_eq!(json("table 'take 1..n/2' --from 7 --to 9"), json!({"values": [0, 4, 2]}));
    let summary = json("table 'take 1..n/2' --from 7 --to 9 --summary");
    assert_eq!(
        (&summary["sum"], &summary["zeros"], &summary["max_at"]),
        (&json!(6), &json!(1), &json!(8))
    );
    fails("table 1,4,5 --from 5 --to 3", 2, "comes after the last");
    fails("table wythoff --from 1 --to 3x3", 2, "--from is for a rule on one heap");
}

#[test]
fn every_kind_of_rule_resumes_plots_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    let rules = [
        "take 1..n/3",
        "take 1..n/2; split",
        "take divisors(n) if x < n",
        "0.E",
        "lasker",
        "all-but:2,4",
        "turning:1+C",
    ];
    for (index, rule) in rules.iter().enumerate() {
        let saved = format!("--checkpoint {}", folder.path().join(index.to_string()).display());
        out(&format!("table '{rule}' --to 90 {saved}"));
        assert_eq!(
            json(&format!("table '{rule}' --to 200 {saved}")),
            json(&format!("table '{rule}' --to 200"))
        );
        fails(&format!("table 'take 1..n/4' --to 9 {saved}"), 2, "checkpoint");
        assert!(
            out(&format!("table '{rule}' --to 9 --summary --plot -")).matches("<circle").count()
                >= 10
        );
        let played = run_with(&format!("play heaps '{rule}' 8 6 --second"), b"quit\n");
        assert!(played.out.contains("The computer plays"), "{rule}: {}{}", played.out, played.err);
    }
}

#[test]
fn a_mistake_or_a_limit_is_named() {
    fails("table 'take 1..sqrt(n)' --to 9", 2, "  take 1..sqrt(n)\n          ^");
    fails("heaps 'take 1..n/(n-5)' 10", 2, "divides by zero, at heap 5");
    fails("table 'take 1..n/(n-5)' --to 10 --misere", 2, "divides by zero, at heap 5");
    fails("period wythoff", 2, "a rule for two heaps");
    fails("table 'take 1..n/3; split' --to 1e7 --summary --time-limit 200ms", 3, "time");
    fails("table 'take 1..n/3' --to 1e9 --summary --memory 10M", 3, "memory");
}
