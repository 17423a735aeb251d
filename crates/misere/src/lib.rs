//! Misère play of impartial games: canonical forms, the genus, and quotients.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod arena;
mod forms;
mod genus;
#[doc(hidden)]
pub mod quotient;
mod search;

pub use forms::{Form, Forms};
#[doc(hidden)]
pub use genus::Genera;
pub use genus::Genus;
pub use quotient::Growth;
