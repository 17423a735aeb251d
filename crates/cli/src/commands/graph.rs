//! `solve graph`.

use std::{io::Write, path::Path};

use grundy_catalogue::graph::{self, GraphAnswer};
use grundy_read::edges;

use crate::{args::Format, csv, failure::Result, output::Output, run::Run};

/// The columns of names are at least as wide as their header, and grow with the names up to this.
const NAME_WIDTHS: (usize, usize) = ("best_move".len(), 30);

pub fn run(path: &Path, misere: bool, run: &Run) -> Result {
    let format = run.format()?;
    let graph = run.reading(|context| edges::parse(&grundy_read::text(path)?, context))?;
    let answer = graph::solve(&graph, misere, &run.limits)?;
    let mut out = Output::stdout(run);
    match format {
        Format::Json => out.json(&answer)?,
        Format::Csv => rows(&mut out, &answer)?,
        _ => text(&mut out, &answer)?,
    }
    out.finish()
}

fn or_empty(number: Option<u32>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn rows(out: &mut Output, answer: &GraphAnswer) -> Result {
    out.text("node,outcome,distance,best_move,grundy\n");
    for node in answer.nodes() {
        let [name, best] = [node.name, node.best_move.unwrap_or_default()].map(csv::cell);
        let [distance, grundy] = [node.distance, node.grundy].map(or_empty);
        writeln!(out, "{name},{},{distance},{best},{grundy}", node.outcome)?;
        out.spill()?;
    }
    Ok(())
}

fn text(out: &mut Output, answer: &GraphAnswer) -> Result {
    let longest = answer.nodes().map(|node| node.name.len()).max().unwrap_or(0);
    let width = longest.clamp(NAME_WIDTHS.0, NAME_WIDTHS.1);
    let row = |out: &mut Output, [node, outcome, distance, best, grundy]: [&str; 5]| {
        let line = format!("{node:<width$}  {outcome:<7}  {distance:>8}  {best:<width$}  {grundy}");
        writeln!(out, "{}", line.trim_end().replace(char::is_control, "\u{fffd}"))
    };
    out.text(
        "The outcome is for the player to move from each node, \
         and the distance counts moves to the end.\n",
    );
    let last_column = if answer.has_nimbers() { "grundy" } else { "" };
    row(out, ["node", "outcome", "distance", "best_move", last_column])?;
    for node in answer.nodes() {
        let [distance, grundy] = [node.distance, node.grundy].map(or_empty);
        let best = node.best_move.unwrap_or_default();
        row(out, [node.name, &node.outcome.to_string(), &distance, best, &grundy])?;
        out.spill()?;
    }
    Ok(())
}
