//! The promises of [`Impartial`], checked as a solver reads the rules.

use crate::{Error, Impartial, Result};

/// The position after each move, with an error in place of anything but normal play.
#[inline(always)]
pub(crate) fn normal_options<G: Impartial>(
    game: &G,
    position: &G::Position,
) -> impl Iterator<Item = Result<G::Position>> {
    let refuse =
        |fault: String| Some(Err(Error::rules(format!("an impartial game {fault}"), position)));
    let (mut moves, mut first) = (game.moves(position).into_iter(), true);
    std::iter::from_fn(
        #[inline(always)]
        move || match (moves.next(), std::mem::take(&mut first)) {
            (Some(mv), _) if game.reward(position, &mv) != 0 => {
                refuse(format!("has no rewards, but the move {mv:?} has one"))
            }
            (Some(mv), _) if game.moves_again(position, &mv) => {
                refuse(format!("has no extra turns, but the move {mv:?} gives one"))
            }
            (Some(mv), _) => Some(Ok(game.play(position, &mv))),
            (None, true) if game.payoff(position) != -1 => {
                refuse(format!("ends with a payoff of -1, not {}", game.payoff(position)))
            }
            (None, _) => None,
        },
    )
}
