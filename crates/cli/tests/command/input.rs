//! Every reader gives one result for the many ways in which a file is saved, and refuses doubt.

use crate::common::{fails, run_with};

/// What a command prints for this input, without the keys that repeat how it was spelled.
#[track_caller]
fn result(command: &str, input: &[u8]) -> String {
    let ran = run_with(&format!("{command} --format json"), input);
    assert_eq!(ran.code, 0, "{command} on {:?}: {}", String::from_utf8_lossy(input), ran.err);
    let answer = |line: &str| line.split(r#","position""#).next().map(String::from);
    ran.out.lines().filter_map(answer).collect()
}

/// Each reader, the header of its column, and some items.
const READERS: [(&str, &str, [&str; 3]); 8] = [
    ("heaps nim --file -", "heaps", ["3,4,5", "1 3 5 7", "9"]),
    ("solve staircase --file -", "position", ["300,4,1", "5 6 7", "9"]),
    ("pots", "coins", ["5", "-1", "600"]),
    ("survey file - --limit 300", "rule", ["1,4,5", "0.77", "kayles"]),
    ("solve connect4 --file -", "position", ["4455", "1212121", "44556"]),
    ("solve wythoff --file -", "position", ["1,2", "0,0", "3,0"]),
    ("value --file -", "expression", ["{0,*|0}", "-1 + 3", "domineering(2x3)"]),
    ("value", "expression", ["{0,*|0}", "-1 + 3", "domineering(2x3)"]),
];

#[test]
fn encodings_titles_quotes_and_brackets_change_nothing() {
    for (command, header, items) in READERS {
        let (plain, quoted) = (items.join("\n"), items.map(|item| format!("\"{item}\"")));
        let expected = result(command, plain.as_bytes());
        let mut spellings = vec![
            format!("\u{feff}{}\r\n\r\n", items.join("\r\n")),
            items.join("\r"),
            format!("My own list\n\"\"\n\n{header}\n{};\n", items.join(",\n\n")),
            quoted.join("\n"),
            format!("[{}]", quoted.join(", ")),
            format!("[\n  {}\n]\n", quoted.join(",\n  ")),
            items.map(|item| format!("[{item}]")).join("\n"),
        ];
        if command != "value" {
            spellings.push(format!("note,{header}\nx,{}", quoted.join("\ny,")));
        }
        for text in spellings {
            assert_eq!(result(command, text.as_bytes()), expected, "{command}: {text:?}");
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide = Vec::from_iter(format!("\u{feff}{plain}").encode_utf16().flat_map(order));
            assert_eq!(result(command, &wide), expected, "{command}");
        }
    }
}

#[test]
fn a_graph_is_the_same_under_any_title() {
    let expected = result("solve graph -", b"1 2\n2 3");
    let titles =
        ["Edges", "Edges:", "My game", "u v", "Graph of 3 nodes\n====", "from_node,to_node"];
    for title in titles {
        assert_eq!(result("solve graph -", format!("{title}\n1 2\n2 3").as_bytes()), expected);
    }
    for list in ["edges = [(1, 2), (2, 3)]", "[\n [\n  1,\n  2\n ],\n [\"2\", \"3\"]\n]"] {
        assert_eq!(result("solve graph -", list.as_bytes()), expected);
    }
    for (text, node) in [("x y\na b", "x"), ("\"Lone\"\na b", "Lone"), ("Al Bo\nCy Di", "Al")] {
        assert!(result("solve graph -", text.as_bytes()).contains(&format!("\"{node}\":")));
    }
}

#[test]
fn doubt_is_refused_or_noted() {
    let cases = [
        ("solve graph -", "a b c\nb c", 2, "line 1: `a b c` has 3 fields"),
        ("solve graph -", "a: b\nb c", 2, "line 1: `a: b` is a list of neighbours, but"),
        ("solve graph -", "digraph {\na -> ;\n}", 2, "line 2: an arrow leads to no node"),
        ("solve graph -", "digraph {\na -> b", 2, "ends before its last `}`"),
        ("solve graph - --counted", "3 3\n1 2\n2 3", 2, "counts 3 edges, but the file has 2"),
        ("solve graph - --counted", "3 2\n1 2\n2 7", 2, "there is a node 7"),
        ("solve graph - --tokens a,z", "a b", 2, "z"),
        (
            "pots --cases",
            "2\n2\n8 15\n3\n2 2",
            2,
            "case 2 has the length 3, but 2 numbers are left",
        ),
        ("heaps nim --file -", "1,000 5", 2, "thousands marks"),
        ("solve staircase --file -", "1,2\n3,,1", 2, "line 2: a size is missing"),
        ("solve graph -", "a-b\nb-c", 2, "no edges"),
        ("solve graph -", "3 2\n1 2\n2 3", 0, "if it counts nodes and edges"),
        ("solve tictactoe --file -", "b2 b1", 0, "only the first field"),
        ("solve connect4 --file -", "position\nabout 4455\n4455", 2, "line 2"),
        ("pots", "2\n2\n8 15\n3\n2 2", 0, "all lines as one row"),
        ("value", "nonsense", 2, "line 1"),
    ];
    for (command, text, code, cause) in cases {
        let ran = run_with(command, text.as_bytes());
        assert!(ran.code == code && ran.err.contains(cause), "{text:?}: {}", ran.err);
    }
}

#[test]
fn no_flag_is_ignored_and_no_file_of_the_run_is_replaced() {
    fails("pots 1 2 3 --seed 4", 2, "--seed");
    fails("play chomp 2x2 --right", 2, "--right");
    fails("play chomp 2x2 --circle", 2, "play pots");
    fails("table 1,2 --to 4 --plot a.png", 2, "SVG");
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().display();
    std::fs::write(&file, "0.77").unwrap();
    fails(&format!("survey file {path} -o {path}"), 2, "replace the list of rules");
    fails(&format!("survey merge {path} -o {path}"), 2, "replace the shard");
    fails(&format!("table 1,2 --to 4 -o {path} --plot {path}"), 2, "replace the output");
    fails(&format!("pots {path}"), 2, "--file");
    assert_eq!(std::fs::read(&file).unwrap(), b"0.77");
}
