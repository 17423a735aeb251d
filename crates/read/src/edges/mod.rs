//! Edge lists.

mod fields;
mod preamble;

use std::mem::take;

use grundy_boards::Graph;
use grundy_core::{Error, Result};
use preamble::Preamble;

use crate::{context::Context, list, words::excerpt};

const HINT: &str = "hint: an edge is `from to`; quote a name that has a space, a comma or a colon";

/// Reads `from to` lines. A line with one name is a node that may have no edges.
pub fn parse(text: &str, context: &Context) -> Result<Graph> {
    let pairs =
        list::items(text).filter(|items| items.iter().all(|it| it.1.starts_with(['[', '('])));
    if let Some(pairs) = pairs {
        return read(pairs.into_iter(), (2, [0, 1]), context);
    }
    let opens_dot = |line: &str| line.contains("digraph") && line.contains('{');
    if let Some(at) = text.lines().take(20).position(opens_dot) {
        return Err(Error::input(format!(
            "line {}: this is a Graphviz file\n  hint: keep only its `from -> to` lines",
            at + 1
        )));
    }
    let Preamble { lines, columns } = preamble::find(text);
    if lines > 0 {
        context.note(&format!(
            "the edges are read from line {} on, after a header or title",
            lines + 1
        ));
    }
    read((1..).zip(text.split('\n')).skip(lines), columns, context)
}

fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    (columns, [from, to]): (usize, [usize; 2]),
    context: &Context,
) -> Result<Graph> {
    let (mut graph, mut fields, mut edges) = (Graph::new(), Vec::new(), 0_usize);
    let mut waiting = Vec::new();
    for (count, (number, line)) in lines.enumerate() {
        let refuse = |reason: String| {
            Err(Error::input(format!("line {number}: {} {reason}\n  {HINT}", excerpt(line))))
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
            context.budget().check()?;
            if graph.bytes() > context.budget().memory() {
                let reason = format!("the graph fits only up to line {number}");
                return Err(Error::memory(context.budget().memory(), reason));
            }
        }
    }
    graph.add_edges(&waiting)?;
    let count = |node| graph.node_name(node)?.parse::<usize>().ok();
    if edges == 0 {
        return Err(Error::input(format!("the file has no edges\n  {HINT}")));
    } else if count(1) == Some(edges - 1) && count(0) >= Some(graph.nodes().len().max(4) - 1) {
        context.note("the first line is read as an edge; if it counts nodes and edges, remove it");
    }
    Ok(graph)
}
