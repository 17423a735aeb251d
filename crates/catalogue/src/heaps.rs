//! Who wins a sum of heaps, and with which moves.

use grundy_core::{Limits, Outcome, Result};
use grundy_heap::{HeapSolver, Natural, Verdict};
use grundy_rules::Rule;
use serde::Serialize;

use crate::forms;

/// A heap above this can only be solved through a period, which there may not be.
const OUT_OF_REACH: u64 = 1 << 32;

/// The answer for a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumAnswer {
    /// The result for the player to move.
    #[serde(serialize_with = "forms::text")]
    pub outcome: Outcome,
    /// The Grundy value of the sum, in normal play.
    #[serde(serialize_with = "forms::natural", skip_serializing_if = "Option::is_none")]
    pub grundy: Option<Natural>,
    /// The first hundred winning moves.
    pub winning_moves: Vec<SumMove>,
    /// Whether there are more than those.
    #[serde(skip_serializing_if = "forms::is_false")]
    pub more_moves: bool,
}

/// A move in a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumMove {
    /// The place of the heap to move in, counted from 0.
    pub heap: usize,
    /// The heaps to leave in its place.
    #[serde(serialize_with = "forms::texts")]
    pub leaves: Vec<Natural>,
}

/// Whether the search for an answer might go on for ever, so that it should have a time limit.
pub fn may_not_end(sizes: &[Natural], misere: bool) -> bool {
    misere || sizes.iter().any(|size| *size > OUT_OF_REACH.into())
}

/// Solves sums of heaps under one rule, and keeps its table from one to the next.
#[derive(Debug)]
pub struct SumSolver {
    solver: HeapSolver<Rule>,
    misere: bool,
}

impl SumSolver {
    /// A solver that knows nothing yet.
    pub fn new(rule: Rule, misere: bool, limits: &Limits) -> Self {
        Self { solver: HeapSolver::new(rule).limits(limits), misere }
    }

    /// Solves the sum of heaps of these sizes.
    pub fn solve(&mut self, sizes: &[Natural]) -> Result<SumAnswer> {
        let Verdict { outcome, nimber, winning_moves, more_moves, .. } =
            if self.misere { self.solver.solve_misere(sizes) } else { self.solver.solve(sizes) }?;
        let moves =
            winning_moves.into_iter().map(|mv| SumMove { heap: mv.heap, leaves: mv.leaves });
        Ok(SumAnswer { outcome, grundy: nimber, winning_moves: moves.collect(), more_moves })
    }
}
