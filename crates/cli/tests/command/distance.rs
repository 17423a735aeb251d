//! The quickest win and the longest defence in `solve` and `play`, and `--strategy`.

use std::fs;

use grundy_boards::{Board, Chomp, Kalah, TicTacToe};
use serde_json::{Value, json};

use crate::common::{fails, json, out, run_with};

#[test]
fn a_win_in_one_is_taken_and_one_is_blocked() {
    for flags in ["", "--distance", "--line"] {
        assert_eq!(json(&format!("solve tictactoe ..X|OX.|..O {flags}"))["best_move"], "a3");
        assert_eq!(json(&format!("solve tictactoe X..|.X.|.O. {flags}"))["best_move"], "c3");
    }
    assert!(out("solve tictactoe ..X|OX.|..O").contains("A best move: a3"));
    assert!(out("play tictactoe X..|.X.|.O. --second").starts_with("The computer plays c3."));
    // These are far too large for the distance to be cheap.
    assert!(out("play heaps nim 90000 90000 --second").starts_with("The computer plays 90000 -> "));
    assert!(!out("play heaps nim 90000 90000 --second").contains("-> 0."));
    assert_eq!(json("solve (1,0)..,(0,1)..,(1,1).. 700,700")["best_move"], "0,0");
}

#[test]
fn every_kind_of_game_has_a_distance_and_a_line_as_long() {
    for (game, distance) in [
        ("tictactoe ..X|OX.|..O", 1),
        ("tictactoe X..|.X.|.O.", 4),
        ("tictactoe XXX|OO.|...", 0),
        ("connect4 4455", 3),
        ("connect4 44553", 2),
        ("chomp 2x5", 9),
        ("wythoff 6,10", 8),
        ("(1,0)..,(0,1)..,(1,1).. 6,10", 8),
        ("(1,0)..,(0,1).. 5,5 --misere", 9),
        ("domineering 2x2", 1),
        ("toads T..F", 4),
    ] {
        let found = json(&format!("solve {game} --distance --line"));
        assert_eq!(found["distance"], distance, "{game}");
        assert_eq!(found["line"].as_array().unwrap().len(), distance, "{game}");
        assert_eq!(found["best_move"], found["line"][0], "{game}");
    }
    for game in ["kalah:3x3", "connect4:4x4 12 --misere", "cram 4x4", "tictactoe:3x4x3"] {
        let exact = json(&format!("solve {game} --distance --line --threads 3"));
        assert_eq!(exact["distance"], exact["line"].as_array().unwrap().len(), "{game}");
        assert_eq!(json(&format!("solve {game} --line --threads 1"))["line"], exact["line"]);
    }
    assert_eq!(json("solve tictactoe --distance").get("distance"), Some(&Value::Null));
    assert_eq!(json("solve tictactoe b2,b1").get("distance"), None);
    let rows = run_with("solve connect4 --file - --distance --format csv", b"4455\n").out;
    assert!(rows.contains(",distance,best_move\n") && rows.ends_with(",4455,3,3\n"), "{rows}");
    fails("solve cram 7x8 --distance --time-limit 50ms", 3, "time limit");
}

/// Plays the strategy from node `id` against every reply, and returns the least that it scores.
fn least_score<B: Board>(
    board: &B,
    nodes: &[Value],
    id: usize,
    position: &B::Position,
    our_turn: bool,
) -> i64 {
    let node = &nodes[id];
    assert_eq!((&node["id"], &node["our_turn"]), (&json!(id), &json!(our_turn)));
    assert_eq!(node["position"], board.draw(position));
    let sign = if our_turn { 1 } else { -1 };
    let mut legal = Vec::from_iter(board.moves(position));
    if legal.is_empty() {
        assert_eq!(node["payoff"], sign * board.payoff(position));
        return sign * board.payoff(position);
    }
    let branches = node["moves"].as_array().unwrap();
    let branch =
        |mv: &B::Move| branches.iter().find(|it| it["move"] == board.move_name(position, mv));
    if our_turn {
        legal.retain(|mv| branch(mv).is_some());
        assert_eq!(legal.len(), 1);
    }
    let score = |mv: &B::Move| {
        let branch = branch(mv).expect("an answer to every reply");
        let reward = sign * board.reward(position, mv);
        assert_eq!(branch["reward"].as_i64().unwrap_or(0), reward);
        let to = branch["to"].as_u64().unwrap() as usize;
        let our_turn = our_turn == board.moves_again(position, mv);
        reward + least_score(board, nodes, to, &board.play(position, mv), our_turn)
    };
    legal.iter().map(score).min().unwrap()
}

/// Checks that the strategy makes the whole value for the winner, and returns that value.
fn verify(board: &impl Board, game: &str, position: &str) -> i64 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strategy.jsonl");
    let found = json(&format!("solve {game} {position} --strategy '{}'", path.display()));
    let text = fs::read_to_string(path).unwrap();
    let nodes = Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()));
    let value = found["value"].as_i64().unwrap();
    let start = board.read(position).unwrap();
    assert_eq!(least_score(board, &nodes, 0, &start, value >= 0), value.abs(), "{game}");
    value
}

#[test]
fn a_strategy_holds_against_every_reply() {
    let noughts = TicTacToe::new(3, 3, 3).unwrap();
    assert_eq!(verify(&TicTacToe::new(3, 4, 3).unwrap(), "tictactoe:3x4x3", ""), 1);
    assert_eq!(verify(&noughts, "tictactoe", ""), 0);
    assert_eq!(verify(&noughts, "tictactoe", "X..|.X.|.O."), -1);
    assert_eq!(verify(&Chomp, "chomp", "3x5"), 1);
    assert_ne!(verify(&Kalah::new(3, 3).unwrap(), "kalah:3x3", ""), 0);
}

#[test]
fn a_strategy_is_drawn_and_obeys_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strategy.dot");
    let strategy = format!("--strategy '{}'", path.display());
    out(&format!("solve wythoff 2,2 {strategy}"));
    let drawn = fs::read_to_string(&path).unwrap();
    assert!(drawn.starts_with("digraph") && drawn.contains("0 -> 1 [label=\"0,0\""), "{drawn}");
    fails(&format!("solve tictactoe:4x4x4 --memory 1M {strategy}"), 3, "strategy has more than");
    assert_eq!(fs::read_to_string(&path).unwrap(), drawn);
    fails(&format!("solve connect4 --file - {strategy}"), 2, "cannot be used with");
    fails(&format!("solve graph - {strategy}"), 2, "--strategy");
}
