//! Who wins a sum of heaps, and how.

use std::ops::ControlFlow;

use grundy_core::{
    Error, Limits, Nimber, Outcome, Result,
    engine::{Budget, Meter},
};
use num_bigint::BigUint;

use crate::{
    HeapRule, Heaps, Natural, Period, TableKind,
    engine::{ClosedForm, Theorem},
    erased::AnyRule,
    misere::MisereValues,
    table::Contents,
};

/// The most winning moves that a [`Verdict`] lists.
const MOST_LISTED: usize = 100;

/// Up to this heap, moves are found by listing them all even where a pattern could find them.
const LISTED_UP_TO: u64 = 500;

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
    fn new(won: bool, nimber: Option<Natural>, mut winning_moves: Vec<WinningMove>) -> Self {
        let more_moves = winning_moves.len() > MOST_LISTED;
        winning_moves.truncate(MOST_LISTED);
        let outcome = if won { Outcome::Win } else { Outcome::Loss };
        Self { outcome, nimber, winning_moves, more_moves }
    }
}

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
    misere: MisereValues,
}

grundy_core::debug_limits!(HeapSolver<R> where R: HeapRule);

impl<R: HeapRule> HeapSolver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rule: R) -> Self {
        let table = Contents::new(&rule, TableKind::Nimbers);
        Self { rule, limits: Limits::new(), table, misere: MisereValues::default() }
    }

    grundy_core::limit_builders!();

    /// Normal play: whoever cannot move loses.
    pub fn solve(&mut self, heaps: impl IntoIterator<Item: Into<Natural>>) -> Result<Verdict> {
        self.job().normal(&Vec::from_iter(heaps.into_iter().map(Into::into)))
    }

    /// Misère play: whoever cannot move wins.
    ///
    /// Sums of subtraction heaps follow from their nimbers, by Ferguson's theorem. Any other rule
    /// needs a search of the whole position, which ends at totals of several dozen.
    pub fn solve_misere(
        &mut self,
        heaps: impl IntoIterator<Item: Into<Natural>>,
    ) -> Result<Verdict> {
        self.job().misere(&Vec::from_iter(heaps.into_iter().map(Into::into)))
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
        let Self { rule, limits, table, misere } = self;
        Job { rule, limits, table, misere }
    }
}

/// One call of a [`HeapSolver`], without the type of its rule.
struct Job<'a> {
    rule: &'a dyn AnyRule,
    limits: &'a Limits,
    table: &'a mut Contents,
    misere: &'a mut MisereValues,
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
            return self.search_misere(heaps);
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
            None => self.table.at(self.stand_in(heap)).into(),
        };
        Ok(heaps.iter().map(nimber).collect())
    }

    /// A heap of a workable size with the same value as `heap` and the same first winning moves.
    ///
    /// Beyond the preperiod, adding a period to a heap adds it to the largest part of each option.
    /// The stand-in is large enough to show more splits of each kind than a verdict lists.
    fn stand_in(&self, heap: &BigUint) -> u64 {
        let floor = self.table.proof().map(|(theorem, found @ Period { preperiod, period })| {
            let floor = match theorem {
                Theorem::Window(window) => preperiod + window + 1,
                Theorem::GuySmith(take) => {
                    2 * (preperiod + (MOST_LISTED as u64 + 2) * period) + take
                }
            };
            (found, floor)
        });
        match floor {
            Some((found, floor)) if *heap > floor.into() => found.reduce_to(heap, floor),
            _ => heap.iter_u64_digits().next().unwrap_or(0),
        }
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
            moves.extend(options.into_iter().map(|parts| WinningMove {
                heap: index,
                leaves: parts.into_iter().filter(|part| part.bits() > 0).map(Natural).collect(),
            }));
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
        let stand_in = self.stand_in(heap);
        let nimber = u32::try_from(nimber).ok();
        let mut found = Vec::<Heaps>::new();
        let mut meter = Meter::new(budget);
        self.rule.visit_options(stand_in, &mut |leaves| {
            if found.len() == most {
                return Ok(ControlFlow::Break(()));
            }
            meter.node(0)?;
            let worth = leaves.iter().fold(0, |sum, &part| sum ^ self.table.at(part));
            if Some(worth) == nimber && !found.contains(&leaves) {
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

    fn search_misere(&mut self, heaps: &[Natural]) -> Result<Verdict> {
        let size = |heap: &Natural| {
            heap.to_u64().ok_or_else(|| Error::overflow("the misère search of so large a heap"))
        };
        let sizes = heaps.iter().map(size).collect::<Result<Vec<_>>>()?;
        let rule = self.rule;
        let budget = Budget::new(self.limits);
        let mut is_lost =
            |position| self.misere.of(rule, position, &budget).map(|value| value == Nimber::ZERO);
        let position: Heaps = sizes.iter().copied().collect();
        let won = !is_lost(position.clone())?;
        let mut moves = Vec::new();
        for (heap, &size) in sizes.iter().enumerate() {
            rule.visit_options(size, &mut |leaves| {
                if moves.len() <= MOST_LISTED && is_lost(position.replacing(size, &leaves))? {
                    let leaves = leaves.iter().map(|&part| part.into()).collect();
                    let winning = WinningMove { heap, leaves };
                    if !moves.contains(&winning) {
                        moves.push(winning);
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(Verdict::new(won, None, moves))
    }
}
