//! The jobs of the command, a function for each.

pub mod boards;
pub mod heaps;
pub mod surveys;
pub mod tables;
