//! Board and graph games, written through the public traits alone.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod board;
mod bytes;
mod chomp;
mod connect_four;
mod cram;
mod graph;
#[doc(hidden)]
pub mod grid;
mod kalah;
mod region;
mod shown;
mod tic_tac_toe;
mod wythoff;

pub use board::Board;
pub use chomp::{Bite, Chomp, ChompBar};
pub use connect_four::{ConnectFour, ConnectFourBoard, Word};
pub use cram::Cram;
pub use graph::Graph;
pub use kalah::{Kalah, KalahBoard};
pub use region::{Domino, Region};
pub use shown::Shown;
pub use tic_tac_toe::{Marks, TicTacToe};
pub use wythoff::Wythoff;
