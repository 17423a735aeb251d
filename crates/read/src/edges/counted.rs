//! Graphs as contests give them, after a line that counts their nodes and perhaps their edges.
//!
//! The nodes are numbered from 1, or from 0 if that number occurs, and those with no edge are nodes too.

use grundy_boards::Graph;
use grundy_core::{Error, Game, Result};

use super::{
    fields,
    list::{self, check_room},
    neighbours,
};
use crate::{
    context::{Context, fault},
    lines::{is_title, numbered, title_note},
    words::excerpt,
};

/// The least that a node takes in a graph.
const BYTES_A_NODE: usize = 40;

pub fn numbers(line: &str) -> Option<Vec<usize>> {
    let mut words = Vec::new();
    fields::split(line, &mut words);
    words.iter().map(|word| word.parse().ok()).collect()
}

pub fn read(text: &str, context: &Context) -> Result<Graph> {
    let mut lines = numbered(text).skip_while(|&(number, line)| {
        let is_skipped = is_title(line);
        is_skipped.then(|| context.note(&title_note(number, line))).is_some()
    });
    let (first, line) = lines.next().ok_or_else(|| Error::input("the file has no counts"))?;
    let (nodes, edges) = match numbers(line).as_deref() {
        Some(&[nodes]) if nodes > 0 => (nodes, None),
        Some(&[nodes, edges]) if nodes > 0 => (nodes, Some(edges)),
        _ => return Err(fault(first, format!("{} is no count of nodes and edges", excerpt(line)))),
    };
    let memory = context.budget().memory();
    if nodes > memory / BYTES_A_NODE {
        return Err(Error::memory(memory, format!("{nodes} nodes do not fit")));
    }
    let rest = || numbered(text).filter(move |&(number, _)| number > first);
    if edges.is_none()
        && let Some(graph) = counted_lists(nodes, rest, context)
    {
        return graph;
    }
    let listed = match neighbours::read(text, first, context) {
        Some(graph) => graph?,
        None => list::read(rest(), (2, [0, 1]), context)?.graph,
    };
    let found: usize = listed.nodes().map(|node| listed.moves(&node).into_iter().count()).sum();
    if let Some(edges) = edges.filter(|&edges| edges != found) {
        return Err(fault(first, format!("it counts {edges} edges, but the file has {found}")));
    }
    renumbered(listed, nodes, first, context)
}

fn numbered_nodes(nodes: usize, lowest: usize, context: &Context) -> Result<Graph> {
    let mut graph = Graph::new();
    for node in lowest..lowest + nodes {
        graph.add_node(&node.to_string())?;
        context.budget().check()?;
    }
    Ok(graph)
}

/// The same graph with all of its nodes in order, if their names are numbers.
fn renumbered(listed: Graph, nodes: usize, line: usize, context: &Context) -> Result<Graph> {
    let number = |node| listed.node_name(node)?.parse::<usize>().ok();
    let Some(numbers) = listed.nodes().map(number).collect::<Option<Vec<_>>>() else {
        let found = listed.nodes().len();
        let miscount =
            || fault(line, format!("it counts {nodes} nodes, but the file names {found}"));
        return if found == nodes { Ok(listed) } else { Err(miscount()) };
    };
    let lowest = usize::from(!numbers.contains(&0));
    if let Some(beyond) = numbers.iter().find(|&&number| number >= lowest + nodes) {
        return Err(fault(
            line,
            format!("it counts {nodes} nodes from {lowest}, but there is a node {beyond}"),
        ));
    }
    let mut graph = numbered_nodes(nodes, lowest, context)?;
    let place = |node: u32| (numbers[node as usize] - lowest) as u32;
    for from in listed.nodes() {
        listed.moves(&from).into_iter().for_each(|to| graph.join(place(from), place(to)));
    }
    Ok(graph)
}

/// Reads a line for each node, with the count of its neighbours and then those, if that is the form.
fn counted_lists<'a, L: Iterator<Item = (usize, &'a str)>>(
    nodes: usize,
    lines: impl Fn() -> L,
    context: &Context,
) -> Option<Result<Graph>> {
    let list = |line| numbers(line).filter(|list| list.first() == Some(&(list.len().max(1) - 1)));
    let (mut count, mut has_zero, mut has_last) = (0, false, false);
    for (_, line) in lines().take(nodes) {
        let list = list(line)?;
        count += 1;
        has_zero |= list[1..].contains(&0);
        has_last |= list[1..].contains(&nodes);
    }
    if count < nodes {
        return None;
    } else if let Some((number, _)) = lines().nth(nodes) {
        return Some(Err(fault(
            number,
            format!("there is more after the lists of all {nodes} nodes"),
        )));
    } else if !has_zero && !has_last {
        context.doubt_once("the lists are read as those of nodes 0, 1, 2…, since none names the last node by 1, 2, 3…");
    }
    let lowest = usize::from(has_last && !has_zero);
    let read = || {
        let mut graph = numbered_nodes(nodes, lowest, context)?;
        for (from, (number, line)) in (0..).zip(lines()) {
            for to in list(line).into_iter().flatten().skip(1) {
                if to - lowest >= nodes {
                    return Err(fault(
                        number,
                        format!("there is no node {to} among {nodes} from {lowest}"),
                    ));
                }
                graph.join(from, (to - lowest) as u32);
            }
            check_room(&graph, number, context)?;
        }
        Ok(graph)
    };
    Some(read())
}
