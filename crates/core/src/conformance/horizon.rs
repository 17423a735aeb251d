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

/// The first pair of equal positions that is found to have different trees, looking ever deeper
/// while the allowance lasts. Each tree has a memo of its own, since one memo would confuse the two.
pub(super) fn first_unlike<'a, G: Game>(
    game: &G,
    pairs: &'a [(G::Position, G::Position)],
    mut allowance: u64,
) -> Result<Option<&'a (G::Position, G::Position)>> {
    /// What making a memo costs, in moves.
    const NEW_MEMO: u64 = 16;

    let rules = Horizon(game);
    let budget = Budget::new(&Limits::new());
    // Shallow looks must leave some of the allowance for deep ones.
    let mut depths = [u8::MAX, 32, 8, 2].to_vec();
    while let Some(depth) = depths.pop() {
        let mut left = allowance / (depths.len() as u64 + 1);
        allowance -= left;
        for pair in pairs {
            let mut tree = |of: &G::Position| {
                left = left.saturating_sub(NEW_MEMO);
                let mut memo = Memo::default();
                let mut walker = Walker::new(&rules, memo.exclusive(budget.memory()), &budget);
                walker.value_within(&(of.clone(), depth), &mut left)
            };
            match tree(&pair.0)?.zip(tree(&pair.1)?) {
                Some((first, second)) if first != second => return Ok(Some(pair)),
                Some(_) if left > 0 => {}
                _ => break,
            }
        }
        allowance += left;
    }
    Ok(None)
}

/// Compares each position with its canonical twin, ever deeper while the allowance lasts.
pub(super) fn check_canonical<G: Game>(game: &G, positions: &[&G::Position]) -> Result<()> {
    let rules = Horizon(game);
    let budget = Budget::new(&Limits::new());
    let mut memo = Memo::default();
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
