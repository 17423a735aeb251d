//! The measure by which steps and blocks are sized.

use std::time::Instant;

/// Time counts only for a rule that is slower than this for each option.
const NANOSECONDS_A_UNIT: u64 = 4;

/// The work of listing `count` heaps and options since `start`. It is that count, unless the rule
/// takes long to find its options, as one does that tries every divisor. It changes no value.
pub(super) fn work_since(start: Instant, count: u64) -> u64 {
    count.max(start.elapsed().as_nanos() as u64 / NANOSECONDS_A_UNIT)
}
