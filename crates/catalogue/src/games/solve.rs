//! Solving one position, or a list of them.

use grundy_boards::grid::dimensions;
use grundy_core::{Error, Outcome, Result, Score};
use grundy_partizan::Side;
use grundy_read::plain;
use serde::Serialize;

use super::{
    session::{Place, Session},
    strategy::Worth,
};
use crate::forms;

/// Solves positions of one [`AnyGame`](super::AnyGame), given as text, and remembers its work.
pub struct Solver<'a> {
    pub(super) session: Box<dyn Session + 'a>,
    pub(super) misere: bool,
    sized_name: Option<&'a str>,
    side: Option<Side>,
}

/// What is wanted beside the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The value of every move.
    pub moves: bool,
    /// A perfect line of play.
    pub line: bool,
}

/// The answer for one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The result for the player to move.
    #[serde(serialize_with = "forms::text")]
    pub outcome: Outcome,
    /// That player's margin from here on.
    pub value: Score,
    /// The nimber, in normal play of an impartial game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u32>,
    /// The margin with the points that are already banked, in a game that keeps such points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub final_margin: Option<i128>,
    /// Every legal move, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveValue>>,
    /// Perfect play to the end, if it was asked for. An endless draw stops where it comes round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// The nodes searched. For a position of a list it is the mean of those solved together.
    pub nodes: u64,
    /// The position as it was written, for one of a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
}

/// A move, and the margin that its maker can force with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveValue {
    /// Its name.
    #[serde(rename = "move")]
    pub name: String,
    /// The margin.
    pub value: Score,
}

impl<'a> Solver<'a> {
    pub(super) fn new(
        session: Box<dyn Session + 'a>,
        misere: bool,
        sized_name: Option<&'a str>,
    ) -> Self {
        Self { session, misere, sized_name, side: None }
    }

    /// In a partizan game, gives this side the move in every position that is read.
    #[must_use]
    pub fn to_move(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Fails unless `text` is a position, and one that is not sure to outgrow the memory.
    pub fn check(&mut self, text: &str) -> Result<()> {
        self.only(text).map(drop)
    }

    /// A picture of a position, and how that shows the player to move if the players differ.
    pub fn draw(&mut self, text: &str) -> Result<(String, Option<String>)> {
        let place = self.only(text)?;
        Ok((self.session.picture(place), self.session.mover(place)))
    }

    /// Solves one position.
    pub fn solve(&mut self, text: &str, details: Details) -> Result<Solution> {
        let place = self.only(text)?;
        let before = self.session.nodes();
        let worth = self.session.values(&[place])?[0];
        let solution = self.detail(place, worth, details)?;
        Ok(Solution { nodes: self.session.nodes() - before, ..solution })
    }

    /// Solves several positions in one search, in which each thread takes one at a time.
    pub fn solve_together(&mut self, texts: &[&str], details: Details) -> Result<Vec<Solution>> {
        self.session.clear();
        let places = texts.iter().map(|text| self.read(text)).collect::<Result<Vec<_>>>()?;
        let before = self.session.nodes();
        let worths = self.session.values(&places)?;
        let nodes = (self.session.nodes() - before) / texts.len().max(1) as u64;
        let solve = |((place, worth), text): ((Place, Worth), &&str)| {
            let position = Some((*text).into());
            Ok(Solution { nodes, position, ..self.detail(place, worth, details)? })
        };
        places.into_iter().zip(worths).zip(texts).map(solve).collect()
    }

    /// The name of a best move, or `None` if the game is over.
    pub fn best_move(&mut self, text: &str) -> Result<Option<String>> {
        let place = self.only(text)?;
        Ok(self.session.best_move(place)?.map(|turn| turn.name))
    }

    /// Reads a position in place of all others.
    pub(super) fn only(&mut self, text: &str) -> Result<Place> {
        self.session.clear();
        self.read(text)
    }

    fn read(&mut self, text: &str) -> Result<Place> {
        // Quotes and brackets around a position are dropped, unless they belong to it.
        let bare = plain(text);
        let place = self.session.read(&bare, self.side).or_else(|error| {
            let whole =
                (bare != text && !bare.is_empty()).then(|| self.session.read(text, self.side));
            whole.and_then(Result::ok).ok_or(error)
        });
        let place =
            place.map_err(|error| match (self.sized_name, dimensions(&bare).as_deref()) {
                (Some(name), Some([_, _, ..])) => Error::input(format!(
                    "a size is part of this game's name\n  hint: write {name}:{bare}"
                )),
                _ => error,
            })?;
        self.session.admit(place).map(|()| place)
    }

    fn detail(&mut self, place: Place, worth: Worth, details: Details) -> Result<Solution> {
        let sign = if self.misere { -1 } else { 1 };
        let with_banked = |banked| i128::from(worth.value) + sign * i128::from(banked);
        let moves = details.moves.then(|| self.session.move_values(place)).transpose()?;
        let named = |(name, value)| MoveValue { name, value };
        Ok(Solution {
            outcome: worth.value.into(),
            value: worth.value,
            grundy: worth.nimber.map(u32::from),
            final_margin: self.session.banked(place).map(with_banked),
            moves: moves.map(|moves| moves.into_iter().map(named).collect()),
            line: details.line.then(|| self.session.line(place)).transpose()?,
            nodes: 0,
            position: None,
        })
    }
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("misere", &self.misere).finish_non_exhaustive()
    }
}
