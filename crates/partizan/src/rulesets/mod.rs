//! The built-in rulesets, and their positions as text.

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod hackenbush;
mod names;
mod pieces;
mod subtraction;
mod toads;

pub use amazons::Amazons;
pub use clobber::Clobber;
pub use colouring::{Colouring, Uncoloured};
pub use domineering::Domineering;
pub use hackenbush::Hackenbush;
pub use names::{NAMES, Opened, Visitor, open};
pub use pieces::Pieces;
pub use subtraction::PartizanSubtraction;
pub use toads::{Strip, ToadsAndFrogs};
