//! The contract of `survey`.

use std::fs;

use crate::common::{fails, json, out, run, run_with};
use serde_json::json;

#[test]
fn rows_records_and_summaries() {
    let summary = json!({"rules": 4095, "proven": 4095, "longest": 87, "periods": 58_582, "preperiods": 7_434});
    assert_eq!(json("survey subtraction --max-move 12 --summary"), summary);
    let row =
        json!({"rule": "1,2,3", "proven": true, "checked_to": 6, "preperiod": 0, "period": 4});
    assert_eq!(json("survey subtraction --max-move 3 --size 3"), row);
    assert_eq!(
        out("survey subtraction --max-move 3 --records"),
        "1: period 2 from heap 0\n2: period 4 from heap 0\n3: period 6 from heap 0\n"
    );
    let listed = run_with(
        "survey file - --limit 500 --format csv",
        b"Rule\r\n\"1,3\",\r\n\r\nKayles # bowling\r\n0.6\r\n",
    );
    assert_eq!(
        listed.out,
        "rule,proven,checked_to,preperiod,period\n\"1,3\",true,4,0,2\n0.77,true,167,71,12\n0.6,false,500,,\n"
    );
    assert!(run_with("survey file -", b"0.77\n0.G\n").err.contains("line 2"));
    fails("survey subtraction --max-move 64", 2, "1 to 63");
    fails("survey octal --digits 1 --shard 0/2", 2, "no shard 0/2");
}

#[test]
fn merge_joins_shards_and_names_each_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let merge = |names: &str| {
        format!(
            "survey merge {} --format json",
            Vec::from_iter(names.split(' ').map(path)).join(" ")
        )
    };
    for shard in ["1", "2", "3"] {
        out(&format!(
            "survey octal --digits 2 --limit 500 --shard {shard}/3 --output {}",
            path(shard)
        ));
    }
    assert_eq!(out(&merge("3 1 2")), out("survey octal --digits 2 --limit 500 --format json"));
    out(&format!("survey subtraction --max-move 10 --shard 1/1 --output {}", path("long")));
    let windows =
        format!("\u{feff}{}", fs::read_to_string(path("long")).unwrap()).replace('\n', "\r\n");
    fs::write(path("wide"), Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    assert_eq!(out(&merge("wide")), out("survey subtraction --max-move 10 --format json"));
    out(&format!("survey octal --digits 2 --limit 501 --shard 2/3 --output {}", path("other")));
    fs::write(path("cut"), &fs::read(path("2")).unwrap()[..900]).unwrap();
    let faults = [
        ("1 3", "shard 2/3 is missing"),
        ("1 2 2 3", "is repeated"),
        ("1 cut 3", "is unfinished"),
        ("other 1 3", "is from another survey"),
    ];
    for (names, cause) in faults {
        let ran = run(&merge(names));
        assert!(
            ran.code == 2
                && ran.out.is_empty()
                && ran.err.contains(cause)
                && ran.err.contains("shard 2/3"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(out("completions bash").contains("--checkpoint"));
}
