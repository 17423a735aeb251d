//! A value in a [`Store`].

use std::{cmp::Ordering, fmt, hash, ptr, rc::Rc};

use grundy_core::{Error, Nimber, Result};
use hashbrown::HashMap;

use crate::{
    Dyadic, Side, Store, Thermograph,
    forms::{Calculator, Id, Nus},
};

/// The canonical form of a short game. It is small and `Copy`, and `==` is equality of games.
///
/// To combine values from two different stores is an [`Error::Input`]. An
/// [`OwnedValue`](crate::OwnedValue) has no lifetime, and combines with any other.
#[derive(Clone, Copy)]
pub struct Value<'s> {
    pub(crate) store: &'s Store,
    pub(crate) id: Id,
}

/// Who wins a partizan game with perfect play: its outcome class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// Left, whoever begins.
    Left,
    /// Right, whoever begins.
    Right,
    /// Whoever begins.
    First,
    /// Whoever does not begin.
    Second,
}

impl Winner {
    /// The class of a game, from whether each side wins by moving first.
    pub(crate) fn by(mut wins_first: impl FnMut(Side) -> Result<bool>) -> Result<Self> {
        Ok(match (wins_first(Side::Left)?, wins_first(Side::Right)?) {
            (true, true) => Self::First,
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (false, false) => Self::Second,
        })
    }
}

/// The ways to make a value.
impl Store {
    /// The value 0.
    pub fn zero(&self) -> Value<'_> {
        self.value(Id::ZERO)
    }

    /// A number as a value.
    pub fn number(&self, number: impl Into<Dyadic>) -> Result<Value<'_>> {
        self.make(|calculator| calculator.number(number.into()))
    }

    /// A nimber as a value.
    pub fn star(&self, nimber: Nimber) -> Result<Value<'_>> {
        self.make(|calculator| calculator.nus(Nus { star: nimber.into(), ..Nus::default() }))
    }

    /// The value of `{left | right}`.
    pub fn game(&self, left: &[Value], right: &[Value]) -> Result<Value<'_>> {
        let ids = |options: &[Value]| {
            options.iter().map(|option| option.id_in(self)).collect::<Result<_>>()
        };
        let options = [ids(left)?, ids(right)?];
        self.make(|calculator| calculator.game(options))
    }

    pub(crate) fn value(&self, id: Id) -> Value<'_> {
        Value { store: self, id }
    }

    pub(crate) fn make(
        &self,
        work: impl FnOnce(&mut Calculator) -> Result<Id>,
    ) -> Result<Value<'_>> {
        self.calculate(work).map(|id| self.value(id))
    }
}

impl<'s> Value<'s> {
    pub(crate) fn id_in(self, store: &Store) -> Result<Id> {
        if ptr::eq(self.store, store) {
            Ok(self.id)
        } else {
            Err(Error::input("the values belong to different stores"))
        }
    }

    /// The sum of two games.
    pub fn plus(self, other: Value) -> Result<Self> {
        self.store.make(|calculator| calculator.sum(self.id, other.id_in(self.store)?))
    }

    /// The sum with the negative of `other`.
    pub fn minus(self, other: Value) -> Result<Self> {
        self.store.make(|calculator| calculator.difference(self.id, other.id_in(self.store)?))
    }

    /// The game with the sides exchanged.
    pub fn negative(self) -> Result<Self> {
        self.store.make(|calculator| calculator.negative(self.id))
    }

    /// How it compares with `other`, or `None` if they are confused.
    pub fn compare(self, other: Value) -> Result<Option<Ordering>> {
        let other = other.id_in(self.store)?;
        self.store.calculate(|calculator| calculator.compare(self.id, other))
    }

    /// Its outcome class.
    pub fn winner(self) -> Result<Winner> {
        Ok(match self.compare(self.store.zero())? {
            Some(Ordering::Greater) => Winner::Left,
            Some(Ordering::Less) => Winner::Right,
            Some(Ordering::Equal) => Winner::Second,
            None => Winner::First,
        })
    }

