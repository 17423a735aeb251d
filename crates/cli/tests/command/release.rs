//! Replays commands that were recorded from each release, and requires what programs rely on.
#![cfg(unix)]

use std::{fs, path::Path};

use crate::common::shell;
use serde_json::{Value, json};

/// Whether `now` has all that `then` had. New keys are allowed, and work counts may change.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().all(|(key, then)| {
            now.get(key)
                .is_some_and(|now| if key == "nodes" { now.is_u64() } else { keeps(then, now) })
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now))
        }
        _ => then == now,
    }
}

/// A line of JSON must keep what it had, and a line of CSV or of a b-file must be the same.
fn line_keeps(then: &str, now: &str) -> bool {
    match (serde_json::from_str(then), serde_json::from_str(now)) {
        (Ok(then), Ok(now)) => keeps(&then, &now),
        _ => then == now,
    }
}

#[test]
fn recorded_commands_keep_their_keys_values_and_exit_codes() {
    let recordings = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/commands");
    let mut replayed = 0;
    for recording in fs::read_dir(recordings).unwrap() {
        let text = fs::read_to_string(recording.unwrap().path()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for entry in text.split("\n$ ").skip(1) {
            let (line, then) = entry.split_once('\n').unwrap();
            let ran = shell(line, folder.path());
            let now = format!("{}exit {}", ran.out, ran.code);
            let same = then.lines().count() == now.lines().count()
                && then.lines().zip(now.lines()).all(|(then, now)| line_keeps(then, now));
            assert!(same, "{line}\nthen: {then}now: {now}\n{}", ran.err);
            replayed += 1;
        }
    }
    assert!(replayed > 150);
}

#[test]
fn a_lost_key_or_a_changed_value_is_noticed() {
    let then = json!({"a": [{"b": 1}], "nodes": 5});
    assert!(keeps(&then, &json!({"a": [{"b": 1, "new": 2}], "nodes": 6})));
    for now in [
        json!({"a": [{"b": 1}]}),
        json!({"a": [{"b": "1"}], "nodes": 5}),
        json!({"a": [{"b": 1}, {"b": 1}], "nodes": 5}),
    ] {
        assert!(!keeps(&then, &now), "{now}");
    }
}
