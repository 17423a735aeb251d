//! The full-width search, which values each position once.

use super::Step;
use crate::{
    Game, Result, Score,
    engine::{Needs, Recurrence},
};

/// A game's exact scores, as a recurrence over its canonical positions.
pub(super) struct Sweep<'a, G>(pub &'a G);

impl<G: Game> Recurrence for Sweep<'_, G> {
    type Key = G::Position;
    type Edge = Step;
    type Value = Score;

    #[inline]
    fn list(&self, position: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        let game = self.0;
        let (low, high) = game.bounds(position).into_inner();
        if low == high {
            needs.known(Step::STAY, low);
            return Ok(());
        }
        let mut ask = |mv| {
            let next = game.canonical(game.play(position, &mv));
            needs.position(Step::of(game, position, &mv), next);
        };
        if game.candidates(position).into_iter().map(&mut ask).count() == 0
            && game.moves(position).into_iter().map(&mut ask).count() == 0
        {
            needs.known(Step::STAY, game.payoff(position));
        }
        Ok(())
    }

    #[inline]
    fn combine(&self, _: &G::Position, found: &[(Step, Score)]) -> Result<Score> {
        found.iter().try_fold(Score::MIN, |best, &(step, next)| Ok(best.max(step.value(next)?)))
    }

    #[inline]
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}
