//! A user's own game gets the command. The programs are in `tests/programs`.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};

use crate::common::{Ran, out, shell};

/// Runs a line of `sh` in which `own` is the program of this game.
fn run_in(game: &str, line: &str, folder: &Path) -> Ran {
    let program = Path::new(env!("CARGO_BIN_EXE_grundy")).with_file_name("examples/own-games");
    assert!(program.exists(), "build it first: cargo build --example own-games");
    shell(&format!("own() {{ GAME={game} '{}' \"$@\"; }}; {line}", program.display()), folder)
}

fn text(game: &str, line: &str) -> String {
    let ran = run_in(game, line, Path::new("."));
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    ran.out
}

/// The JSON of a command, without its count of nodes and its best move.
fn answer(game: &str, arguments: &str) -> Value {
    let line = format!("own {arguments} --format json");
    let mut answer: Value = serde_json::from_str(&text(game, &line)).unwrap();
    answer.as_object_mut().unwrap().retain(|key, _| key != "nodes" && key != "best_move");
    answer
}

#[test]
fn a_board_gets_what_the_built_in_one_has() {
    for arguments in ["'x.o|.x.|...' --moves --line", "b2 --misere --format json --threads 1"] {
        let built_in = out(&format!("solve tictactoe {arguments}"));
        assert_eq!(text("board", &format!("own solve {arguments}")), built_in);
    }
    let help = text("board", "own --help; own solve --help; own play --help");
    assert!(help.contains("Usage: own-games solve") && !help.contains("--right"), "{help}");
    assert!(text("board", "own completions bash").contains("own-games"));
}

#[test]
fn a_bare_game_is_shown_by_debug_and_its_position_is_the_moves_played() {
    let moves = json!([{"move": "-1", "value": 1}, {"move": "-2", "value": 1}]);
    assert_eq!(
        answer("points", "solve --moves"),
        json!({"outcome": "win", "value": 1, "moves": moves})
    );
    assert_eq!(answer("points", "solve -2,-1 --line")["line"], json!(["-2"]));
    assert!(text("points", "own solve -1").starts_with("4\n\nThe player to move draws"));
    assert!(text("points", r"printf -- '2\n-2\n-1\n' | own play").ends_with("You win by 1.\n"));
    let ran = run_in("points", "own solve -1 7", Path::new("."));
    assert!(ran.code == 2 && ran.err.contains("move 2, `7`, is illegal"), "{}", ran.err);
    assert_eq!(
        text("points", r"printf -- '-1\n-2\n' | own solve --file - --format csv | wc -l").trim(),
        "3"
    );
}

#[test]
fn an_impartial_game_has_a_nimber() {
    assert_eq!(answer("stones", "solve"), json!({"outcome": "win", "value": 1, "grundy": 2}));
    assert_eq!(answer("stones", "solve --distance")["distance"], 5);
    assert_eq!(answer("stones", "solve -1 --misere"), json!({"outcome": "loss", "value": -1}));
    assert!(text("stones", "yes -- -1 | own play --second").ends_with("The computer wins.\n"));
}

#[test]
fn a_game_with_cycles_is_solved_backwards() {
    // Whoever reaches 1 lets the other take the last, so from 3 both go to and fro for ever.
    assert_eq!(answer("to-and-fro", "solve --line")["line"], json!(["1", "1", "-1"]));
    assert_eq!(answer("to-and-fro", "solve"), json!({"outcome": "draw", "value": 0}));
    assert_eq!(answer("to-and-fro", "solve -1 -1 --line")["line"], json!(["-1"]));
    assert!(text("to-and-fro", "own solve -1 -1").contains("A best move: -1"));
    assert_eq!(answer("to-and-fro", "solve -1 -1 --distance")["distance"], 1);
    let endless = text("to-and-fro", "own solve --strategy - --format csv");
    assert!(endless.contains(r#""position":"3","our_turn":true,"moves":[{"#), "{endless}");
}

#[test]
fn a_partizan_game_has_sides_and_a_value() {
    assert_eq!(answer("unequal", "value")["value"], "{1|0}");
    assert_eq!(answer("unequal", "value \"('l', 1)\"")["value"], "1");
    assert_eq!(answer("unequal", "solve --right --line")["line"], json!(["('r', 2)"]));
    assert!(text("unequal", "own value --plot -").contains("mast: mean 1/2, temperature 1/2"));
    assert!(text("unequal", "echo r 2 | own play --right").ends_with("You win.\n"));
}

#[test]
fn a_heap_rule_has_tables_pictures_checkpoints_sums_and_play() {
    assert_eq!(answer("half", "table --to 9"), json!({"values": [0, 0, 1, 0, 2, 1, 3, 0, 4, 2]}));
    assert_eq!(
        answer("half", "heaps 4 6")["winning_moves"][0],
        json!({"heap": 1, "leaves": ["4"]})
    );
    assert!(text("half", "echo 2 1 | own play 2").ends_with("You win.\n"));
    let folder = tempfile::tempdir().unwrap();
    let table = "own table --checkpoint saved --format bfile --output b.txt --plot t.svg --to";
    let ran = run_in("half", &format!("{table} 50 && {table} 98 && tail -1 b.txt"), folder.path());
    assert!(ran.out == "98 49\n" && ran.err.contains("resuming with 51 heaps"), "{}", ran.err);
    assert!(std::fs::read_to_string(folder.path().join("t.svg")).unwrap().contains("at most half"));
    assert_eq!(run_in("half", "own period", folder.path()).code, 3);
}

#[test]
fn a_rule_for_two_heaps_gets_what_a_list_of_vectors_has() {
    for (command, rest) in [("table", "--to 9x7 --misere"), ("solve", "4,7 --moves --line")] {
        let built_in = out(&format!("{command} (1,0),(0,1),(1,1) {rest} --format json"));
        assert_eq!(text("king", &format!("own {command} {rest} --format json")), built_in);
    }
    assert!(text("king", "own play 1,1 --second </dev/null").contains("The computer wins"));
    assert!(run_in("king", "own table --to 9", Path::new(".")).err.contains("two sizes"));
    assert!(run_in("half", "own table --to 9x9", Path::new(".")).err.contains("one size"));
}

#[test]
fn a_game_that_gives_its_bytes_can_be_kept() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |game, file| {
        run_in(game, &format!("own solve --format json --checkpoint {file}"), folder.path())
    };
    assert!(!solve("points", "a").out.contains(r#""nodes":0"#));
    assert!(solve("points", "a").out.contains(r#""nodes":0"#));
    for (game, file, cause) in [
        ("board", "a", "another game"),
        ("stones", "b", "`Game::position_bytes`"),
        ("to-and-fro", "c", "a game with cycles cannot be kept"),
    ] {
        let ran = solve(game, file);
        assert!(ran.code == 2 && ran.err.contains(cause), "{game}: {}", ran.err);
    }
}
