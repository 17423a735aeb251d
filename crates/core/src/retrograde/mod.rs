//! Wins, losses and draws in games with cycles, worked backwards from the ends.
//!
//! A position is won if one move wins, and lost once every move is known to lose. So each position
//! counts its moves that are not yet known to lose. The finished games are the level at distance 0.
//! The moves into each level are judged, and the positions that this decides are the next level.
//!
//! Levels come in order of distance. So a won position is decided by its quickest win and a lost one
//! by its slowest loss, as perfect play demands. A position that is never decided has no winning
//! move, and ends in a draw or has a move to another like it, so its mover can always avoid a loss.
//!
//! Each move is judged once. The method is that of endgame tables: see K. Thompson, "Retrograde
//! analysis of certain endgames", ICCA Journal 9, 1986.

mod explore;
mod graph;
mod state;

use std::{fmt, hash::Hash};

use explore::explore;
use graph::{Graph, Id};
pub use state::Fate;
use state::State;

use crate::{Error, Game, Limits, Result, engine::Budget};

/// Fewer positions than this are not worth handing to other threads.
const FEW: usize = 1 << 11;

/// The positions whose moves are followed side by side: enough for their cache misses to overlap,
/// and few enough that what is prefetched is still there when it is used.
const SIDE_BY_SIDE: usize = 128;

/// Reading the clock costs as much as a small level does. So it is read after a level of more than
/// this many positions, and otherwise once in this many levels.
const CHECK_EVERY: usize = 64;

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
        let mut graph = explore(&self.game, starts, &budget)?;
        work_backwards(&graph, &budget)?;
        graph.forget_moves();
        Ok(Analysis { game: self.game, graph })
    }
}

/// Decides every position that is won or lost.
fn work_backwards<P: Eq + Hash + Sync>(graph: &Graph<P>, budget: &Budget) -> Result<()> {
    let ends = graph.iter().filter(|(_, node)| node.state.get().is_decided());
    let ends = ends.map(|(id, _)| id).collect();
    by_levels(ends, &|ids, distance| judge_moves_into(graph, ids, distance), budget)
}

/// Gives the positions that are decided, at this distance, by the moves into part of a level.
type Judge<'a> = &'a (dyn Fn(&[Id], u32) -> Vec<Id> + Sync);

/// Goes from `level` to the next, until one is empty.
fn by_levels(mut level: Vec<Id>, judge: Judge, budget: &Budget) -> Result<()> {
    for distance in 1..State::DISTANCES {
        level = match level.len() {
            0 => return Ok(()),
            1..FEW => judge(&level, distance),
            _ => {
                let tasks = Vec::from_iter(level.chunks(FEW / 2));
                budget.map(&tasks, |ids| Ok(judge(ids, distance)))?.concat()
            }
        };
        if level.len() > CHECK_EVERY || (distance as usize).is_multiple_of(CHECK_EVERY) {
            budget.check()?;
        }
    }
    Err(Error::overflow("the distance to the end"))
}

fn judge_moves_into<P: Eq + Hash>(graph: &Graph<P>, ids: &[Id], distance: u32) -> Vec<Id> {
    let mut decided = Vec::new();
    for ids in ids.chunks(SIDE_BY_SIDE) {
        for (origin, next) in graph.moves_into(ids) {
            // A move wins if the next position is won for its own mover, or lost for the opponent.
            let wins = next.is_won() == origin.again();
            if graph.node(origin.id()).state.judge_move(wins, distance) {
                decided.push(origin.id());
            }
        }
    }
    decided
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
        self.graph.iter().map(|(_, node)| (&node.position, node.state.get().fate()))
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
