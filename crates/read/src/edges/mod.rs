//! Graphs: lists of edges or of neighbours, with or without counts, and Graphviz files.

mod counted;
mod dot;
mod fields;
mod list;
mod neighbours;
mod preamble;

use grundy_boards::Graph;
use grundy_core::{Error, Result};
use list::{Edges, HINT};
use preamble::Preamble;

use crate::{context::Context, lines::numbered};

/// Reads a graph. `counted` says whether its first line counts its nodes and edges.
pub fn parse(text: &str, counted: Option<bool>, context: &Context) -> Result<Graph> {
    if counted == Some(true) {
        return counted::read(text, context);
    }
    let pairs = crate::list::items(text);
    let Edges { graph, count } = match pairs
        .filter(|all| all.iter().all(|it| it.1.starts_with(['[', '('])))
    {
        Some(pairs) => list::read(pairs.into_iter(), (2, [0, 1]), context)?,
        None => {
            if let Some(graph) =
                dot::read(text, context).or_else(|| neighbours::read(text, 0, context))
            {
                return graph;
            }
            let Preamble { lines, columns } = preamble::find(text);
            let edges = list::read((1..).zip(text.split('\n')).skip(lines), columns, context)?;
            if lines > 0 {
                let first = lines + 1;
                context.note(&format!(
                    "the edges are read from line {first} on, after a header or title"
                ));
            }
            if counted.is_none() && may_be_counted(text, &edges) {
                context.doubt_once(
                    "the first line is read as part of the graph; if it counts nodes and edges, give --counted",
                );
            }
            edges
        }
    };
    if count == 0 {
        Err(Error::input(format!("the file has no edges\n  {HINT}")))
    } else {
        Ok(graph)
    }
}

/// Whether the first line of numbers would be right as a count.
fn may_be_counted(text: &str, Edges { graph, count }: &Edges) -> bool {
    let first = numbered(text).take(10).find_map(|(_, line)| counted::numbers(line));
    let is_within = |nodes: usize, node| {
        graph.node_name(node).is_some_and(|it| it.parse().is_ok_and(|it: usize| it <= nodes))
    };
    match first.as_deref() {
        Some(&[nodes]) => graph.nodes().all(|node| is_within(nodes, node)),
        // The count of the edges may be a node that no other line names.
        Some(&[nodes, edges]) => {
            edges > 0
                && edges == count.wrapping_sub(1)
                && graph.nodes().filter(|&node| !is_within(nodes, node)).count() <= 1
        }
        _ => false,
    }
}

/// The names in a list such as `a,b,c`. One that has a comma is quoted.
pub fn names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    fields::split(text, &mut names);
    names.into_iter().map(Into::into).collect()
}
