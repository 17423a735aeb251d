//! The questions that a job puts to a solver, and how each solver answers them.

use std::{collections::HashSet, path::Path};

use grundy_core::{
    Error, Game, Impartial, Kept, Negamax, Nimber, Outcome, Result, Score, SpragueGrundy, Start,
};

use crate::aim::Aim;

/// What a position is worth to the player to move.
#[derive(Clone, Copy)]
pub struct Worth {
    pub value: Score,
    pub nimber: Option<Nimber>,
}

impl Worth {
    /// For a game that is only won, drawn or lost.
    pub fn of_outcome(outcome: Outcome) -> Self {
        Self { value: outcome as Score - Outcome::Draw as Score, nimber: None }
    }
}

/// A solver of the game `G`.
pub trait Strategy<G: Game> {
    fn values(&mut self, game: &G, positions: &[G::Position]) -> Result<Vec<Worth>>;

    fn best_move(&mut self, game: &G, position: &G::Position) -> Result<Option<G::Move>>;

    fn nodes(&self) -> u64;

    /// Keeps what it solves in a file.
    fn checkpoint(&mut self, _path: &Path, _start: Start<G::Position>) -> Result<Kept> {
        Err(Error::input(
            "this game is solved by a table, by canonical forms or backwards from its ends, \
             and only a search can be kept in a checkpoint",
        ))
    }

    /// The value of each move for its maker. The default is for games without rewards.
    fn move_values(&mut self, game: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        let moves: Vec<_> = game.moves(position).into_iter().collect();
        let options: Vec<_> = moves.iter().map(|mv| game.play(position, mv)).collect();
        let for_mover = |(mv, next): (G::Move, Worth)| {
            let value = if game.moves_again(position, &mv) { next.value } else { -next.value };
            (mv, value)
        };
        Ok(moves.into_iter().zip(self.values(game, &options)?).map(for_mover).collect())
    }

    /// Best moves to the end of the game or, in an endless draw, until a position comes round again.
    fn line(&mut self, game: &G, start: &G::Position) -> Result<Vec<G::Move>> {
        let mut line = Vec::new();
        let mut met = HashSet::new();
        let mut position = start.clone();
        while met.insert(position.clone())
            && let Some(mv) = self.best_move(game, &position)?
        {
            position = game.play(&position, &mv);
            line.push(mv);
        }
        Ok(line)
    }
}

impl<G: Game> Strategy<G> for Negamax<Aim<'_, G>> {
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        Ok(self.values(positions)?.into_iter().map(|value| Worth { value, nimber: None }).collect())
    }
    fn best_move(&mut self, _: &G, position: &G::Position) -> Result<Option<G::Move>> {
        self.best_move(position)
    }
    fn nodes(&self) -> u64 {
        self.work().nodes
    }
    fn checkpoint(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        self.checkpoint_from(path, start)
    }
    fn move_values(&mut self, _: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        self.move_values(position)
    }
    fn line(&mut self, _: &G, start: &G::Position) -> Result<Vec<G::Move>> {
        self.line(start)
    }
}

impl<G: Impartial> Strategy<G> for SpragueGrundy<&G> {
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        let worth =
            |nimber: Nimber| Worth { nimber: Some(nimber), ..Worth::of_outcome(nimber.outcome()) };
        Ok(self.nimbers(positions)?.into_iter().map(worth).collect())
    }
    fn best_move(&mut self, _: &G, position: &G::Position) -> Result<Option<G::Move>> {
        self.best_move(position)
    }
    fn nodes(&self) -> u64 {
        self.work().nodes
    }
    fn checkpoint(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        self.checkpoint_from(path, start)
    }
    /// An outcome is often quicker to find than a nimber.
    fn move_values(&mut self, game: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        let mut values = Vec::new();
        for mv in game.moves(position) {
            let next = Worth::of_outcome(self.outcome(&game.play(position, &mv))?);
            values.push((mv, -next.value));
        }
        Ok(values)
    }
    fn line(&mut self, _: &G, start: &G::Position) -> Result<Vec<G::Move>> {
        self.line(start)
    }
}
