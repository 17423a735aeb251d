//! The full-width search, which values each position once.

use super::{Question, Step};
use crate::{
    Game, Result, Score,
    engine::{Budget, Memo, Needs, Recurrence, Walker},
};

/// A game's exact scores, as a recurrence over its canonical positions.
pub(super) struct Sweep<'a, G>(pub &'a G);

/// The moves that are tried on one thread before the search is thought worth more.
const ALONE: u64 = 1 << 15;

impl<G: Game> Sweep<'_, G> {
    /// Settles the open questions, unless that takes a thread more than `allowance` moves. Returns
    /// the moves that it took.
    pub fn answer(
        &self,
        questions: &[Question<G::Position>],
        memo: &mut Memo<G::Position, Score>,
        allowance: u64,
        budget: &Budget,
    ) -> Result<Option<u64>> {
        let walk = |mut walker: Walker<Self>, allowance: u64| {
            let mut left = allowance;
            for question in questions.iter().filter(|question| question.next_test().is_some()) {
                match walker.value_within(&question.position, &mut left)? {
                    Some(value) => question.settle(value),
                    None => return Ok(None),
                }
            }
            Ok(Some(allowance - left))
        };
        let (threads, limit, began) = (budget.threads(), budget.memory() / 2, budget.done());
        let alone = if threads == 1 { allowance } else { allowance.min(ALONE) };
        let used = walk(Walker::new(self, memo.exclusive(limit), budget), alone)?;
        if used.is_some() || alone == allowance {
            return Ok(used);
        }
        // Where positions have few moves, each value is read too seldom to be worth a copy.
        let few_moves = alone < 5 * (budget.done() - began);
        let share = |order| {
            let view = memo.shared(limit);
            let view = if few_moves { view } else { view.with_copies(threads) };
            walk(Walker::new(self, view, budget).in_order(order), allowance - alone)
        };
        let used = budget.on_each_thread(share)?.into_iter().max().flatten();
        Ok(used.map(|used| alone + used))
    }
}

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
