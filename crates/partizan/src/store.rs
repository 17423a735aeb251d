//! The owner of values.

#[cfg(test)]
mod tests;

use grundy_core::{Limits, Nimber, Result, engine::Budget};

use crate::{
    Dyadic, Value, expression,
    forms::{Arena, Calculator, Id, Nus},
};

/// Holds values, each once, and remembers their sums and comparisons. Dropping it frees them all.
///
/// Threads can share it. Its time limit applies to each call on it or on its values. Its memory
/// limit covers the values, the calls under way and the evaluators that use it, all together.
///
/// ```
/// use grundy_partizan::{Store, Winner};
///
/// let store = Store::new();
/// let sum = store.read("{3||2*|1*}")?.plus(store.read("domineering(2x3)")?)?;
/// assert_eq!(sum.winner()?, Winner::Left);
/// assert_eq!(store.read("{0|*}")?.to_string(), "^");
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Store {
    pub(crate) arena: Box<Arena>,
    pub(crate) limits: Limits,
}

grundy_core::debug_limits!(Store);

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl Store {
    /// An empty store.
    pub fn new() -> Self {
        Self { arena: Arena::new().into(), limits: Limits::new() }
    }

    grundy_core::limit_builders!();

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

    /// The value of an expression such as `{3||2|1} + ^* - domineering(3x3)`, in the notation of
    /// CGSuite or of the `cgt` crate. A syntax error points at its place.
    pub fn read(&self, expression: &str) -> Result<Value<'_>> {
        expression::evaluate(self, expression)
    }

    pub(crate) fn value(&self, id: Id) -> Value<'_> {
        Value { store: self, id }
    }

    pub(crate) fn calculate<T>(
        &self,
        work: impl FnOnce(&mut Calculator) -> Result<T>,
    ) -> Result<T> {
        self.calculate_within(&Budget::new(&self.limits), work)
    }

    /// Does one step of a call whose clock is already running.
    pub(crate) fn calculate_within<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&mut Calculator) -> Result<T>,
    ) -> Result<T> {
        budget.check()?;
        work(&mut Calculator::new(&self.arena, budget))
    }

    pub(crate) fn make(
        &self,
        work: impl FnOnce(&mut Calculator) -> Result<Id>,
    ) -> Result<Value<'_>> {
        self.calculate(work).map(|id| self.value(id))
    }
}
