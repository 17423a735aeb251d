//! Games that a theorem solves, node Kayles, and tic-tac-toe as people write it.

use serde_json::json;

use crate::common::{fails, json, json_lines, run_with};

#[test]
fn a_winning_move_leaves_a_loss_at_any_size() {
    for (game, small, large) in [
        ("staircase", "3,4,1", "10^18,5,10^17"),
        ("moore:2", "5,8,10", "10^18,10^17,77,5"),
        ("euclid", "34,12", "10^18,314159265358979323"),
        ("fibonacci-nim", "31,18", "10^18,10^17"),
        ("wythoff", "300,487", "10^18,77"),
    ] {
        for position in [small, large] {
            let answer = json(&format!("solve {game} {position}"));
            assert_eq!(answer["outcome"], "win", "{game} {position}");
            let left = answer["best_move"].as_str().unwrap();
            assert_eq!(json(&format!("solve {game} {left}"))["outcome"], "loss", "{game} {left}");
        }
    }
    let lost = json("solve wythoff 300,486");
    assert_eq!([&lost["grundy"], &lost["nodes"]], [&json!(0), &json!(0)]);
    fails("solve euclid 10^19,5", 2, "2^62");
    fails("solve wythoff 10^18,77 --misere", 3, "so large a position");
}

#[test]
fn the_computer_plays_a_huge_position_by_the_theorem() {
    let played = run_with("play wythoff 10^18,77 --second", b"77,77\n").out;
    assert!(played.contains("125,77") && played.contains("0,0"), "{played}");
}

/// The nimbers are those of OEIS A344227 and A316632, and of Dawson's chess.
#[test]
fn node_kayles_has_its_published_nimbers() {
    let nimber = |game: String| json(&format!("solve {game}"))["grundy"].clone();
    assert!((1..=7).map(|side| nimber(format!("queens {side}x{side}"))).eq([1, 1, 2, 1, 3, 1, 2]));
    assert!((1..=7).map(|long| nimber(format!("node-kayles 3x{long}"))).eq([2, 1, 1, 0, 3, 3, 2]));
    for path in ["a b\nb c\nc d\nd e", "graph { a -- b -- c -- d -- e }"] {
        assert_eq!(json_lines("solve node-kayles -", path).0[0]["grundy"], 3);
    }
}

#[test]
fn either_mark_may_have_begun_tic_tac_toe() {
    let expected = json("solve tictactoe .x.|..x|..o --moves");
    for grid in [".O.|..O|..X", "_O_|__O|__X"] {
        assert_eq!(json(&format!("solve tictactoe {grid} --moves")), expected);
    }
    fails("solve tictactoe ooo|...|..x", 2, "alternate");
}
