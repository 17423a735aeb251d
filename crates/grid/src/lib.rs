//! Games on two heaps, such as Wythoff's: their rules, and tables with a value for each pair of sizes.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod cells;
mod conformance;
mod erased;
mod kernel;
mod notation;
mod rule;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod tile;

pub use conformance::check_two_heap_rule;
#[doc(hidden)]
pub use erased::AnyRule;
pub use rule::{TwoHeapRule, Vectors};
pub use table::{TwoHeapSummary, TwoHeapTable};
