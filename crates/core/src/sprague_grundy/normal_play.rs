//! The promises of [`Impartial`], checked as a solver reads the rules.

use crate::{Error, Impartial, Result};

/// Calls `visit` with the position after each move, and fails on anything but normal play.
#[inline]
pub(crate) fn for_each_option<G: Impartial>(
    game: &G,
    position: &G::Position,
    mut visit: impl FnMut(G::Position) -> Result<()>,
) -> Result<()> {
    let refuse = |fault: String| Err(Error::rules(format!("an impartial game {fault}"), position));
    let mut over = true;
    for mv in game.moves(position) {
        if game.reward(position, &mv) != 0 {
            return refuse(format!("has no rewards, but the move {mv:?} has one"));
        }
        if game.moves_again(position, &mv) {
            return refuse(format!("has no extra turns, but the move {mv:?} gives one"));
        }
        over = false;
        visit(game.play(position, &mv))?;
    }
    if over && game.payoff(position) != -1 {
        return refuse(format!("ends with a payoff of -1, not {}", game.payoff(position)));
    }
    Ok(())
}
