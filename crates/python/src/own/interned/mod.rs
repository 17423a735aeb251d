//! A Python game whose search stays in Rust.
//!
//! Each position that a move gives is looked up once, by Python's `hash` and `==`, and from then on
//! is a pointer to its one [`Node`](table::Node). So a solver hashes, compares and copies positions
//! without Python. A node also keeps the answers that the user's methods gave about it, since a search
//! asks the same things many times: a child's moves are counted before they are listed, and a position
//! is met again with another threshold.

mod table;
mod traits;

pub use table::{Interned, Move, Position};
