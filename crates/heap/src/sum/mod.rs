//! Who wins a sum of heaps, and how.

mod misere;
mod verdict;

use grundy_core::{Error, Limits, Nimber, Result, engine::Budget};
use grundy_misere::{Genus, quotient::Labels};
use misere::{by_quotient, search_misere};
use num_bigint::BigUint;
use verdict::{MOST_LISTED, options_that, stand_in};
pub use verdict::{Verdict, WinningMove};

use crate::{
    HeapRule, Natural, TableKind,
    engine::ClosedForm,
    erased::AnyRule,
    misere::{HeapGenera, Race},
    table::Contents,
};

/// Up to this heap, moves are found by listing them all even where a pattern could find them.
const LISTED_UP_TO: u64 = 500;

/// The last heap that a table may need for these.
fn last_heap(heaps: &[Natural]) -> u64 {
    let largest = heaps.iter().max().map_or(Some(0), Natural::to_u64);
    largest.unwrap_or(u64::MAX).min(u64::MAX - 1)
}

/// Solves sums of heaps under one rule, and keeps its table between calls.
///
/// Heaps may have any number of digits where a period or a formula is proven.
///
/// ```
/// use grundy_heap::{HeapRule, HeapSolver, Heaps};
///
/// /// Take one or two.
/// struct Small;
///
/// impl HeapRule for Small {
///     fn name(&self) -> String {
///         "one or two".into()
///     }
///     fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
///         (heap.saturating_sub(2)..heap).map(|rest| [rest].into())
///     }
/// }
///
/// let verdict = HeapSolver::new(Small).solve([3, 4])?;
/// assert_eq!(verdict.nimber, Some(1.into()));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct HeapSolver<R> {
    rule: R,
    limits: Limits,
    table: Contents,
    misere: Race,
    genera: HeapGenera,
}

grundy_core::debug_limits!(HeapSolver<R> where R: HeapRule);

impl<R: HeapRule> HeapSolver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rule: R) -> Self {
        let table = Contents::new(&rule, TableKind::Nimbers);
        let misere = Race::new(&table.tuning, Labels::Outcomes);
        Self { rule, limits: Limits::new(), table, misere, genera: HeapGenera::default() }
    }

    grundy_core::limit_builders!();

    /// Normal play: whoever cannot move loses.
    pub fn solve(&mut self, heaps: impl IntoIterator<Item: Into<Natural>>) -> Result<Verdict> {
        self.job().normal(&Vec::from_iter(heaps.into_iter().map(Into::into)))
    }

    /// Misère play: whoever cannot move wins.
    ///
    /// Sums of subtraction heaps follow from their nimbers, by Ferguson's theorem. For any other rule
    /// its [`Quotient`](crate::Quotient) and a search of the whole position take turns. The search ends
    /// at totals of several dozen, and if the quotient is infinite too, only a limit ends the call.
    pub fn solve_misere(
        &mut self,
        heaps: impl IntoIterator<Item: Into<Natural>>,
    ) -> Result<Verdict> {
        self.job().misere(&Vec::from_iter(heaps.into_iter().map(Into::into)))
    }

    /// The genus of a sum, by a search of the whole position.
    pub fn genus(&mut self, heaps: impl IntoIterator<Item = u64>) -> Result<Genus> {
        self.genera.of(&self.rule, heaps.into_iter().collect(), &Budget::new(&self.limits))
    }

    /// The nimber of a sum, without its moves.
    #[doc(hidden)]
    pub fn nimber(&mut self, heaps: &[Natural]) -> Result<Nimber> {
        let mut job = self.job();
        let nimbers = job.nimbers(heaps, &job.budget_for(heaps))?;
        let total = nimbers.iter().fold(BigUint::ZERO, |total, nimber| total ^ nimber);
        u32::try_from(total).map(Nimber::from).map_err(|_| Error::overflow("a star beyond 2^32"))
    }

    fn job(&mut self) -> Job<'_> {
        let Self { rule, limits, table, misere, .. } = self;
        Job { rule, limits, table, misere }
    }
}

/// One call of a [`HeapSolver`], without the type of its rule.
struct Job<'a> {
    rule: &'a dyn AnyRule,
    limits: &'a Limits,
    table: &'a mut Contents,
    misere: &'a mut Race,
}

