//! Counting work and memory, so that giving up never depends on the clock.

use grundy_core::{Error, engine::Budget};

/// The cost of a look-up in a hash table, where a step along an array costs 1.
pub(super) const LOOK_UP: usize = 8;

/// Fewer make a call quicker to stop, and more spare it the clock.
const UNITS_BETWEEN_CHECKS: u64 = 1 << 16;

/// Why work ended early.
pub(super) enum Stop {
    /// The effort or the memory is used up.
    Spent,
    /// The call was cancelled or is out of time.
    Budget(Error),
}

pub(super) type Attempt<T> = Result<T, Stop>;

/// What a call may still use.
pub(super) struct Effort<'a> {
    budget: &'a Budget,
    units: u64,
    bytes: usize,
    unchecked: u64,
}

impl<'a> Effort<'a> {
    pub fn new(units: u64, budget: &'a Budget) -> Self {
        Self { budget, units, bytes: budget.memory(), unchecked: 0 }
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Attempt<()> {
        self.units = self.units.checked_sub(units as u64).ok_or(Stop::Spent)?;
        self.unchecked += units as u64;
        if self.unchecked >= UNITS_BETWEEN_CHECKS {
            self.unchecked = 0;
            self.budget.check().map_err(Stop::Budget)?;
        }
        Ok(())
    }

    /// Counts `count` items as kept, in a collection that may be half empty.
    pub fn keep<T>(&mut self, count: usize) -> Attempt<()> {
        let bytes = count.saturating_mul(2 * size_of::<T>());
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Stop::Spent)?;
        Ok(())
    }

    /// Takes back a `keep`.
    pub fn release<T>(&mut self, count: usize) {
        self.bytes += count * 2 * size_of::<T>();
    }
}
