//! The boundary between a game's own types and the jobs, which know positions only by number.

use std::path::Path;

use grundy_boards::Board;
use grundy_core::{
    Error, Kept, Nimber, Result, Score, Start,
    distance::{Quickest, Request},
    engine::Budget,
};
use grundy_partizan::Side;

use super::{
    plan::{Plan, Planner},
    strategy::{Strategy, Worth},
};
use crate::aim::Aim;

/// A position that a [`Session`] holds.
#[derive(Clone, Copy)]
pub struct Place(usize);

/// A move that has been made.
pub struct Turn {
    pub name: String,
    pub reward: Score,
    pub moves_again: bool,
    pub next: Place,
}

/// What the search for the quickest play needs beside a solver.
pub struct Haste<'a> {
    pub misere: bool,
    pub request: Request,
    pub budget: &'a Budget,
}

/// A board, a solver of it, and the positions in use. Scores from the board are those of normal play.
pub trait Session {
    /// Reads a position, and in a partizan game gives `side` the turn.
    fn read(&mut self, text: &str, side: Option<Side>) -> Result<Place>;
    fn takes_whole_lines(&self) -> bool;
    /// Drops every position.
    fn clear(&mut self);
    /// Fails at once if the search is sure to outgrow its memory.
    fn admit(&self, place: Place) -> Result<()>;
    /// Keeps what is solved in a file, which if it is new knows the game by the position `start`.
    fn checkpoint(&mut self, path: &Path, start: &str) -> Result<Kept>;

    fn picture(&self, place: Place) -> String;
    fn mover(&self, place: Place) -> Option<String>;
    fn banked(&self, place: Place) -> Option<Score>;
    /// `None` unless the game is over.
    fn payoff(&self, place: Place) -> Option<Score>;
    fn move_names(&self, place: Place, most: usize) -> Vec<String>;
    fn named_move(&mut self, place: Place, name: &str) -> Option<Turn>;

    fn values(&mut self, places: &[Place]) -> Result<Vec<Worth>>;
    fn move_values(&mut self, place: Place) -> Result<Vec<(String, Score)>>;
    fn best_move(&mut self, place: Place, haste: &Haste) -> Result<Option<Turn>>;
    /// The quickest play, by the names of its moves.
    fn quickest(&mut self, place: Place, haste: &Haste) -> Result<Quickest<String>>;
    fn plan(&mut self, place: Place, haste: &Haste) -> Result<Plan>;
    fn nodes(&self) -> u64;
}

/// The [`Session`] of one type of board.
pub struct Typed<'a, B: Board> {
    pub board: &'a B,
    pub strategy: Box<dyn Strategy<B> + 'a>,
    pub positions: Vec<B::Position>,
    /// In a partizan game, how to say whose turn it is.
    pub give_turn: Option<fn(&mut B::Position, Side)>,
    /// The memory that the solver has, if it must remember every position.
    pub memo_limit: Option<usize>,
}

impl<B: Board> Typed<'_, B> {
    fn keep(&mut self, position: B::Position) -> Place {
        self.positions.push(position);
        Place(self.positions.len() - 1)
    }

    fn make(&mut self, Place(from): Place, mv: &B::Move) -> Turn {
        let (board, position) = (self.board, &self.positions[from]);
        Turn {
            name: board.move_name(position, mv),
            reward: board.reward(position, mv),
            moves_again: board.moves_again(position, mv),
            next: self.keep(board.play(position, mv)),
        }
    }

    fn hurry(&mut self, Place(place): Place, haste: &Haste) -> Result<Quickest<B::Move>> {
        let Haste { misere, request, budget } = *haste;
        let (aim, start) = (Aim { game: self.board, misere }, &self.positions[place]);
        let mut found = self.strategy.quickest(aim, start, request, budget)?;
        // A move that may only go round is trusted once the line that it begins has ended.
        let is_doubtful = found.is_won && found.distance.is_none() && self.strategy.may_go_round();
        if is_doubtful && !request.whole_line {
            let whole = Request { whole_line: true, ..request };
            found = self.strategy.quickest(aim, start, whole, budget)?;
            found.moves.truncate(1);
        }
        Ok(found)
    }
}

