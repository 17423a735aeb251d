//! Readers for files as people have them: rows of pots, heaps, graphs, and lists of rules or positions.
//!
//! A reader gives the same result as for a clean file or, where the file is ambiguous, an
//! [`Error::Input`](grundy_core::Error) that names the line. `docs/formats.md` lists what they take.

mod cases;
mod context;
pub mod edges;
mod file;
#[cfg(test)]
mod fuzz;
pub mod heaps;
pub mod items;
mod lines;
mod list;
pub mod numbers;
mod pieces;
mod table;
mod words;

pub use context::{Context, Note};
pub use file::{next_typed, text};
pub use lines::{entries, is_title, title_note};
pub use pieces::Lines;
pub use words::{excerpt, plain};
