//! A Python game whose search stays in Rust.
//!
//! Each position that a move gives is looked up once, by Python's `hash` and `==`, and from then on
//! is a pointer to its one [`Node`](node::Node). So a solver hashes, compares and copies positions
//! without Python. A node also keeps the answers that the user's methods gave about it, since a search
//! asks the same things many times: a child's moves are counted before they are listed, and a position
//! is met again with another threshold.

mod moves;
mod node;
mod table;
mod traits;

pub use node::{Move, Position};
pub use table::Interned;
