//! Pictures of answers, each as the text of one SVG document.

mod canvas;
mod grid;
mod table;
mod thermograph;

pub use grid::grid;
pub use table::table;
pub use thermograph::thermograph;
