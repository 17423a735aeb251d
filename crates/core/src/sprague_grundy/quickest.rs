//! The quickest win and the longest defence, with [`SpragueGrundy`] as the referee.

use super::{SpragueGrundy, searches::Searches};
use crate::{
    Impartial, Nimber, Result, Score,
    distance::{Quickest, Referee, Request, Values, quickest},
    engine::Budget,
};

impl<G: Impartial> SpragueGrundy<G> {
    /// The moves to the end, when the winner hurries and the loser delays. It is odd for a win.
    ///
    /// Distances do not add as nimbers do, so this searches whole positions, and may take far longer.
    pub fn distance(&mut self, position: &G::Position) -> Result<u32> {
        let distance = self.quickest(position, Request::MOVE)?.distance;
        Ok(distance.expect("an impartial game is never drawn"))
    }

    /// Perfect play that takes just the [`distance`](Self::distance): the quickest win against the
    /// longest defence. Among equals, each move is the first in the order of
    /// [`moves`](crate::Game::moves).
    pub fn quickest_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        Ok(self.quickest(position, Request::LINE)?.moves)
    }

    fn quickest(&mut self, position: &G::Position, request: Request) -> Result<Quickest<G::Move>> {
        self.call(|Self { game, searches, .. }, budget| {
            let mut referee = ByNimbers { game, searches, budget };
            quickest(game, &mut referee, position, request, budget)
        })
    }
}

struct ByNimbers<'a, G: Impartial> {
    game: &'a G,
    searches: &'a mut Searches<G>,
    budget: &'a Budget,
}

impl<G: Impartial> Referee<G> for ByNimbers<'_, G> {
    fn values(&self) -> Values {
        Values::Outcomes
    }

    fn value_between(&mut self, position: &G::Position, window: (Score, Score)) -> Result<Score> {
        let parts = self.game.split(position.clone()).into_iter();
        let parts = Vec::from_iter(parts.map(|part| self.game.canonical(part)));
        let nimbers = self.searches.nimbers(self.game, &parts, None, self.budget)?;
        let is_lost = nimbers.into_iter().flatten().sum::<Nimber>() == Nimber::ZERO;
        Ok(Score::clamp(if is_lost { -1 } else { 1 }, window.0, window.1))
    }
}
