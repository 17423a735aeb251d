//! What the crates of built-in heap rules plug into. It is no part of the stable interface.

mod census;
mod journal;
mod plain;
mod seen;
mod values;

pub use census::{Census, Mask};
use grundy_core::{Result, engine::Budget};
pub use journal::{Journal, SAVE_EVERY};
use num_bigint::BigUint;
pub(crate) use plain::Plain;
pub use seen::{BLOCK, Narrow, Octet, instruction_sets, into_rows, record};
pub use values::{Bits, Values};
pub(crate) use values::{by_width, widen};

use crate::TableKind;

/// The fast ways to work with one rule.
pub trait Tuning: Sync {
    /// A kernel for a table of this kind, if there is one.
    fn kernel(&self, kind: TableKind) -> Option<Box<dyn Kernel>>;

    /// The theorem that can prove a period in a table of this kind.
    fn theorem(&self, kind: TableKind) -> Option<Theorem>;

    /// Whether every move subtracts an amount from a fixed set.
    fn is_subtraction(&self) -> bool {
        false
    }

    /// The amounts that the moves which split a heap in two take from it.
    fn split_takes(&self) -> &[usize] {
        &[]
    }

    /// A formula for heaps of any size.
    fn closed_form(&self) -> Option<&dyn ClosedForm> {
        None
    }
}

/// Computes a table. Whatever state it keeps, it can rebuild from the values.
pub trait Kernel: Send + Sync {
    /// Appends at least one value and stops at `len` values at most. It returns several times a
    /// second, so that the caller can save and report. Even after an error, every value is right.
    fn extend(&mut self, values: &mut Values, len: usize, budget: &Budget) -> Result<()>;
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
