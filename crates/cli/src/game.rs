//! The GAME argument, and one way to ask any solver about it.

use grundy::{
    Error, Game, Impartial, Misere, Negamax, Nimber, Outcome, Score, SpragueGrundy,
    boards::{Board, Chomp, ConnectFour, Cram, Kalah, TicTacToe, Wythoff},
};
use grundy_boards::grid::dimensions;
use grundy_partizan::rulesets;

use crate::{
    failure::{Failure, Result},
    input::{self, excerpt},
    rule::Rule,
    run::Run,
};

pub const HELP: &str = "connect4 or connect4:WIDTHxHEIGHT, tictactoe or tictactoe:ROWSxCOLUMNSxK, \
    chomp, cram, wythoff, kalah or kalah:HOLESxSEEDS, or graph";

/// The answers that the commands need.
pub trait Solver<G: Game> {
    /// Fails at once if the search is sure to outgrow its memory.
    fn admit(&self, _game: &G, _position: &G::Position, _run: &Run) -> Result {
        Ok(())
    }

    /// The value of each position, with its nimber if it has one.
    fn values(&mut self, positions: &[G::Position]) -> Result<Vec<(Score, Option<Nimber>)>>;
    fn move_values(&mut self, game: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>>;
    fn best_move(&mut self, game: &G, position: &G::Position) -> Result<Option<G::Move>>;
    fn nodes(&self) -> u64;
}

impl<G: Game, H: Game<Position = G::Position, Move = G::Move>> Solver<G> for Negamax<H> {
    fn values(&mut self, positions: &[G::Position]) -> Result<Vec<(Score, Option<Nimber>)>> {
        Ok(self.values(positions)?.into_iter().map(|value| (value, None)).collect())
    }
    fn move_values(&mut self, _: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        Ok(self.move_values(position)?)
    }
    fn best_move(&mut self, _: &G, position: &G::Position) -> Result<Option<G::Move>> {
        Ok(self.best_move(position)?)
    }
    fn nodes(&self) -> u64 {
        self.work().nodes
    }
}

fn score(outcome: Outcome) -> Score {
    if outcome == Outcome::Win { 1 } else { -1 }
}

impl<G: Impartial + Board> Solver<G> for SpragueGrundy<&G> {
    fn admit(&self, game: &G, position: &G::Position, run: &Run) -> Result {
        // A memo has a byte beside each entry, and doubles when it is seven eighths full.
        let (entry, memory) =
            (size_of::<(G::Position, Nimber)>() as u128 + 1, run.memory() as u128);
        let bytes = |positions: u64| (u128::from(positions) * 9 / 8).next_power_of_two() * entry;
        let needed = game.least_positions(position);
        if needed == 0 || bytes(needed) <= memory {
            return Ok(());
        }
        // Those positions are the fewest, so a promise needs room to spare.
        let fits = |text: &String| {
            game.read(text).is_ok_and(|it| 2 * bytes(game.least_positions(&it)) <= memory)
        };
        let square =
            |side| [format!("{side}x{side}"), format!("{side},{side}")].into_iter().find(fits);
        let largest = (1..).map_while(square).last();
        let fitting = largest.map(|text| format!("; {text} would fit")).unwrap_or_default();
        Err(Error::memory(
            run.memory(),
            format!("the board has at least {needed} positions{fitting}"),
        )
        .into())
    }

