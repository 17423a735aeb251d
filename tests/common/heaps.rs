//! Plain twins for heap rules.

use std::collections::HashMap;

use grundy::{
    Outcome,
    heap::{Families, HeapRule, HeapSolver, Heaps, Natural, Table, TableKind},
};

/// A rule without its kernels and theorems, as a user would have written it.
pub struct Untuned<R>(pub R);

impl<R: HeapRule> HeapRule for Untuned<R> {
    fn name(&self) -> String {
        self.0.name()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0.options(heap)
    }
}

/// A user's rule that declares all of its moves.
pub struct Declared(pub Families);

impl HeapRule for Declared {
    fn name(&self) -> String {
        "declared".into()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0.options(heap)
    }
    fn families(&self) -> Option<Families> {
        Some(self.0.clone())
    }
}

pub const KINDS: [TableKind; 4] =
    [TableKind::Nimbers, TableKind::Outcomes, TableKind::MisereValues, TableKind::MisereOutcomes];

pub fn values(rule: impl HeapRule, kind: TableKind, last: u64) -> Vec<u32> {
    let mut table = Table::new(rule, kind);
    table.extend_to(last).unwrap();
    table.iter().collect()
}

/// The preperiod and period.
pub fn period(rule: impl HeapRule, kind: TableKind, limit: u64) -> Option<Vec<u64>> {
    let found = Table::new(rule, kind).find_period(limit).unwrap()?;
    Some(vec![found.preperiod, found.period])
}

/// Who wins a sum of heaps, straight from the definition.
struct Search<'a> {
    options: &'a dyn Fn(u64) -> Vec<Heaps>,
    misere: bool,
    known: HashMap<Heaps, bool>,
}

impl Search<'_> {
    /// Each move, as the place of its heap, what it leaves of that, and the whole position after it.
    fn moves(&self, sizes: &[u64]) -> Vec<(usize, Heaps, Heaps)> {
        let mut moves = Vec::new();
        for (place, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
            for leaves in (self.options)(size) {
                let after = sizes[..place].iter().chain(&*leaves).chain(&sizes[place + 1..]);
                let after = after.copied().collect();
                moves.push((place, leaves, after));
            }
        }
        moves
    }

    fn is_won(&mut self, position: Heaps) -> bool {
        if let Some(&won) = self.known.get(&position) {
            return won;
        }
        let moves = self.moves(&position);
        let won = if moves.is_empty() {
            self.misere
        } else {
            moves.into_iter().any(|(.., after)| !self.is_won(after))
        };
        self.known.insert(position, won);
        won
    }
}

/// Compares the verdict on a sum, in normal and misère play, with a plain search.
pub fn check_sum(rule: &impl HeapRule, sizes: &[u64]) {
    let options = |heap| Vec::from_iter(rule.options(heap));
    for misere in [false, true] {
        let mut search = Search { options: &options, misere, known: HashMap::new() };
        let mut solver = HeapSolver::new(rule);
        let heaps = sizes.iter().copied();
        let verdict =
            if misere { solver.solve_misere(heaps) } else { solver.solve(heaps) }.unwrap();
        let context = format!("{} {sizes:?}, misère {misere}", rule.name());
        let won = search.is_won(sizes.iter().copied().collect());
        assert_eq!(verdict.outcome, if won { Outcome::Win } else { Outcome::Loss }, "{context}");

        let mut expected = Vec::new();
        for (place, leaves, after) in search.moves(sizes) {
            if !search.is_won(after) {
                expected.push((place, Vec::from_iter(leaves.iter().copied().map(Natural::from))));
            }
        }
        let listed = verdict.winning_moves.into_iter().map(|it| (it.heap, it.leaves));
        assert_eq!(Vec::from_iter(listed), expected, "{context}");
    }
}
