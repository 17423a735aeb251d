//! The full-width search, which values each position once.

use std::{iter::zip, sync::Mutex};

use super::{Question, Step};
use crate::{
    Game, Result, Score,
    engine::{Budget, MOVES_ALONE, Memo, Needs, Recurrence, View, Walker, lock},
    store::Store,
};

/// Where positions have fewer moves than this, each value is read too seldom for a thread to gain
/// by keeping a copy of it.
const FEW_MOVES: u64 = 5;

/// A search for the answers to `questions` about `roots`. It is also the recurrence that gives the
/// exact scores of canonical positions: each is the best over its moves.
pub(super) struct FullWidth<'a, G: Game> {
    pub game: &'a G,
    pub roots: &'a [G::Position],
    pub questions: &'a [Question],
    pub store: Option<&'a Store>,
    pub budget: &'a Budget,
}

impl<G: Game> FullWidth<'_, G> {
    /// Settles the open questions, unless that takes a thread more than `allowance` moves. Returns
    /// the moves that it took.
    pub fn answer(
        &self,
        memo: &mut Memo<G::Position, Score>,
        allowance: u64,
    ) -> Result<Option<u64>> {
        let budget = self.budget;
        let threads = budget.threads();
        // The transposition table has the other half of the memory.
        let limit = budget.memory() / 2;
        let began = budget.done();
        let alone =
            allowance.min(if threads > 1 { budget.work_alone(MOVES_ALONE) } else { u64::MAX });
        let used = self.walk(memo.exclusive(limit), None, alone)?;
        if used.is_some() || alone == allowance {
            return Ok(used);
        }
        let few_moves = alone < FEW_MOVES * (budget.done() - began);
        let most_used = Mutex::new(None);
        budget.for_each_thread(&|thread| {
            let view = memo.shared(limit);
            let view = if few_moves { view } else { view.with_copies(threads) };
            let used = self.walk(view, Some(thread), allowance - alone)?;
            let mut most_used = lock(&most_used);
            *most_used = used.max(*most_used);
            Ok(())
        })?;
        Ok(lock(&most_used).map(|used| alone + used))
    }

    /// One thread's part of [`answer`](Self::answer).
    #[inline(never)]
    fn walk(
        &self,
        memo: View<G::Position, Score>,
        thread: Option<usize>,
        allowance: u64,
    ) -> Result<Option<u64>> {
        let mut walker = Walker::new(self, memo, self.budget);
        if let Some(thread) = thread {
            walker = walker.on_thread(thread);
        }
        let mut left = allowance;
        for (root, question) in zip(self.roots, self.questions) {
            if question.is_open() {
                let Some(value) = walker.value_within(root, &mut left)? else { return Ok(None) };
                question.settle(value);
            }
        }
        Ok(Some(allowance - left))
    }
}

impl<G: Game> Recurrence for FullWidth<'_, G> {
    type Key = G::Position;
    type Edge = Step;
    type Value = Score;

    #[inline]
    fn list(&self, position: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        let game = self.game;
        let (low, high) = game.bounds(position).into_inner();
        if low == high {
            needs.known(Step::STAY, low);
            return Ok(());
        }
        // The candidates, or all moves if there are none, or the payoff if the game is over.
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
    fn combine(&self, position: &G::Position, found: &[(Step, Score)]) -> Result<Score> {
        let better = |best: Score, &(step, next): &(Step, _)| Ok(best.max(step.value(next)?));
        let best = found.iter().try_fold(Score::MIN, better)?;
        if let Some(store) = self.store {
            store.keep_value(self.game, position, best)?;
        }
        Ok(best)
    }

    #[inline(always)]
    fn recall(&self, position: &G::Position) -> Option<Score> {
        self.store?.value(self.game, position, self.budget)
    }

    #[inline]
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.game.owned_bytes(position)
    }
}
