//! Each ruleset by its name, as a [`Board`](grundy_boards::Board) on which the sides take turns.

use std::str::FromStr;

use grundy_boards::{Region, Shown};
use grundy_core::{Error, Result};

use super::{
    amazons::Amazons,
    clobber::Clobber,
    colouring::Colouring,
    domineering::Domineering,
    hackenbush::Hackenbush,
    pieces::Pieces,
    subtraction::PartizanSubtraction,
    toads::{Strip, ToadsAndFrogs},
};
use crate::{
    adapters::Alternating,
    rules::{Partizan, Side},
};

/// Their names in an expression.
pub const NAMES: [&str; 8] =
    ["domineering", "toads", "clobber", "amazons", "hackenbush", "snort", "col", "subtraction"];

/// A ruleset that has been found by its name.
pub struct Opened<R: Partizan> {
    /// Its rules.
    pub rules: R,
    /// How it is shown. The empty text reads as the position that it was opened with.
    pub board: Shown<Alternating<R>>,
    /// Positions on the way up to that one, which keep its search shallow if valued in turn.
    pub approach: Vec<R::Position>,
}

/// Something to do with whichever ruleset was named.
pub trait Visitor {
    /// What it gives.
    type Output;

    /// Does it.
    fn visit<R: Partizan + Send + 'static>(self, opened: Opened<R>) -> Self::Output;
}

/// Opens the ruleset with this lower-case name, at the position that `text` describes.
pub fn open<V: Visitor>(name: &str, text: &str, visitor: V) -> Result<V::Output> {
    const PLAIN: [&str; 2] = ["Left", "Right"];
    const STONES: [&str; 2] = ["Left (x)", "Right (o)"];

    Ok(match name {
        "domineering" => {
            let sides = ["Left (vertical)", "Right (horizontal)"];
            let opened = on_grid(Domineering, text, sides, Region::to_string);
            visitor.visit(opened.named(|_, region, &domino| region.name(domino)))
        }
        "toads" | "toadsandfrogs" => {
            let opened =
                on_grid(ToadsAndFrogs, text, ["Left (toads)", "Right (frogs)"], Strip::draw);
            visitor.visit(opened.named(|_, _, &from| grundy_boards::grid::square(0, from.into())))
        }
        "clobber" => {
            let opened = on_grid(Clobber, text, STONES, Pieces::to_string);
            visitor.visit(opened.named(|_, pieces, squares| pieces.move_name(squares)))
        }
        "amazons" => {
            let opened = on_grid(Amazons, text, STONES, Pieces::to_string);
            visitor.visit(opened.named(|_, pieces, squares| pieces.move_name(squares)))
        }
        "hackenbush" => {
            let stalk: Hackenbush = text.parse()?;
            let opened =
                from_start(stalk.start(), stalk, ["Left (L)", "Right (R)"], Hackenbush::draw);
            visitor.visit(opened.named(|_, _, edge| (edge + 1).to_string()))
        }
        "snort" | "col" => {
            let graph = Colouring::read(text, name == "snort")?;
            let opened = from_start(graph.start(), graph, PLAIN, Colouring::draw);
            visitor.visit(opened.named(|graph, _, &vertex| graph.name(vertex).into()))
        }
        "subtraction" => {
            let (sets, heap) = PartizanSubtraction::read(text)?;
            let approach = sets.approach(heap);
            let opened = from_start(heap, sets, PLAIN, PartizanSubtraction::draw);
            visitor.visit(Opened { approach, ..opened })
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

/// A ruleset whose positions can each be read by themselves.
fn on_grid<R>(
    rules: R,
    given: &str,
    sides: [&'static str; 2],
    draw: fn(&R::Position) -> String,
) -> Opened<R>
where
    R: Partizan<Position: FromStr<Err = Error>> + Clone + 'static,
{
    let given = given.to_owned();
    let read =
        move |text: &str| Ok((if text.is_empty() { &given } else { text }.parse()?, Side::Left));
    let board = Shown::read_by(Alternating::new(rules.clone()), read)
        .drawn_by(move |(position, _)| draw(position))
        .mover_named_by(move |&(_, side)| sides[side as usize]);
    Opened { rules, board, approach: Vec::new() }
}

/// A ruleset that is read together with its first position.
fn from_start<R: Partizan + Clone + Send + 'static>(
    start: R::Position,
    rules: R,
    sides: [&'static str; 2],
    draw: fn(&R, &R::Position) -> String,
) -> Opened<R> {
    let own = rules.clone();
    let board = Shown::new(Alternating::new(rules.clone()), (start, Side::Left))
        .drawn_by(move |(position, _)| draw(&own, position))
        .mover_named_by(move |&(_, side)| sides[side as usize]);
    Opened { rules, board, approach: Vec::new() }
}

impl<R: Partizan + Clone + Send + 'static> Opened<R> {
    fn named(self, name: fn(&R, &R::Position, &R::Move) -> String) -> Self {
        let rules = self.rules.clone();
        let board = self.board.moves_named_by(move |(position, _), mv| name(&rules, position, mv));
        Self { board, ..self }
    }
}
