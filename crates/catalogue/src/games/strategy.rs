//! The questions that a job puts to a solver, and how each solver answers them.

use std::{path::Path, slice};

use grundy_core::{
    Error, Game, Impartial, Kept, Negamax, Nimber, Outcome, Result, Score, SpragueGrundy, Start,
    distance::{self, Quickest, Referee, Request, Values},
    engine::Budget,
};

use crate::aim::Aim;

/// What a position is worth to the player to move.
#[derive(Clone, Copy)]
pub struct Worth {
    pub value: Score,
    pub nimber: Option<u64>,
}

impl Worth {
    pub fn of_nimber(nimber: Nimber) -> Self {
        Self { nimber: Some(u32::from(nimber).into()), ..Self::of_outcome(nimber.outcome()) }
    }

    /// For a game that is only won, drawn or lost.
    pub fn of_outcome(outcome: Outcome) -> Self {
        Self { value: outcome as Score - Outcome::Draw as Score, nimber: None }
    }
}

/// A solver of the game `G`.
pub trait Strategy<G: Game> {
    fn values(&mut self, game: &G, positions: &[G::Position]) -> Result<Vec<Worth>>;

    fn nodes(&self) -> u64;

    /// Keeps what it solves in a file.
    fn checkpoint(&mut self, _path: &Path, _start: Start<G::Position>) -> Result<Kept> {
        Err(Error::input(
            "this game is solved by a table or backwards from its ends, \
             and only a search can be kept in a checkpoint",
        ))
    }

    /// What its values are like. The default is always safe.
    fn range(&self) -> Values {
        Values::Scores
    }

    /// The value, moved into `window` if it lies outside, which may be quicker to find.
    fn value_between(
        &mut self,
        game: &G,
        position: &G::Position,
        (low, high): (Score, Score),
    ) -> Result<Score> {
        Ok(self.values(game, slice::from_ref(position))?[0].value.clamp(low, high))
    }

    /// An optimal move, if it has a better way to find one than to try each in turn.
    fn best_move(&mut self, _: &G, _: &G::Position) -> Result<Option<G::Move>> {
        Ok(None)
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

    /// The quickest win or the longest defence.
    fn quickest(
        &mut self,
        aim: Aim<G>,
        start: &G::Position,
        request: Request,
        budget: &Budget,
    ) -> Result<Quickest<G::Move>> {
        let mut referee = Asked { game: aim.game, strategy: self };
        distance::quickest(&aim, &mut referee, start, request, budget)
    }

    /// Whether a winning move that is not known to be the quickest may only go round in a cycle.
    fn may_go_round(&self) -> bool {
        false
    }
}

/// A solver as the referee of a search for the distance.
pub struct Asked<'a, G, S: ?Sized> {
    pub game: &'a G,
    pub strategy: &'a mut S,
}

impl<G: Game, S: Strategy<G> + ?Sized> Referee<Aim<'_, G>> for Asked<'_, G, S> {
    fn values(&self) -> Values {
        self.strategy.range()
    }
    fn value_between(&mut self, position: &G::Position, window: (Score, Score)) -> Result<Score> {
        self.strategy.value_between(self.game, position, window)
    }
    fn suggest(&mut self, position: &G::Position) -> Result<Option<G::Move>> {
        self.strategy.best_move(self.game, position)
    }
}

impl<G: Game> Strategy<G> for Negamax<Aim<'_, G>> {
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        Ok(self.values(positions)?.into_iter().map(|value| Worth { value, nimber: None }).collect())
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
    fn value_between(
        &mut self,
        _: &G,
        position: &G::Position,
        window: (Score, Score),
    ) -> Result<Score> {
        self.value_between(position, window)
    }
}

impl<G: Impartial> Strategy<G> for SpragueGrundy<&G> {
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        Ok(self.nimbers(positions)?.into_iter().map(Worth::of_nimber).collect())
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
    fn range(&self) -> Values {
        Values::Outcomes
    }
    fn value_between(
        &mut self,
        _: &G,
        position: &G::Position,
        (low, high): (Score, Score),
    ) -> Result<Score> {
        Ok(Worth::of_outcome(self.outcome(position)?).value.clamp(low, high))
    }
}
