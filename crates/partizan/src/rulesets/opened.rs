//! A ruleset at a position, as a [`Board`](grundy_boards::Board) on which the sides take turns.

use std::str::FromStr;

use grundy_boards::Shown;
use grundy_core::{Error, Limits, Nimber, Result};

use crate::{Alternating, Partizan, Side};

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

    /// Does it for an impartial position that has too many moves to list.
    fn visit_nimber(self, nimber: &dyn Fn() -> Result<Nimber>) -> Self::Output;
}

/// The error of whatever needs the moves of such a position.
pub fn too_many_moves() -> Error {
    Error::overflow("the list of moves of so large a heap")
}

/// What the `open` of a ruleset is given.
pub(super) struct Request<'a, V> {
    pub text: &'a str,
    pub limits: &'a Limits,
    pub visitor: V,
}

impl<R: Partizan + Clone + Send + 'static> Opened<R> {
    /// A ruleset whose positions can each be read by themselves.
    pub(super) fn on_grid(
        rules: R,
        given: &str,
        sides: [&'static str; 2],
        draw: fn(&R::Position) -> String,
    ) -> Self
    where
        R::Position: FromStr<Err = Error>,
    {
        Self::read_by(rules, given, str::parse, sides, draw)
    }

    /// The same with a reader of its own.
    pub(super) fn read_by(
        rules: R,
        given: &str,
        read: fn(&str) -> Result<R::Position>,
        sides: [&'static str; 2],
        draw: fn(&R::Position) -> String,
    ) -> Self {
        let given = given.to_owned();
        let read =
            move |text: &str| Ok((read(if text.is_empty() { &given } else { text })?, Side::Left));
        let board = Shown::read_by(Alternating::new(rules.clone()), read)
            .drawn_by(move |(position, _)| draw(position))
            .mover_named_by(move |&(_, side)| sides[side as usize]);
        Self { rules, board, approach: Vec::new() }
    }

    /// A ruleset that is read together with its first position.
    pub(crate) fn from_start(
        start: R::Position,
        rules: R,
        sides: [&'static str; 2],
        draw: fn(&R, &R::Position) -> String,
    ) -> Self {
        let own = rules.clone();
        let board = Shown::new(Alternating::new(rules.clone()), (start, Side::Left))
            .drawn_by(move |(position, _)| draw(&own, position))
            .mover_named_by(move |&(_, side)| sides[side as usize]);
        Self { rules, board, approach: Vec::new() }
    }

    pub(crate) fn named(self, name: fn(&R, &R::Position, &R::Move) -> String) -> Self {
        let rules = self.rules.clone();
        let board = self.board.moves_named_by(move |(position, _), mv| name(&rules, position, mv));
        Self { board, ..self }
    }
}
