//! Repetition in which the values may rise.

use crate::period::Period;

/// `value(n + period) == value(n) + saltus` for every `n >= preperiod`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The first heap from which it holds, counted from heap 0.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// What each repetition adds to the values.
    pub saltus: u64,
}

impl Pattern {
    /// For the crates of this workspace.
    #[doc(hidden)]
    pub fn new(preperiod: u64, period: u64, saltus: u64) -> Self {
        Self { preperiod, period, saltus }
    }

    /// The same as plain repetition, if it has no saltus.
    pub(crate) fn plain(self) -> Option<Period> {
        (self.saltus == 0).then(|| Period::new(self.preperiod, self.period))
    }

    /// The least heap that has the same place in the pattern as `heap`, and how much more `heap` is
    /// worth. That saturates where it would not fit.
    #[inline]
    pub(crate) fn reduce(self, heap: u64) -> (u64, u64) {
        let Some(past) = heap.checked_sub(self.preperiod) else { return (heap, 0) };
        (self.preperiod + past % self.period, (past / self.period).saturating_mul(self.saltus))
    }
}

impl From<Period> for Pattern {
    fn from(Period { preperiod, period }: Period) -> Self {
        Self { preperiod, period, saltus: 0 }
    }
}
