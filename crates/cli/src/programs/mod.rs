//! The subcommands of each kind of program, and where each gets its game.

mod built_in;
mod own;
mod start;

pub use built_in::grundy;
pub use own::{for_game, for_partizan, for_rule, for_two_heaps};