    /// The canonical options of one side, in no particular order.
    pub fn options(self, side: Side) -> Result<Vec<Self>> {
        self.store.calculate(|calculator| {
            Ok(calculator.options(self.id, side)?.iter().map(|&id| self.store.value(id)).collect())
        })
    }

    /// The number that it is, if it is one.
    pub fn as_number(self) -> Option<Dyadic> {
        self.store.arena.form(self.id).as_number()
    }

    /// The nimber that it is, if it is one.
    pub fn as_nimber(self) -> Option<Nimber> {
        let nus = self.store.arena.form(self.id).nus?;
        (nus.number == Dyadic::ZERO && nus.ups == 0).then(|| nus.star.into())
    }

    /// The number at which play stops if `side` begins.
    pub fn stop(self, side: Side) -> Dyadic {
        self.store.arena.form(self.id).stops[side as usize]
    }

    /// The height of its game tree.
    pub fn birthday(self) -> Result<u64> {
        self.store.calculate(|calculator| calculator.birthday(self.id))
    }

    /// Its thermograph.
    pub fn thermograph(self) -> Result<Thermograph> {
        self.store.calculate(|calculator| {
            calculator.thermograph(self.id, &mut HashMap::new()).map(Rc::unwrap_or_clone)
        })
    }

    /// What each of many copies is worth.
    pub fn mean(self) -> Result<Dyadic> {
        Ok(self.thermograph()?.mean())
    }

    /// How urgent it is to move. An integer has -1, and a fraction minus one over its denominator.
    pub fn temperature(self) -> Result<Dyadic> {
        Ok(self.thermograph()?.temperature())
    }

    /// The game with a tax of `by`, at least 0, on each move.
    pub fn cooled(self, by: impl Into<Dyadic>) -> Result<Self> {
        self.store.make(|calculator| calculator.cooled(self.id, by.into()))
    }

    /// The game in which whoever moves gains `by`, until a number is reached.
    pub fn heated(self, by: Value) -> Result<Self> {
        self.store.make(|calculator| calculator.heated(self.id, by.id_in(self.store)?))
    }

    /// As [`heated`](Self::heated) until an integer is reached, which stands for so many of `unit`.
    pub fn overheated(self, unit: Value, by: Value) -> Result<Self> {
        let (unit, by) = (unit.id_in(self.store)?, by.id_in(self.store)?);
        self.store.make(|calculator| calculator.overheated(self.id, unit, by))
    }

    /// So many of `unit`, in Norton's sense. For a positive unit it keeps sums and order.
    pub fn norton_product(self, unit: Value) -> Result<Self> {
        self.store.make(|calculator| calculator.norton_product(self.id, unit.id_in(self.store)?))
    }

    /// The game in which a player moves in either, and a move in this one removes `branch`. It depends
    /// on the form of this one, which is the canonical form.
    pub fn ordinal_sum(self, branch: Value) -> Result<Self> {
        self.store.make(|calculator| calculator.ordinal_sum(self.id, branch.id_in(self.store)?))
    }

    /// About how many ups it is worth. It is an [`Error::Input`] unless the game is all-small.
    pub fn atomic_weight(self) -> Result<Self> {
        self.store.make(|calculator| calculator.atomic_weight(self.id))
    }

    /// The reduced canonical form: the simplest game that differs from it by an infinitesimal.
    pub fn reduced(self) -> Result<Self> {
        self.store.make(|calculator| calculator.reduced(self.id))
    }

    /// Its notation, which [`Store::read`] reads back. Past a million characters or 2,000 levels it
    /// is an [`Error::Overflow`].
    pub fn text(self) -> Result<String> {
        self.store.calculate(|calculator| calculator.text(self.id))
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.store, other.store)
    }
}

impl Eq for Value<'_> {}

impl hash::Hash for Value<'_> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Value<'_> {
    /// As [`text`](Self::text), or the words `too long to print`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text() {
            Ok(text) => f.pad(&text),
            Err(Error::Overflow { .. }) => f.pad("too long to print"),
            Err(error) => write!(f, "not printed: {error}"),
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["left", "right", "first", "second"][*self as usize])
    }
}
