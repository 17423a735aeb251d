//! Files of many cases, for `pots` and `heaps`.

use serde_json::json;

use crate::common::{json, json_lines, run_with};

fn totals(flags: &str, input: &str) -> (Vec<[i64; 2]>, String) {
    let (answers, notes) = json_lines(&format!("pots --quiet {flags}"), input);
    let of =
        |answer: &serde_json::Value| ["first", "second"].map(|key| answer[key].as_i64().unwrap());
    (answers.iter().map(of).collect(), notes)
}

#[test]
fn a_plain_shape_is_read_as_cases_and_a_doubtful_one_as_a_row() {
    for (input, expected, note) in [
        ("1\n4\n6 1 3 8\n", &[[11, 7]][..], "read as 1 case"),
        ("2\n2 8 15\n3 1 9 1\n", &[[15, 8], [2, 9]], "read as 2 cases"),
        ("2\n8 15\n3\n1 9 1\n0\n", &[[15, 8], [2, 9]], "read as 2 cases"),
        ("1\n7\n", &[[7, 1]], "--counted"),
        ("2\n5 -3\n0\n", &[[5, -1]], "give --cases"),
    ] {
        for flags in ["", "--no-line"] {
            let (found, notes) = totals(flags, input);
            assert!(found == expected && notes.contains(note), "{input:?}: {found:?} {notes}");
        }
    }
}

#[test]
fn a_flag_decides_and_needs_no_note() {
    assert_eq!(totals("--take 100 --cases", "2\n5 -3\n0\n"), (vec![[5, -3]], String::new()));
    assert_eq!(totals("--counted=no", "1\n4\n6 1 3 8\n"), (vec![[15, 8]], String::new()));
    assert_eq!(totals("--cases", "2 1 5 2 3 4"), (vec![[5, 0], [4, 3]], String::new()));
    let csv = run_with("pots --cases --no-line --format csv", b"2 1 5 2 3 4").out;
    assert_eq!(csv, "case,first,second\n1,5,0\n2,4,3\n");
}

#[test]
fn each_of_many_cases_has_the_answer_that_it_has_alone() {
    let rows = ["5 2 7 8", "1", "3 -9 3 3 4", &"7 1 4 ".repeat(30)];
    let cases = rows.map(|row| format!("{}\n{row}\n", row.split_whitespace().count())).concat();
    for rules in ["", "--circle", "--take 3 --one-end"] {
        let alone = rows.map(|row| json(&format!("pots {row} {rules}")));
        assert_eq!(json_lines(&format!("pots --cases {rules}"), &format!("4\n{cases}")).0, alone);
    }
}

#[test]
fn heaps_come_in_lists_lines_and_cases() {
    let [won, lost] = ["3 4 5", "1 3 5 7"].map(|heaps| json(&format!("heaps nim {heaps}")));
    assert_eq!([&won["outcome"], &lost["outcome"]], [&json!("win"), &json!("loss")]);
    assert_eq!(json("heaps nim [3,4,5]"), won);
    assert_eq!(json("heaps nim 1,3,5,7"), lost);
    for (flags, input) in [("", "3\n3 4 5\n"), ("--counted", "3 3 4 5"), ("", "[\n 3,\n 4,\n 5\n]")]
    {
        assert_eq!(
            json_lines(&format!("heaps nim --file - {flags}"), input).0,
            std::slice::from_ref(&won)
        );
    }
    for (flags, input) in [
        ("--file -", "3 4 5\n[1, 3, 5, 7]\n"),
        ("--file -", "2\n3\n3 4 5\n4\n1 3 5 7\n"),
        ("--cases", "3 3 4 5 4 1 3 5 7 0"),
    ] {
        assert_eq!(json_lines(&format!("heaps nim {flags}"), input).0, [won.clone(), lost.clone()]);
    }
}
