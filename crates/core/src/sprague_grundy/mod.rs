//! Nimbers for impartial games.

mod layers;
mod normal_play;
mod sweep;

use std::slice;

pub(crate) use normal_play::for_each_option;
use sweep::Sweep;

use crate::{
    Impartial, Layered, Limits, Nimber, Outcome, Result, Work,
    engine::{Budget, Memo, evaluate},
};

/// Finds the nimbers of an [`Impartial`] game, and remembers them between calls.
///
/// It uses [`Impartial::split`] and [`canonical`](crate::Game::canonical), and no other hint.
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
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct SpragueGrundy<G: Impartial> {
    game: G,
    limits: Limits,
    memo: Memo<G::Position, Nimber>,
    nodes: u64,
}

impl<G: Impartial> SpragueGrundy<G> {
    /// A solver that knows nothing yet. Pass `&game` to keep the game.
    pub fn new(game: G) -> Self {
        Self { game, limits: Limits::new(), memo: Memo::default(), nodes: 0 }
    }

    crate::limit_builders!();

    /// The nimber of a position.
    pub fn nimber(&mut self, position: &G::Position) -> Result<Nimber> {
        Ok(self.nimbers(slice::from_ref(position))?[0])
    }

    /// Whether the player to move wins.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.nimber(position).map(Nimber::outcome)
    }

    /// The nimbers of any list of positions, on all threads.
    pub fn nimbers(&mut self, positions: &[G::Position]) -> Result<Vec<Nimber>> {
        self.call(|solver, budget| solver.search(positions.iter().cloned(), budget))
    }

    /// Every winning move in the sum of `positions`, each with the index of the position that it
    /// is made in. There are none exactly when the sum is lost.
    pub fn winning_moves(&mut self, positions: &[G::Position]) -> Result<Vec<(usize, G::Move)>> {
        self.call(|solver, budget| {
            let nimbers = solver.search(positions.iter().cloned(), budget)?;
            let total: Nimber = nimbers.iter().copied().sum();
            let mut winning = Vec::new();
            for (index, position) in positions.iter().enumerate().filter(|_| total != Nimber::ZERO)
            {
                let moves: Vec<_> = solver.game.moves(position).into_iter().collect();
                let options: Vec<_> =
                    moves.iter().map(|mv| solver.game.play(position, mv)).collect();
                let after = solver.search(options, budget)?;
                let wins =
                    moves.into_iter().zip(after).filter(|&(_, n)| n == total + nimbers[index]);
                winning.extend(wins.map(|(mv, _)| (index, mv)));
            }
            Ok(winning)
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
        Work { nodes: self.nodes, stored: self.memo.stored() }
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self, &Budget) -> Result<T>) -> Result<T> {
        let budget = Budget::new(&self.limits);
        let result = work(self, &budget);
        self.nodes += budget.done();
        result
    }

    fn search(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
        budget: &Budget,
    ) -> Result<Vec<Nimber>> {
        let (mut parts, mut counts) = (Vec::new(), Vec::new());
        for position in positions {
            let before = parts.len();
            parts.extend(self.game.split(position).into_iter().map(|p| self.game.canonical(p)));
            counts.push(parts.len() - before);
        }
        let mut nimbers = evaluate(&Sweep(&self.game), &mut self.memo, &parts, budget)?.into_iter();
        Ok(counts.into_iter().map(|count| nimbers.by_ref().take(count).sum()).collect())
    }
}
