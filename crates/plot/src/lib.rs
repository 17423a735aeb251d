//! Pictures of answers, each as the text of one SVG document.

mod canvas;
mod table;
mod thermograph;

pub use table::table;
pub use thermograph::thermograph;
