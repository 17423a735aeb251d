//! An expression as the terms of a sum, whose positions are not valued.

use grundy_boards::Board;
use grundy_core::{Limits, Nimber, Result, engine::Budget};

use super::{Step, steps_of};
use crate::{
    Partizan, PartizanSum, Store,
    forms::Id,
    mixed::{self, AnyPosition, Term},
    rulesets::{self, Opened, Visitor},
};

/// Some rulesets bring a solver of their own. All positions share the memory divided by this for that.
const OWN_SOLVERS_DIVISOR: usize = 4;

/// A term that is not worked out yet.
struct Pending {
    source: Source,
    is_negative: bool,
}

enum Source {
    /// A ruleset and the text of a position.
    Position(String, String),
    Value(Id),
}

/// Opens a position as a term.
struct AsTerm<'a>(&'a Store);

impl Visitor for AsTerm<'_> {
    type Output = Result<Term>;

    fn visit<R: Partizan + Send + 'static>(self, opened: Opened<R>) -> Self::Output {
        let (position, _) = opened.board.read("")?;
        Ok(Term::Position(AnyPosition::new(opened.rules, Some(opened.board), position)))
    }

    fn visit_nimber(self, nimber: &dyn Fn() -> Result<Nimber>) -> Self::Output {
        Ok(Term::Unlisted(self.0.star(nimber()?)?.id))
    }
}

impl Pending {
    fn value(self, store: &Store, budget: &Budget) -> Result<Id> {
        let id = match self.source {
            Source::Position(name, text) => Step::Position(name, text).apply(&[], store, budget)?,
            Source::Value(id) => id,
        };
        if self.is_negative { Step::Negate.apply(&[id], store, budget) } else { Ok(id) }
    }

    fn term(self, store: &Store, limits: &Limits, budget: &Budget) -> Result<Term> {
        let Source::Position(name, text) = &self.source else {
            return self.value(store, budget).map(Term::Value);
        };
        budget.check()?;
        Ok(match rulesets::open(name, text, limits, AsTerm(store))?? {
            Term::Position(position) if self.is_negative => Term::Position(position.negative()),
            // A nimber is its own negative.
            term => term,
        })
    }
}

/// The value of a whole sum, for a step that needs it.
fn total(terms: Vec<Pending>, store: &Store, budget: &Budget) -> Result<Id> {
    let add =
        |sum, term: Pending| Step::Add.apply(&[sum, term.value(store, budget)?], store, budget);
    terms.into_iter().try_fold(Id::ZERO, add)
}

impl Store {
    /// An expression as for [`read`](Self::read), as a sum whose positions are not valued.
    ///
    /// Its terms are what `+` and `-` join, with round brackets opened. Whatever stands in braces or
    /// in a function is valued, and is part of one term.
    pub fn read_sum(&self, expression: &str) -> Result<PartizanSum<'_>> {
        self.terms(expression).map(|terms| PartizanSum::of(self, terms))
    }

    fn terms(&self, expression: &str) -> Result<Vec<Term>> {
        let budget = Budget::new(&self.limits);
        let (steps, _lease) = steps_of(expression, self, &budget)?;
        let alone = |source| vec![Pending { source, is_negative: false }];
        let mut stack = Vec::<Vec<Pending>>::new();
        for step in steps {
            let mut operands = stack.split_off(stack.len() - step.operands()).into_iter();
            stack.push(match step {
                Step::Position(name, text) => alone(Source::Position(name, text)),
                Step::Add => {
                    let mut terms = operands.next().unwrap_or_default();
                    terms.extend(operands.flatten());
                    terms
                }
                Step::Negate => operands
                    .flatten()
                    .map(|term| Pending { is_negative: !term.is_negative, ..term })
                    .collect(),
                _ => {
                    let given = operands.map(|terms| total(terms, self, &budget));
                    let given = given.collect::<Result<Vec<_>>>()?;
                    alone(Source::Value(step.apply(&given, self, &budget)?))
                }
            });
        }
        let terms = stack.pop().unwrap_or_default();
        let positions = terms.iter().filter(|term| matches!(term.source, Source::Position(..)));
        let memory = budget.memory() / OWN_SOLVERS_DIVISOR / positions.count().max(1);
        let limits = self.limits.clone().memory(memory);
        terms.into_iter().map(|term| term.term(self, &limits, &budget)).collect()
    }
}

/// Opens an expression as one game, in which a move is a term and a move of that.
pub fn open_sum<V: Visitor>(expression: &str, limits: &Limits, visitor: V) -> Result<V::Output> {
    let store = Store::new().limits(limits);
    let terms = store.terms(expression)?;
    Ok(visitor.visit(mixed::playable(terms, store)?))
}
