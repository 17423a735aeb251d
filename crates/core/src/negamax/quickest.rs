//! The quickest win and the longest defence, with [`Negamax`] as the referee.

use super::{Negamax, question::Range, searches::Searches};
use crate::{
    Game, Result, Score,
    distance::{Quickest, Referee, Request, Values, quickest},
    engine::Budget,
};

impl<G: Game> Negamax<G> {
    /// The moves to the end, when the winner hurries and the loser delays. A draw has none.
    ///
    /// Points come first: both players make only optimal moves, so neither gives up any of the
    /// margin to gain time. The winner is the one whom the [`value`](Self::value) of this position
    /// favours, and stays so while rewards are banked. An extra turn counts as a move.
    ///
    /// This is a further search, on top of that for the value, unless the game gives
    /// [`moves_left`](Game::moves_left).
    pub fn distance(&mut self, position: &G::Position) -> Result<Option<u32>> {
        Ok(self.quickest(position, Request::MOVE)?.distance)
    }

    /// Perfect play that takes just the [`distance`](Self::distance): the quickest win against the
    /// longest defence. Among equals, each move is the first in the order of [`Game::moves`]. In a
    /// draw it is the [`line`](Self::line).
    pub fn quickest_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        Ok(self.quickest(position, Request::LINE)?.moves)
    }

    /// The value, moved into `window` if it lies outside.
    #[doc(hidden)]
    pub fn value_between(&mut self, position: &G::Position, window: Range) -> Result<Score> {
        self.call(|solver, budget| solver.search(position.clone(), window, budget))
    }

    pub(crate) fn quickest(
        &mut self,
        position: &G::Position,
        request: Request,
    ) -> Result<Quickest<G::Move>> {
        self.call(|Self { game, searches, .. }, budget| {
            quickest(game, &mut BySearch { game, searches, budget }, position, request, budget)
        })
    }
}

struct BySearch<'a, G: Game> {
    game: &'a G,
    searches: &'a mut Searches<G>,
    budget: &'a Budget,
}

impl<G: Game> Referee<G> for BySearch<'_, G> {
    fn values(&self) -> Values {
        Values::Scores
    }

    fn value_between(&mut self, position: &G::Position, window: Range) -> Result<Score> {
        Ok(self.searches.values(self.game, vec![position.clone()], window, self.budget)?[0])
    }
}
