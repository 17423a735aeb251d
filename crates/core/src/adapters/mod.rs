//! Games made from other games.
//!
//! `bounds` and `candidates` describe a game as it stands, so an adapter that changes the aim of
//! play passes on neither.

mod misere;
mod sum;
mod union;

pub use misere::Misere;
pub use sum::Sum;
pub use union::{Either, Union};
