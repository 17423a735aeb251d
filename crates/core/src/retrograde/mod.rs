//! Wins, losses and draws in games with cycles, worked backwards from the ends.

mod graph;

use std::{fmt, sync::atomic::Ordering::Relaxed};

use graph::{FEW, Graph, Id};

use crate::{Error, Game, Limits, Outcome, Result, engine::Budget};

/// Solves a [`Game`] that may have cycles, in time linear in its moves. Endless play is a draw.
///
/// Of a payoff only the sign counts. Extra turns and [`Game::canonical`] are used, and a reward is
/// an error.
///
/// ```
/// use grundy_core::{Game, Outcome, Retrograde};
///
/// /// Nodes 0 and 1 lead to each other, 1 also to 2, and 2 to the dead end 3.
/// struct Loop;
///
/// impl Game for Loop {
///     type Position = usize;
///     type Move = usize;
///
///     fn moves(&self, node: &usize) -> impl IntoIterator<Item = usize> {
///         [&[1][..], &[0, 2], &[3], &[]][*node].iter().copied()
///     }
///     fn play(&self, _: &usize, to: &usize) -> usize {
///         *to
///     }
/// }
///
/// let analysis = Retrograde::new(Loop).analyse([0])?;
/// assert_eq!(analysis.get(&1).map(|fate| fate.outcome), Some(Outcome::Draw));
/// assert_eq!(analysis.get(&2).and_then(|fate| fate.distance), Some(1));
/// assert_eq!(analysis.best_move(&1), Some(0));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Retrograde<G> {
    game: G,
    limits: Limits,
}

/// How a position ends with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fate {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The moves to the end, if the winner hurries and the loser delays. A draw has none.
    pub distance: Option<u32>,
}

/// A win or a loss with its distance, or else the number of moves not yet known to lose.
#[derive(Clone, Copy)]
struct State(u32);

impl State {
    const DECIDED: u32 = 1 << 31;
    const WON: u32 = 1 << 30;

    fn open(moves: u64) -> Result<Self> {
        let moves = u32::try_from(moves).ok().filter(|&moves| moves < Self::DECIDED);
        moves.map(Self).ok_or_else(|| Error::overflow("the number of moves"))
    }

    fn decided(won: bool, distance: u32) -> Self {
        Self(Self::DECIDED | if won { Self::WON } else { 0 } | distance)
    }

    fn at_end(outcome: Outcome) -> Self {
        if outcome == Outcome::Draw { Self(0) } else { Self::decided(outcome == Outcome::Win, 0) }
    }

    fn fate(self) -> Fate {
        let outcome =
            [Outcome::Draw, Outcome::Draw, Outcome::Loss, Outcome::Win][self.0 as usize >> 30];
        Fate { outcome, distance: (outcome != Outcome::Draw).then_some(self.0 % Self::WON) }
    }
}

crate::debug_limits!(Retrograde<G> where G: Game);

impl<G: Game> Retrograde<G> {
    /// A solver for `game`. Pass `&game` to keep the game.
    pub fn new(game: G) -> Self {
        Self { game, limits: Limits::new() }
    }

    crate::limit_builders!();

    /// Solves every position that can be reached from `starts`.
    #[doc(alias = "analyze")]
    pub fn analyse(self, starts: impl IntoIterator<Item = G::Position>) -> Result<Analysis<G>> {
        let budget = Budget::new(&self.limits);
        let mut graph = Graph::explore(&self.game, starts, &budget)?;
        let ends = graph.iter().filter(|(.., state)| state.fate().distance.is_some());
        let mut level: Vec<_> = ends.map(|(id, ..)| id).collect();
        // In order of distance, a position is won by its first good move and lost by its last bad one.
        for distance in 1..State::WON {
            let decide = |ids: &[Id]| -> Vec<Id> {
                let mut decided = Vec::new();
                ids.chunks(128).for_each(|ids| tell_parents(&graph, ids, distance, &mut decided));
                decided
            };
            level = match level.len() {
                0 => {
                    graph.forget_moves();
                    return Ok(Analysis { game: self.game, graph });
                }
                1..FEW => decide(&level),
                _ => budget
                    .map(&Vec::from_iter(level.chunks(FEW / 2)), |ids| Ok(decide(ids)))?
                    .concat(),
            };
            if level.len() > 64 || distance % 64 == 0 {
                budget.check()?;
            }
        }
        Err(Error::overflow("the distance to the end"))
    }
}

#[inline]
fn tell_parents<P>(graph: &Graph<P>, ids: &[Id], distance: u32, decided: &mut Vec<Id>)
where
    P: Clone + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync,
{
    for (parent, again, next) in graph.moves_into(ids) {
        let good = (next.0 & State::WON != 0) == again;
        let update = |state| match state {
            State::DECIDED.. => None,
            2.. if !good => Some(state - 1),
            _ => Some(State::decided(good, distance).0),
        };
        if graph
            .state(parent)
            .fetch_update(Relaxed, Relaxed, update)
            .is_ok_and(|before| good || before == 1)
        {
            decided.push(parent);
        }
    }
}

/// The fate of every position that a [`Retrograde`] solver could reach.
pub struct Analysis<G: Game> {
    game: G,
    graph: Graph<G::Position>,
}

impl<G: Game> fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<G: Game> Analysis<G> {
    /// How many canonical positions there are. Each was expanded once.
    pub fn len(&self) -> usize {
        self.graph.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The fate of a position, if it was reached.
    pub fn get(&self, position: &G::Position) -> Option<Fate> {
        self.graph.find(&self.game.canonical(position.clone())).map(State::fate)
    }

    /// Every canonical position with its fate, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&G::Position, Fate)> {
        self.graph.iter().map(|(_, position, state)| (position, state.fate()))
    }

    /// The first move that wins soonest, holds the draw, or loses latest. `None` if the game is
    /// over or the position was not reached.
    pub fn best_move(&self, position: &G::Position) -> Option<G::Move> {
        let fate = self.get(position)?;
        self.game.moves(position).into_iter().find(|mv| {
            self.get(&self.game.play(position, mv)).is_some_and(|next| {
                let agrees = (next.outcome == fate.outcome) == self.game.moves_again(position, mv);
                next.distance.map(|distance| distance + 1) == fate.distance
                    && (agrees || fate.distance.is_none())
            })
        })
    }
}
