//! What the methods of this kernel have in common.

use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};

use super::marks::Marks;
use crate::engine::Values;

/// Evaluates an expression for the vector of whichever type is in use.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $expression:expr) => {
        match $values {
            Values::U8($cells) => $expression,
            Values::U16($cells) => $expression,
            Values::U32($cells) => $expression,
            Values::Bits(_) => unreachable!("this kernel is offered only for nimbers"),
        }
    };
}

pub(super) use with_cells;

/// Some of the moves of every heap, with a method for them.
///
/// Values come in words: bit `b` of word `w` stands for the value `64 w + b`.
pub(super) trait Part: Send + Sync {
    /// Turns to the next heap. Each value that its moves give must then be in `marks`, or come from
    /// [`word`](Self::word). After an error it may be called again for the same heap.
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()>;

    /// The values in word `index` that it gives. It may leave out those that are not `wanted`.
    fn word(&self, _job: &Job, _index: usize, _wanted: u64) -> u64 {
        0
    }

    /// A word from `index` on, such that it gives every value in the words between.
    fn skip(&self, index: usize) -> usize {
        index
    }

    /// The most memory that it takes during `step`.
    fn bytes(&self, step: Step) -> usize;
}

/// A stretch of work, short enough that its need for memory can be told beforehand.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The table grows to this length at most.
    pub end: usize,
    /// Every value in the table is less. The first that is not ends the step.
    pub bound: usize,
    /// A power of two, at least 64 and `bound`. So every XOR of values is less.
    pub top: usize,
    pub threads: usize,
}

impl Step {
    /// The table and its values grow by an eighth, or by this much if that is more.
    const LEAST_GROWTH: usize = 256;

    pub fn new(start: usize, len: usize, largest: usize, threads: usize) -> Self {
        let grown = |size: usize| size + Self::LEAST_GROWTH.max(size / 8);
        let top = (largest + 1).next_power_of_two().max(64);
        Self { end: grown(start).min(len), bound: grown(largest).min(top), top, threads }
    }

    /// The words that hold every value that an option can have.
    pub fn words(self) -> usize {
        self.top / 64
    }
}

/// Which of a plan's conditions a heap must meet to have some moves, if any.
pub(super) type Guard = Option<usize>;

/// The heap whose value is sought, and all that is known for it.
pub(super) struct Job<'a> {
    /// The length of `values`. It is at least 1.
    pub heap: usize,
    pub values: &'a Values,
    pub step: Step,
    /// Whether the heap meets each condition.
    pub conditions: &'a [bool],
    pub settings: &'a Settings,
    pub budget: &'a Budget,
}

impl Job<'_> {
    /// The rounds of a tight loop between checks of the budget: some milliseconds.
    const BETWEEN_CHECKS: usize = 1 << 18;

    pub fn allows(&self, guard: Guard) -> bool {
        guard.is_none_or(|index| self.conditions[index])
    }

    #[inline(always)]
    pub fn value(&self, heap: usize) -> usize {
        with_cells!(self.values, cells => cells[heap] as usize)
    }

    /// Checks the budget now and then, in a loop in which `counter` moves by one.
    #[inline]
    pub fn tick(&self, counter: usize) -> Result<()> {
        if (counter + 1).is_multiple_of(Self::BETWEEN_CHECKS) {
            self.budget.check()
        } else {
            Ok(())
        }
    }

    /// Whether work of about this many cycles is worth handing to other threads.
    pub fn shares(&self, cycles: usize) -> bool {
        self.step.threads > 1 && cycles >= self.settings.shared_cycles
    }
}

/// The choices that change the speed and never a value. Tests change them to force each method.
pub(super) struct Settings {
    pub level: Level,
    /// The least work that is shared among threads. A hand-over costs some thousands of cycles.
    pub shared_cycles: usize,
    /// A run of this many amounts is cheaper to slide along than to stamp.
    pub long_run: u64,
    /// How far the ends of a range may move for each heap, on average, before it counts as jumping.
    pub drift: usize,
    /// With more amounts to take before a split, a set for each total is cheaper than searches.
    pub few_amounts: u64,
    /// A bit for each method that has been used.
    #[cfg(test)]
    pub reached: std::sync::atomic::AtomicU32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: crate::engine::instruction_set(),
            shared_cycles: 20_000,
            long_run: 12,
            drift: 16,
            few_amounts: 4,
            #[cfg(test)]
            reached: 0.into(),
        }
    }
}

impl Settings {
    /// Lets tests see that a method was used.
    #[inline(always)]
    pub fn note(&self, _method: Method) {
        #[cfg(test)]
        self.reached.fetch_or(1 << _method as u32, std::sync::atomic::Ordering::Relaxed);
    }
}

/// The paths that tests must reach.
#[derive(Clone, Copy)]
pub(super) enum Method {
    SharedTally,
    LastPlaces,
    OwnTally,
    MarkedRange,
    Pyramid,
    Progression,
    RecordedBlocks,
    StampedBlocks,
    SharedBlocks,
    SharedLists,
    StampedLists,
    StampedSample,
    Search,
    SharedSearch,
    Guess,
    SplitSets,
    SharedSplitSets,
    Unions,
    Triples,
    UnequalTriples,
    SharedTriples,
    /// The last, so its number tells how many there are.
    Thrift,
}
