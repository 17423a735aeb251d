//! `solve`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use grundy_catalogue::games::{AnyGame, Details, MoveValue, Solution, Solver};
use grundy_core::Outcome;
use grundy_partizan::Side;
use grundy_read::items;

use super::{kept::Checkpoint, strategy};
use crate::{
    args::Format,
    csv::Row,
    failure::{Failure, Result},
    output::{Output, counted, refuse_same_file},
    run::Run,
};

/// The positions of a file that are solved together, and then printed.
const BATCH: usize = 256;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Solve the position in the first field of each line
    #[arg(long, value_name = "F", conflicts_with = "position")]
    pub file: Option<PathBuf>,
    /// Play to lose
    #[arg(long)]
    pub misere: bool,
    /// Give the value of every move
    #[arg(long)]
    pub moves: bool,
    /// Give a perfect line of play to the end
    #[arg(long)]
    pub line: bool,
    /// Count the moves to the end, when the winner hurries and the loser delays
    #[arg(long)]
    pub distance: bool,
    /// Write the winner's strategy as JSON lines, or as a graph if F ends in .dot
    #[arg(long, value_name = "F", conflicts_with = "file")]
    pub strategy: Option<PathBuf>,
    #[command(flatten)]
    pub kept: Checkpoint,
}

impl Args {
    pub fn run(self, game: &AnyGame, position: &str, right: bool, run: &Run) -> Result {
        if run.format()? == Format::Csv && (self.moves || self.line) {
            return Err(Failure::input(
                "--moves and --line give lists, so use --format json or text",
            ));
        } else if right && !game.is_partizan() {
            return Err(Failure::input("--right is for partizan games"));
        }
        let solver = game.solver(self.misere, &run.limits);
        let mut solver = if right { solver.to_move(Side::Right) } else { solver };
        let mut out = Output::stdout(run);
        // A file that cannot be written is refused before the search.
        refuse_same_file(self.strategy.as_deref(), self.kept.checkpoint.as_deref(), "checkpoint")?;
        let open = |path| Output::open(run, Some(path)).map(|file| (path, file));
        let strategy = self.strategy.as_deref().map(open).transpose()?;
        match &self.file {
            Some(path) => self.many(&mut solver, path, &mut out, run)?,
            None => {
                self.kept.open_to_solve(&mut solver, position, run)?;
                self.one(&mut solver, position, &mut out, run.format()?)?;
            }
        }
        out.finish()?;
        if let Some((path, file)) = strategy {
            let plan = solver.plan(position, self.distance)?;
            strategy::write(&plan, path, file)?;
            run.note(format_args!("the strategy has {}", counted(plan.nodes.len(), "position")));
        }
        Ok(())
    }

    fn details(&self, format: Format) -> Details {
        let Self { moves, line, distance, .. } = *self;
        Details { moves, line, distance, best_move: format == Format::Json }
    }

    fn one(&self, solver: &mut Solver, position: &str, out: &mut Output, format: Format) -> Result {
        let solution = solver.solve(position, self.details(format))?;
        if format != Format::Text {
            return for_programs(out, format, &solution, &mut None);
        }
        let (picture, mover) = solver.draw(position)?;
        let mover =
            mover.map_or("The player to move".into(), |name| format!("{name}, who is to move,"));
        writeln!(out, "{picture}\n\n{mover} {}.", self.verdict(&solution))?;
        // The best move may take as long again.
        out.flush()?;
        match solution.best_move.clone().map_or_else(|| solver.best_move(position), Ok)? {
            Some(name) => writeln!(out, "A best move: {name}")?,
            None => writeln!(out, "The game is over.")?,
        }
        lists(out, &solution)
    }

    fn many(&self, solver: &mut Solver, path: &Path, out: &mut Output, run: &Run) -> Result {
        let format = run.format()?;
        let text = grundy_read::text(path)?;
        let read =
            if solver.takes_whole_lines() { items::whole_positions } else { items::positions };
        let positions = run.reading(|context| read(&text, context, &mut |it| solver.check(it)))?;
        drop(text);
        let mut positions = positions.iter().peekable();
        if let Some(first) = positions.peek() {
            self.kept.open_to_solve(solver, first, run)?;
        }
        let mut has_nimbers = None;
        while positions.peek().is_some() {
            let batch: Vec<_> = positions.by_ref().take(BATCH).collect();
            for (name, solution) in
                batch.iter().zip(solver.solve_together(&batch, self.details(format))?)
            {
                if format == Format::Text {
                    writeln!(out, "{name}: the player to move {}", self.verdict(&solution))?;
                    lists(out, &solution)?;
                } else {
                    for_programs(out, format, &solution, &mut has_nimbers)?;
                }
            }
            out.flush()?;
        }
        Ok(())
    }

    fn verdict(&self, solution: &Solution) -> String {
        let verb = match solution.outcome {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            Outcome::Draw => "draws",
        };
        let play = if self.misere { " in misère play" } else { "" };
        let value = solution.value;
        match (solution.grundy, solution.final_margin) {
            (Some(nimber), _) => format!("{verb}: the Grundy value is {nimber}"),
            (_, Some(margin)) => format!(
                "{verb} from here on{play}, by a value of {value}; \
                 with the points so far, their final margin is {margin}"
            ),
            _ => format!("{verb}{play}: the value for that player is {value}"),
        }
    }
}

/// The first row of a table settles whether it `has_nimbers`.
fn for_programs(
    out: &mut Output,
    format: Format,
    solution: &Solution,
    has_nimbers: &mut Option<bool>,
) -> Result {
    if format == Format::Json {
        return out.json(solution);
    }
    let is_first = has_nimbers.is_none();
    let row = Row::default().cell("outcome", solution.outcome).cell("value", solution.value);
    let row = match has_nimbers.get_or_insert(solution.grundy.is_some()) {
        true => row.or_empty("grundy", solution.grundy),
        false => row,
    };
    let row = row
        .if_any("final_margin", solution.final_margin)
        .cell("nodes", solution.nodes)
        .if_any("position", solution.position.as_ref());
    let row = match solution.distance {
        Some(distance) => row
            .or_empty("distance", distance)
            .or_empty("best_move", solution.best_move.clone().flatten()),
        None => row,
    };
    Ok(row.write(out, is_first)?)
}

fn lists(out: &mut Output, solution: &Solution) -> Result {
    if let Some(Some(distance @ 1..)) = solution.distance {
        let moves = counted(distance, "move");
        writeln!(out, "The game lasts {moves}, if the winner hurries and the loser delays.")?;
    }
    if let Some(moves @ [_, ..]) = solution.moves.as_deref() {
        writeln!(out, "Each move's value for the player who makes it:")?;
        for MoveValue { name, value, .. } in moves {
            writeln!(out, "  {name:<8} {value:>3}")?;
        }
    }
    if let Some(line @ [_, ..]) = solution.line.as_deref() {
        writeln!(out, "Perfect play: {}", line.join(" "))?;
    }
    Ok(())
}
