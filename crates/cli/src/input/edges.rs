//! Edge lists.

use std::borrow::Cow;

use grundy::boards::Graph;

use super::{excerpt, is_wrapping, lines::quoted};
use crate::{
    failure::{Failure, Result},
    run::Run,
};

const HEADERS: [[&str; 2]; 9] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["parent", "child"],
    ["tail", "head"],
    ["node1", "node2"],
    ["fromnodeid", "tonodeid"],
];

/// Splits a line at commas, semicolons, tabs or arrows, or if it has none of them, at spaces.
fn split<'a>(line: &'a str, fields: &mut Vec<Cow<'a, str>>) {
    fields.clear();
    let mut rest = line.trim_matches(|c: char| c.is_whitespace() || ",;\u{feff}".contains(c));
    if rest.starts_with(['#', '%']) || is_wrapping(rest) || rest.starts_with("//") {
        return;
    }
    let bracketed = [('(', ')'), ('[', ']')].into_iter().find_map(|(open, close)| {
        rest.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    });
    rest = bracketed.unwrap_or(rest);
    let mut unquoted = rest.split(" #").next().unwrap_or(rest).split('"').step_by(2);
    let spaces = !unquoted.any(|text| text.contains([',', ';', '\t', '→']) || text.contains("->"));
    let is_separator = |c: char| matches!(c, ',' | ';' | '\t' | '→') || spaces && c.is_whitespace();
    loop {
        rest = rest.trim_start_matches(|c: char| is_separator(c) || c.is_whitespace());
        if let Some(after) = rest.strip_prefix("->") {
            rest = after;
        } else if rest.is_empty()
            || fields.len() >= 2 && (rest.starts_with('#') || rest.starts_with("//"))
        {
            return;
        } else if let Some((name, after)) = quoted(rest) {
            fields.push(name);
            rest = after;
        } else {
            let mut name = rest.split(is_separator).next().unwrap_or(rest);
            if !spaces {
                name = name
                    .split("->")
                    .next()
                    .and_then(|name| name.split(" #").next())
                    .unwrap_or(name);
            }
            rest = &rest[name.len()..];
            fields.push(name.trim_end().into());
        }
    }
}

/// What the start of a file says about the rest.
#[derive(Default)]
struct Preamble {
    /// The lines that are titles or a header.
    lines: usize,
    /// From a header: the number of columns, and which are `from` and `to`.
    columns: Option<(usize, [usize; 2])>,
}

fn preamble(text: &str) -> Preamble {
    let (mut fields, mut first_lines) = (Vec::new(), Vec::new());
    let is_table = |line: &str| line.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t']);
    for (number, line) in (1..).zip(text.split('\n')) {
        split(line, &mut fields);
        let names: Vec<_> =
            fields.iter().map(|name| name.to_lowercase().replace(['_', ' '], "")).collect();
        let place = |word: &str| names.iter().position(|name| name == word);
        let header = HEADERS.iter().find_map(|[from, to]| Some([place(from)?, place(to)?]));
        // Two words above a table are its title, but two fields like its own are an edge.
        let after_edge =
            first_lines.iter().any(|&(_, count, _, table)| count == 2 && table == is_table(line));
        if let Some(places) = header.filter(|_| !after_edge && (names.len() == 2 || is_table(line)))
        {
            return Preamble { lines: number, columns: Some((names.len(), places)) };
        } else if !names.is_empty() {
            let numeric = names.iter().all(|name| name.parse::<i64>().is_ok());
            first_lines.push((number, names.len(), numeric, is_table(line)));
        }
        if first_lines.len() == 8 {
            break;
        }
    }
    // Sentences above the first edge are titles.
    match first_lines.iter().take_while(|&&(_, count, numeric, _)| count > 2 && !numeric).count() {
        titles if titles == 0 || titles == first_lines.len() => Preamble::default(),
        titles => Preamble { lines: first_lines[titles - 1].0, columns: None },
    }
}

/// Reads `from to` lines. A line with one name is a node that may have no edges.
pub fn parse(text: &str, run: &Run) -> Result<Graph> {
    let (mut graph, mut fields) = (Graph::new(), Vec::new());
    let Preamble { lines: skipped, columns } = preamble(text);
    let (columns, [from, to]) = columns.unwrap_or((2, [0, 1]));
    if skipped > 0 {
        run.note(format!(
            "the edges are read from line {} on, after a header or title",
            skipped + 1
        ));
    }
    for (number, line) in (1..).zip(text.split('\n')).skip(skipped) {
        split(line, &mut fields);
        match &fields[..] {
            [] => {}
            [node] => _ = graph.add_node(node)?,
            fields if fields.len() == columns => graph.add_edge(&fields[from], &fields[to])?,
            _ => {
                let hint = "hint: an edge is `from to`; quote a name that has a space or a comma";
                return Err(Failure::input(format!(
                    "line {number}: {} has {} fields\n  {hint}",
                    excerpt(line),
                    fields.len()
                )));
            }
        }
        if number % 65_536 == 0 {
            run.check()?;
        }
    }
    if graph.nodes().is_empty() { Err(Failure::input("the file has no edges")) } else { Ok(graph) }
}
