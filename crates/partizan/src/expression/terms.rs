//! An expression as the terms of a sum, whose positions are not valued.

use grundy_boards::Board;
use grundy_core::{Result, engine::Budget};

use super::{Step, steps_of};
use crate::{
    Partizan, PartizanSum, Store,
    forms::Id,
    mixed::{Named, Term},
    rulesets::{self, Opened, Visitor},
};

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

/// Opens a position, and names its moves.
struct Name;

impl Visitor for Name {
    type Output = Result<Named>;

    fn visit<R: Partizan + Send + 'static>(self, opened: Opened<R>) -> Self::Output {
        let Opened { rules, board, .. } = opened;
        let (position, _) = board.read("")?;
        let name = |side, mv: &_| board.move_name(&(position.clone(), side), mv);
        Ok(Named::new(rules, position.clone(), name))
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

    fn term(self, store: &Store, budget: &Budget) -> Result<Term> {
        let Source::Position(name, text) = &self.source else {
            return self.value(store, budget).map(Term::Value);
        };
        budget.check()?;
        let named = rulesets::open(name, text, Name)??;
        Ok(Term::Position(if self.is_negative { named.negative() } else { named }))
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
        let terms = stack.into_iter().flatten().map(|term| term.term(self, &budget));
        Ok(PartizanSum::of(self, terms.collect::<Result<_>>()?))
    }
}
