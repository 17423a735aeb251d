//! The distance and the move, by a series of tests of how many moves are enough.
//!
//! The tests go deeper until one succeeds, and then halve the range that is left. The winner's move
//! is the one that passed the last test to succeed, and the loser's the one that held out in the last
//! to fail. Each test takes the moves in order, so that is the first of the best.

use super::{
    Values,
    goal::{Goal, SOME_DAY, Span},
    probe::{Race, Stop, promising_first},
};
use crate::{Error, Game, Result, Score};

/// Each test goes deeper than the last by one part in this many. A test that is too deep is costly
/// where games branch widely, and steps of one move would be costly where they are long.
const DEEPENING: u32 = 8;

impl<G: Game> Race<'_, G> {
    /// The move and the distance in a game that is not drawn. `expected` is the distance, if the
    /// moves before have shown it.
    pub fn choose(
        &mut self,
        goal: &Goal<G::Position>,
        expected: Option<u32>,
    ) -> Result<(Option<G::Move>, Option<u32>)> {
        if self.final_margin(goal).is_some() {
            return Ok((None, Some(0)));
        }
        let value = Score::try_from(if goal.winner_moves { goal.need } else { -goal.need });
        let value = value.map_err(|_| Error::overflow("a score"))?;
        if let Some(distance) = self.game.moves_left(&goal.position, value) {
            return Ok((self.any_optimal(goal)?, Some(distance)));
        }
        // The allowance shrinks as it proves too small, so a long line costs only a few of them.
        if let Some(allowance) = self.request.allowance {
            self.most_listed = self.listed.saturating_add(allowance / (1 + self.defeats));
        }

        let mut best = None;
        let mut found = self.narrow(goal, expected, &mut best);
        if let Err(Stop::Scored) = found {
            self.assumes_no_scores = false;
            self.forget();
            best = None;
            found = self.narrow(goal, None, &mut best);
        }
        let distance = match found {
            Ok(distance) => Some(distance),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Spent | Stop::Scored) => None,
        };
        self.defeats += u64::from(distance.is_none());
        let is_sure = goal.winner_moves || distance.is_some() && !self.assumes_no_scores;
        let mv = match best {
            Some(mv) if is_sure => mv,
            _ if goal.winner_moves => self.surest_win(goal)?,
            _ => self.safest_defence(goal, best)?,
        };
        Ok((Some(mv), distance))
    }

    /// Finds the distance, and keeps in `best` the best move that the tests have shown so far.
    fn narrow(
        &mut self,
        goal: &Goal<G::Position>,
        expected: Option<u32>,
        best: &mut Option<G::Move>,
    ) -> Result<u32, Stop> {
        if self.assumes_no_scores && goal.need != 1 {
            return Err(Stop::Scored);
        }
        // A known distance leaves just the test that shows the move.
        let mut span = Span::LEVEL.and(match expected {
            Some(least @ 1..) if goal.winner_moves => Span { least, most: least + 1 },
            Some(most @ 1..) => Span { least: most - 1, most },
            _ => Span::UNKNOWN,
        });
        while span.least < span.most {
            let allowed = match span.most {
                SOME_DAY => span.least.saturating_add(span.least / DEEPENING).min(SOME_DAY - 1),
                most => span.least + (most - span.least) / 2,
            };
            let (found, mv) = self.probe(goal, allowed)?;
            if (found.most <= allowed) == goal.winner_moves {
                *best = Some(mv);
            }
            span = span.and(found);
        }
        if span.most == SOME_DAY {
            return Err(no_optimal_move(goal).into());
        }
        Ok(span.most)
    }

    /// A win in one, or else any move that keeps the win.
    fn surest_win(&mut self, goal: &Goal<G::Position>) -> Result<G::Move> {
        match self.win_in_one(goal)? {
            Some(mv) => Ok(mv),
            None => self.any_optimal(goal)?.ok_or_else(|| no_optimal_move(goal)),
        }
    }

    fn win_in_one(&mut self, goal: &Goal<G::Position>) -> Result<Option<G::Move>> {
        let game = self.game;
        for mv in game.moves(&goal.position) {
            self.pace()?;
            let next = goal.after(game, &mv);
            let may_win =
                self.referee.values() != Values::Table || self.reaches(&next, next.need)?;
            if may_win && self.final_margin(&next).is_some_and(|margin| margin >= next.need) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// An optimal move that allows no win in one, or else one that does not lose at once, or else
    /// any. `longest` is tried first.
    fn safest_defence(
        &mut self,
        goal: &Goal<G::Position>,
        longest: Option<G::Move>,
    ) -> Result<G::Move> {
        let game = self.game;
        for wanted in [2, 1, 0] {
            for mv in longest.clone().into_iter().chain(game.moves(&goal.position)) {
                self.pace()?;
                let next = goal.after(game, &mv);
                let lasts = if self.final_margin(&next).is_some() {
                    0
                } else if next.winner_moves && self.win_in_one(&next)?.is_some() {
                    1
                } else {
                    2
                };
                if lasts >= wanted && self.is_optimal(goal, &mv)? {
                    return Ok(mv);
                }
            }
        }
        Err(no_optimal_move(goal))
    }

    /// An optimal move, or `None` if the game is over.
    ///
    /// A line takes the first in the order of `moves`. One move alone is sought among the game's
    /// candidates, where the referee's own search has most likely found it already.
    pub fn any_optimal(&mut self, goal: &Goal<G::Position>) -> Result<Option<G::Move>> {
        let (game, position) = (self.game, &goal.position);
        if self.final_margin(goal).is_some() {
            return Ok(None);
        } else if let Some(mv) = self.referee.suggest(position)? {
            return Ok(Some(mv));
        }
        let moves: &mut dyn Iterator<Item = G::Move> = if self.request.whole_line {
            &mut game.moves(position).into_iter()
        } else {
            &mut promising_first(game, position)
        };
        for mv in moves {
            if self.is_optimal(goal, &mv)? {
                return Ok(Some(mv));
            }
        }
        Err(no_optimal_move(goal))
    }

    /// No move is worth more than its position, so one test shows if it is worth as much.
    fn is_optimal(&mut self, goal: &Goal<G::Position>, mv: &G::Move) -> Result<bool> {
        let next = goal.after(self.game, mv);
        if goal.winner_moves {
            self.reaches(&next, next.need)
        } else {
            Ok(!self.reaches(&next, next.need + 1)?)
        }
    }

    /// Obeys the limits in a loop over moves that are never listed, and may be very many.
    fn pace(&mut self) -> Result<()> {
        const MOVES_BETWEEN_CHECKS: u64 = 1 << 10;

        self.listed += 1;
        if self.listed.is_multiple_of(MOVES_BETWEEN_CHECKS) {
            self.meter.budget().check()?;
        }
        Ok(())
    }
}

fn no_optimal_move<P: std::fmt::Debug>(goal: &Goal<P>) -> Error {
    Error::rules("the hints give a value that no move has", goal)
}
