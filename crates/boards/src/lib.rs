//! Board and graph games, written through the public traits alone.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod board;
mod bytes;
mod chomp;
mod classic;
mod connect_four;
mod cram;
mod graph;
#[doc(hidden)]
pub mod grid;
mod kalah;
mod node_kayles;
mod region;
mod shown;
mod solved;
mod tic_tac_toe;
mod wythoff;

pub use board::Board;
pub use chomp::{Bite, Chomp, ChompBar};
pub use classic::{Euclid, FibonacciNim, LargeWythoff, MooreNim, Staircase};
pub use connect_four::{ConnectFour, ConnectFourBoard, Word};
pub use cram::Cram;
pub use graph::Graph;
pub use kalah::{Kalah, KalahBoard};
pub use node_kayles::{NodeKayles, Vertices};
pub use region::{Domino, Region};
pub use shown::Shown;
pub use solved::Solved;
pub use tic_tac_toe::{Marks, TicTacToe};
pub use wythoff::Wythoff;
