//! The forms of a graph's file, and several tokens on one graph.

use serde_json::{Value, json};

use crate::common::json_lines;

fn solved(flags: &str, input: &str) -> Value {
    json_lines(&format!("solve graph - {flags}"), input).0.remove(0)
}

#[test]
fn every_form_gives_the_same_graph() {
    let expected = solved("", "1 2\n1 3\n2 3\n4");
    assert_eq!(expected["grundy"], json!({"1": 2, "2": 1, "3": 0, "4": 0}));
    for (flags, input) in [
        ("--counted", "4 3\n1 2\n1 3\n2 3"),
        ("--counted", "4\n1 2\n1 3\n2 3"),
        ("", "1: 2 3\n2: 3\n3:\n4:"),
        ("", "{\n \"1\": [\"2\", \"3\"],\n \"2\": [\"3\"],\n \"4\": []\n}"),
        ("", r#"{"1": ["2", "3"], "2": ["3"], "4": []}"#),
        ("", "{\n 1: [\n  2,\n  3\n ],\n 2: [\n  3\n ],\n 4: []\n}"),
        ("", "digraph { 1 -> {2 3}; 2 -> 3 4 }"),
        (
            "",
            "/* a -> b */ strict digraph \"G\" {\n rankdir=LR; node [shape=box, label=\"]\\\"\"]\n subgraph s { \"1\":n -> 2 -> 3 [label=<<b>x</b>>] }\n 1 -> 3 // 3 -> 1\n 4\n}",
        ),
    ] {
        assert_eq!(solved(flags, input), expected, "{input}");
    }
}

#[test]
fn counts_are_read_only_with_their_flag() {
    let input = "3 2\n1 2\n2 3";
    assert_eq!(
        solved("--counted", input)["outcomes"],
        json!({"1": "loss", "2": "win", "3": "loss"})
    );
    let (answers, note) = json_lines("solve graph - --quiet", input);
    assert!(answers[0]["outcomes"]["1"] == "draw" && note.contains("--counted"), "{note}");
    let lists = solved("--counted", "3\n2 1 2\n1 2\n0");
    assert_eq!(lists["grundy"], json!({"0": 2, "1": 1, "2": 0}));
}

#[test]
fn tokens_are_a_sum_with_or_without_cycles() {
    let expected = json!({"outcome": "win", "grundy": 3, "winning_moves": [{"token": 0, "from": "a", "to": "b"}]});
    assert_eq!(solved("--tokens a,b", "a: b c\nb: c")["tokens"], expected);
    let endless = "a a\na b\nb c";
    assert_eq!(solved("--tokens a,c", endless)["tokens"]["outcome"], "draw");
    assert_eq!(solved("--tokens a,b", endless)["tokens"]["outcome"], "win");
    assert_eq!(solved("--tokens b,c --misere", endless)["tokens"]["outcome"], "loss");
}
