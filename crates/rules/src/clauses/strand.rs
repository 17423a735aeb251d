//! One item of a clause, with the clause's conditions sorted by when they can be tested.

use std::{ops::RangeInclusive, sync::Arc};

use grundy_core::{Error, Result};
use grundy_heap::families::Set;

use super::{
    counting::{Rise, counts, members},
    divisors::divisors,
    expr::{Binary, Expr, Var, Vars},
    fault::Fault,
    shape::{Linear, linear_bounds, plain_bounds},
    syntax::{Clause, Item, Verb},
};

/// Values of the variables, or a fault in place of the rest of them.
type Candidates<'a> = Box<dyn Iterator<Item = Result<Vars, Fault>> + 'a>;

/// Where the values of x come from.
#[derive(Clone)]
pub enum Source {
    /// Every number within the bounds.
    All,
    Set(Set),
    Divisors(Expr),
    /// An expression, for each value of k in an item, which is made of `set` if it has a name.
    For {
        value: Expr,
        counter: Item,
        set: Option<Set>,
    },
}

#[derive(Clone)]
pub struct Strand {
    /// The whole clause, for messages.
    text: Arc<str>,
    pub verb: Verb,
    pub source: Source,
    /// The conditions on n alone.
    pub guards: Vec<Expr>,
    /// The bounds on x in terms of n, in the order of the text. Each is evaluated only if those
    /// before it leave some x.
    pub bounds: Vec<(Side, Expr)>,
    /// The conditions on k, and perhaps n.
    pub counter_tests: Vec<Expr>,
    /// The other conditions.
    pub tests: Vec<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Least,
    Greatest,
}