    fn values(&mut self, positions: &[G::Position]) -> Result<Vec<(Score, Option<Nimber>)>> {
        Ok(self
            .nimbers(positions)?
            .into_iter()
            .map(|nimber| (score(nimber.outcome()), Some(nimber)))
            .collect())
    }
    fn move_values(&mut self, game: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        let value = |mv| Ok((-score(self.outcome(&game.play(position, &mv))?), mv));
        game.moves(position)
            .into_iter()
            .map(value)
            .map(|found: Result<_>| found.map(|(value, mv)| (mv, value)))
            .collect()
    }
    fn best_move(&mut self, game: &G, position: &G::Position) -> Result<Option<G::Move>> {
        let lost = self.outcome(position)? == Outcome::Loss;
        for mv in game.moves(position) {
            if lost || self.outcome(&game.play(position, &mv))? == Outcome::Loss {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
    fn nodes(&self) -> u64 {
        self.work().nodes
    }
}

/// Something to do with whichever game was named.
pub trait Task {
    fn run<B: Board>(&self, board: &B, solver: &mut dyn Solver<B>, run: &Run) -> Result;
}

/// Runs `task` with the solver that suits the game.
pub fn dispatch(name: &str, misere: bool, task: &impl Task, run: &Run) -> Result {
    let (family, size) = name.split_once(':').unwrap_or((name, ""));
    let family = family.to_lowercase().replace(['-', '_', '\''], "");
    let sizes = if size.is_empty() { Some(vec![]) } else { dimensions(size) };
    match (family.as_str(), sizes.as_deref()) {
        ("connect4" | "connectfour", Some([])) => {
            scored(&ConnectFour::new(7, 6)?, misere, task, run)
        }
        ("connect4" | "connectfour", Some(&[width, height])) => {
            match ConnectFour::new(width, height) {
                Ok(game) => scored(&game, misere, task, run),
                Err(_) => scored(&ConnectFour::large(width, height)?, misere, task, run),
            }
        }
        ("tictactoe", Some([])) => scored(&TicTacToe::new(3, 3, 3)?, misere, task, run),
        ("tictactoe", Some(&[rows, columns, k])) => {
            scored(&TicTacToe::new(rows, columns, k)?, misere, task, run)
        }
        ("kalah", Some([])) => scored(&Kalah::new(6, 4)?, misere, task, run),
        ("kalah", Some(&[holes, seeds])) => scored(&Kalah::new(holes, seeds)?, misere, task, run),
        ("chomp", Some([])) => impartial(&Chomp, misere, task, run),
        ("cram", Some([])) => impartial(&Cram, misere, task, run),
        ("wythoff" | "wythoffs", Some([])) => impartial(&Wythoff, misere, task, run),
        ("chomp" | "cram" | "wythoff", _) => Err(Failure::input(format!(
            "the size is a position of its own\n  hint: write {family} {size}"
        ))),
        _ => {
            let hint = match family.as_str() {
                "connect4" | "connectfour" => "write a size as connect4:WIDTHxHEIGHT".into(),
                "tictactoe" => {
                    "write a size as tictactoe:ROWSxCOLUMNSxK, with K in a row to win".into()
                }
                "kalah" => "write a size as kalah:HOLESxSEEDS".into(),
                _ if rulesets::NAMES.contains(&family.as_str()) => {
                    format!("it is partizan, so try grundy value '{family}(POSITION)'")
                }
                _ if Rule::parse(name).is_ok() => format!(
                    "it is a heap game, so try grundy heaps {name} 3 4 5, or grundy play heaps {name} 3 4 5"
                ),
                _ => HELP.into(),
            };
            Err(Failure::input(format!("{} is not a known game\n  hint: {hint}", excerpt(name))))
        }
    }
}

/// The POSITION argument of the game called `name`.
pub fn position<B: Board>(board: &B, name: &str, words: &[String]) -> Result<B::Position> {
    let text = input::plain(&words.join(" "));
    board.read(&text).map_err(|error| match dimensions(&text).as_deref() {
        Some([_, _, ..]) if board.read("").is_ok() => Failure::input(format!(
            "a size is part of this game's name\n  hint: write {name}:{text}"
        )),
        _ => error.into(),
    })
}

pub fn scored<B: Board>(board: &B, misere: bool, task: &impl Task, run: &Run) -> Result {
    if misere {
        task.run(board, &mut Negamax::new(Misere::new(board)).limits(&run.limits), run)
    } else {
        task.run(board, &mut Negamax::new(board).limits(&run.limits), run)
    }
}

fn impartial<B: Board + Impartial>(board: &B, misere: bool, task: &impl Task, run: &Run) -> Result {
    if misere {
        task.run(board, &mut Negamax::new(Misere::new(board)).limits(&run.limits), run)
    } else {
        task.run(board, &mut SpragueGrundy::new(board).limits(&run.limits), run)
    }
}
