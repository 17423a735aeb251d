//! Solving one position, or a list of them.

use grundy_boards::grid::dimensions;
use grundy_core::{Error, Limits, Outcome, Result, Score, distance::Request, engine::Budget};
use grundy_partizan::Side;
use grundy_read::plain;
use serde::Serialize;

use super::{
    plan::Plan,
    session::{Haste, Place, Session, Turn},
    strategy::Worth,
};
use crate::forms;

/// The moves that may be listed in search of the quickest win, where no exact distance is asked for.
/// It is a count, so that answers depend on neither threads nor load, and takes some milliseconds.
const CHEAP: u64 = 200_000;
/// The same for each position of a list. It is enough for all of tic-tac-toe.
const CHEAP_IN_A_LIST: u64 = 10_000;

/// Solves positions of one [`AnyGame`](super::AnyGame), given as text, and remembers its work.
pub struct Solver<'a> {
    pub(super) session: Box<dyn Session + 'a>,
    pub(super) misere: bool,
    limits: Limits,
    sized_name: Option<&'a str>,
    pub(super) opened_at: Option<&'a str>,
    side: Option<Side>,
}

/// What is wanted beside the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The value of every move.
    pub moves: bool,
    /// A perfect line of play.
    pub line: bool,
    /// A best move. It and the line are the quickest win or the longest defence where that is cheap
    /// to find, and always take a win in one and prevent one if an optimal move does.
    pub best_move: bool,
    /// The exact distance, with a best move and any line that keep to it.
    pub distance: bool,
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
    /// The nimber, in normal play of an impartial game. A large position that a theorem solves may
    /// have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// The margin with the points that are already banked, in a game that keeps such points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub final_margin: Option<i128>,
    /// A best move, if it was asked for. There is none if the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_move: Option<Option<String>>,
    /// The moves to the end when the winner hurries and the loser delays, if that was asked for.
    /// A draw has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Option<u32>>,
    /// Every legal move, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveValue>>,
    /// Perfect play to the end, if it was asked for. An endless draw stops where it comes round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// The nodes searched for the value, the moves, the line and the distance. For a position of a
    /// list it is the mean of those for the values that were found together.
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
        limits: &Limits,
        [sized_name, opened_at]: [Option<&'a str>; 2],
    ) -> Self {
        Self { session, misere, limits: limits.clone(), sized_name, opened_at, side: None }
    }

    /// In a partizan game, gives this side the move in every position that is read.
    #[must_use]
    pub fn to_move(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Whether a position takes a whole line of a file, and not just its first field.
    pub fn takes_whole_lines(&self) -> bool {
        self.session.takes_whole_lines()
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
        let for_value = self.session.nodes() - before;
        let solution = self.detail(place, worth, details, CHEAP)?;
        Ok(Solution { nodes: for_value + solution.nodes, ..solution })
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
            let solution = self.detail(place, worth, details, CHEAP_IN_A_LIST)?;
            Ok(Solution { nodes, position, ..solution })
        };
        places.into_iter().zip(worths).zip(texts).map(solve).collect()
    }

    /// The name of a best move, or `None` if the game is over.
    pub fn best_move(&mut self, text: &str) -> Result<Option<String>> {
        let place = self.only(text)?;
        Ok(self.best_turn(place, 0)?.map(|turn| turn.name))
    }

    /// A strategy for the winner of a position, or in a draw for the player to move. If `quickest`,
    /// each of its moves keeps to the exact distance.
    pub fn plan(&mut self, text: &str, quickest: bool) -> Result<Plan> {
        let place = self.only(text)?;
        let request = Request { allowance: (!quickest).then_some(CHEAP), ..Request::MOVE };
        let budget = &Budget::new(&self.limits);
        self.session.plan(place, &Haste { misere: self.misere, request, budget })
    }

    /// A best move for a player who already has this `lead`.
    pub(super) fn best_turn(&mut self, place: Place, lead: i128) -> Result<Option<Turn>> {
        let request = Request { allowance: Some(CHEAP), lead, ..Request::MOVE };
        let budget = &Budget::new(&self.limits);
        self.session.best_move(place, &Haste { misere: self.misere, request, budget })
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

    /// The answer for a position of known worth, with the nodes that its details took.
    fn detail(
        &mut self,
        place: Place,
        worth: Worth,
        details: Details,
        cheap: u64,
    ) -> Result<Solution> {
        let sign = if self.misere { -1 } else { 1 };
        let with_banked = |banked| i128::from(worth.value) + sign * i128::from(banked);
        let before = self.session.nodes();
        let moves = details.moves.then(|| self.session.move_values(place)).transpose()?;
        let named = |(name, value)| MoveValue { name, value };
        let mut solution = Solution {
            outcome: worth.value.into(),
            value: worth.value,
            grundy: worth.nimber,
            final_margin: self.session.banked(place).map(with_banked),
            best_move: None,
            distance: None,
            moves: moves.map(|moves| moves.into_iter().map(named).collect()),
            line: None,
            nodes: self.session.nodes() - before,
            position: None,
        };
        if details.best_move || details.line || details.distance {
            let request = Request {
                allowance: (!details.distance).then_some(cheap),
                whole_line: details.line,
                value: Some(worth.value),
                lead: 0,
            };
            let budget = &Budget::new(&self.limits);
            let play =
                self.session.quickest(place, &Haste { misere: self.misere, request, budget })?;
            solution.best_move = Some(play.moves.first().cloned());
            solution.distance = details.distance.then_some(play.distance);
            solution.line = details.line.then_some(play.moves);
            if details.line || details.distance {
                solution.nodes = self.session.nodes() - before + budget.done();
            }
        }
        Ok(solution)
    }
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("misere", &self.misere).finish_non_exhaustive()
    }
}
