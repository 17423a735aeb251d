//! What the bare rules say about a position, with no hint used.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{
    Game, Nimber, Result, Score,
    engine::{Needs, Recurrence},
    negamax::Step,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Truth {
    pub value: Score,
    pub nimber: Nimber,
    pub tree: u64,
}

/// A hash of a game tree, blind to the order of moves and to repeated ones.
pub(super) fn fingerprint(payoff: Option<Score>, moves: impl Iterator<Item = (Step, u64)>) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let mut branches: Vec<_> = moves.map(|branch| hasher.hash_one(branch)).collect();
    branches.sort_unstable();
    branches.dedup();
    hasher.hash_one((payoff, branches))
}

/// The [`Truth`] as a recurrence.
pub(super) struct BareRules<'a, G>(pub &'a G);

impl<G: Game> Recurrence for BareRules<'_, G> {
    type Key = G::Position;
    type Edge = Step;
    type Value = Truth;

    fn list(&self, position: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        for mv in self.0.moves(position) {
            needs.position(Step::of(self.0, position, &mv), self.0.play(position, &mv));
        }
        Ok(())
    }

    fn combine(&self, position: &G::Position, found: &[(Step, Truth)]) -> Result<Truth> {
        let payoff = found.is_empty().then(|| self.0.payoff(position));
        let mut value = payoff.map_or(Ok(Score::MIN), |payoff| Step::STAY.value(payoff))?;
        for (step, next) in found {
            value = value.max(step.value(next.value)?);
        }
        let nimber = Nimber::mex(found.iter().map(|(_, next)| next.nimber));
        let tree = fingerprint(payoff, found.iter().map(|&(step, next)| (step, next.tree)));
        Ok(Truth { value, nimber, tree })
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}
