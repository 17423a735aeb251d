//! Gathers the families of a rule, so that its runs of amounts become as few families as can be.

use grundy_heap::{
    Amounts, Families, Leaves,
    families::{Family, Run, Set, Takes},
};

/// Families in the making.
#[derive(Default)]
pub struct Gathered {
    /// The amounts that every heap may take, for each of [`Leaves::ALL`].
    runs: [Vec<Run>; Leaves::ALL.len()],
    others: Vec<Family>,
}

impl Gathered {
    /// Adds the moves that take one of `amounts` from any heap.
    pub fn take(&mut self, amounts: Set, leaves: Leaves) {
        self.add(Family::Takes(Takes { amounts, leaves, when: None }));
    }

    pub fn add(&mut self, family: Family) {
        match &family {
            Family::Takes(takes @ Takes { amounts: Set::Runs(runs), when: None, .. }) => {
                let moves = runs.iter().map(|&(low, high)| (low.max(takes.least()), high));
                self.runs[takes.leaves as usize].extend(moves.filter(|(low, high)| low <= high));
            }
            _ => self.others.push(family),
        }
    }

    pub fn finish(self) -> Families {
        let mut families = Families::new();
        for (leaves, runs) in Leaves::ALL.into_iter().zip(self.runs) {
            if !runs.is_empty() {
                families = families.take_leaving(Amounts::of_runs(runs), leaves);
            }
        }
        self.others.into_iter().fold(families, Families::with)
    }
}

/// The amounts of a subtraction game, if that is all that the families are.
pub fn subtraction_set(families: &Families) -> Option<&Set> {
    let [Family::Takes(whole), Family::Takes(part)] = families.0.as_slice() else {
        return None;
    };
    let same = match (&whole.amounts, &part.amounts) {
        (Set::Runs(first), Set::Runs(second)) => first == second,
        (Set::Powers(first), Set::Powers(second)) => first == second,
        (Set::Squares, Set::Squares)
        | (Set::Cubes, Set::Cubes)
        | (Set::Primes, Set::Primes)
        | (Set::Fibonacci, Set::Fibonacci) => true,
        _ => false,
    };
    let always = whole.when.is_none() && part.when.is_none();
    let unsplit = (whole.leaves, part.leaves) == (Leaves::Nothing, Leaves::One);
    (same && always && unsplit).then_some(&whole.amounts)
}

/// The amounts from 1 on that are in none of `runs`, which are in order and have gaps between them.
pub fn complement(runs: &[Run]) -> Vec<Run> {
    let mut gaps = Vec::new();
    let mut next = 1;
    for &(low, high) in runs {
        if next < low {
            gaps.push((next, low - 1));
        }
        let Some(after) = high.checked_add(1) else { return gaps };
        next = after;
    }
    gaps.push((next, u64::MAX));
    gaps
}
