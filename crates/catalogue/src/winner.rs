//! Who wins a partizan sum or board, and how.

use grundy_core::{Error, Limits, Outcome, Result};
use grundy_partizan::{Side, Store, Winner};
use serde::Serialize;

use crate::{
    forms,
    games::{AnyGame, Details},
};

/// Who wins a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinnerAnswer {
    /// Its outcome class.
    #[serde(serialize_with = "forms::text")]
    pub outcome: Winner,
    /// The moves with which Left wins, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_moves: Option<Vec<WinningMove>>,
    /// The same for Right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_moves: Option<Vec<WinningMove>>,
    /// The nodes searched.
    pub nodes: u64,
    /// What it was read from, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
}

/// A move that wins a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinningMove {
    /// The term in which it is made, counted from 0.
    pub term: usize,
    /// Its name. A move in a plain value is named by the value that it leaves.
    #[serde(rename = "move")]
    pub name: String,
}

/// Fails unless `expression` can be read.
pub fn check(expression: &str, limits: &Limits) -> Result<()> {
    Store::new().limits(limits).read_sum(expression).map(drop)
}

/// Who wins an expression and, if `with_moves`, by which moves.
pub fn of_expression(expression: &str, with_moves: bool, limits: &Limits) -> Result<WinnerAnswer> {
    let store = Store::new().limits(limits);
    let mut sum = store.read_sum(expression)?;
    let outcome = sum.winner()?;
    let mut moves = |side| {
        let moves = sum.winning_moves(side)?.into_iter();
        Ok::<_, Error>(moves.map(|mv| WinningMove { term: mv.term, name: mv.name }).collect())
    };
    let left_moves = with_moves.then(|| moves(Side::Left)).transpose()?;
    let right_moves = with_moves.then(|| moves(Side::Right)).transpose()?;
    Ok(WinnerAnswer { outcome, left_moves, right_moves, nodes: sum.work().nodes, expression: None })
}

/// The same for one position of a partizan game, which is a sum of one term.
pub fn of_position(
    game: &AnyGame,
    position: &str,
    with_moves: bool,
    limits: &Limits,
) -> Result<WinnerAnswer> {
    if !game.is_partizan() {
        return Err(Error::input("the game is not partizan"));
    }
    let details = Details { moves: with_moves, ..Details::default() };
    let mut solver = game.solver(false, limits).to_move(Side::Left);
    let left = solver.solve(position, details)?;
    let right = solver.to_move(Side::Right).solve(position, details)?;
    let outcome = match [left.outcome, right.outcome].map(|outcome| outcome == Outcome::Win) {
        [true, true] => Winner::First,
        [true, false] => Winner::Left,
        [false, true] => Winner::Right,
        [false, false] => Winner::Second,
    };
    let [left_moves, right_moves] = [left.moves, right.moves].map(|moves| {
        let winning = moves?.into_iter().filter(|mv| mv.value > 0);
        Some(winning.map(|mv| WinningMove { term: 0, name: mv.name }).collect())
    });
    let nodes = left.nodes + right.nodes;
    Ok(WinnerAnswer { outcome, left_moves, right_moves, nodes, expression: None })
}
