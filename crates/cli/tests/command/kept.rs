//! `solve` and `play` with `--checkpoint`.
#![cfg(unix)]

use std::{fs, path::Path, process::Stdio, time::Duration};

use serde_json::Value;

use crate::common::{command, fails, json, run, run_with};

/// The answer of a command, and its nodes.
fn answer(arguments: &str) -> (Value, u64) {
    let mut answer = json(arguments);
    let nodes = answer.as_object_mut().unwrap().remove("nodes").unwrap();
    (answer, nodes.as_u64().unwrap())
}

fn flag(path: &Path) -> String {
    format!("--checkpoint {}", path.display())
}

#[test]
fn a_search_that_is_killed_resumes_and_then_answers_at_once() {
    let folder = tempfile::tempdir().unwrap();
    // Each file has reached its size well before the search ends.
    for (game, bytes) in [
        ("connect4:6x5 3", 8_000),
        ("cram 5x7", 8_000),
        ("chomp 8x9", 30_000),
        ("domineering 7x8", 3_000),
    ] {
        let path = folder.path().join(game.replace(' ', "-"));
        let solve = format!("solve {game} --threads 1");
        let kept = format!("{solve} {}", flag(&path));
        let mut child = command(&kept).stdout(Stdio::null()).spawn().unwrap();
        while !fs::metadata(&path).is_ok_and(|file| file.len() >= bytes) {
            assert!(child.try_wait().unwrap().is_none(), "{game}");
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let (fresh, resumed) = (answer(&solve), answer(&kept));
        assert_eq!(resumed.0, fresh.0);
        assert!(resumed.1 < fresh.1, "{game}: {} of {}", resumed.1, fresh.1);
        assert_eq!(answer(&kept), (fresh.0, 0));
    }
}

#[test]
fn every_file_of_the_first_release_of_this_kind_answers_with_no_search() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/searches-1");
    for (name, game) in [
        ("connect4", "connect4:5x4"),
        ("tictactoe", "tictactoe b2 --misere"),
        ("kalah", "kalah:4x2"),
        ("cram", "cram 5x5"),
        ("chomp", "chomp 7x8"),
        ("wythoff", "wythoff 10,20"),
        ("domineering", "domineering 6x6"),
        ("clobber", "clobber xoxox|oxoxo|xoxox"),
    ] {
        let path = folder.path().join(name);
        fs::copy(fixtures.join(format!("{name}.ckpt")), &path).unwrap();
        let solve = format!("solve {game} --moves");
        assert_eq!(answer(&format!("{solve} {}", flag(&path))), (answer(&solve).0, 0), "{game}");
    }
    // The file has no answer for this bar, but the values of the full-width search give it.
    let smaller = "solve chomp 7x7 --threads 1";
    let (fresh, kept) =
        (answer(smaller), answer(&format!("{smaller} {}", flag(&folder.path().join("chomp")))));
    assert!(kept.0 == fresh.0 && kept.1 < fresh.1, "{kept:?} {fresh:?}");
}

#[test]
fn the_file_of_another_game_is_refused_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    let file = flag(&path);
    let boards = ["connect4:4x5", "connect4:4x4 --misere", "tictactoe", "kalah:2x2", "cram 3x3"];
    let regions = ["cram 3x4 --misere", "chomp 3x4", "wythoff 3,4", "connect4:4x4"];
    for (game, others) in [("connect4:4x4", &boards[..]), ("cram 3x4", &regions[..])] {
        json(&format!("solve {game} {file}"));
        let saved = fs::read(&path).unwrap();
        for other in others {
            fails(&format!("solve {other} {file}"), 2, "checkpoint of another game or other rules");
        }
        fails(&format!("table nim --to 9 {file}"), 2, "is the checkpoint of `search`");
        assert!(fs::read(&path).unwrap() == saved);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn what_cannot_be_kept_is_refused_before_a_file_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    for (line, cause) in [
        ("solve (1,2),(2,1) 5,5", "only a search can be kept"),
        ("play heaps nim 3 4", "only a search can be kept"),
        ("solve graph -", "a graph has no --checkpoint"),
        ("solve connect4 9", "illegal"),
    ] {
        fails(&format!("{line} {}", flag(&path)), 2, cause);
        assert!(!path.exists(), "{line}");
    }
}

#[test]
fn one_file_serves_for_other_positions_for_lists_and_for_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = flag(&folder.path().join("kept"));
    let list = run_with(&format!("solve cram --file - {file}"), b"4x4\n4x5\n");
    assert_eq!(list.out, run_with("solve cram --file -", b"4x4\n4x5\n").out);
    assert_eq!(answer(&format!("solve cram 4x5 {file}")), (answer("solve cram 4x5").0, 0));
    assert_eq!(answer(&format!("solve cram 3x6 {file}")).0, answer("solve cram 3x6").0);
    let played = run(&format!("play cram 4x5 --second {file}"));
    assert!(played.err.contains("resuming with"), "{}", played.err);
    assert_eq!(played.out, run("play cram 4x5 --second").out);
}

#[test]
fn each_partizan_ruleset_is_kept_and_refuses_the_file_of_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let games = [
        "domineering 5x6",
        "domineering 3x4 --misere",
        "clobber xoxo|oxox",
        "amazons x..|..o",
        "toads TTT..FFF",
        "hackenbush LRLL",
        "hackenbush LRLE",
        "snort a-b-c-d-e",
        "col a-b-c-d-e",
        "subtraction 1,3|2,4|30",
    ];
    let file = |number: usize| flag(&folder.path().join(number.to_string()));
    for (number, game) in games.into_iter().enumerate() {
        for side in ["", " --right"] {
            let solve = format!("solve {game}{side} --moves");
            let expected = answer(&solve).0;
            assert_eq!(answer(&format!("{solve} {}", file(number))).0, expected, "{game}");
            assert_eq!(answer(&format!("{solve} {}", file(number))), (expected, 0), "{game}");
        }
        if number > 0 {
            fails(&format!("solve {game} {}", file(number - 1)), 2, "another game or other rules");
        }
    }
    let other_board = "solve domineering 4x4";
    assert_eq!(answer(&format!("{other_board} {}", file(0))).0, answer(other_board).0);
}
