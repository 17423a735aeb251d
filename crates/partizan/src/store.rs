//! The owner of values.

#[cfg(test)]
mod tests;

use grundy_core::{Limits, Result, engine::Budget};

use crate::forms::{Arena, Calculator};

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
}
