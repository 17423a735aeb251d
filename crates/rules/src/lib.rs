//! Heap rules that are chosen at run time.
//!
//! Programs depend on `grundy`, which re-exports this crate.

mod names;
mod rule;

#[doc(hidden)]
pub use names::SPELLINGS;
pub use rule::Rule;
