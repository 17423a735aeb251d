//! What the search does only now and then: keeping within its limits, and in step with other threads.

use super::{AlphaBeta, Child, Step, Table};
use crate::{
    Game, Score,
    engine::{Frame, Halt, Path, Round, Stack, should_drop_lists},
};

impl<G: Game> AlphaBeta<'_, G> {
    /// The occasional duties. Returns whether the test of the root is still wanted.
    #[inline(never)]
    pub(super) fn tick(
        &mut self,
        job: usize,
        table: &mut Table<G>,
        round: &Round,
    ) -> Result<bool, Halt> {
        self.stack.check_for_cycle(|test, _| &test.position)?;
        self.array_memo.check_if_due(self.budget)?;
        self.shed_long_lists();
        if self.questions[job].next_test() != self.root_threshold() {
            return Ok(false);
        }
        self.adopt_bound_from_others(table, round);
        self.consult_store(round)?;
        let positions = self.stack.depth() + self.stack.items.len();
        self.stack.report(positions * self.game.owned_bytes(&self.roots[job]), round)?;
        table.epoch = round.epoch();
        Ok(true)
    }

    pub(super) fn root_threshold(&self) -> Option<Score> {
        self.stack.frames.first().map(|root| root.state.threshold)
    }

    /// Drops the children of all but the top frame, if they take too much memory.
    fn shed_long_lists(&mut self) {
        let Stack { frames, items, .. } = &mut self.stack;
        let held = frames.last().map_or(0, |top| top.first_item);
        if should_drop_lists(held, frames.len() - self.shed_below, items.len() - held) {
            items.drain(..held);
            frames[self.shed_below..].iter_mut().for_each(|frame| frame.first_item = 0);
            self.shed_below = frames.len() - 1;
        }
    }

    /// Lists again the children of the top frame. Those already tried are in the table.
    #[cold]
    pub(super) fn relist(&mut self, table: &Table<G>, round: &Round) {
        debug_assert!(self.stack.items.is_empty(), "no frame below has children");
        self.shed_below = self.stack.depth() - 1;
        let test = &mut self.stack.frames[self.shed_below].state;
        if test.best >= test.threshold {
            return;
        }
        round.note(Path::Relisted);
        let position = test.position.clone();
        // The moves come back without their names.
        test.lesson = None;
        test.screened = false;
        let mut moves = Vec::from_iter(self.game.candidates(&position));
        if moves.is_empty() {
            moves.extend(self.game.moves(&position));
        }
        for mv in moves.iter().rev() {
            let next = self.game.canonical(self.game.play(&position, mv));
            let hash = self.locate(&next, table);
            self.stack.items.push(Child::new(next, hash, Step::of(self.game, &position, mv)));
        }
    }

    /// Cuts the stack back to the lowest frame that another thread has settled, if there is one.
    fn adopt_bound_from_others(&mut self, table: &mut Table<G>, round: &Round) {
        for depth in 0..self.stack.marked() {
            let Frame { state: test, hash, .. } = &self.stack.frames[depth];
            let stored = self.stored(*hash, &test.position, table);
            if let Some(bound) = stored.and_then(|bound| bound.settles(test.threshold)) {
                return self.decide(depth, bound, round);
            }
        }
    }

    /// Gives a frame a bound that settles it, and abandons its children and the frames above it.
    pub(super) fn decide(&mut self, depth: usize, bound: Score, round: &Round) {
        let Frame { state: test, first_item, .. } = &mut self.stack.frames[depth];
        test.best = bound;
        self.stack.items.truncate(*first_item);
        self.stack.unwind(depth + 1, round);
        self.shed_below = self.shed_below.min(depth);
    }
}
