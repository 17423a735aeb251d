//! Tables of two heaps, and playing from them.

use std::{collections::BTreeSet, fs, path::Path};

use serde_json::{Value, json};

use crate::common::{fails, json, out, run, run_with};

#[test]
fn every_format_has_the_same_values() {
    let table = "table wythoff --to 2x3";
    assert_eq!(json(table), json!({"values": [[0, 1, 2, 3], [1, 2, 0, 4], [2, 0, 1, 5]]}));
    let csv = out(&format!("{table} --format csv"));
    assert!(csv.starts_with("a,b,value\n0,0,0\n0,1,1\n") && csv.ends_with("2,2,1\n2,3,5\n"));
    assert_eq!(
        json(&format!("{table} --summary")),
        json!({"sum": 21, "zeros": 3, "max": 5, "max_at": [2, 3], "last": 5})
    );
    assert!(out(&format!("{table} --summary --format csv")).ends_with("\n21,3,5,2,3,5\n"));
    assert_eq!(json(&format!("{table} --outcomes"))["values"][1], json!([1, 1, 0, 1]));
    assert_eq!(json(&format!("{table} --misere"))["values"][0], json!([1, 0, 2, 3]));
}

#[test]
fn a_b_file_has_the_whole_antidiagonals() {
    for size in ["2x2", "2x9", "9x2"] {
        let file = out(&format!("table (0,1).. --to {size} --format bfile"));
        assert_eq!(file, "0 0\n1 1\n2 0\n3 2\n4 1\n5 0\n");
    }
}

#[test]
fn a_table_of_many_blocks_agrees_with_its_summary() {
    let table = "table '(0,1), (1,2), (3,1)' --to 300x500";
    let rows: Vec<Vec<u64>> = serde_json::from_value(json(table)["values"].take()).unwrap();
    assert!(rows.len() == 301 && rows.iter().all(|row| row.len() == 501));
    let sum: u64 = rows.iter().flatten().sum();
    assert_eq!(json(&format!("{table} --summary"))["sum"], sum);
}

#[test]
fn the_rule_and_the_size_must_be_for_as_many_heaps() {
    fails("table wythoff --to 9", 2, "is a rule for two heaps");
    fails("table (1,2),(2,1) --to 9", 2, "is a rule for two heaps");
    fails("table 1,2 --to 9x9", 2, "is a rule for one heap");
    fails("table (1,2),(2,x) --to 9x9", 2, "second heap, at character 10");
    fails("table (1,2),(2 --to 9", 2, "second heap, at character 9");
    fails("table wythoff --to 9x9x9", 2, "one size, or two");
    assert_eq!(json("table (1,2) --to 5"), json("table 1,2 --to 5"));
    assert_eq!(json("table (1,2) --to 1x2")["values"], json!([[0, 0, 0], [0, 0, 1]]));
}

#[test]
fn limits_refuse_a_table_or_end_it_after_a_whole_row() {
    fails("table wythoff --to 1e6x1e6 --memory 10M", 3, "does not fit; 1");
    fails("table (1,1) --to 2^63x2^63", 3, "does not fit");
    let ran = run("table wythoff --to 12000x12000 --memory 1G --time-limit 100ms --format json");
    let listed: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &listed["incomplete"]), (3, &json!(true)));
    let rows = listed["values"].as_array().unwrap();
    assert!(rows.iter().all(|row| row.as_array().unwrap().len() == 12_001));
}

#[test]
fn a_checkpoint_of_version_1_resumes_and_is_what_is_still_written() {
    let folder = tempfile::tempdir().unwrap();
    let frozen =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/version-1/two-heaps.ckpt");
    let frozen = fs::read(frozen).unwrap();
    let path = folder.path().join("table");
    let kept = |size| format!("table wythoff --to {size} --checkpoint {}", path.display());
    out(&kept("2x260"));
    assert!(fs::read(&path).unwrap() == frozen);
    let resumed = run(&kept("40x260"));
    assert!(resumed.err.contains("resuming with 3 rows"), "{}", resumed.err);
    assert_eq!(resumed.out, out("table wythoff --to 40x260"));
    fails(&kept("40x261"), 2, "not of `two-heaps nimbers to 261");
}

#[test]
fn a_list_of_vectors_is_solved_as_the_search_solves_wythoffs_game() {
    for position in ["3,5", "10,20", "0,0", "2,2 --misere", "7,4 --misere"] {
        let answer = |game| {
            let answer = json(&format!("solve {game} {position} --moves"));
            let moves = answer["moves"].as_array().unwrap().iter().map(Value::to_string);
            (answer["value"].clone(), answer["grundy"].clone(), BTreeSet::from_iter(moves))
        };
        assert_eq!(answer("(1,0)..,(0,1)..,(1,1).."), answer("wythoff"));
    }
    let file = run_with("solve (1,0)..,(0,1).. --file - --format csv", b"900,1\n2,900\n");
    assert!(file.out.contains("win,1,901,") && file.out.contains("win,1,902,"), "{}", file.out);
    fails("solve (1,2) 10", 2, "sizes of two heaps");
    fails("solve (1,2) 1e5,1e5 --memory 10M", 3, "does not fit");
}

#[test]
fn the_computer_wins_a_won_game() {
    let ran = run_with("play (1,2),(2,1) 6,6", b"6,5\n5 4\n2,1\n1,2\n");
    assert!(ran.out.contains("`6,5` is not a legal move"), "{}", ran.out);
    assert!(
        ran.out.contains("plays 3,3") && ran.out.ends_with("The computer wins.\n"),
        "{}",
        ran.out
    );
}

#[test]
fn a_picture_marks_just_the_losses_and_stays_small() {
    let svg = out("table (1,0),(0,2) --to 1x3 --outcomes --summary --plot -");
    assert!(svg.contains(r##"<path stroke="#D66014" d="M0 0h2M2 1h2"/>"##), "{svg}");
    assert!(out("table wythoff --to 600x600 --summary --plot -").len() < 200_000);
    assert!(out("table (1,0),(0,1) --to 127x127 --summary --plot -").len() < 400_000);
    assert!(out("table wythoff --to 0x0 --summary --plot -").ends_with("</svg>\n"));
}
