//! Heap rules that are chosen at run time, and the notations in which they are written.
//!
//! Programs depend on `grundy`, which re-exports this crate.

mod clauses;
mod code;
mod fixed;
mod mistake;
mod names;
mod normal;
mod rule;
mod turning;

#[doc(hidden)]
pub use names::SPELLINGS;
pub use rule::Rule;
