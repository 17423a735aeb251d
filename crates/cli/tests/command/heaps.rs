//! The contract of `table`, `period` and `heaps`.

use std::{fs, io::Read, process::Stdio};

use crate::common::{command, fails, json, out, run};
use serde_json::json;

#[test]
fn a_table_in_every_format() {
    assert_eq!(json("table 1,4,5 --to 8"), json!({"values": [0, 1, 0, 1, 2, 3, 2, 3, 0]}));
    assert_eq!(json("table '{1, 4, 5}' --to 3 --misere"), json!({"values": [1, 0, 1, 0]}));
    assert_eq!(json("table 1..3 --to 4 --outcomes"), json!({"values": [0, 1, 1, 1, 0]}));
    assert_eq!(out("--format bfile table nim --to 2"), "0 0\n1 1\n2 2\n");
    assert_eq!(out("table nim --to 0 --format csv"), "heap,value\n0,0\n");
    assert!(out("table 1,4,5 --to 15").contains(" 8: [0] 1 [0] 1  2  3  2  3"));
    let summary = json!({"sum": 15_000_000_000_000_000_000_u64, "sum_text": "15000000000000000000", "zeros": 2_500_000_000_000_000_001_u64, "zeros_text": "2500000000000000001", "max": 3, "max_at": 5, "last": 0});
    assert_eq!(json("table 1,4,5 --to 1e19 --summary"), summary);
}

#[test]
fn a_streamed_table_has_no_seams() {
    let expected: String = (0..=20_000).map(|heap| format!("{heap} {heap}\n")).collect();
    assert_eq!(out("table nim --to 20_000 --format bfile"), expected);
    assert_eq!(json("table nim --to 2e4")["values"], json!(Vec::from_iter(0..=20_000)));
}

#[test]
fn a_period_is_proven_or_exit_3() {
    let found = json("period 2,4,7");
    assert_eq!(
        (&found["proven"], &found["preperiod"], &found["period"]),
        (&json!(true), &json!(8), &json!(3))
    );
    for rule in ["1,8,31,38,39", "squares"] {
        let ran = run(&format!("period {rule} --limit 1000 --format json"));
        assert_eq!((ran.code, ran.out.as_str()), (3, "{\"proven\":false,\"checked_to\":1000}\n"));
    }
}

#[test]
fn heaps_lists_winning_moves() {
    let moves = json!([{"heap": 0, "leaves": ["1"]}]);
    assert_eq!(
        json("heaps nim 3 4 5"),
        json!({"outcome": "win", "grundy": 2, "winning_moves": moves})
    );
    assert_eq!(json("heaps 1..3 9 --misere"), json!({"outcome": "loss", "winning_moves": []}));
    assert_eq!(json("heaps nim 10^50")["grundy"].to_string(), format!("1{}", "0".repeat(50)));
    assert_eq!(json("heaps powers:2 10^300")["more_moves"], true);
}

#[test]
fn bad_input_is_exit_2_and_a_limit_exit_3() {
    fails("table 0,77 --to 5", 2, "0 cannot be a move");
    fails("table sqares --to 5", 2, "not a known rule");
    fails("table 1,2 --to -5", 2, "negative");
    fails("table 1,2 --to 1e30", 2, "64 bits");
    fails("table 1,2 --to 5 --threads 0", 2, "--threads");
    fails("table 1,2 --to 5 --memory lots", 2, "500M");
    fails("heaps nim 3 x", 2, "not a size");
    fails("period 1,2 --format bfile", 2, "b-file");
    fails("table squares --to 1e15", 3, "fits only up to heap");
    fails("table squares --to 1e8 --summary --time-limit 50ms", 3, "time limit");
}

#[test]
fn a_file_is_replaced_only_by_a_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.csv");
    out(&format!("table nim --to 1 --output {}", path.display()));
    fails(
        &format!("table squares --to 1e8 --time-limit 50ms --output {}", path.display()),
        3,
        "time limit",
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "heap,value\n0,0\n1,1\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fails(
        &format!("table nim --to 1 --output {}/no/such", folder.path().display()),
        1,
        "cannot write",
    );
    #[cfg(target_os = "linux")]
    fails("table nim --to 1 --output /dev/full", 1, "No space left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("table 1,4,5 --to 1e15")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn octal_games_work_in_every_command() {
    assert_eq!(json("table grundy --to 5"), json!({"values": [0, 0, 0, 1, 0, 2]}));
    assert_eq!(
        json("period .77"),
        json!({"proven": true, "checked_to": 167, "preperiod": 71, "period": 12})
    );
    let verdict = json("heaps kayles 10^40");
    assert_eq!(
        (verdict["winning_moves"].as_array().unwrap().len(), &verdict["more_moves"]),
        (100, &json!(true))
    );
    assert_eq!(json("heaps kayles 5 5 --misere")["outcome"], "win");
    assert_eq!(json("table officers --to 30000 --summary")["rare_last"], 20_627);
    fails("table 0.7z --to 5", 2, "`z`");
    fails("period grundy", 3, "no known theorem");

    let ran = run("table kayles --misere --to 500 --memory 1M --format json");
    let partial: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        (ran.code, &partial["incomplete"], &partial["values"][4]),
        (3, &json!(true), &json!(0))
    );
}

#[test]
fn json_that_a_time_limit_cuts_short_is_whole() {
    let ran = run("table 1,4,5 --to 1e15 --time-limit 50ms --format json");
    let table: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &table["incomplete"]), (3, &true.into()));
    fails("period kayles --misere", 3, "no known theorem");
}
