//! Sums of positions of different rules, and of plain values.

mod any;

use any::{AnyPosition, AnyRules};
use grundy_core::{Error, Result, Work, engine::Budget};
use hashbrown::HashMap;

use crate::{Decider, Partizan, Side, Store, Value, Winner, forms::Id};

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
    Position(Named),
    Value(Id),
}

/// A position, and the names of each side's moves in it.
#[derive(Clone)]
pub(crate) struct Named {
    position: AnyPosition,
    names: [Vec<String>; 2],
}

impl Named {
    pub fn new<P: Partizan + Send + 'static>(
        rules: P,
        position: P::Position,
        name: impl Fn(Side, &P::Move) -> String,
    ) -> Self {
        let names = Side::BOTH.map(|side| {
            rules.moves(&position, side).into_iter().map(|mv| name(side, &mv)).collect()
        });
        Self { position: AnyPosition::new(rules, position), names }
    }

    pub fn negative(self) -> Self {
        let [left, right] = self.names;
        Self { position: self.position.negative(), names: [right, left] }
    }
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
        self.terms.push(Term::Position(Named::new(rules, position, |_, mv| format!("{mv:?}"))));
    }

    /// Adds a position with the sides exchanged.
    pub fn push_negative<P: Partizan + Send + 'static>(&mut self, rules: P, position: P::Position) {
        let named = Named::new(rules, position, |_, mv| format!("{mv:?}"));
        self.terms.push(Term::Position(named.negative()));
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
                for (index, option) in term.options(side, store)?.iter().enumerate() {
                    let others = terms[..place].iter().chain(&terms[place + 1..]);
                    let (parts, values) = parts_and_values(others.chain([option]));
                    if !search.wins(&parts, &values, !side)? {
                        let name = term.move_name(side, index, option, store)?;
                        winning.push(TermMove { term: place, index, name });
                    }
                }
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
    /// What each move of `side` leaves. Their own moves have no names.
    fn options(&self, side: Side, store: &Store) -> Result<Vec<Self>> {
        Ok(match self {
            Self::Position(Named { position, names }) => (0..names[side as usize].len())
                .map(|index| AnyRules.play(position, side, &index))
                .map(|position| Self::Position(Named { position, names: Default::default() }))
                .collect(),
            Self::Value(id) => {
                store.value(*id).options(side)?.iter().map(|it| Self::Value(it.id)).collect()
            }
        })
    }

    /// The name of the move at `index`, which leaves `option`.
    fn move_name(&self, side: Side, index: usize, option: &Self, store: &Store) -> Result<String> {
        match (self, option) {
            (Self::Position(named), _) | (_, Self::Position(named)) => {
                Ok(named.names[side as usize][index].clone())
            }
            (_, Self::Value(id)) => match store.value(*id).text() {
                Err(Error::Overflow { .. }) => Ok("too long to print".into()),
                text => text,
            },
        }
    }
}

/// The parts of the positions among `terms`, and their values. A part and its negative cancel, since
/// the second player can copy each move from one to the other.
fn parts_and_values<'a>(terms: impl IntoIterator<Item = &'a Term>) -> (Vec<AnyPosition>, Vec<Id>) {
    let mut parts = Vec::new();
    let mut values = Vec::new();
    for term in terms {
        match term {
            Term::Position(named) => parts.extend(AnyRules.split(named.position.clone())),
            Term::Value(id) => values.push(*id),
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
