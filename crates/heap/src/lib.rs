//! What all heap games share: the rule trait, tables, periods, sums of heaps and checkpoints.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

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
#[doc(hidden)]
pub mod mixed;
mod natural;
mod pattern;
mod period;
mod plain;
mod rule;
#[allow(dead_code, unused_imports)]
mod saltus;
mod sum;
mod table;

pub use families::{Amounts, Families, Leaves};
pub use game::{HeapGame, HeapMove};
pub use heaps::Heaps;
pub use kind::TableKind;
pub use natural::Natural;
pub use pattern::Pattern;
pub use period::Period;
pub use rule::HeapRule;
pub use sum::{HeapSolver, Verdict, WinningMove};
pub use table::{RareValues, Resumed, Summary, Table};
