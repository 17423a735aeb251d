//! One module for each subcommand: its flags, and how its answer is printed.

mod genus;
pub mod graph;
mod grid;
pub mod heaps;
mod kept;
mod listing;
pub mod misere;
pub mod period;
mod picks;
pub mod play;
pub mod pots;
pub mod solve;
mod strategy;
pub mod survey;
pub mod table;
mod tabulator;
pub mod value;
pub mod winner;
