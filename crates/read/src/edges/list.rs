//! Lists of edges: `from to` on each line. A line with one name is a node that may have no edges.

use std::mem::take;

use grundy_boards::Graph;
use grundy_core::{Error, Result};

use super::fields;
use crate::{context::Context, words::excerpt};

pub const HINT: &str =
    "hint: an edge is `from to`; quote a name that has a space, a comma or a colon";

pub struct Edges {
    pub graph: Graph,
    pub count: usize,
}

/// Fails if the work must stop, or the graph has outgrown the memory by this line.
pub fn check_room(graph: &Graph, line: usize, context: &Context) -> Result<()> {
    let budget = context.budget();
    if graph.bytes() > budget.memory() {
        return Err(Error::memory(
            budget.memory(),
            format!("the graph fits only up to line {line}"),
        ));
    }
    budget.check()
}

/// Reads numbered lines of so many columns, of which two are `from` and `to`.
pub fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    (columns, [from, to]): (usize, [usize; 2]),
    context: &Context,
) -> Result<Edges> {
    /// The edges that are added at once.
    const BATCH: usize = 1024;

    let (mut graph, mut fields, mut count) = (Graph::new(), Vec::new(), 0);
    let mut waiting = Vec::new();
    for (index, (number, line)) in lines.enumerate() {
        let refuse = |reason: String| {
            Err(Error::input(format!("line {number}: {} {reason}\n  {HINT}", excerpt(line))))
        };
        fields::split(line, &mut fields);
        match &fields[..] {
            [] => {}
            [first, ..] if first.ends_with(':') && !line.contains('"') => {
                return refuse("is a list of neighbours, but other lines are not".into());
            }
            [node] => {
                graph.add_edges(&take(&mut waiting))?;
                graph.add_node(node)?;
            }
            fields if fields.len() == columns => {
                waiting.push((fields[from].clone(), fields[to].clone()));
                count += 1;
            }
            [first, rest @ ..] if first.parse() == Ok(rest.len()) => {
                return refuse(format!(
                    "has {} fields; for counted lists, give --counted",
                    fields.len()
                ));
            }
            _ => return refuse(format!("has {} fields", fields.len())),
        }
        if index % BATCH == BATCH - 1 {
            graph.add_edges(&take(&mut waiting))?;
            check_room(&graph, number, context)?;
        }
    }
    graph.add_edges(&waiting)?;
    Ok(Edges { graph, count })
}
