//! The contract of `pots`.

use crate::common::{fails, json, out, run_with};
use serde_json::json;

#[test]
fn totals_and_line_in_every_format() {
    let pick = |player, end, index, coins| json!({"player": player, "end": end, "index": index, "count": 1, "coins": coins});
    let line = [pick(1, "left", 0, 5), pick(2, "right", 1, -2)];
    assert_eq!(json("pots 5 -2"), json!({"first": 5, "second": -2, "line": line}));
    assert_eq!(json("pots"), json!({"first": 0, "second": 0, "line": []}));
    assert_eq!(
        json("pots -1,-2,-3 --take 3 --one-end --no-line"),
        json!({"first": -3, "second": -3})
    );
    assert_eq!(out("pots 2 4 2 1 --circle --no-line --format csv"), "first,second\n6,3\n");
    assert!(out("pots 5 2 7 8").starts_with("The first player wins by 4: the first gets 13 coins and the second 9.\nThe first player's picks: 8 5\n"));
    let most = i64::MAX;
    assert_eq!(
        json(&format!("pots {most} {most} {most}"))["first"].to_string(),
        "18446744073709551614"
    );
}

#[test]
fn a_seed_decides_a_random_row() {
    assert_eq!(json("pots --random 50 --seed 1"), json("pots --random 50 --seed 1"));
    assert_ne!(json("pots --random 50 --seed 1"), json("pots --random 50 --seed 2"));
    assert_eq!(json("pots --random 9 --min -2 --max -2")["first"], -10);
}

#[test]
fn every_encoding_gives_the_same_row() {
    let text = "\u{feff}Pots: 5, 1,\r\n6, −6,\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        text.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        utf16(u16::to_le_bytes).split_off(2),
    ] {
        assert_eq!(run_with("pots --file - --no-line", &bytes).out, out("pots 5 1 6 -6 --no-line"));
    }
}

#[test]
fn a_count_is_noted_on_standard_error() {
    let ran = run_with("pots", b"4\n5 1 6 6\n");
    assert_eq!(ran.out, out("pots 5 1 6 6"));
    assert!(ran.err.contains("read as a count"));
    assert_eq!(run_with("pots --counted=no", b"4\n5 1 6 6\n").out, out("pots 4 5 1 6 6"));
}

#[test]
fn bad_rows_are_exit_2() {
    fails("pots 1 2.5", 2, "`2.5` is not a whole number");
    fails("pots 1,000 2,500", 2, "line 1: a comma");
    fails("pots 3 1 2 --counted", 2, "the count is 3, but 2 numbers");
    fails("pots 1 --take 0", 2, "at least 1");
    fails("pots --file no-such-file", 2, "no-such-file");
    fails("pots --random 1e18", 3, "pots fit");
}

#[test]
fn the_quick_writer_of_a_line_agrees_with_serde() {
    use grundy_catalogue::pots::{Rules, solve};

    let mut random = fastrand::Rng::with_seed(1);
    for take in [1, 1, 2, 3, 5] {
        let coins = Vec::from_iter((0..40).map(|_| random.i64(..) >> random.u32(..64)));
        let row = Vec::from_iter(coins.iter().map(i64::to_string)).join(" ");
        let pots = Rules { take, ..Rules::default() }.apply(grundy_pots::Pots::new(coins)).unwrap();
        let expected = serde_json::to_value(solve(&pots, true).unwrap()).unwrap();
        let mut printed = json(&format!("pots {row} --take {take}"));
        let drop_text = |object: &mut serde_json::Value| {
            object.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_text"));
        };
        printed["line"].as_array_mut().unwrap().iter_mut().for_each(drop_text);
        drop_text(&mut printed);
        assert_eq!(printed, expected);
    }
}
