//! Which moves are tried first: those that seem to gain most, counted in moves.

use crate::{
    Partizan, Side,
    forms::{Calculator, Id},
};

/// Without an estimate, each reply that is left to the other side counts as this loss. Few replies
/// mean both a strong move and a small search.
const REPLY: f64 = 0.25;

/// What each of the mover's own moves is worth. It is so little that it only breaks ties.
const OWN_MOVE: f64 = 0.02;

/// Moves are counted up to this many, or a node of a wide game would cost the square of its width.
const MOST_COUNTED: usize = 200;

/// What a move in a value is thought to lose. The values are of small parts, and seldom urgent.
const MOVE_IN_A_VALUE: f64 = 0.5;

/// About how many moves ahead `side` is, once she has moved to `position`.
pub(super) fn lead<P: Partizan>(game: &P, position: &P::Position, side: Side) -> f64 {
    let moves = |side| game.moves(position, side).into_iter().take(MOST_COUNTED).count() as f64;
    match game.estimate(position) {
        Some(lead) => side.sign() * lead,
        None => OWN_MOVE * moves(side) - REPLY * moves(!side),
    }
}

/// About how many moves `side` gains by going from `value` to `option`.
pub(super) fn gain_in_value(value: Id, option: Id, side: Side, calculator: &Calculator) -> f64 {
    let middle = |id| {
        let [left, right] = calculator.form(id).stops;
        left.to_f64().midpoint(right.to_f64())
    };
    side.sign() * (middle(option) - middle(value)) - MOVE_IN_A_VALUE
}