impl Job<'_> {
    fn normal(&mut self, heaps: &[Natural]) -> Result<Verdict> {
        let budget = &self.budget_for(heaps);
        let nimbers = self.nimbers(heaps, budget)?;
        let total = nimbers.iter().fold(BigUint::ZERO, |total, nimber| total ^ nimber);
        let won = total != BigUint::ZERO;
        let moves =
            if won { self.moves(heaps, |index| &total ^ &nimbers[index], budget)? } else { vec![] };
        Ok(Verdict::new(won, Some(Natural(total)), moves))
    }

    fn misere(&mut self, heaps: &[Natural]) -> Result<Verdict> {
        if !self.table.tuning.is_subtraction() {
            let (rule, budget) = (self.rule, &Budget::new(self.limits));
            let search = |values: &mut _, budget: &_| search_misere(rule, heaps, values, budget);
            let searched = self.misere.run(rule, last_heap(heaps), budget, search)?;
            return searched
                .map_or_else(|| by_quotient(rule, heaps, &self.misere.ladder, budget), Ok);
        }
        // As in misère Nim: the mover loses at a total of 0, or of 1 if no heap is worth more.
        let budget = &self.budget_for(heaps);
        let nimbers = self.nimbers(heaps, budget)?;
        let total = nimbers.iter().fold(BigUint::ZERO, |total, nimber| total ^ nimber);
        let is_large = |nimber: &BigUint| usize::from(nimber.bits() > 1);
        let large: usize = nimbers.iter().map(is_large).sum();
        let losing_total = |large| BigUint::from(large == 0);
        let won = total != losing_total(large);
        let aim = |index: usize| {
            &total ^ &nimbers[index] ^ losing_total(large - is_large(&nimbers[index]))
        };
        Ok(Verdict::new(won, None, if won { self.moves(heaps, aim, budget)? } else { vec![] }))
    }

    fn closed_form(&self) -> Option<&dyn ClosedForm> {
        self.table.tuning.closed_form()
    }

    fn budget_for(&self, heaps: &[Natural]) -> Budget {
        Budget::new(self.limits).expecting(last_heap(heaps) + 1)
    }

    fn nimbers(&mut self, heaps: &[Natural], budget: &Budget) -> Result<Vec<BigUint>> {
        if let Some(formula) = self.closed_form() {
            return Ok(heaps.iter().map(|heap| formula.nimber(&heap.0)).collect());
        }
        self.table.cover(self.rule, last_heap(heaps), budget)?;
        let formula = self.table.formula();
        let nimber = |Natural(heap): &Natural| match &formula {
            Some(formula) => formula.nimber(heap),
            None => self.table.at(stand_in(heap, self.table.proof())).into(),
        };
        Ok(heaps.iter().map(nimber).collect())
    }

    /// The moves that give each heap the nimber that `aim` names, until there are too many.
    fn moves(
        &self,
        heaps: &[Natural],
        aim: impl Fn(usize) -> BigUint,
        budget: &Budget,
    ) -> Result<Vec<WinningMove>> {
        let mut moves = Vec::new();
        let by_pattern = self.table.formula();
        for (index, Natural(heap)) in heaps.iter().enumerate() {
            budget.check()?;
            let most = (MOST_LISTED + 1) - moves.len();
            let options = match (self.closed_form(), &by_pattern) {
                (Some(formula), _) => formula
                    .options_worth(heap, &aim(index), most)
                    .into_iter()
                    .map(|rest| vec![rest])
                    .collect(),
                (_, Some(formula)) if *heap > LISTED_UP_TO.into() => {
                    formula.options_worth(heap, &aim(index), most, budget)?
                }
                _ => self.options_worth(heap, &aim(index), most, budget)?,
            };
            moves.extend(options.into_iter().map(|parts| WinningMove::new(index, parts)));
        }
        Ok(moves)
    }

    fn options_worth(
        &self,
        heap: &BigUint,
        nimber: &BigUint,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<BigUint>>> {
        let nimber = u32::try_from(nimber).ok();
        let wins = |leaves: &[u64]| {
            Some(leaves.iter().fold(0, |sum, &part| sum ^ self.table.at(part))) == nimber
        };
        options_that(self.rule, heap, self.table.proof(), &wins, most, budget)
    }
}
