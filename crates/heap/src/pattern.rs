//! Repetition in which the values may rise.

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
}
