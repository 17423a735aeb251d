//! `grundy solve`.

mod graph;

use std::{io::Write, path::PathBuf};

use grundy::{Nimber, Outcome, Score, boards::Board};
use serde_json::{Value, json};

use crate::{
    args::Format,
    failure::{Failure, Result},
    game::{self, Solver, Task},
    input::{self, lines},
    output::{Output, join},
    run::Run,
};

/// The positions of a file that are solved together, and then printed.
const BATCH: usize = 256;

/// Solve a board game, or every node of a graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy solve connect4 4453 --moves       the columns played
  grundy solve tictactoe 'x.o|.x.|...' --line
  grundy solve cram 5x7
  grundy solve wythoff 10,20
  grundy solve kalah:4x3
  grundy solve connect4 --file positions.txt --format json
  grundy solve graph edges.txt             `from to` on each line")]
pub struct Args {
    #[arg(help = game::HELP)]
    game: String,
    /// The moves played, a size, or a grid; for `graph`, the file [default: the start]
    #[arg(conflicts_with = "file")]
    position: Vec<String>,
    /// Solve the position in the first field of each line
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Play to lose
    #[arg(long)]
    misere: bool,
    /// Give the value of every move
    #[arg(long)]
    moves: bool,
    /// Give a perfect line of play to the end
    #[arg(long)]
    line: bool,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        if !self.game.eq_ignore_ascii_case("graph") {
            return game::dispatch(&self.game, self.misere, &self, run);
        }
        match (&self.position[..], &self.file) {
            _ if self.moves || self.line => Err(Failure::input(
                "a graph has no --moves or --line: every node is listed with its best move",
            )),
            ([path], _) => graph::solve(path.as_ref(), self.misere, run),
            ([], Some(path)) => graph::solve(path, self.misere, run),
            _ => Err(Failure::input("`solve graph` takes one file of edges")),
        }
    }

    /// Everything that was asked about one position, under the keys of the JSON form.
    fn record<B: Board>(
        &self,
        board: &B,
        solver: &mut dyn Solver<B>,
        position: &B::Position,
        (value, nimber): (Score, Option<Nimber>),
    ) -> Result<Value> {
        let mut record = json!({"outcome": Outcome::from(value).to_string(), "value": value});
        if let Some(nimber) = nimber {
            record["grundy"] = u32::from(nimber).into();
        }
        if let Some(banked) = board.banked(position) {
            record["final_margin"] = (value + if self.misere { -banked } else { banked }).into();
        }
        if self.moves {
            let entry =
                |(mv, value)| json!({"move": board.move_name(position, &mv), "value": value});
            record["moves"] = solver.move_values(board, position)?.into_iter().map(entry).collect();
        }
        if self.line {
            let (mut line, mut position) = (Vec::new(), position.clone());
            while let Some(mv) = solver.best_move(board, &position)? {
                line.push(board.move_name(&position, &mv));
                position = board.play(&position, &mv);
            }
            record["line"] = line.into();
        }
        Ok(record)
    }

    fn one<B: Board>(
        &self,
        board: &B,
        solver: &mut dyn Solver<B>,
        out: &mut Output,
        run: &Run,
    ) -> Result {
        let (format, position) =
            (run.format()?, game::position(board, &self.game, &self.position)?);
        solver.admit(board, &position, run)?;
        let found = solver.values(std::slice::from_ref(&position))?[0];
        let mut record = self.record(board, solver, &position, found)?;
        record["nodes"] = solver.nodes().into();
        if format != Format::Text {
            return out.record(format, &record, true);
        }
        let mover = board
            .mover(&position)
            .map_or("The player to move".into(), |name| format!("{name}, who is to move,"));
        writeln!(out, "{}\n\n{mover} {}.", board.draw(&position), verdict(&record, self.misere))?;
        out.flush()?;
        match solver.best_move(board, &position)? {
            Some(mv) => writeln!(out, "A best move: {}", board.move_name(&position, &mv))?,
            None => writeln!(out, "The game is over.")?,
        }
        details(out, &record)
    }

    fn many<B: Board>(
        &self,
        board: &B,
        solver: &mut dyn Solver<B>,
        text: &str,
        out: &mut Output,
        run: &Run,
    ) -> Result {
        let format = run.format()?;
        let entries = lines::first_fields(text, run, |field| Ok(board.read(field)?))?;
        let (names, positions): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        positions.iter().try_for_each(|position| solver.admit(board, position, run))?;
        for (batch, positions) in positions.chunks(BATCH).enumerate() {
            let before = solver.nodes();
            let values = solver.values(positions)?;
            // The positions share their search, so each gets an equal part of its nodes.
            let nodes = (solver.nodes() - before) / positions.len() as u64;
            for (index, (position, found)) in (batch * BATCH..).zip(positions.iter().zip(values)) {
                let mut record = self.record(board, solver, position, found)?;
                record["nodes"] = nodes.into();
                record["position"] = names[index].clone().into();
                if format == Format::Text {
                    writeln!(
                        out,
                        "{}: the player to move {}",
                        names[index],
                        verdict(&record, self.misere)
                    )?;
                    details(out, &record)?;
                } else {
                    out.record(format, &record, index == 0)?;
                }
            }
            out.flush()?;
        }
        Ok(())
    }
}

impl Task for Args {
    fn run<B: Board>(&self, board: &B, solver: &mut dyn Solver<B>, run: &Run) -> Result {
        let (mut out, format) = (Output::stdout(run), run.format()?);
        if format == Format::Csv && (self.moves || self.line) {
            return Err(Failure::input(
                "--moves and --line give lists, so use --format json or text",
            ));
        }
        match &self.file {
            Some(path) => self.many(board, solver, &input::read(path)?, &mut out, run)?,
            None => self.one(board, solver, &mut out, run)?,
        }
        out.finish()
    }
}

fn verdict(record: &Value, misere: bool) -> String {
    let verb = match record["outcome"].as_str() {
        Some("win") => "wins",
        Some("loss") => "loses",
        _ => "draws",
    };
    let play = if misere { " in misère play" } else { "" };
    match (record.get("grundy"), record.get("final_margin")) {
        (Some(nimber), _) => format!("{verb}: the Grundy value is {nimber}"),
        (_, Some(margin)) => format!(
            "{verb} from here on{play}, by a value of {}; with the stores, their final margin is {margin}",
            record["value"]
        ),
        _ => format!("{verb}{play}: the value for that player is {}", record["value"]),
    }
}

fn details(out: &mut Output, record: &Value) -> Result {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    if let Some(moves) = record["moves"].as_array().filter(|moves| !moves.is_empty()) {
        writeln!(out, "Each move's value for the player who makes it:")?;
        for entry in moves {
            writeln!(out, "  {:<8} {:>3}", text(&entry["move"]), entry["value"].to_string())?;
        }
    }
    if let Some(line) = record["line"].as_array().filter(|line| !line.is_empty()) {
        writeln!(out, "Perfect play: {}", join(line.iter().map(text), " "))?;
    }
    Ok(())
}
