//! Pictures of answers, each as the text of one SVG document.

mod canvas;
mod grid;
mod source;
mod table;
mod thermograph;

pub use grid::{grid, grid_of_values};
pub use table::{table, table_of_values};
pub use thermograph::thermograph;
