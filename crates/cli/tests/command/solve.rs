//! The contract of `solve` and `play`.

use crate::common::{fails, json, out, run_with};
use serde_json::{Value, json};

#[test]
fn a_position_has_a_value_moves_and_a_line() {
    let found = json("solve connect4 4455 --line");
    assert_eq!(
        (&found["outcome"], &found["value"], &found["line"]),
        (&json!("win"), &json!(18), &json!(["3", "1", "2"]))
    );
    assert!(found["nodes"].is_u64());
    assert_eq!(
        json("solve connect4:4x4 121212 --moves")["moves"][0],
        json!({"move": "1", "value": 5})
    );
    assert_eq!(json("solve cram 4x5")["grundy"], 2);
    assert_eq!(json("solve cram 3x4 --misere").get("grundy"), None);
    assert_eq!(json("solve wythoff 6,10")["outcome"], "loss");
    assert_eq!(json("solve TicTacToe:3x4x4")["outcome"], "draw");
    let kalah = json("solve kalah:3x3 1");
    assert_eq!(kalah["final_margin"].as_i64(), kalah["value"].as_i64().map(|value| value + 1));
    assert!(
        out("solve tictactoe 'xx.|oo.|...'")
            .contains("1 X X .\n2 O O .\n3 . . .\n\nX, who is to move, wins")
    );
}

#[test]
fn a_file_gives_one_object_a_line() {
    let values = |game: &str, key: &str, text: &str| -> Vec<Value> {
        let ran = run_with(&format!("solve {game} --file - --format json"), text.as_bytes());
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone())
            .collect()
    };
    for text in [
        "4455 18\n1212121 -18\n",
        "moves,score\r\n4455,18\r\n\r\n\"1212121\",-18,\r\n",
        "# two\n4455;\n1212121",
    ] {
        assert_eq!(values("connect4", "value", text), [18, -18]);
    }
    assert_eq!(values("cram", "grundy", "##..|....|....|....\t3\n# a comment\n3x4"), [3, 1]);
    assert_eq!(values("wythoff", "grundy", "10,1\n100 0\n10, 6"), [11, 100, 0]);
    assert!(
        run_with("solve connect4 --file -", b"4455,18\n,18\n").err.contains("first field is empty")
    );
    assert!(run_with("solve connect4 --file -", b"44\n48\n").err.contains("line 2: move 2, `8`"));
}

#[test]
fn a_graph_has_outcomes_distances_and_nimbers() {
    let solve = |text: &str| {
        serde_json::from_str::<Value>(&run_with("solve graph - --format json", text.as_bytes()).out)
            .unwrap()
    };
    let plain = solve("a b\nb c\na c\n");
    assert_eq!(plain["outcomes"], json!({"a": "win", "b": "win", "c": "loss"}));
    assert_eq!(
        (&plain["grundy"]["a"], &plain["distances"]["a"], &plain["best_moves"]["a"]),
        (&json!(2), &json!(1), &json!("c"))
    );
    for text in [
        "Edges\nFrom,To\n\"a\",b,\n\nb\tc # note\na -> c",
        "My graph\nto,weight,from\nb,1,a\nc,1,b\nc,1,a",
        "% three edges\n(a, b)\nb;c\n  a   c",
    ] {
        assert_eq!(solve(text), plain);
    }
    let looped = solve("x y\ny x\n");
    assert_eq!((&looped["outcomes"]["x"], looped.get("grundy")), (&json!("draw"), None));
    assert!(
        run_with("solve graph - --format csv", b"=cmd() \"a,b\"")
            .out
            .contains("\n'=cmd(),win,1,\"a,b\",1\n")
    );
    assert!(run_with("solve graph -", b"a b\nb c 3\n").err.contains("line 2"));
}

#[test]
fn bad_games_and_positions_are_exit_2() {
    fails("solve chess", 2, "not a known game");
    fails("solve connect4:20x20", 2, "at most 128");
    fails("solve connect4 4444444", 2, "move 7, `4`, is illegal: column 4 is full");
    fails("solve cram", 2, "3x4");
    fails("solve connect4 --time-limit 50ms", 3, "time limit");
    fails("solve connect4 4x4", 2, "write connect4:4x4");
    fails("solve nim 3 4", 2, "grundy heaps nim");
    fails("solve chomp 30x30 --memory 1M", 3, "; 8x8 would fit");
    assert_eq!(json("solve chomp 8x8 --memory 1M")["outcome"], "win");
    fails("value domineering(7x7) --memory 2M", 3, "memory limit");
}

#[test]
fn a_person_can_play_mistype_and_ask_for_hints() {
    let play = |game: &str, typed: &str| run_with(&format!("play {game}"), typed.as_bytes()).out;
    let pots = play("pots 5 2 7 8", "up\nhint\nright\nl\n");
    assert!(
        ["`up` is not a legal move", "a best move is right", "You win by 4."]
            .iter()
            .all(|text| pots.contains(text)),
        "{pots}"
    );
    assert!(play("heaps nim 1 2", "2 -> 0\n").ends_with("The computer wins.\n"));
    assert!(play("heaps nim 1 2 --misere", "2 0\n").ends_with("You win.\n"));
    assert!(play("chomp 2x2 --second", "a2\n").ends_with("The computer wins.\n"));
    assert!(play("kalah:1x1", "1\n").ends_with("It is a draw.\n"));
    assert!(play("tictactoe", "b2\n").ends_with("left unfinished.\n"));
}
