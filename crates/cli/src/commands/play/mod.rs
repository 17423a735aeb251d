//! `grundy play`.

mod heaps;
mod partizan;
mod pots;

use std::{collections::VecDeque, io::Write};

use grundy::{Game, Misere, Retrograde, Score, boards::Board};

use super::pots::RuleArgs;
use crate::{
    args::Format,
    failure::{Failure, Result},
    game::{self, Solver, Task},
    input::{self, edges, excerpt},
    output::{Output, join},
    run::Run,
};

/// Play against perfect play; type a move, `hint`, `moves` or `quit`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy play tictactoe
  grundy play connect4:5x4 --second
  grundy play chomp 4x5
  grundy play domineering 4x4 --right
  grundy play pots 5 2 7 8
  grundy play heaps kayles 7 4")]
pub struct Args {
    /// A game of `solve`, a ruleset of `value`, pots or heaps
    game: String,
    /// The position; for pots the coins, for heaps the rule and the sizes, for graph a file and a node
    position: Vec<String>,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// In a partizan game, be Right instead of Left
    #[arg(long)]
    right: bool,
    /// Play to lose
    #[arg(long)]
    misere: bool,
    /// Play has only text. To declare this common option again keeps it out of the help.
    #[arg(long, hide = true, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten, next_help_heading = "Rules of pots")]
    pots: RuleArgs,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let game = self.game.to_lowercase();
        if run.format()? != Format::Text {
            return Err(Failure::input("`play` has no --format but text"));
        } else if self.pots.are_given() && game != "pots" {
            return Err(Failure::input("--take, --one-end and --circle are for `play pots`"));
        } else if let Some(result) = partizan::play(&self, run) {
            return result;
        } else if self.right {
            return Err(Failure::input("--right is for partizan games\n  hint: try --second"));
        }
        match game.as_str() {
            "pots" => pots::play(&self, run),
            "heaps" => heaps::play(&self, run),
            "graph" => self.graph(run),
            _ => game::dispatch(&self.game, self.misere, &self, run),
        }
    }

    fn graph(&self, run: &Run) -> Result {
        let (path, node) = self
            .position
            .split_first()
            .ok_or_else(|| Failure::input("`play graph` takes a file of edges"))?;
        let graph = edges::parse(&input::read(path.as_ref())?, run)?;
        let start = if node.is_empty() { 0 } else { graph.read(&node.join(" "))? };
        if self.misere {
            let analysis =
                Retrograde::new(Misere::new(&graph)).limits(&run.limits).analyse([start])?;
            return self.play(&graph, start, |node| Ok(analysis.best_move(node)), run);
        }
        let analysis = Retrograde::new(&graph).limits(&run.limits).analyse([start])?;
        self.play(&graph, start, |node| Ok(analysis.best_move(node)), run)
    }

    /// One game, to its end or until the person leaves.
    fn play<B: Board>(
        &self,
        board: &B,
        mut position: B::Position,
        mut best: impl FnMut(&B::Position) -> Result<Option<B::Move>>,
        run: &Run,
    ) -> Result {
        let (mut out, mut yours) = (Output::stdout(run), !self.second);
        let mut typed = VecDeque::new();
        // The person's lead in points.
        let for_you = |points: Score, yours: bool| i128::from(points) * if yours { 1 } else { -1 };
        let mut lead = for_you(board.banked(&position).unwrap_or(0), yours);
        while board.moves(&position).into_iter().next().is_some() {
            let mv = if yours {
                writeln!(out, "\n{}", board.draw(&position))?;
                ask(board, &position, &mut best, &mut typed, &mut out)?
            } else {
                out.flush()?;
                best(&position)?
            };
            let Some(mv) = mv else {
                writeln!(out, "\nThe game is left unfinished.")?;
                return out.finish();
            };
            if !yours {
                writeln!(out, "The computer plays {}.", board.move_name(&position, &mv))?;
            }
            lead += for_you(board.reward(&position, &mv), yours);
            yours ^= !board.moves_again(&position, &mv);
            position = board.play(&position, &mv);
        }
        lead += for_you(board.payoff(&position), yours);
        let by = if board.banked(&position).is_some() {
            format!(" by {}", lead.abs())
        } else {
            String::new()
        };
        let result = match (lead, (lead > 0) != self.misere) {
            (0, _) => "It is a draw".into(),
            (_, true) => format!("You win{by}"),
            (_, false) => format!("The computer wins{by}"),
        };
        writeln!(out, "\n{}\n{result}.", board.draw(&position))?;
        out.finish()
    }
}

impl Task for Args {
    fn run<B: Board>(&self, board: &B, solver: &mut dyn Solver<B>, run: &Run) -> Result {
        let start = game::position(board, &self.game, &self.position)?;
        solver.admit(board, &start, run)?;
        self.play(board, start, |position| solver.best_move(board, position), run)
    }
}

/// Asks until it gets a legal move. `None` means that the person has left.
fn ask<B: Board>(
    board: &B,
    position: &B::Position,
    best: &mut impl FnMut(&B::Position) -> Result<Option<B::Move>>,
    typed: &mut VecDeque<String>,
    out: &mut Output,
) -> Result<Option<B::Move>> {
    let names = |most| {
        join(
            Game::moves(board, position)
                .into_iter()
                .take(most)
                .map(|mv| board.move_name(position, &mv)),
            " | ",
        )
    };
    loop {
        let side = board.mover(position).map(|name| format!(" as {name}")).unwrap_or_default();
        write!(out, "Your move{side} (such as {}; or hint, moves, quit): ", names(1))?;
        out.flush()?;
        if typed.is_empty() {
            typed.extend(
                input::next_typed()?.iter().flat_map(|text| text.lines().map(String::from)),
            );
        }
        let Some(line) = typed.pop_front() else { return Ok(None) };
        if let Some(mv) = board.find_move(position, line.trim()) {
            return Ok(Some(mv));
        }
        match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(None),
            "moves" | "help" => writeln!(out, "The legal moves begin: {}", names(100))?,
            "hint" | "h" | "?" => {
                let hint = best(position)?.map(|mv| board.move_name(position, &mv));
                writeln!(out, "Hint: a best move is {}.", hint.unwrap_or_default())?;
            }
            other => writeln!(out, "{} is not a legal move; try again.", excerpt(other))?,
        }
    }
}
