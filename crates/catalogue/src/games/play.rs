//! One game between a person and perfect play.

use grundy_core::{Outcome, Result, Score};

use super::{
    session::{Place, Turn},
    solve::Solver,
};

/// A game in progress. It keeps the turn and the score, and the front end asks for the moves.
pub struct Match<'a> {
    solver: Solver<'a>,
    place: Place,
    persons_turn: bool,
    /// The person's lead in points, as in normal play.
    lead: i128,
    /// Whether the game is played for points.
    is_scored: bool,
}

/// How a [`Match`] ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the person won.
    pub outcome: Outcome,
    /// By how many points the game was decided, if it was played for points.
    pub margin: Option<u128>,
}

impl<'a> Match<'a> {
    /// A game from `position`, in which the person moves first unless `second`.
    pub fn new(mut solver: Solver<'a>, position: &str, second: bool) -> Result<Self> {
        let place = solver.only(position)?;
        let banked = solver.session.banked(place);
        let is_scored = banked.is_some();
        let mut game = Self { solver, place, persons_turn: !second, lead: 0, is_scored };
        game.lead = game.for_person(banked.unwrap_or(0));
        Ok(game)
    }

    /// A picture of the position.
    pub fn picture(&self) -> String {
        self.solver.session.picture(self.place)
    }

    /// How the picture shows the player to move, if the players differ.
    pub fn mover(&self) -> Option<String> {
        self.solver.session.mover(self.place)
    }

    /// Whether it is the person's turn.
    pub fn is_persons_turn(&self) -> bool {
        self.persons_turn
    }

    /// The names of the first `most` legal moves.
    pub fn moves(&self, most: usize) -> Vec<String> {
        self.solver.session.move_names(self.place, most)
    }

    /// The name of a best move, which is not made.
    pub fn hint(&mut self) -> Result<Option<String>> {
        Ok(self.best_turn()?.map(|turn| turn.name))
    }

    /// Makes the move with this name, and returns whether there is one.
    pub fn play(&mut self, name: &str) -> bool {
        self.solver.session.named_move(self.place, name).map(|turn| self.make(turn)).is_some()
    }

    /// Makes a best move and returns its name, unless the game is over.
    pub fn play_best(&mut self) -> Result<Option<String>> {
        Ok(self.best_turn()?.map(|turn| self.make(turn)))
    }

    /// The result, once the game is over.
    pub fn ending(&self) -> Option<Ending> {
        let lead = self.lead + self.for_person(self.solver.session.payoff(self.place)?);
        let sign = if self.solver.misere { -lead.signum() } else { lead.signum() };
        let margin = self.is_scored.then_some(lead.unsigned_abs());
        Some(Ending { outcome: Outcome::from(sign as Score), margin })
    }

    /// Whoever will win with the points so far is the one who hurries.
    fn best_turn(&mut self) -> Result<Option<Turn>> {
        let lead = if self.persons_turn == self.solver.misere { -self.lead } else { self.lead };
        self.solver.best_turn(self.place, lead)
    }

    /// Points of the player to move, as the person counts them.
    fn for_person(&self, points: Score) -> i128 {
        if self.persons_turn { points.into() } else { -i128::from(points) }
    }

    fn make(&mut self, Turn { name, reward, moves_again, next }: Turn) -> String {
        self.lead += self.for_person(reward);
        self.is_scored |= reward != 0;
        self.persons_turn ^= !moves_again;
        self.place = next;
        name
    }
}

impl std::fmt::Debug for Match<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Match").field("picture", &self.picture()).finish_non_exhaustive()
    }
}
