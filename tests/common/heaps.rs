//! Plain twins for heap rules.

use grundy::{
    Game, Misere, Negamax, Outcome,
    heap::{HeapGame, HeapRule, HeapSolver, Heaps, Natural, Table, TableKind},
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

/// Compares the verdict on a sum, in normal and misère play, with a search by `Negamax`.
pub fn check_sum(rule: &impl HeapRule, sizes: &[u64]) {
    fn check(rule: &impl HeapRule, sizes: &[u64], game: impl Game<Position = Heaps>, misere: bool) {
        let (mut search, mut solver) = (Negamax::new(game), HeapSolver::new(rule));
        let heaps: Vec<Natural> = sizes.iter().map(|&size| size.into()).collect();
        let verdict =
            if misere { solver.solve_misere(&heaps) } else { solver.solve(&heaps) }.unwrap();
        let mut expected = Vec::new();
        for (heap, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
            for leaves in rule.options(size) {
                let after =
                    [&sizes[..heap], &leaves, &sizes[heap + 1..]].concat().into_iter().collect();
                if search.outcome(&after) == Ok(Outcome::Loss) {
                    expected
                        .push((heap, leaves.iter().map(|&part| part.into()).collect::<Vec<_>>()));
                }
            }
        }
        let context = format!("{} {sizes:?}, misère {misere}", rule.name());
        assert_eq!(
            search.outcome(&sizes.iter().copied().collect()),
            Ok(verdict.outcome),
            "{context}"
        );
        let listed: Vec<_> =
            verdict.winning_moves.into_iter().map(|it| (it.heap, it.leaves)).collect();
        assert_eq!(listed, expected, "{context}");
    }
    check(rule, sizes, HeapGame::new(rule), false);
    check(rule, sizes, Misere::new(HeapGame::new(rule)), true);
}
