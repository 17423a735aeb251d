//! The promises of [`Impartial`], checked as a solver reads the rules.

use std::fmt::Debug;

use crate::{Error, Impartial, Result, Score};

/// The position after each move, with an error in place of anything but normal play.
#[inline(always)]
pub(crate) fn normal_options<G: Impartial>(
    game: &G,
    position: &G::Position,
) -> impl Iterator<Item = Result<G::Position>> {
    let mut moves = game.moves(position).into_iter();
    let mut first = true;
    std::iter::from_fn(
        #[inline(always)]
        move || match (moves.next(), std::mem::take(&mut first)) {
            (Some(mv), _) if game.reward(position, &mv) != 0 => Some(Err(reward(&mv, position))),
            (Some(mv), _) if game.moves_again(position, &mv) => {
                Some(Err(extra_turn(&mv, position)))
            }
            (Some(mv), _) => Some(Ok(game.play(position, &mv))),
            (None, true) if game.payoff(position) != -1 => {
                Some(Err(wrong_payoff(game.payoff(position), position)))
            }
            (None, _) => None,
        },
    )
}

#[cold]
fn reward(mv: &dyn Debug, position: &dyn Debug) -> Error {
    Error::rules(format!("an impartial game has no rewards, but the move {mv:?} has one"), position)
}

#[cold]
fn extra_turn(mv: &dyn Debug, position: &dyn Debug) -> Error {
    let reason = format!("an impartial game has no extra turns, but the move {mv:?} gives one");
    Error::rules(reason, position)
}

#[cold]
fn wrong_payoff(payoff: Score, position: &dyn Debug) -> Error {
    Error::rules(format!("an impartial game ends with a payoff of -1, not {payoff}"), position)
}
