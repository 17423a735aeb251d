//! When a table stops keeping its values, and how much of its ends it keeps then.

use grundy_core::engine::Budget;

use crate::{table::contents::Contents, trail::Recurrence};

/// With no proven period a stream is refused past this many heaps, which would take weeks at best.
pub(super) const LONGEST: u64 = 1 << 48;

/// A stream's buffers and landmarks take up to this many windows, and its two ends with their sheets
/// up to this many depths.
const WINDOWS_IN_MEMORY: usize = 32;
const DEPTHS_IN_MEMORY: usize = 8;

/// A table is at least this many times as long as its depth, or else it is kept whole.
const DEPTHS_A_TABLE: usize = 4;

/// The depth is this many times what searches have needed so far, and grows by as much when it fails.
const MARGIN: usize = 4;

/// While memory lasts, a table is kept whole until it is this many windows long.
const WINDOWS_A_TABLE: usize = 32;

/// To stop keeping values means computing both ends again. A table that will not double does not repay
/// that, so it is kept whole up to this many times the usual length.
const GRACE: usize = 2;

/// An octal game is expected to stream if at most one heap in this many has been rare.
const HEAPS_A_RARE: usize = 64;

/// Tests make these small, so that short tables meet every case.
#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// While memory lasts, a shorter table is kept whole.
    pub whole_until: usize,
    /// The depth that is kept even if less would have done so far.
    pub usual_depth: usize,
    /// The most bytes of a table that is made whole again because its period is proven.
    pub largest_unrolled: usize,
}

impl Default for Policy {
    fn default() -> Self {
        Self { whole_until: 1 << 20, usual_depth: 1 << 18, largest_unrolled: 1 << 26 }
    }
}

/// The recurrence of a table, as far as its values so far tell, if a stream of it fits the memory.
fn recurrence(table: &Contents, budget: &Budget) -> Option<Recurrence> {
    let space = table.kernel.as_ref()?.sparse_space();
    let sparse = space.map(|space| (space.mask, space.last_rare));
    let found = Recurrence::of(&table.tuning, table.stored.is_misere(), sparse)?;
    // A tally has a class for each value, and no value of a subtraction game passes its moves' count.
    let largest =
        if space.is_some() { 0 } else { *table.kernel.as_ref()?.largest_value(LONGEST).end() };
    let largest = if table.stored.is_outcomes() { 1 } else { largest };
    let width = table.values.width_with(largest) as u64;
    let bytes = (found.history() as u64).saturating_mul(width) / 8 + 32 * largest;
    let is_deep_enough =
        space.is_none() || found.least_depth() <= deepest_in(budget, width as usize);
    let fits =
        bytes <= (budget.memory() / WINDOWS_IN_MEMORY) as u64 && bytes <= u64::from(u32::MAX) / 16;
    (fits && is_deep_enough).then_some(found)
}

/// The greatest depth that fits, with cells of `width` bits.
pub(super) fn deepest_in(budget: &Budget, width: usize) -> usize {
    budget.memory() / DEPTHS_IN_MEMORY / width.div_ceil(8) / 2 * 2
}

/// The length by which a table should stop keeping its values if it can, since memory is running out.
pub(super) fn crowded(table: &Contents, budget: &Budget) -> u64 {
    (budget.memory() as u64 / 2).saturating_mul(8) / table.values.width() as u64
}

/// Whether a table looks set to stream before its memory is full.
pub(super) fn is_promising(table: &Contents, budget: &Budget) -> bool {
    let space = table.kernel.as_ref().and_then(|kernel| kernel.sparse_space());
    let len = table.values.len();
    let is_quiet = space.is_none_or(|it| it.rare <= len / HEAPS_A_RARE && it.last_rare <= len / 2);
    is_quiet && recurrence(table, budget).is_some()
}

/// The next depth to try for a table of `len` heaps, after `depth` has failed: the one that is wanted,
/// or else as much of it as there is room for.
pub(super) fn deeper(
    depth: usize,
    len: u64,
    width: usize,
    budget: &Budget,
) -> Result<usize, usize> {
    let longest = usize::try_from(len / DEPTHS_A_TABLE as u64).unwrap_or(usize::MAX) / 2 * 2;
    let most = longest.min(deepest_in(budget, width));
    Some(depth.saturating_mul(MARGIN)).filter(|&wanted| wanted <= most).ok_or(most)
}

impl Policy {
    /// The recurrence and the depth with which a table should stop keeping its values now, if it
    /// should. The depth is more than one that has `failed`.
    pub fn roll(
        self,
        table: &Contents,
        failed: usize,
        budget: &Budget,
    ) -> Option<(Recurrence, usize)> {
        let found = recurrence(table, budget)?;
        let len = table.values.len();
        let is_crowded = len as u64 >= crowded(table, budget);
        let ends_soon = budget.expected().is_some_and(|total| total / 2 < len as u64);
        let whole_until = self.whole_until.saturating_mul(if ends_soon { GRACE } else { 1 });
        let is_long = len >= whole_until && len / WINDOWS_A_TABLE >= found.history();
        let Some(space) = table.kernel.as_ref()?.sparse_space() else {
            return (is_long || is_crowded && len > found.head_len()).then_some((found, 0));
        };
        let least = found.least_depth().max(failed + 2);
        let wanted = least.max(self.usual_depth).max(MARGIN * space.deepest.max(failed));
        let wanted = wanted.min(deepest_in(budget, table.values.width()));
        let depth = wanted.min(len / DEPTHS_A_TABLE) / 2 * 2;
        (depth >= least && (is_crowded || is_long && depth + 1 >= wanted)).then_some((found, depth))
    }
}
