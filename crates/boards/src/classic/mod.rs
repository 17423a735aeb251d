//! Classic games on a few heaps, each with the theorem that solves it.
//!
//! In all of them a move is the position that it leaves, and has that position's text for a name.

mod euclid;
mod fibonacci;
mod moore;
mod sizes;
mod staircase;
mod wythoff;

pub use euclid::Euclid;
pub use fibonacci::FibonacciNim;
pub use moore::MooreNim;
pub use staircase::Staircase;
pub use wythoff::LargeWythoff;

#[cfg(test)]
mod tests;
