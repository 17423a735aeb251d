//! What all heap games share: the rule trait, families of moves and their kernels, tables, periods,
//! sums of heaps and checkpoints.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod conformance;
#[doc(hidden)]
pub mod engine;
mod erased;
#[doc(hidden)]
pub mod families;
mod game;
mod heaps;
mod kind;
mod listed;
mod misere;
mod mixed;
mod natural;
mod octal;
mod pattern;
mod period;
mod plain;
mod quotient;
mod record;
mod rule;
mod saltus;
mod subtraction;
mod sum;
mod table;
mod trail;
mod tuning;

pub use conformance::check_heap_rule;
pub use families::{Amounts, Families, Leaves};
pub use game::{HeapGame, HeapMove};
pub use heaps::Heaps;
pub use kind::TableKind;
pub use natural::Natural;
pub use pattern::Pattern;
pub use period::Period;
pub use quotient::Quotient;
pub use rule::HeapRule;
pub use sum::{HeapSolver, Verdict, WinningMove};
pub use table::{Block, RareValues, Resumed, Stream, Summary, Table};
#[doc(hidden)]
pub use table::{Reader, WideSummary};
