//! Nimbers for impartial games.

mod full_width;
mod kept;
mod layers;
mod normal_play;
mod possible;
mod prune;
mod quickest;
mod searches;
#[cfg(test)]
mod tests;

use std::slice;

pub(crate) use normal_play::normal_options;
use searches::Searches;

use crate::{
    Error, Impartial, Layered, Limits, Nimber, Outcome, Result, Work, engine::Budget,
    line::play_out, store::Store,
};

/// Finds the nimbers of an [`Impartial`] game, and remembers them between calls.
///
/// Of the hints in [`Game`](crate::Game) it uses only [`canonical`](crate::Game::canonical). Where
/// nimbers are small it prunes, trying the options in order of [`Impartial::difficulty`], and then
/// in the order of [`moves`](crate::Game::moves). Large searches use all threads.
///
/// ```
/// use grundy_core::{Game, Impartial, SpragueGrundy};
///
/// /// Take at least one stone and at most half of them.
/// struct Half;
///
/// impl Game for Half {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
///         1..=stones / 2
///     }
///     fn play(&self, stones: &u32, taken: &u32) -> u32 {
///         stones - taken
///     }
/// }
/// impl Impartial for Half {}
///
/// let mut solver = SpragueGrundy::new(Half);
/// assert_eq!(u32::from(solver.nimber(&10)?), 5);
/// assert_eq!(solver.winning_moves(&[10, 6])?, [(0, 4)]);
/// assert_eq!(solver.best_move(&10)?, Some(3));
/// assert_eq!(solver.line(&10)?, [3, 1, 3, 1, 1]);
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct SpragueGrundy<G: Impartial> {
    game: G,
    limits: Limits,
    searches: Searches<G>,
}

crate::debug_limits!(SpragueGrundy<G> where G: Impartial);

impl<G: Impartial> SpragueGrundy<G> {
    /// A solver that knows nothing yet. Pass `&game` to keep the game.
    pub fn new(game: G) -> Self {
        Self { game, limits: Limits::new(), searches: Searches::new() }
    }

    crate::limit_builders!();

    /// The nimber of a position.
    pub fn nimber(&mut self, position: &G::Position) -> Result<Nimber> {
        Ok(self.nimbers(slice::from_ref(position))?[0])
    }

    /// Whether the player to move wins, which is often quicker to find than the nimber.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        let lost =
            self.call(|solver, budget| solver.is_worth(position.clone(), Nimber::ZERO, budget))?;
        Ok(if lost { Outcome::Loss } else { Outcome::Win })
    }

    /// The nimbers of any list of positions, on all threads.
    pub fn nimbers(&mut self, positions: &[G::Position]) -> Result<Vec<Nimber>> {
        self.call(|solver, budget| solver.search(positions, budget))
    }

    /// Every winning move in the sum of `positions`, each with the index of the position that it
    /// is made in. There are none exactly when the sum is lost.
    pub fn winning_moves(&mut self, positions: &[G::Position]) -> Result<Vec<(usize, G::Move)>> {
        self.call(|solver, budget| {
            let nimbers = solver.search(positions, budget)?;
            let total: Nimber = nimbers.iter().copied().sum();
            let mut winning = Vec::new();
            if total == Nimber::ZERO {
                return Ok(winning);
            }
            for (index, position) in positions.iter().enumerate() {
                // A move wins if it leaves this position worth as much as all the others together.
                let others = total + nimbers[index];
                for mv in Vec::from_iter(solver.game.moves(position)) {
                    if solver.is_worth(solver.game.play(position, &mv), others, budget)? {
                        winning.push((index, mv));
                    }
                }
            }
            Ok(winning)
        })
    }

    /// The first winning move in the order of [`moves`](crate::Game::moves), or the first move if
    /// none wins, or `None` if the game is over.
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>> {
        self.call(|solver, budget| {
            let lost = solver.is_worth(position.clone(), Nimber::ZERO, budget)?;
            solver.first_best(position, lost, budget)
        })
    }

    /// Perfect play to the end of the game: the best move of each position in turn.
    pub fn line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        self.call(|solver, budget| {
            let mut lost = solver.is_worth(position.clone(), Nimber::ZERO, budget)?;
            play_out(position, |from| {
                let Some(mv) = solver.first_best(from, lost, budget)? else { return Ok(None) };
                // In perfect play, won and lost positions alternate.
                lost = !lost;
                let next = solver.game.play(from, &mv);
                Ok(Some((mv, next)))
            })
        })
    }

    /// The nimber of every position, in the order of [`Layered::index`], on all threads.
    pub fn table(&self) -> Result<Vec<Nimber>>
    where
        G: Layered,
    {
        layers::table(&self.game, &self.limits)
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

    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        self.game.split(position).into_iter().map(|part| self.game.canonical(part))
    }

    fn search(&mut self, positions: &[G::Position], budget: &Budget) -> Result<Vec<Nimber>> {
        let mut parts = Vec::new();
        let mut counts = Vec::new();
        for position in positions {
            let before = parts.len();
            parts.extend(self.parts(position.clone()));
            counts.push(parts.len() - before);
        }
        let nimbers = self.nimbers_of_parts(&parts, None, budget)?;
        let mut nimbers = nimbers.into_iter().flatten();
        Ok(counts.into_iter().map(|count| nimbers.by_ref().take(count).sum()).collect())
    }

    /// The best move of a position that is known to be `lost`, or known not to be.
    fn first_best(
        &mut self,
        from: &G::Position,
        lost: bool,
        budget: &Budget,
    ) -> Result<Option<G::Move>> {
        if lost {
            return Ok(self.game.moves(from).into_iter().next());
        }
        let moves: Vec<_> = self.game.moves(from).into_iter().collect();
        for mv in moves {
            if self.is_worth(self.game.play(from, &mv), Nimber::ZERO, budget)? {
                return Ok(Some(mv));
            }
        }
        Err(Error::rules("`split` and `canonical` give a win, but no move wins", from))
    }

    /// Whether a position has this nimber. Its hardest part is asked no more than that.
    fn is_worth(&mut self, position: G::Position, nimber: Nimber, budget: &Budget) -> Result<bool> {
        let parts = Vec::from_iter(self.parts(position));
        let difficulties =
            Vec::from_iter(parts.iter().map(|part| self.game.difficulty(part) as u32));
        let parts =
            Vec::from_iter(easiest_first(&difficulties).iter().map(|&at| parts[at].clone()));
        let Some((hardest, others)) = parts.split_last() else { return Ok(nimber == Nimber::ZERO) };
        let others = self.nimbers_of_parts(others, None, budget)?;
        let rest = Some(nimber + others.into_iter().flatten().sum());
        Ok(self.nimbers_of_parts(slice::from_ref(hardest), rest, budget)? == [rest])
    }
}

/// The places of `difficulties` in rising order. Sorting places needs no code for each game.
fn easiest_first(difficulties: &[u32]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..difficulties.len());
    places.sort_by_key(|&place| difficulties[place]);
    places
}
