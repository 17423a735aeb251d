//! The built-in rulesets, and their positions as text.
//!
//! A ruleset is a file with its rules and a function `open`, and a line in the list in `names.rs`.

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod drawing;
mod hackenbush;
mod hackenbush_graph;
mod impartial;
mod konane;
mod names;
mod nogo;
mod opened;
mod pieces;
mod subtraction;
#[cfg(test)]
mod tests;
mod toads;
mod toppling;

pub use amazons::Amazons;
pub use clobber::Clobber;
pub use colouring::{Colouring, Uncoloured};
pub use domineering::Domineering;
pub use hackenbush::Hackenbush;
pub use names::{NAMES, before_closing, is_name, open};
pub use opened::{Opened, Visitor, too_many_moves};
pub use pieces::Pieces;
pub use subtraction::PartizanSubtraction;
pub use toads::{Strip, ToadsAndFrogs};