fn all_hold(conditions: &[Expr], vars: &Vars) -> Result<bool, Fault> {
    for condition in conditions {
        if condition.value(vars)? == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Strand {
    /// The strands of a clause.
    pub fn all_of(clause: &Clause) -> Vec<Self> {
        let text: Arc<str> = clause.to_string().into();
        let conditions =
            clause.condition.as_ref().map_or(Vec::new(), |it| it.operands(Binary::And));
        let parts = [Item::Range(Expr::Number(1), None)];
        let items = if clause.verb == Verb::Split { &parts } else { clause.items.as_slice() };
        let strand = |item| {
            let mut strand = Self::of_item(text.clone(), clause, item);
            conditions.iter().for_each(|condition| strand.require(condition));
            strand
        };
        items.iter().map(strand).collect()
    }

    fn of_item(text: Arc<str>, clause: &Clause, item: &Item) -> Self {
        let (source, least, greatest) = match (item.clone(), clause.counter.clone()) {
            (Item::One(value), Some(counter)) => {
                let set = if let Item::Named(named) = counter { Some(named.set()) } else { None };
                (Source::For { value, counter, set }, None, None)
            }
            (Item::One(value), None) => (Source::All, Some(value.clone()), Some(value)),
            (Item::Range(low, high), _) => (Source::All, Some(low), high),
            (Item::Named(named), _) => (Source::Set(named.set()), None, None),
            (Item::Divisors(of), _) => (Source::Divisors(of), None, None),
        };
        let mut strand = Self {
            text,
            verb: clause.verb,
            source,
            guards: Vec::new(),
            bounds: Vec::new(),
            counter_tests: Vec::new(),
            tests: Vec::new(),
        };
        strand.bound(least, greatest);
        strand
    }

    fn bound(&mut self, least: Option<Expr>, greatest: Option<Expr>) {
        let lows = least.iter().flat_map(|it| it.operands(Binary::Max));
        self.bounds.extend(lows.map(|low| (Side::Least, low.clone())));
        let highs = greatest.iter().flat_map(|it| it.operands(Binary::Min));
        self.bounds.extend(highs.map(|high| (Side::Greatest, high.clone())));
    }

    fn require(&mut self, condition: &Expr) {
        if !condition.mentions(Var::X) {
            let stage =
                if condition.mentions(Var::K) { &mut self.counter_tests } else { &mut self.guards };
            return stage.push(condition.clone());
        }
        // A bound that can fail must not be evaluated for a heap where the condition would not be.
        let is_reached = self.tests.is_empty() && matches!(self.source, Source::All);
        let bounds =
            linear_bounds(condition).or_else(|| plain_bounds(condition).filter(|_| is_reached));
        let all_but_heap = Linear { n: -1, x: 1, ..Linear::default() };
        if let Some((least, greatest)) = bounds {
            self.bound(least, greatest);
        } else if Linear::compared(condition) == Some((all_but_heap, Binary::Unequal)) {
            // No move has an x above n.
            self.bound(None, Some(Expr::binary(Binary::Add, Expr::Var(Var::N), Expr::Number(-1))));
        } else {
            self.tests.push(condition.clone());
        }
    }

    /// Lists the divisors of n, if every number would be tried only to find them.
    pub fn prefer_divisors(&mut self) {
        let is_test = |test: &Expr| ["n%x == 0", "0 == n%x"].contains(&test.to_string().as_str());
        // If x can be 0, the test is a division by zero, which must be reported.
        let is_positive = matches!(self.verb, Verb::Take | Verb::Split)
            || self.bounds.iter().any(|it| matches!(it, (Side::Least, Expr::Number(1..))));
        if matches!(self.source, Source::All)
            && is_positive
            && self.tests.first().is_some_and(is_test)
        {
            self.source = Source::Divisors(Expr::Var(Var::N));
        }
    }

    #[cold]
    pub fn error(&self, fault: Fault, heap: u64) -> Error {
        /// Enough characters to know a clause by.
        const SHOWN: usize = 60;

        let (what, hint) = fault.explained();
        let shown =
            self.text.get(..SHOWN).map_or(self.text.to_string(), |start| format!("{start}…"));
        Error::input(format!("`{shown}` {what}, at heap {heap}\n  hint: {hint}"))
    }

    /// Whether the conditions on n alone hold.
    pub fn applies_to(&self, heap: u64) -> Result<bool, Fault> {
        all_hold(&self.guards, &[heap.try_into().or(Err(Fault::Overflow))?, 0, 0])
    }

    /// The values of x that are moves and are within the bounds, or `None` if there are none.
    #[inline]
    pub fn window(&self, heap: u64) -> Result<Option<RangeInclusive<i64>>, Fault> {
        if !self.applies_to(heap)? {
            return Ok(None);
        }
        let n = heap as i64;
        let (mut least, mut greatest) = match self.verb {
            Verb::Take => (1, n),
            Verb::TakeThenSplit => (0, n - 2),
            Verb::Leave => (0, n - 1),
            Verb::Split => (1, n / 2),
        };
        for (side, bound) in &self.bounds {
            match side {
                _ if least > greatest => break,
                Side::Least => least = least.max(bound.value(&[n, 0, 0])?),
                Side::Greatest => greatest = greatest.min(bound.value(&[n, 0, 0])?),
            }
        }
        Ok((least <= greatest).then_some(least..=greatest))
    }

    /// The values of x in `window` that the source has for the heap `n`, before they are tested.
    /// They rise, unless they are divisors or come from a `for` with an end.
    pub fn candidates(&self, n: i64, window: RangeInclusive<i64>) -> Result<Candidates<'_>, Fault> {
        let (least, greatest) = (*window.start(), *window.end());
        let with = move |x| Ok([n, x, 0]);
        Ok(match &self.source {
            Source::All => Box::new(window.map(with)),
            Source::Set(set) => {
                Box::new(members(set, greatest).filter(move |&x| x >= least).map(with))
            }
            Source::Divisors(of) => {
                let all = divisors(of.value(&[n, 0, 0])?)?;
                Box::new(all.into_iter().filter(move |x| window.contains(x)).map(with))
            }
            Source::For { value, counter, set } => {
                let counts = counts(counter, set.as_ref(), n)?;
                if counter.is_open() {
                    let mut rise = Rise::new(n);
                    let values = counts.map(move |k| Ok([n, rise.next(value, k)?, k]));
                    let values =
                        values.take_while(move |it| !it.is_ok_and(|[_, x, _]| x > greatest));
                    return Ok(Box::new(
                        values.filter(move |it| !it.is_ok_and(|[_, x, _]| x < least)),
                    ));
                }
                let candidate = move |k| {
                    if !all_hold(&self.counter_tests, &[n, 0, k])? {
                        return Ok(None);
                    }
                    let x = value.value(&[n, 0, k])?;
                    Ok(window.contains(&x).then_some([n, x, k]))
                };
                Box::new(counts.map(candidate).filter_map(Result::transpose))
            }
        })
    }

    /// Whether a candidate is a move.
    #[inline]
    pub fn passes(&self, vars: &Vars) -> Result<bool, Fault> {
        Ok(all_hold(&self.counter_tests, vars)? && all_hold(&self.tests, vars)?)
    }
}