/// Fails if a memo of `needed` entries of this size cannot fit. `positions_of` gives the entries for
/// the text of another position, so that the error can name a size that would.
fn admit(
    needed: u64,
    entry: usize,
    memory: usize,
    positions_of: &dyn Fn(&str) -> Option<u64>,
) -> Result<()> {
    // A memo has a byte beside each entry, and doubles when it is seven eighths full.
    let bytes = |count: u64| (u128::from(count) * 9 / 8).next_power_of_two() * (entry as u128 + 1);
    if needed == 0 || bytes(needed) <= memory as u128 {
        return Ok(());
    }
    // Those positions are the fewest, so a promise needs room to spare.
    let fits = |text: &String| positions_of(text).is_some_and(|it| 2 * bytes(it) <= memory as u128);
    let square = |side| [format!("{side}x{side}"), format!("{side},{side}")].into_iter().find(fits);
    let largest = (1..=u16::MAX).map_while(square).last();
    let fitting = largest.map(|text| format!("; {text} would fit")).unwrap_or_default();
    Err(Error::memory(memory, format!("the board has at least {needed} positions{fitting}")))
}

impl<B: Board> Session for Typed<'_, B> {
    fn read(&mut self, text: &str, side: Option<Side>) -> Result<Place> {
        let mut position = self.board.read(text)?;
        if let Some((give_turn, side)) = self.give_turn.zip(side) {
            give_turn(&mut position, side);
        }
        Ok(self.keep(position))
    }

    fn takes_whole_lines(&self) -> bool {
        self.board.takes_whole_lines()
    }

    fn clear(&mut self) {
        self.positions.clear();
    }

    fn admit(&self, Place(place): Place) -> Result<()> {
        let Some(memory) = self.memo_limit else { return Ok(()) };
        let board = self.board;
        let positions_of = |text: &str| Some(board.least_positions(&board.read(text).ok()?));
        let needed = board.least_positions(&self.positions[place]);
        admit(needed, size_of::<(B::Position, Nimber)>(), memory, &positions_of)
    }

    fn checkpoint(&mut self, path: &Path, start: &str) -> Result<Kept> {
        let board = self.board;
        self.strategy.checkpoint(path, Start { text: start, read: &|text| board.read(text) })
    }

    fn picture(&self, Place(place): Place) -> String {
        self.board.draw(&self.positions[place])
    }

    fn mover(&self, Place(place): Place) -> Option<String> {
        self.board.mover(&self.positions[place]).map(Into::into)
    }

    fn banked(&self, Place(place): Place) -> Option<Score> {
        self.board.banked(&self.positions[place])
    }

    fn payoff(&self, Place(place): Place) -> Option<Score> {
        let position = &self.positions[place];
        let is_over = self.board.moves(position).into_iter().next().is_none();
        is_over.then(|| self.board.payoff(position))
    }

    fn move_names(&self, Place(place): Place, most: usize) -> Vec<String> {
        let position = &self.positions[place];
        let moves = self.board.moves(position).into_iter().take(most);
        moves.map(|mv| self.board.move_name(position, &mv)).collect()
    }

    fn named_move(&mut self, place: Place, name: &str) -> Option<Turn> {
        let mv = self.board.find_move(&self.positions[place.0], name)?;
        Some(self.make(place, &mv))
    }

    fn values(&mut self, places: &[Place]) -> Result<Vec<Worth>> {
        let positions: Vec<_> =
            places.iter().map(|place| self.positions[place.0].clone()).collect();
        self.strategy.values(self.board, &positions)
    }

    fn move_values(&mut self, Place(place): Place) -> Result<Vec<(String, Score)>> {
        let position = &self.positions[place];
        let values = self.strategy.move_values(self.board, position)?;
        Ok(values.iter().map(|(mv, value)| (self.board.move_name(position, mv), *value)).collect())
    }

    fn best_move(&mut self, place: Place, haste: &Haste) -> Result<Option<Turn>> {
        Ok(self.hurry(place, haste)?.moves.first().map(|mv| self.make(place, mv)))
    }

    fn quickest(&mut self, place: Place, haste: &Haste) -> Result<Quickest<String>> {
        let Quickest { distance, is_won, moves } = self.hurry(place, haste)?;
        let mut position = self.positions[place.0].clone();
        let mut names = Vec::new();
        for mv in moves {
            names.push(self.board.move_name(&position, &mv));
            position = self.board.play(&position, &mv);
        }
        Ok(Quickest { distance, is_won, moves: names })
    }

    fn plan(&mut self, Place(place): Place, haste: &Haste) -> Result<Plan> {
        let Haste { misere, request, budget } = *haste;
        let aim = Aim { game: self.board, misere };
        Planner { aim, strategy: &mut *self.strategy, budget }.plan(&self.positions[place], request)
    }

    fn nodes(&self) -> u64 {
        self.strategy.nodes()
    }
}
