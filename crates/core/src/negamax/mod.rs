//! Exact scores for any game without cycles.

mod step;
mod sweep;

pub(crate) use step::Step;
use sweep::Sweep;

use crate::{
    Error, Game, Limits, Outcome, Result, Score, Work,
    engine::{Budget, Memo, Walker},
};

/// Solves any [`Game`] that has no cycles, and remembers positions between calls.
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
    memo: Memo<G::Position, Score>,
    nodes: u64,
}

impl<G: Game> Negamax<G> {
    /// A solver that knows nothing yet. Pass `&game` to keep the game.
    pub fn new(game: G) -> Self {
        Self { game, limits: Limits::new(), memo: Memo::default(), nodes: 0 }
    }

    crate::limit_builders!();

    /// The margin that the player to move can force, from here on.
    pub fn value(&mut self, position: &G::Position) -> Result<Score> {
        self.call(|solver, budget| solver.search(position.clone(), budget))
    }

    /// The sign of the value.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.value(position).map(Outcome::from)
    }

    /// The first optimal move in the order of [`Game::moves`], or `None` if the game is over.
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>> {
        self.call(|solver, budget| solver.first_optimal(position, budget))
    }

    /// Every legal move, with the margin that the mover can force by making it.
    pub fn move_values(&mut self, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        self.call(|solver, budget| {
            let moves: Vec<_> = solver.game.moves(position).into_iter().collect();
            let value = |mv| solver.move_value(position, &mv, budget).map(|value| (mv, value));
            moves.into_iter().map(value).collect()
        })
    }

    /// Perfect play to the end of the game: the best move of each position in turn.
    pub fn line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        self.call(|solver, budget| {
            let (mut line, mut position, mut landmark) =
                (vec![], position.clone(), position.clone());
            while let Some(mv) = solver.first_optimal(&position, budget)? {
                position = solver.game.play(&position, &mv);
                line.push(mv);
                // Exact `bounds` can keep a search from meeting a cycle that the line then follows.
                if position == landmark {
                    return Err(Error::cycle(&position));
                } else if line.len().is_power_of_two() {
                    landmark = position.clone();
                }
            }
            Ok(line)
        })
    }

    /// The work done so far.
    pub fn work(&self) -> Work {
        Work { nodes: self.nodes, stored: self.memo.stored() }
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self, &Budget) -> Result<T>) -> Result<T> {
        let budget = Budget::new(&self.limits);
        let result = work(self, &budget);
        self.nodes += budget.done();
        result
    }

    fn search(&mut self, position: G::Position, budget: &Budget) -> Result<Score> {
        let memo = self.memo.exclusive(budget.memory());
        Walker::new(&Sweep(&self.game), memo, budget).value(&self.game.canonical(position))
    }

    fn move_value(&mut self, from: &G::Position, mv: &G::Move, budget: &Budget) -> Result<Score> {
        let next = self.search(self.game.play(from, mv), budget)?;
        Step::of(&self.game, from, mv).value(next)
    }

    fn first_optimal(&mut self, from: &G::Position, budget: &Budget) -> Result<Option<G::Move>> {
        let moves: Vec<_> = self.game.moves(from).into_iter().collect();
        if moves.is_empty() {
            return Ok(None);
        }
        let value = self.search(from.clone(), budget)?;
        for mv in moves {
            if self.move_value(from, &mv, budget)? == value {
                return Ok(Some(mv));
            }
        }
        Err(Error::rules(format!("the hints give the value {value}, but no move has it"), from))
    }
}
