//! `winner`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use grundy_catalogue::{
    games::AnyGame,
    winner::{self, WinnerAnswer, WinningMove},
};
use grundy_read::items::{self, expression_in};

use super::value::verdict;
use crate::{
    args::Format,
    csv::Row,
    failure::{Failure, Result},
    output::Output,
    run::Run,
};

#[derive(clap::Args)]
pub struct Args {
    /// A sum of positions and values, as for `value`
    #[arg(conflicts_with = "file", required_unless_present = "file")]
    expression: Vec<String>,
    /// Read one expression from each line
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    #[command(flatten)]
    wanted: Wanted,
}

/// What is wanted beside the outcome.
#[derive(clap::Args)]
pub struct Wanted {
    /// List the winning moves of each side
    #[arg(long)]
    moves: bool,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let mut printer = self.wanted.printer(run)?;
        if let Some(path) = &self.file {
            self.run_file(path, &mut printer, run)?;
        } else {
            let expression = expression_in(&self.expression.join(" "));
            printer.print(&winner::of_expression(&expression, self.wanted.moves, &run.limits)?)?;
        }
        printer.out.finish()
    }

    /// Every line is read before any is answered, so that a file with a fault gives no rows.
    fn run_file(&self, path: &Path, printer: &mut Printer, run: &Run) -> Result {
        let text = grundy_read::text(path)?;
        let mut check = |expression: &str| winner::check(expression, &run.limits);
        for expression in run.reading(|it| items::expressions(&text, it, &mut check))?.iter() {
            let mut answer = winner::of_expression(expression, self.wanted.moves, &run.limits)?;
            answer.expression = Some(expression.into());
            printer.print(&answer)?;
            printer.out.flush()?;
        }
        Ok(())
    }
}

impl Wanted {
    /// Answers for one position of a user's own game.
    pub fn run(self, game: &AnyGame, position: &str, run: &Run) -> Result {
        let mut printer = self.printer(run)?;
        printer.print(&winner::of_position(game, position, self.moves, &run.limits)?)?;
        printer.out.finish()
    }

    fn printer<'a>(&self, run: &'a Run) -> Result<Printer<'a>> {
        let format = run.format()?;
        if format == Format::Csv && self.moves {
            return Err(Failure::input("--moves gives lists, so use --format json or text"));
        }
        Ok(Printer { out: Output::stdout(run), format, is_first: true })
    }
}

struct Printer<'a> {
    out: Output<'a>,
    format: Format,
    is_first: bool,
}

impl Printer<'_> {
    fn print(&mut self, answer: &WinnerAnswer) -> Result {
        let is_first = std::mem::take(&mut self.is_first);
        match self.format {
            Format::Json => self.out.json(answer),
            Format::Csv => Ok(row(answer).write(&mut self.out, is_first)?),
            _ => text(&mut self.out, answer),
        }
    }
}

fn row(answer: &WinnerAnswer) -> Row {
    Row::default()
        .cell("outcome", answer.outcome)
        .cell("nodes", answer.nodes)
        .if_any("expression", answer.expression.as_ref())
}

fn text(out: &mut Output, answer: &WinnerAnswer) -> Result {
    if let Some(expression) = &answer.expression {
        write!(out, "{expression}: ")?;
    }
    writeln!(out, "{}.", verdict(answer.outcome))?;
    for (side, moves) in [("Left", &answer.left_moves), ("Right", &answer.right_moves)] {
        let Some(moves) = moves else { continue };
        if moves.is_empty() {
            writeln!(out, "  {side} has no winning move.")?;
        }
        for in_term in moves.chunk_by(|a, b| a.term == b.term) {
            let names = Vec::from_iter(in_term.iter().map(|WinningMove { name, .. }| &name[..]));
            writeln!(out, "  {side} wins in term {}: {}", in_term[0].term, names.join("  "))?;
        }
    }
    Ok(())
}
