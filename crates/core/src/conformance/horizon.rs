//! Comparing game trees that are too large or endless, down to a depth.

use super::{false_twin, truth::fingerprint};
use crate::{
    Game, Limits, Result,
    engine::{Budget, Memo, Needs, Recurrence, Walker},
    negamax::Step,
};

/// The moves that may be searched in all.
const ALLOWANCE: u64 = 1_500_000;

/// The fingerprint of a position's tree down to a depth, as a recurrence.
struct Horizon<'a, G>(&'a G);

impl<G: Game> Recurrence for Horizon<'_, G> {
    type Key = (G::Position, u8);
    type Edge = Step;
    type Value = u64;

    fn list(&self, (position, depth): &Self::Key, needs: &mut Needs<Self>) -> Result<()> {
        for mv in self.0.moves(position).into_iter().take_while(|_| *depth > 0) {
            let next = (self.0.play(position, &mv), depth - 1);
            needs.position(Step::of(self.0, position, &mv), next);
        }
        Ok(())
    }

    fn combine(&self, (position, _): &Self::Key, found: &[(Step, u64)]) -> Result<u64> {
        let over = self.0.moves(position).into_iter().next().is_none();
        Ok(fingerprint(over.then(|| self.0.payoff(position)), found.iter().copied()))
    }

    fn owned_bytes(&self, (position, _): &Self::Key) -> usize {
        self.0.owned_bytes(position)
    }
}

/// Compares each position with its canonical twin, ever deeper while the allowance lasts.
pub(super) fn check_canonical<G: Game>(game: &G, positions: &[&G::Position]) -> Result<()> {
    let (rules, budget, mut memo) = (Horizon(game), Budget::new(&Limits::new()), Memo::default());
    let mut walker = Walker::new(&rules, memo.exclusive(budget.memory()), &budget);
    let mut allowance = ALLOWANCE;
    for depth in [1, 2, 4, 8, 16, 32, 64, 128] {
        for &position in positions {
            let twin = game.canonical(position.clone());
            if twin == *position {
                continue;
            }
            let mut tree =
                |of: &G::Position| walker.value_within(&(of.clone(), depth), &mut allowance);
            match tree(position)?.zip(tree(&twin)?) {
                Some((own, other)) if own != other => return Err(false_twin(position, &twin)),
                Some(_) if allowance > 0 => {}
                _ => return Ok(()),
            }
        }
    }
    Ok(())
}
