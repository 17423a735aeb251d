//! The game traits and every generic solver. This crate knows no particular game.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod adapters;
#[doc(hidden)]
pub mod checkpoint;
mod conformance;
#[doc(hidden)]
pub mod distance;
#[doc(hidden)]
pub mod engine;
mod error;
mod game;
mod limits;
mod line;
mod negamax;
mod nimber;
mod outcome;
mod overrides;
mod retrograde;
mod sprague_grundy;
mod store;
#[cfg(test)]
mod test_games;

pub use adapters::{Either, Misere, Sum, Union};
#[doc(hidden)]
pub use conformance::check_also;
pub use conformance::{Coverage, check_game, check_impartial};
pub use error::{Error, Result};
pub use game::{Game, Impartial, Layered, Score};
pub use limits::{Cancel, Limits, Progress, Work};
pub use negamax::Negamax;
pub use nimber::Nimber;
pub use outcome::Outcome;
pub use retrograde::{Analysis, Fate, Retrograde};
pub use sprague_grundy::SpragueGrundy;
pub use store::Kept;
#[doc(hidden)]
pub use store::{Start, Verdicts, put_key};
