//! The full-width search, which values each position once.

use std::{iter::zip, sync::Mutex};

use super::{Step, Task, bound::Bound};
use crate::{
    Game, Result, Score,
    engine::{Array, MOVES_ALONE, Memo, Needs, Recurrence, View, Walker, lock},
};

/// Where positions have fewer moves than this, each value is read too seldom for a thread to gain
/// by keeping a copy of it.
const FEW_MOVES: u64 = 5;

/// A search for the answers to a task. It is also the recurrence that gives the exact scores of
/// canonical positions: each is the best over its moves.
pub(super) struct FullWidth<'a, G: Game>(pub Task<'a, G>);

impl<G: Game> FullWidth<'_, G> {
    /// Settles the open questions, unless that takes a thread more than `allowance` moves. Returns
    /// the moves that it took.
    pub fn answer(
        &self,
        memo: &mut Memo<G::Position, Score>,
        allowance: u64,
    ) -> Result<Option<u64>> {
        let budget = self.0.budget;
        let threads = budget.threads();
        // Without an array, the transposition table has the other half of the memory.
        let limit = match self.0.array_memo.bytes() {
            0 => budget.memory() / 2,
            array => budget.memory().saturating_sub(array),
        };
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

    #[inline(always)]
    fn array(&self) -> Option<&Array> {
        self.0.array_memo.array_of(self.0.game)
    }

    #[inline(always)]
    fn value_in_array(&self, position: &G::Position) -> Option<Score> {
        let code = self.array()?.get(Array::place(self.0.game.position_number(position)));
        Bound::from_code(code)?.exact()
    }

    /// One thread's part of [`answer`](Self::answer).
    #[inline(never)]
    fn walk(
        &self,
        memo: View<G::Position, Score>,
        thread: Option<usize>,
        allowance: u64,
    ) -> Result<Option<u64>> {
        let mut walker = Walker::new(self, memo, self.0.budget);
        if let Some(thread) = thread {
            walker = walker.on_thread(thread);
        }
        let mut left = allowance;
        for (root, question) in zip(self.0.roots, self.0.questions) {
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
        let game = self.0.game;
        let (low, high) = game.bounds(position).into_inner();
        if low == high {
            needs.known(Step::STAY, low);
            return Ok(());
        }
        // The candidates, or all moves if there are none, or the payoff if the game is over.
        // Moves whose values are in the array need no slots of their own: the best stands for all.
        let mut best_known = Score::MIN;
        let mut ask = |mv| {
            let next = game.canonical(game.play(position, &mv));
            let step = Step::of(game, position, &mv);
            match self.value_in_array(&next).and_then(|value| step.checked_value(value)) {
                Some(worth) => best_known = best_known.max(worth),
                None => needs.position(step, next),
            }
        };
        if game.candidates(position).into_iter().map(&mut ask).count() == 0
            && game.moves(position).into_iter().map(&mut ask).count() == 0
        {
            needs.known(Step::STAY, game.payoff(position));
        }
        if best_known != Score::MIN {
            needs.known(Step::STAY, best_known);
        }
        Ok(())
    }

    #[inline]
    fn combine(&self, position: &G::Position, found: &[(Step, Score)]) -> Result<Score> {
        let better = |best: Score, &(step, next): &(Step, _)| Ok(best.max(step.value(next)?));
        let best = found.iter().try_fold(Score::MIN, better)?;
        if let Some(store) = self.0.store {
            store.keep_value(self.0.game, position, best)?;
        }
        self.0.array_memo.keep(
            self.0.game,
            position,
            Bound::exactly(best).code(),
            self.0.budget,
        )?;
        Ok(best)
    }

    #[inline(always)]
    fn recall(&self, position: &G::Position) -> Option<Score> {
        let Task { game, store, budget, .. } = self.0;
        self.value_in_array(position).or_else(|| store?.value(game, position, budget))
    }

    #[inline(always)]
    fn keeps_its_values(&self) -> bool {
        self.array().is_some()
    }

    #[inline]
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.game.owned_bytes(position)
    }
}
