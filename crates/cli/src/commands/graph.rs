//! `solve graph`.

use std::{io::Write, path::Path};

use grundy_boards::Graph;
use grundy_catalogue::graph::{self, GraphAnswer, TokenMove, TokensAnswer};
use grundy_core::Outcome;
use grundy_read::edges;

use crate::{
    args::{Counted, Format},
    csv::{self, Row},
    failure::{Failure, Result},
    output::Output,
    run::Run,
};

/// The columns of names are at least as wide as their header, and grow with the names up to this.
const NAME_WIDTHS: (usize, usize) = ("best_move".len(), 30);

pub fn read(path: &Path, Counted { counted }: Counted, run: &Run) -> Result<Graph> {
    run.reading(|context| edges::parse(&grundy_read::text(path)?, counted, context))
}

/// Prints every node, or the answer for a list of `tokens`. JSON has both.
pub fn run(graph: &Graph, tokens: Option<&str>, misere: bool, run: &Run) -> Result {
    let format = run.format()?;
    let names = tokens.map(edges::names);
    if names.as_ref().is_some_and(Vec::is_empty) {
        return Err(Failure::input("--tokens needs the names of some nodes, as in a,b,b"));
    }
    let answer = graph::solve(graph, &names.unwrap_or_default(), misere, &run.limits)?;
    let mut out = Output::stdout(run);
    match (format, &answer.tokens) {
        (Format::Json, _) => out.json(&answer)?,
        (Format::Csv, None) => rows(&mut out, &answer)?,
        (Format::Csv, Some(tokens)) => token_rows(&mut out, tokens)?,
        (_, None) => text(&mut out, &answer)?,
        (_, Some(tokens)) => token_text(&mut out, tokens)?,
    }
    out.finish()
}

/// A row for each winning move, or one row if there is none.
fn token_rows(out: &mut Output, answer: &TokensAnswer) -> Result {
    for number in 0..answer.winning_moves.len().max(1) {
        let winning = answer.winning_moves.get(number);
        Row::default()
            .cell("outcome", answer.outcome)
            .or_empty("grundy", answer.grundy)
            .or_empty("token", winning.map(|winning| winning.token))
            .or_empty("from", winning.map(|winning| winning.from))
            .or_empty("to", winning.map(|winning| winning.to))
            .write(out, number == 0)?;
    }
    Ok(())
}

fn token_text(out: &mut Output, answer: &TokensAnswer) -> Result {
    let verb = match answer.outcome {
        Outcome::Win => "wins",
        Outcome::Loss => "loses",
        Outcome::Draw => "draws",
    };
    let nimber = answer.grundy.map(|nimber| format!(": the Grundy value is {nimber}"));
    writeln!(out, "The player to move {verb}{}.", nimber.unwrap_or_default())?;
    if !answer.winning_moves.is_empty() {
        writeln!(out, "Winning moves, with tokens counted from 0:")?;
    }
    for TokenMove { token, from, to, .. } in &answer.winning_moves {
        writeln!(out, "  token {token} from {} to {}", from.escape_debug(), to.escape_debug())?;
    }
    Ok(())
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
