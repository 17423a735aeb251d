//! Edge lists.

mod fields;
mod preamble;

use std::mem::take;

use grundy::boards::Graph;
use preamble::Preamble;

use super::{excerpt, list};
use crate::{
    failure::{Failure, Result},
    run::Run,
};

const HINT: &str = "hint: an edge is `from to`; quote a name that has a space, a comma or a colon";

/// Reads `from to` lines. A line with one name is a node that may have no edges.
pub fn parse(text: &str, run: &Run) -> Result<Graph> {
    let pairs =
        list::items(text).filter(|items| items.iter().all(|it| it.1.starts_with(['[', '('])));
    if let Some(pairs) = pairs {
        return read(pairs.into_iter(), (2, [0, 1]), run);
    }
    let opens_dot = |line: &str| line.contains("digraph") && line.contains('{');
    if let Some(at) = text.lines().take(20).position(opens_dot) {
        return Err(Failure::input(format!(
            "line {}: this is a Graphviz file\n  hint: keep only its `from -> to` lines",
            at + 1
        )));
    }
    let Preamble { lines, columns } = preamble::find(text);
    if lines > 0 {
        run.note(format!("the edges are read from line {} on, after a header or title", lines + 1));
    }
    read((1..).zip(text.split('\n')).skip(lines), columns, run)
}

fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    (columns, [from, to]): (usize, [usize; 2]),
    run: &Run,
) -> Result<Graph> {
    let (mut graph, mut fields, mut edges) = (Graph::new(), Vec::new(), 0_usize);
    let mut waiting = Vec::new();
    for (count, (number, line)) in lines.enumerate() {
        let refuse = |reason: String| {
            Err(Failure::input(format!("line {number}: {} {reason}\n  {HINT}", excerpt(line))))
        };
        fields::split(line, &mut fields);
        match &fields[..] {
            [] => {}
            [first, ..] if first.ends_with(':') && !line.contains('"') => {
                return refuse("looks like a list of neighbours".into());
            }
            [node] => {
                graph.add_edges(&take(&mut waiting))?;
                graph.add_node(node)?;
            }
            fields if fields.len() == columns => {
                waiting.push((fields[from].clone(), fields[to].clone()));
                edges += 1;
            }
            _ => return refuse(format!("has {} fields", fields.len())),
        }
        if count % 1024 == 1023 {
            graph.add_edges(&take(&mut waiting))?;
            run.check()?;
            if graph.bytes() > run.memory() {
                let reason = format!("the graph fits only up to line {number}");
                return Err(grundy::Error::memory(run.memory(), reason).into());
            }
        }
    }
    graph.add_edges(&waiting)?;
    let count = |node| graph.node_name(node)?.parse::<usize>().ok();
    if edges == 0 {
        return Err(Failure::input(format!("the file has no edges\n  {HINT}")));
    } else if count(1) == Some(edges - 1) && count(0) >= Some(graph.nodes().len().max(4) - 1) {
        run.note("the first line is read as an edge; if it counts nodes and edges, remove it");
    }
    Ok(graph)
}
