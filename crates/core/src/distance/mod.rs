//! The quickest win and the longest defence, for any solver. It is no part of the stable interface.
//!
//! Both players make only optimal moves, so the margin is fixed from the start. Among those moves
//! the player who wins by that margin hurries, and the other delays. The winner is settled once:
//! with rewards, the points still to come may later favour either player.
//!
//! | File | Job |
//! |---|---|
//! | `goal.rs` | A position as the winner sees it, and bounds on its distance |
//! | `probe.rs`, `frame.rs` | Whether the winner can finish within so many moves |
//! | `choice.rs` | The distance and the move, by a series of those tests |

mod choice;
mod frame;
mod goal;
mod probe;
#[cfg(test)]
mod tests;

use goal::Goal;
use probe::Race;

use crate::{Game, Result, Score, engine::Budget, line::play_out};

/// A solver that is asked for values, which decide the moves that are optimal.
pub trait Referee<G: Game> {
    /// What its values are like.
    fn values(&self) -> Values;

    /// The value of a position, moved into `window` if it lies outside.
    fn value_between(&mut self, position: &G::Position, window: (Score, Score)) -> Result<Score>;

    /// An optimal move, if it has a better way to find one than to try each in turn.
    fn suggest(&mut self, _position: &G::Position) -> Result<Option<G::Move>> {
        Ok(None)
    }
}

/// What the values of a [`Referee`] are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Any scores, each found by a search.
    Scores,
    /// Only -1, 0 and 1, in a game without rewards.
    Outcomes,
    /// Outcomes that cost less to look up than a position's moves cost to list.
    Table,
}

/// What [`quickest`] is to find.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The moves that the search for the distance may list before it gives up, or `None` if it may
    /// not. One that gives up still takes a win in one, and prevents one if an optimal move does.
    pub allowance: Option<u64>,
    /// Whether play goes on to the end, and not just for one move.
    pub whole_line: bool,
    /// The value of the position, if it is known.
    pub value: Option<Score>,
    /// The mover's lead in points that are already banked, which counts in who the winner is.
    pub lead: i128,
}

impl Request {
    /// The exact distance, and one move.
    pub const MOVE: Self = Self { allowance: None, whole_line: false, value: None, lead: 0 };
    /// The exact distance, and a whole line.
    pub const LINE: Self = Self { whole_line: true, ..Self::MOVE };
}

/// Optimal play from one position.
#[derive(Clone, Debug)]
pub struct Quickest<M> {
    /// The moves to the end. There is none in a draw, or if the search gave up. With an allowance
    /// it is only a length within which the winner can surely finish.
    pub distance: Option<u32>,
    /// Whether the player to move is the winner.
    pub is_won: bool,
    /// The first move or the whole line, and nothing if the game is over.
    pub moves: Vec<M>,
}

/// The quickest win or the longest defence from `start`, and in a draw any optimal play.
///
/// The answer does not depend on what the referee remembers or on its threads.
pub fn quickest<G: Game>(
    game: &G,
    referee: &mut dyn Referee<G>,
    start: &G::Position,
    request: Request,
    budget: &Budget,
) -> Result<Quickest<G::Move>> {
    let value = match request.value {
        Some(value) => value,
        None => referee.value_between(start, (-Score::MAX, Score::MAX))?,
    };
    let total = request.lead + i128::from(value);
    let start = Goal::new(start.clone(), value, total >= 0);
    let mut race = Race::new(game, referee, &start, request, budget);
    let mut step = |goal: &Goal<G::Position>, distance| match total {
        0 => Ok((race.any_optimal(goal)?, None)),
        _ => race.choose(goal, distance),
    };

    let (first, distance) = step(&start, None)?;
    let mut moves = Vec::from_iter(first);
    if let Some(first) = moves.first().filter(|_| request.whole_line) {
        let mut left = distance;
        let rest = play_out(&start.after(game, first), |goal| {
            let mv;
            (mv, left) = step(goal, left.map(|left| left.saturating_sub(1)))?;
            Ok(mv.map(|mv| (mv.clone(), goal.after(game, &mv))))
        })?;
        moves.extend(rest);
    }
    Ok(Quickest { distance, is_won: total > 0, moves })
}
