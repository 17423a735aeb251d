//! What a solver remembers, and the choice between its two searches.
//!
//! Pruning suits most games. But where rewards vary widely, it meets each position with many
//! different thresholds, and one full-width visit is cheaper. So the two take turns, and the
//! full-width search gets more time the more the other repeats itself.

use super::{
    Question, Step,
    prune::{Bound, Prune},
    question::{ANY, Range},
    sweep::Sweep,
};
use crate::{
    Game, Result, Score, Work,
    engine::{Budget, Cache, Crew, JobCounts, Memo},
};

pub(super) struct Memory<G: Game> {
    bounds: Cache<G::Position, Bound>,
    values: Memo<G::Position, Score>,
    /// The moves that the full-width search may try before pruning has its turn.
    head_start: u64,
    pub nodes: u64,
}

impl<G: Game> Memory<G> {
    pub fn new() -> Self {
        Self { bounds: Cache::new(), values: Memo::forgetful(), head_start: 0, nodes: 0 }
    }

    pub fn work(&self) -> Work {
        Work { nodes: self.nodes, stored: self.bounds.stored() + self.values.stored() }
    }

    /// The value of each position, moved into `window` if it lies outside.
    pub fn search(
        &mut self,
        game: &G,
        positions: impl IntoIterator<Item = G::Position>,
        window: Range,
        budget: &Budget,
    ) -> Result<Vec<Score>> {
        budget.check()?;
        let question = |position| {
            let position = game.canonical(position);
            let (low, high) = game.bounds(&position).into_inner();
            Ok(Question::new(position, window, (low.max(ANY.0), Step::STAY.value(high)?)))
        };
        let questions: Vec<_> = positions.into_iter().map(question).collect::<Result<_>>()?;
        let (first_allowance, values, head_start) =
            (self.head_start, &mut self.values, &mut self.head_start);
        // Answers the open questions while the allowance lasts.
        let mut sweep = |allowance: u64| -> Result<()> {
            if let Some(used) = Sweep(game).answer(&questions, values, allowance, budget)? {
                *head_start = used.max(*head_start).max(64);
            }
            Ok(())
        };
        if first_allowance > 0 {
            sweep(first_allowance)?;
        }

        if questions.iter().all(|question| question.next_test().is_none()) {
            return Ok(questions.iter().map(Question::answer).collect());
        }

        let owned_bytes =
            questions.first().map_or(0, |question| game.owned_bytes(&question.position));
        let crew = Crew { cache: &mut self.bounds, budget, earlier_nodes: self.nodes, owned_bytes };
        let review = |jobs: &[JobCounts]| {
            let nodes: u64 = jobs.iter().map(|job| job.nodes).sum();
            let repeats: u64 = jobs.iter().map(|job| job.repeats).sum();
            let visits = nodes / (nodes - repeats).max(1);
            if visits >= 4 && nodes > 1_000 {
                sweep(nodes.saturating_mul(visits).saturating_mul(visits))?;
            }
            Ok(())
        };
        let suited = crew.run(questions.len(), || Prune::new(game, &questions, budget), review)?;
        // Pruning takes it on trust that no score is out of range, which matters only at the edge.
        let at_edge = |question: &&Question<_>| {
            question.answer().abs() == Score::MAX
                && game.bounds(&question.position).into_inner() == ANY
        };
        let doubted = questions.iter().filter(at_edge).map(Question::reopen).count();
        if !suited || doubted > 0 {
            sweep(u64::MAX)?;
        }
        Ok(questions.iter().map(Question::answer).collect())
    }
}
