//! Games that are written in Python.
//!
//! [`calls`] implements the engine's traits by calling a user's methods, and [`interned`] wraps
//! that so that a search seldom needs Python. The other modules hand the result to the solvers.

mod board;
mod calls;
mod checks;
mod interned;
mod object;
mod sided;
mod solvers;

pub use board::OwnBoard;
pub use checks::{check_game, check_impartial, check_partizan};
pub use sided::{Decider, Evaluator};
pub use solvers::{Analysis, Negamax, SpragueGrundy};
