//! The two ways to a misère verdict for a rule that is no subtraction game.

use std::ops::ControlFlow;

use grundy_core::{Error, Result, engine::Budget};

use super::verdict::{MOST_LISTED, Verdict, WinningMove, options_that, stand_in};
use crate::{
    Heaps, Natural,
    erased::AnyRule,
    misere::{Ladder, MisereValues},
};

/// By a quotient that covers all the heaps.
pub(super) fn by_quotient(
    rule: &dyn AnyRule,
    heaps: &[Natural],
    ladder: &Ladder,
    budget: &Budget,
) -> Result<Verdict> {
    let (monoid, proof) = (ladder.monoid(), ladder.theorem.zip(ladder.period));
    let elements =
        Vec::from_iter(heaps.iter().map(|heap| ladder.element(stand_in(&heap.0, proof))));
    // A monoid has no division, so the other heaps are those before one times those after it.
    let mut from = vec![0; heaps.len() + 1];
    for index in (0..heaps.len()).rev() {
        from[index] = monoid.product(elements[index], from[index + 1]);
    }
    let won = ladder.label(&[], from[0]) != 0;
    let (mut moves, mut before) = (Vec::new(), 0);
    for (index, Natural(heap)) in heaps.iter().enumerate().filter(|_| won) {
        let others = monoid.product(before, from[index + 1]);
        let wins = |leaves: &[u64]| ladder.label(leaves, others) == 0;
        let options =
            options_that(rule, heap, proof, &wins, MOST_LISTED + 1 - moves.len(), budget)?;
        moves.extend(options.into_iter().map(|parts| WinningMove::new(index, parts)));
        before = monoid.product(before, elements[index]);
    }
    Ok(Verdict::new(won, None, moves))
}

/// By a search of the whole position.
pub(super) fn search_misere(
    rule: &dyn AnyRule,
    heaps: &[Natural],
    values: &mut MisereValues,
    budget: &Budget,
) -> Result<Verdict> {
    let size = |heap: &Natural| {
        heap.to_u64().ok_or_else(|| Error::overflow("the misère search of so large a heap"))
    };
    let sizes = heaps.iter().map(size).collect::<Result<Vec<_>>>()?;
    let mut is_lost = |position| values.of(rule, position, budget).map(|value| value == 0);
    let position: Heaps = sizes.iter().copied().collect();
    let won = !is_lost(position.clone())?;
    let mut moves = Vec::new();
    for (heap, &size) in sizes.iter().enumerate() {
        rule.visit_options(size, &mut |leaves| {
            if moves.len() <= MOST_LISTED && is_lost(position.replacing(size, &leaves))? {
                let winning =
                    WinningMove::new(heap, leaves.iter().map(|&part| part.into()).collect());
                if !moves.contains(&winning) {
                    moves.push(winning);
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    Ok(Verdict::new(won, None, moves))
}

#[cfg(test)]
mod tests {
    use grundy_core::Limits;
    use grundy_misere::quotient::Labels;

    use super::*;
    use crate::{Families, HeapRule, octal::OctalTakes, tuning::Tuning};

    struct Declared(Families);

    impl HeapRule for Declared {
        fn name(&self) -> String {
            "declared".into()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            self.0.options(heap)
        }
    }

    #[test]
    fn a_quotient_gives_the_verdict_of_a_search() {
        let mut random = fastrand::Rng::with_seed(1);
        let budget = Budget::new(&Limits::new().threads(1));
        let mut past_a_proof = 0;
        for case in 0..60 {
            let digits = [random.u8(..8) & 4, random.u8(..8), random.u8(..8), random.u8(..4)];
            let rule = Declared(OctalTakes::of_code(&digits).families());
            // Without its families, a rule's moves are listed one by one.
            let tuning = Tuning::of((case % 3 > 0).then(|| rule.0.clone()));
            let mut ladder = Ladder::new(&tuning, Labels::Outcomes);
            let last = if ladder.climb(&rule, 24, &budget.with_memory(300_000)).is_ok() {
                24
            } else {
                ladder.len() - 1
            };
            let mut values = MisereValues::default();
            for _ in 0..10 {
                let sizes = [last, last.min(6), last.min(3)].map(|most| random.u64(..=most));
                let heaps = sizes.map(Natural::from);
                let searched = search_misere(&rule, &heaps, &mut values, &budget);
                assert_eq!(
                    by_quotient(&rule, &heaps, &ladder, &budget),
                    searched,
                    "{digits:?} {sizes:?}"
                );
                past_a_proof += usize::from(sizes[0] >= ladder.len());
            }
        }
        assert!(past_a_proof > 10, "{past_a_proof}");
    }
}
