//! Exact scores for any game without cycles.

mod alpha_beta;
mod bound;
mod full_width;
mod kept;
mod order;
mod question;
mod quickest;
mod searches;
mod step;
mod task;
#[cfg(test)]
mod tests;

use question::{ANY, Question, Range};
use searches::Searches;
pub(crate) use step::Step;
use task::Task;

use crate::{
    Error, Game, Limits, Outcome, Result, Score, Work, engine::Budget, line::play_out, store::Store,
};

/// Solves any [`Game`] that has no cycles, and remembers positions between calls.
///
/// It searches by alpha-beta with every hint that the game gives, on all threads once a search has
/// proved large. At its memory limit it forgets positions and carries on. Values and best moves are
/// the same in every run, whatever the number of threads.
///
/// ```
/// use grundy_core::{Game, Negamax, Outcome};
///
/// /// Take one or two stones; whoever takes the last one wins.
/// struct Stones;
///
/// impl Game for Stones {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
///         1..=2.min(*stones)
///     }
///     fn play(&self, stones: &u32, taken: &u32) -> u32 {
///         stones - taken
///     }
/// }
///
/// let mut solver = Negamax::new(Stones);
/// assert_eq!(solver.outcome(&9)?, Outcome::Loss);
/// assert_eq!(solver.best_move(&8)?, Some(2));
/// assert_eq!(solver.line(&4)?, [1, 1, 2]);
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Negamax<G: Game> {
    game: G,
    limits: Limits,
    searches: Searches<G>,
}

crate::debug_limits!(Negamax<G> where G: Game);

impl<G: Game> Negamax<G> {
    /// A solver that knows nothing yet. Pass `&game` to keep the game.
    pub fn new(game: G) -> Self {
        Self { game, limits: Limits::new(), searches: Searches::new() }
    }

    crate::limit_builders!();

    /// The margin that the player to move can force, from here on.
    pub fn value(&mut self, position: &G::Position) -> Result<Score> {
        self.call(|solver, budget| solver.search(position.clone(), ANY, budget))
    }

    /// The values of any list of positions, each thread taking one at a time.
    pub fn values(&mut self, positions: &[G::Position]) -> Result<Vec<Score>> {
        self.call(|solver, budget| solver.values_within(positions.to_vec(), ANY, budget))
    }

    /// The sign of the value, which is often quicker to find.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.call(|solver, budget| solver.search(position.clone(), (-1, 1), budget))
            .map(Outcome::from)
    }

    /// The first optimal move in the order of [`Game::moves`], or `None` if the game is over.
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>> {
        self.call(|solver, budget| {
            Ok(solver.first_optimal(position, None, budget)?.map(|(mv, _)| mv))
        })
    }

    /// Every legal move, with the margin that the mover can force by making it.
    pub fn move_values(&mut self, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        self.call(|solver, budget| {
            let moves: Vec<_> = solver.game.moves(position).into_iter().collect();
            let options = moves.iter().map(|mv| solver.game.play(position, mv)).collect();
            let next = solver.values_within(options, ANY, budget)?;
            let game = &solver.game;
            let value =
                |(mv, next)| Step::of(game, position, &mv).value(next).map(|value| (mv, value));
            moves.into_iter().zip(next).map(value).collect()
        })
    }

    /// Perfect play to the end of the game: the best move of each position in turn.
    pub fn line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        self.call(|solver, budget| {
            let mut value = None;
            play_out(position, |from| {
                let Some((mv, next_value)) = solver.first_optimal(from, value, budget)? else {
                    return Ok(None);
                };
                value = Some(next_value);
                let next = solver.game.play(from, &mv);
                Ok(Some((mv, next)))
            })
        })
    }

    /// The work done so far.
    pub fn work(&self) -> Work {
        self.searches.work()
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self, &Budget) -> Result<T>) -> Result<T> {
        let budget = Budget::new(&self.limits);
        let result = work(self, &budget);
        self.searches.nodes += budget.done();
        let result = Store::finish(&mut self.searches.store, result, &budget);
        result.map_err(|error| budget.with_whole_limit(error))
    }

    fn search(&mut self, position: G::Position, window: Range, budget: &Budget) -> Result<Score> {
        Ok(self.values_within(vec![position], window, budget)?[0])
    }

    /// The best move and the value of the position that it leads to.
    fn first_optimal(
        &mut self,
        from: &G::Position,
        value: Option<Score>,
        budget: &Budget,
    ) -> Result<Option<(G::Move, Score)>> {
        let moves: Vec<_> = self.game.moves(from).into_iter().collect();
        if moves.is_empty() {
            return Ok(None);
        }
        let value = value.map_or_else(|| self.search(from.clone(), ANY, budget), Ok)?;
        for mv in moves {
            // No move is worth more than the value, so one test shows if this one is worth as much.
            let step = Step::of(&self.game, from, &mv);
            let threshold = step.threshold(value).filter(|_| value > -Score::MAX);
            let window = threshold.map_or(ANY, |threshold| (threshold - 1, threshold));
            let next = self.search(self.game.play(from, &mv), window, budget)?;
            if step.value(next)? == value {
                return Ok(Some((mv, next)));
            }
        }
        Err(Error::rules(format!("the hints give the value {value}, but no move has it"), from))
    }
}
