//! A value that keeps its [`Store`] alive.

#[cfg(test)]
mod tests;

use std::{cmp::Ordering, fmt, hash, str::FromStr, sync::Arc};

use grundy_core::{Error, Result};

use crate::{
    Store, Value,
    forms::{Calculator, Id},
};

/// A [`Value`] with no lifetime: it shares its [`Store`], which is freed with its last owner.
///
/// Any two can be combined. If their stores differ, the second is copied into the store of the
/// first, whose limits apply and which holds the answer. `==` and `Hash` are those of games,
/// whatever the stores. They cannot fail, and take time in proportion to the canonical form.
/// They never change, so it is a sound key for a map, though Clippy's `mutable_key_type` warns.
///
/// Parsing makes a store with the default limits. [`Store::keep`] uses one that you choose.
///
/// ```
/// use grundy_partizan::{OwnedValue, Winner};
///
/// let switch: OwnedValue = "{1|-1}".parse()?;
/// let sum = switch.plus(&"2".parse()?)?;
/// assert_eq!(sum, "{3|1}".parse()?);
/// assert_eq!(sum.value().winner()?, Winner::Left);
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone)]
pub struct OwnedValue {
    store: Arc<Store>,
    id: Id,
}

impl Store {
    /// A value of any store as one that shares this store. It is copied only if it is not here.
    pub fn keep(self: &Arc<Self>, value: Value) -> Result<OwnedValue> {
        Ok(OwnedValue { store: self.clone(), id: self.import(value)?.id })
    }

    /// A value of any store as one of this store.
    #[doc(hidden)]
    pub fn import(&self, value: Value) -> Result<Value<'_>> {
        self.make(|calculator| calculator.import(&value.store.arena, value.id))
    }
}

impl OwnedValue {
    /// Copies `value`, and nothing else of its store, into a new store with the same limits.
    pub fn new(value: Value) -> Result<Self> {
        Arc::new(Store::new().limits(&value.store.limits)).keep(value)
    }

    /// Lends it as a [`Value`], which has its winner, options, temperature and the rest.
    pub fn value(&self) -> Value<'_> {
        self.store.value(self.id)
    }

    /// The store that it shares, which can [`keep`](Store::keep) what is made from its
    /// [`value`](Self::value) without a copy.
    pub fn store(&self) -> &Arc<Store> {
        &self.store
    }

    /// The sum of two games.
    pub fn plus(&self, other: &Self) -> Result<Self> {
        let sum = self.combine(other, |calculator, a, b| calculator.sum(a, b))?;
        Ok(self.in_same_store(sum))
    }

    /// The sum with the negative of `other`.
    pub fn minus(&self, other: &Self) -> Result<Self> {
        let difference = self.combine(other, |calculator, a, b| calculator.difference(a, b))?;
        Ok(self.in_same_store(difference))
    }

    /// The game with the sides exchanged.
    pub fn negative(&self) -> Result<Self> {
        Ok(self.in_same_store(self.value().negative()?.id))
    }

    /// How it compares with `other`, or `None` if they are confused.
    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>> {
        self.combine(other, |calculator, a, b| calculator.compare(a, b))
    }

    /// Brings `other` into this store and works on the two, all on one clock.
    fn combine<T>(
        &self,
        other: &Self,
        work: impl FnOnce(&mut Calculator, Id, Id) -> Result<T>,
    ) -> Result<T> {
        self.store.calculate(|calculator| {
            let other = calculator.import(&other.store.arena, other.id)?;
            work(calculator, self.id, other)
        })
    }

    fn in_same_store(&self, id: Id) -> Self {
        Self { store: self.store.clone(), id }
    }
}

impl FromStr for OwnedValue {
    type Err = Error;

    /// As [`Store::read`], in a new store that holds nothing but the answer.
    fn from_str(expression: &str) -> Result<Self> {
        Self::new(Store::new().read(expression)?)
    }
}

impl PartialEq for OwnedValue {
    fn eq(&self, other: &Self) -> bool {
        self.store.arena.find_equal(&other.store.arena, other.id) == Some(self.id)
    }
}

impl Eq for OwnedValue {}

impl hash::Hash for OwnedValue {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.store.arena.fingerprint(self.id));
    }
}

impl fmt::Display for OwnedValue {
    /// As for a [`Value`].
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.value(), f)
    }
}

impl fmt::Debug for OwnedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
