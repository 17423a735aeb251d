//! The `grundy` command, and the same command for a game of your own.
//!
//! Each function here is a whole `main`. The program has the subcommands, flags, JSON keys and exit
//! codes of `grundy`, without its GAME or RULE argument.
//!
//! | Your game implements | `main` calls | Subcommands |
//! |---|---|---|
//! | `Game` | [`run_game`] | `solve`, `play` |
//! | `Board` | [`run_board`] | the same, with your pictures and names |
//! | `Impartial` | [`run_impartial`], [`run_impartial_board`] | the same, with nimbers |
//! | `Solved` | [`run_solved_board`] | the same, by your theorem at any size |
//! | `Partizan` | [`run_partizan`], [`run_partizan_board`] | `solve`, `play`, `winner`, `value` |
//! | `HeapRule` | [`run_heap_rule`] | `table`, `period`, `heaps`, `misere`, `play` |
//! | `TwoHeapRule` | [`run_two_heap_rule`] | `table`, `solve`, `play` |
//!
//! This crate reads flags, prints, catches signals and shows progress. The jobs themselves are
//! those of `grundy-catalogue`.

mod args;
mod commands;
mod csv;
mod decimal;
mod failure;
mod json;
mod output;
mod programs;
mod run;
mod signals;

use std::process::ExitCode;

use grundy_boards::{Board, Shown, Solved};
use grundy_catalogue::games::AnyGame;
use grundy_core::{Game, Impartial};
use grundy_grid::{AnyRule, TwoHeapRule};
use grundy_heap::HeapRule;
use grundy_partizan::{Alternating, Partizan, Side};
use grundy_rules::Rule;

/// Runs the `grundy` command itself, with its built-in games.
pub fn run_grundy() -> ExitCode {
    programs::grundy()
}

/// Makes a program of a game's bare rules. Positions are shown and moves are named by `Debug`, and
/// a POSITION is the moves played from `start`.
pub fn run_game<G: Game>(game: G, start: G::Position) -> ExitCode {
    run_board(Shown::new(game, start))
}

/// Makes a program of a game that reads and draws its own positions.
pub fn run_board(board: impl Board) -> ExitCode {
    programs::for_game(&AnyGame::board(board))
}

/// As [`run_game`], and `solve` also gives the nimber.
pub fn run_impartial<G: Impartial>(game: G, start: G::Position) -> ExitCode {
    run_impartial_board(Shown::new(game, start))
}

/// As [`run_board`], and `solve` also gives the nimber.
pub fn run_impartial_board(board: impl Board + Impartial) -> ExitCode {
    programs::for_game(&AnyGame::impartial(board))
}

/// As [`run_impartial_board`], for a game whose theorem answers without a search.
pub fn run_solved_board(board: impl Board + Solved) -> ExitCode {
    programs::for_game(&AnyGame::solved(board))
}

/// As [`run_game`] with Left to move at `start`. It adds `--right`, `winner`, and `value` with its
/// thermograph.
pub fn run_partizan<P: Partizan>(rules: P, start: P::Position) -> ExitCode {
    let board = Shown::new(Alternating::new(&rules), (start, Side::Left))
        .drawn_by(|(position, _)| format!("{position:?}"))
        .mover_named_by(|&(_, side)| if side == Side::Left { "Left" } else { "Right" });
    run_partizan_board(&rules, board)
}

/// As [`run_partizan`], with a board of the game in which the sides take turns. [`Shown`] makes one
/// from [`Alternating`] rules.
pub fn run_partizan_board<P: Partizan>(
    rules: P,
    board: impl Board<Position = (P::Position, Side), Move = P::Move>,
) -> ExitCode {
    programs::for_partizan(&AnyGame::partizan(rules, board))
}

/// Makes a program of a heap rule, with tables, plots, checkpoints, sums and play.
pub fn run_heap_rule(rule: impl HeapRule + Send + 'static) -> ExitCode {
    programs::for_rule(Rule::new(rule))
}

/// Makes a program of a rule for two heaps, with tables, plots, checkpoints, solving and play.
pub fn run_two_heap_rule(rule: impl TwoHeapRule + 'static) -> ExitCode {
    programs::for_two_heaps(AnyRule::new(rule))
}
