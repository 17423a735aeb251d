//! What the search gives to a checkpoint, and takes from it.

use super::AlphaBeta;
use crate::{
    Game, Result, Score,
    engine::{Frame, Round},
    negamax::kept::settles,
    store::{Due, Fact},
};

impl<G: Game> AlphaBeta<'_, G> {
    /// Saves the result of a test, if it took enough nodes.
    #[inline(always)]
    pub(super) fn keep(&self, position: &G::Position, bound: Score, threshold: Score, nodes: u64) {
        if let Some(store) = self.watch.wants(nodes) {
            let fact = if bound >= threshold { Fact::AtLeast(bound) } else { Fact::AtMost(bound) };
            store.keep(self.game, position, fact, nodes);
        }
    }

    /// Notes the tests that have proved long, and cuts the stack back to the lowest frame that the
    /// checkpoint settles.
    pub(super) fn consult_store(&mut self, round: &Round) -> Result<()> {
        let nodes = self.stack.assignment.nodes;
        let Some(Due { store, to_look_up, to_note }) =
            self.watch.due(&self.stack.frames, nodes, round.budget())
        else {
            return Ok(());
        };
        for depth in to_note {
            let Frame { state: test, first_node, .. } = &self.stack.frames[depth];
            store.keep(self.game, &test.position, Fact::Begun(test.threshold), nodes - first_node);
        }
        for depth in to_look_up {
            let test = &self.stack.frames[depth].state;
            if let Some(bound) = settles(store.known(self.game, &test.position), test.threshold) {
                self.decide(depth, bound, round);
                break;
            }
        }
        store.tick()
    }
}
