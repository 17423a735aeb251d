//! Lists of neighbours: `a: b c` on each line, or a dictionary of lists.

use std::borrow::Cow;

use grundy_boards::Graph;
use grundy_core::Result;

use super::{fields, list::check_room};
use crate::{
    context::Context,
    lines::{is_title, numbered, title_note},
    words::quoted,
};

/// A node and the text of its neighbours, if the line has that form.
fn entry(line: &str) -> Option<(Cow<'_, str>, &str)> {
    let line = line.trim_start_matches(['{', ' ']).trim_end_matches(['}', ',', ';', ' ', '\t']);
    let (node, rest) = quoted(line).or_else(|| {
        let colon = line.find(':')?;
        let node = line[..colon].trim_end();
        (!node.is_empty() && !node.contains([',', ';', '\t']))
            .then(|| (node.into(), &line[colon..]))
    })?;
    let rest = rest.trim_start().strip_prefix(':')?;
    let has_colon = rest.split('"').step_by(2).any(|unquoted| unquoted.contains(':'));
    let stands_apart = rest.is_empty() || rest.starts_with([' ', '\t', '[']);
    (stands_apart && !has_colon).then_some((node, rest))
}

/// Reads the lines after the first `skipped`, if all but their titles are such lists.
pub fn read(text: &str, skipped: usize, context: &Context) -> Option<Result<Graph>> {
    read_lines(text, skipped, context)
        .or_else(|| read_lines(&one_list_a_line(text)?, skipped, context))
}

/// A dictionary of lists, however it is laid out, with each list on a line of its own.
fn one_list_a_line(text: &str) -> Option<String> {
    let entries = text.trim().strip_prefix('{')?.strip_suffix('}')?;
    Some(entries.replace('\n', " ").replace("],", "]\n"))
}

fn read_lines(text: &str, skipped: usize, context: &Context) -> Option<Result<Graph>> {
    let is_bracket = |line: &str| line.trim_end_matches([',', ';']) == "}" || line.ends_with('{');
    let lines =
        || numbered(text).filter(move |&(number, line)| number > skipped && !is_bracket(line));
    let titles = lines().take_while(|&(_, line)| entry(line).is_none() && is_title(line)).count();
    let entries = || lines().skip(titles).map(|(number, line)| Some((number, entry(line)?)));
    if !entries().all(|entry| entry.is_some()) || entries().flatten().all(|it| it.1.1.is_empty()) {
        return None;
    }
    lines().take(titles).for_each(|(number, line)| context.note(&title_note(number, line)));
    let mut graph = Graph::new();
    let mut names = Vec::new();
    let read = entries().flatten().try_for_each(|(number, (node, rest))| {
        let from = graph.add_node(&node)?;
        fields::split(rest, &mut names);
        for name in &names {
            let to = graph.add_node(name)?;
            graph.join(from, to);
        }
        check_room(&graph, number, context)
    });
    Some(read.map(|()| graph))
}
