//! `play`.

use std::{collections::VecDeque, io::Write};

use grundy_catalogue::games::{AnyGame, Ending, Match};
use grundy_core::Outcome;
use grundy_partizan::Side;
use grundy_read::{excerpt, next_typed};

use super::kept::Checkpoint;
use crate::{
    args::Format,
    failure::{Failure, Result},
    output::Output,
    run::Run,
};

pub const ABOUT: &str = "Play against perfect play; type a move, `hint`, `moves` or `quit`";

/// The most moves that `moves` lists.
const MOST_LISTED: usize = 100;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Play to lose
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    kept: Checkpoint,
    // Play has only text. To declare this common option again keeps it out of the help.
    #[arg(long, hide = true, value_enum, ignore_case = true)]
    format: Option<Format>,
}

impl Args {
    /// One game, to its end or until the person leaves.
    pub fn run(self, game: &AnyGame, position: &str, right: bool, run: &Run) -> Result {
        if run.format()? != Format::Text {
            return Err(Failure::input("`play` has no --format but text"));
        } else if right && !game.is_partizan() {
            return Err(Failure::input("--right is for partizan games\n  hint: try --second"));
        }
        let first = if right == self.second { Side::Left } else { Side::Right };
        let mut solver = game.solver(self.misere, &run.limits).to_move(first);
        self.kept.open(&mut solver, position, run)?;
        let mut game = Match::new(solver, position, self.second)?;
        let mut person = Person { out: Output::stdout(run), typed: VecDeque::new() };
        let ending = loop {
            if let Some(ending) = game.ending() {
                break format!("{}\n{}", game.picture(), result(ending));
            } else if !game.is_persons_turn() {
                person.out.flush()?;
                let name = game.play_best()?.unwrap_or_default();
                writeln!(person.out, "The computer plays {name}.")?;
            } else if !person.take_turn(&mut game)? {
                break "The game is left unfinished".into();
            }
        };
        writeln!(person.out, "\n{ending}.")?;
        person.out.finish()
    }
}

fn result(Ending { outcome, margin, .. }: Ending) -> String {
    let by = margin.map(|margin| format!(" by {margin}")).unwrap_or_default();
    match outcome {
        Outcome::Win => format!("You win{by}"),
        Outcome::Loss => format!("The computer wins{by}"),
        Outcome::Draw => "It is a draw".into(),
    }
}

struct Person<'a> {
    out: Output<'a>,
    /// Lines that have come and have not been used.
    typed: VecDeque<String>,
}

impl Person<'_> {
    /// Asks until it gets a legal move, and makes that. Returns false if the person has left.
    fn take_turn(&mut self, game: &mut Match) -> Result<bool> {
        writeln!(self.out, "\n{}", game.picture())?;
        let side = game.mover().map(|name| format!(" as {name}")).unwrap_or_default();
        let example = game.moves(1).concat();
        loop {
            write!(self.out, "Your move{side} (such as {example}; or hint, moves, quit): ")?;
            let Some(line) = self.next_line()? else { return Ok(false) };
            if game.play(line.trim()) {
                return Ok(true);
            }
            let reply = match line.trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(false),
                "moves" | "help" => {
                    format!("The legal moves begin: {}", game.moves(MOST_LISTED).join(" | "))
                }
                "hint" | "h" | "?" => {
                    format!("Hint: a best move is {}.", game.hint()?.unwrap_or_default())
                }
                other => format!("{} is not a legal move; try again.", excerpt(other)),
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn next_line(&mut self) -> Result<Option<String>> {
        self.out.flush()?;
        if self.typed.is_empty() {
            self.typed.extend(next_typed()?.iter().flat_map(|text| text.lines().map(String::from)));
        }
        Ok(self.typed.pop_front())
    }
}
