//! Sums of positions of different rules, and of plain values.

mod any;
mod form;
mod playable;

pub(crate) use any::AnyPosition;
use any::AnyRules;
use grundy_core::{Error, Result, Work, engine::Budget};
use hashbrown::HashMap;
pub(crate) use playable::playable;

use crate::{Decider, Partizan, Side, Store, Value, Winner, forms::Id, rulesets::too_many_moves};

/// A sum of positions of any rules and of values, which says who wins it and how.
///
/// It searches as a [`Decider`] does, within the limits of its store, and never needs the canonical
/// form of the whole. [`Store::read_sum`] makes one from an expression.
///
/// ```
/// use grundy_partizan::{Clobber, Domineering, PartizanSum, Side, Store, Winner};
///
/// let store = Store::new();
/// let mut sum = PartizanSum::new(&store);
/// sum.push(Domineering, "2x2".parse()?);
/// sum.push_negative(Clobber, "xxo".parse()?);
/// sum.push_value(store.read("1/2")?)?;
/// assert_eq!(sum.winner()?, Winner::First);
/// assert!(sum.winning_moves(Side::Right)?.iter().all(|mv| mv.term == 0));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct PartizanSum<'s> {
    store: &'s Store,
    terms: Vec<Term>,
    decider: Decider<'s, AnyRules>,
}

/// A move in one term of a [`PartizanSum`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TermMove {
    /// The term, counted from 0.
    pub term: usize,
    /// The move's place among the term's [`moves`](Partizan::moves) or [`options`](Value::options).
    /// In a negative, those are the other side's.
    pub index: usize,
    /// Its name in a built-in ruleset that was read, or else its `Debug` form. A move in a value is
    /// named by the value that it leaves.
    pub name: String,
}

/// One game of a sum.
#[derive(Clone)]
pub(crate) enum Term {
    Position(AnyPosition),
    Value(Id),
    /// The value of a position that has too many moves to list.
    Unlisted(Id),
}

impl<'s> PartizanSum<'s> {
    /// The sum of no games, which is 0.
    pub fn new(store: &'s Store) -> Self {
        Self::of(store, Vec::new())
    }

    pub(crate) fn of(store: &'s Store, terms: Vec<Term>) -> Self {
        Self { store, terms, decider: Decider::new(AnyRules, store) }
    }

    /// Adds a position.
    pub fn push<P: Partizan + Send + 'static>(&mut self, rules: P, position: P::Position) {
        self.terms.push(Term::Position(AnyPosition::new(rules, None, position)));
    }

    /// Adds a position with the sides exchanged.
    pub fn push_negative<P: Partizan + Send + 'static>(&mut self, rules: P, position: P::Position) {
        self.terms.push(Term::Position(AnyPosition::new(rules, None, position).negative()));
    }

    /// Adds a value of the same store.
    pub fn push_value(&mut self, value: Value) -> Result<()> {
        self.terms.push(Term::Value(value.id_in(self.store)?));
        Ok(())
    }

    /// The outcome class.
    pub fn winner(&mut self) -> Result<Winner> {
        let (parts, values) = parts_and_values(&self.terms);
        let budget = Budget::new(&self.store.limits);
        self.decider
            .search(&budget, 0, |search| Winner::by(|side| search.wins(&parts, &values, side)))
    }

    /// Every move with which `side` wins, term by term.
    pub fn winning_moves(&mut self, side: Side) -> Result<Vec<TermMove>> {
        let Self { store, terms, decider } = self;
        decider.search(&Budget::new(&store.limits), 0, |search| {
            let mut winning = Vec::new();
            let (parts, values) = parts_and_values(terms.iter());
            if !search.wins(&parts, &values, side)? {
                return Ok(winning);
            }
            for (place, term) in terms.iter().enumerate() {
                let wins = |option: Term| {
                    let others = terms[..place].iter().chain(&terms[place + 1..]);
                    let (parts, values) = parts_and_values(others.chain([&option]));
                    Ok(!search.wins(&parts, &values, !side)?)
                };
                let moves = term.moves_that(side, store, wins)?.into_iter();
                winning.extend(moves.map(|(index, name)| TermMove { term: place, index, name }));
            }
            Ok(winning)
        })
    }

    /// The work done so far.
    pub fn work(&self) -> Work {
        self.decider.work()
    }
}

impl Term {
    /// The place and the name of each move of `side` that leaves a term that `wins`.
    fn moves_that(
        &self,
        side: Side,
        store: &Store,
        mut wins: impl FnMut(Self) -> Result<bool>,
    ) -> Result<Vec<(usize, String)>> {
        let mut found = Vec::new();
        match self {
            Self::Position(position) => {
                for (index, mv) in position.moves(side).enumerate() {
                    if wins(Self::Position(position.after(side, &mv)))? {
                        found.push((index, position.move_name(side, &mv)));
                    }
                }
            }
            Self::Value(id) => {
                for (index, option) in store.value(*id).options(side)?.into_iter().enumerate() {
                    if wins(Self::Value(option.id))? {
                        let name = match option.text() {
                            Err(Error::Overflow { .. }) => "too long to print".into(),
                            text => text?,
                        };
                        found.push((index, name));
                    }
                }
            }
            Self::Unlisted(_) => return Err(too_many_moves()),
        }
        Ok(found)
    }
}

/// The parts of the positions among `terms`, and their values. A part and its negative cancel, since
/// the second player can copy each move from one to the other.
fn parts_and_values<'a>(terms: impl IntoIterator<Item = &'a Term>) -> (Vec<AnyPosition>, Vec<Id>) {
    let mut parts = Vec::new();
    let mut values = Vec::new();
    for term in terms {
        match term {
            Term::Position(position) => parts.extend(AnyRules.split(position.clone())),
            Term::Value(id) | Term::Unlisted(id) => values.push(*id),
        }
    }
    let mut cancelled = HashMap::<_, usize>::new();
    for part in &parts {
        *cancelled.entry(part.negative()).or_default() += 1;
    }
    parts.retain(|part| match cancelled.get_mut(part) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    });
    (parts, values)
}

impl std::fmt::Debug for PartizanSum<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PartizanSum").field("terms", &self.terms.len()).finish_non_exhaustive()
    }
}
