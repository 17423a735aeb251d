//! Solving and playing any game, built in or your own, behind one type.
//!
//! [`AnyGame`] hides a game's types, so that a front end is compiled once and not for each game.
//! The search itself is compiled for the game, and only whole questions cross the boundary.

mod any;
mod backwards;
mod heaps;
mod kept;
mod names;
mod plan;
mod play;
mod pots;
mod session;
mod sided;
mod solve;
mod strategy;
mod theorem;
mod two_heaps;

pub use any::AnyGame;
pub use names::{SPELLINGS, family_of};
pub use plan::{Branch, Plan, PlanNode};
pub use play::{Ending, Match};
pub use solve::{Details, MoveValue, Solution, Solver};
