//! The built-in rulesets, and their positions as text.

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod hackenbush;
mod pieces;
mod subtraction;
mod toads;

pub use amazons::Amazons;
pub use clobber::Clobber;
pub use colouring::{Colouring, Uncoloured};
pub use domineering::Domineering;
use grundy_core::{Error, Result};
pub use hackenbush::Hackenbush;
pub use pieces::Pieces;
pub use subtraction::PartizanSubtraction;
pub use toads::{Strip, ToadsAndFrogs};

use crate::Partizan;

/// Their names in an expression.
pub const NAMES: [&str; 8] =
    ["domineering", "toads", "clobber", "amazons", "hackenbush", "snort", "col", "subtraction"];

/// What the command needs in order to show a game. It is no part of the stable interface.
pub trait Ruleset: Partizan {
    /// Who is who.
    fn sides(&self) -> [&'static str; 2];
    /// A picture of a position.
    fn draw(&self, position: &Self::Position) -> String;
    /// The name of a move.
    fn move_name(&self, position: &Self::Position, mv: &Self::Move) -> String;
    /// Positions on the way up to this one, which keep its search shallow if valued in turn.
    fn approach(&self, _: &Self::Position) -> Vec<Self::Position> {
        Vec::new()
    }
}

/// Something to do with a position of whichever ruleset was named.
pub trait Visitor {
    /// What it gives.
    type Output;

    /// Does it.
    fn visit<R: Ruleset>(self, rules: R, position: R::Position) -> Self::Output;
}

/// Reads a position of the ruleset with this lower-case name.
pub fn read<V: Visitor>(name: &str, text: &str, visitor: V) -> Result<V::Output> {
    Ok(match name {
        "domineering" => visitor.visit(Domineering, text.parse()?),
        "toads" | "toadsandfrogs" => visitor.visit(ToadsAndFrogs, text.parse()?),
        "clobber" => visitor.visit(Clobber, text.parse()?),
        "amazons" => visitor.visit(Amazons, text.parse()?),
        "hackenbush" => {
            let stalk: Hackenbush = text.parse()?;
            let start = stalk.start();
            visitor.visit(stalk, start)
        }
        "snort" | "col" => {
            let game = Colouring::read(text, name == "snort")?;
            let start = game.start();
            visitor.visit(game, start)
        }
        "subtraction" => {
            let (game, heap) = PartizanSubtraction::read(text)?;
            visitor.visit(game, heap)
        }
        _ => {
            let name: String = name.chars().take(40).collect();
            return Err(Error::input(format!(
                "`{name}` is not one of tiny, miny, cool, reduced, atomic_weight, {}",
                NAMES.join(", ")
            )));
        }
    })
}
