//! What the kernels are built from. It is no part of the stable interface.

mod bits;
mod census;
mod seen;
mod stamps;
mod values;

use std::ops::RangeInclusive;

pub use bits::Bits;
pub use census::{Census, Mask};
pub use grundy_core::engine::{instruction_set, instruction_sets};
use grundy_core::{Result, engine::Budget};
use num_bigint::BigUint;
pub use seen::{Anchor, BLANK, BLOCK, Moves, Narrow, Octet, Row, into_rows, page};
pub use stamps::Stamps;
pub(crate) use stamps::{Gaps, worth};
pub use values::Values;
pub(crate) use values::{by_width, widen};

/// Computes a table, from whatever values it has when the kernel is made. From then on they may
/// change only through [`extend`](Self::extend).
pub trait Kernel: Send + Sync {
    /// Appends some values, up to `len` in all, with `spare` bytes for lists of its own. It stops
    /// at a value that is too wide for the cells and returns it, and is not used again.
    ///
    /// It returns several times a second, so that the caller can save and report. Even after an
    /// error, every value is right.
    fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>>;

    /// Bounds on the largest of the first `len` values. Neither falls as `len` grows.
    fn largest_value(&self, len: u64) -> RangeInclusive<u64>;

    /// The spare bytes without which it cannot reach `len` values of `width` bits.
    fn least_memory(&self, len: u64, width: usize) -> u64;

    /// The sparse space that the last values were computed by, if any.
    fn sparse_space(&self) -> Option<SparseSpace> {
        None
    }
}

/// What the sparse method has learned of an octal game's table.
#[derive(Clone, Copy, Debug)]
pub struct SparseSpace {
    /// It tells rare heaps from common ones.
    pub mask: Mask,
    /// How many heaps are rare.
    pub rare: usize,
    /// The last of them.
    pub last_rare: usize,
    /// The largest smaller part that a search has lately needed.
    pub deepest: usize,
}

/// A reason why a table that has repeated for long enough repeats for ever.
#[derive(Clone, Copy, Debug)]
pub enum Theorem {
    /// Each value depends only on this many values before it.
    Window(u64),
    /// Guy and Smith's, for an octal game whose moves take at most this many.
    GuySmith(u64),
}

/// A proven formula for the nimbers of a subtraction game.
pub trait ClosedForm {
    /// The nimber of a heap.
    fn nimber(&self, heap: &BigUint) -> BigUint;

    /// The heaps of this nimber that one move can leave, up to `most` of them.
    fn options_worth(&self, heap: &BigUint, nimber: &BigUint, most: usize) -> Vec<BigUint>;
}
