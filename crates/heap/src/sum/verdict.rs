//! The answer for a sum, and the winning moves in a heap of any size.

use std::ops::ControlFlow;

use grundy_core::{
    Outcome, Result,
    engine::{Budget, Meter},
};
use num_bigint::BigUint;

use crate::{Heaps, Natural, Period, engine::Theorem, erased::AnyRule};

/// The most winning moves that a [`Verdict`] lists.
pub(super) const MOST_LISTED: usize = 100;

/// Who wins a sum of heaps, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The Grundy value of the sum, in normal play.
    pub nimber: Option<Natural>,
    /// The first hundred winning moves, by heap and then in the order of the rule's options. In
    /// a heap above 500 of a rule with a saltus, they are in an order of their own.
    pub winning_moves: Vec<WinningMove>,
    /// Whether there are more than those.
    pub more_moves: bool,
}

/// A move that wins a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinningMove {
    /// The place of the heap to move in, counted from 0.
    pub heap: usize,
    /// The heaps to leave in its place, in rising order. Empty if it is taken whole.
    pub leaves: Vec<Natural>,
}

impl Verdict {
    pub(super) fn new(
        won: bool,
        nimber: Option<Natural>,
        mut winning_moves: Vec<WinningMove>,
    ) -> Self {
        let more_moves = winning_moves.len() > MOST_LISTED;
        winning_moves.truncate(MOST_LISTED);
        let outcome = if won { Outcome::Win } else { Outcome::Loss };
        Self { outcome, nimber, winning_moves, more_moves }
    }
}

impl WinningMove {
    pub(super) fn new(heap: usize, parts: Vec<BigUint>) -> Self {
        Self {
            heap,
            leaves: parts.into_iter().filter(|part| part.bits() > 0).map(Natural).collect(),
        }
    }
}

/// A heap of a workable size with the same value as `heap` and the same first winning moves.
///
/// Beyond the preperiod, adding a period to a heap adds it to the largest part of each option.
/// The stand-in is large enough to show more splits of each kind than a verdict lists.
pub(super) fn stand_in(heap: &BigUint, proof: Option<(Theorem, Period)>) -> u64 {
    let floor = proof.map(|(theorem, found @ Period { preperiod, period })| {
        let floor = match theorem {
            Theorem::Window(window) => preperiod + window + 1,
            Theorem::GuySmith(take) => 2 * (preperiod + (MOST_LISTED as u64 + 2) * period) + take,
        };
        (found, floor)
    });
    match floor {
        Some((found, floor)) if *heap > floor.into() => found.reduce_to(heap, floor),
        _ => heap.iter_u64_digits().next().unwrap_or(0),
    }
}

/// What the first `most` moves that win leave of a heap. `wins` is shown those of its [`stand_in`].
pub(super) fn options_that(
    rule: &dyn AnyRule,
    heap: &BigUint,
    proof: Option<(Theorem, Period)>,
    wins: &dyn Fn(&[u64]) -> bool,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<BigUint>>> {
    let stand_in = stand_in(heap, proof);
    let mut found = Vec::<Heaps>::new();
    let mut meter = Meter::new(budget);
    rule.visit_options(stand_in, &mut |leaves| {
        if found.len() == most {
            return Ok(ControlFlow::Break(()));
        }
        meter.node(0)?;
        if wins(&leaves) && !found.contains(&leaves) {
            found.push(leaves);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let restore = |leaves: Heaps| {
        let mut parts: Vec<BigUint> = leaves.iter().map(|&part| part.into()).collect();
        if let Some(largest) = parts.last_mut() {
            *largest += heap - stand_in;
        }
        parts
    };
    Ok(found.into_iter().map(restore).collect())
}
