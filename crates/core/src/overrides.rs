//! How tests steer a search down a path that it would not choose, and see that it went there.

#[cfg(test)]
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// Which of its two searches a solver uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Whichever suits the game.
    #[default]
    Chosen,
    /// Pruning, for every value that it can express.
    Pruning,
    FullWidth,
}

/// Choices that are otherwise left to the solver. None of them can change an answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub strategy: Strategy,
    /// Starts all threads at the first node.
    pub share_at_once: bool,
    /// Runs the copy of a search that is compiled for any processor.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub baseline_instructions: bool,
    /// The most positions whose array is made before any search.
    pub array_at_once: Option<usize>,
    /// How often each [`Path`] was taken.
    #[cfg(test)]
    pub taken: Arc<[AtomicU64; Path::LargeNimber as usize + 1]>,
}

/// A path through the searches that a test may need to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Path {
    Pruning,
    SharedPruning,
    FullWidth,
    SharedFullWidth,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    BitInstructions,
    BaselineInstructions,
    MarkedBusy,
    Deferred,
    Relisted,
    Retired,
    Finisher,
    Promoted,
    Widened,
    ArrayFellDue,
    SplitOption,
    LargeNimber,
}

impl Overrides {
    /// Records that a path was taken. Outside this crate's tests it compiles to nothing.
    #[inline(always)]
    pub fn note(&self, path: Path) {
        #[cfg(test)]
        self.taken[path as usize].fetch_add(1, Relaxed);
        let _ = path;
    }

    #[cfg(test)]
    pub fn count(&self, path: Path) -> u64 {
        self.taken[path as usize].load(Relaxed)
    }
}
