//! Small games with answers that need no solver.

pub mod heaps;

use std::ops::RangeInclusive;

use grundy::{Game, Impartial, Score};
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The rows of a file in `tests/data`, split at `|`.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").map(str::trim).collect())
}

pub fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> Vec<T> {
    text.split(' ').map(|number| number.parse().unwrap()).collect()
}

/// One heap of Nim, with hints that hold only for normal play of that heap alone.
pub struct Nim;

impl Game for Nim {
    type Position = u32;
    type Move = u32;

    fn moves(&self, heap: &u32) -> impl IntoIterator<Item = u32> {
        1..=*heap
    }
    fn play(&self, heap: &u32, take: &u32) -> u32 {
        heap - take
    }
    fn bounds(&self, heap: &u32) -> RangeInclusive<Score> {
        if *heap == 0 { -1..=-1 } else { 0..=1 }
    }
    fn candidates(&self, heap: &u32) -> impl IntoIterator<Item = u32> {
        [*heap]
    }
}

impl Impartial for Nim {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub to: usize,
    pub reward: Score,
    pub again: bool,
}

/// A random game whose moves lead to lower nodes, solved by one loop as it is made.
#[derive(Debug)]
pub struct Maze {
    pub edges: Vec<Vec<Edge>>,
    pub payoffs: Vec<Score>,
    pub values: Vec<Score>,
    /// Whether it gives hints, which are true but loose.
    hinted: bool,
}

impl Maze {
    /// A `scale` of 0 makes a game of normal play.
    pub fn new(seed: u64, nodes: usize, scale: Score) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (hinted, rewarded, reach) =
            (random.bool(), random.bool(), random.usize(2..nodes.max(3)));
        let mut maze = Self { edges: vec![], payoffs: vec![], values: vec![], hinted };
        for node in 0..nodes {
            let count = if node == 0 || random.u8(..12) == 0 { 0 } else { random.usize(1..6) };
            let edge = |_| Edge {
                to: random.usize(node.saturating_sub(reach)..node),
                reward: if rewarded { random.i64(-scale..=scale) } else { 0 },
                again: scale > 0 && random.u8(..5) == 0,
            };
            maze.edges.push((0..count).map(edge).collect());
            maze.payoffs.push(if scale == 0 { -1 } else { random.i64(-scale..=scale) });
            let best = maze.edges[node].iter().map(|edge| maze.worth(edge)).max();
            maze.values.push(best.unwrap_or(maze.payoffs[node]));
        }
        maze
    }

    pub fn worth(&self, edge: &Edge) -> Score {
        edge.reward + if edge.again { self.values[edge.to] } else { -self.values[edge.to] }
    }

    pub fn best(&self, node: usize) -> Option<Edge> {
        self.edges[node].iter().copied().find(|edge| self.worth(edge) == self.values[node])
    }

    pub fn nimbers(&self) -> Vec<u32> {
        let mut nimbers = Vec::<u32>::new();
        for edges in &self.edges {
            let mex = (0..).find(|&value| edges.iter().all(|edge| nimbers[edge.to] != value));
            nimbers.extend(mex);
        }
        nimbers
    }
}

impl Game for Maze {
    type Position = usize;
    type Move = Edge;

    fn moves(&self, node: &usize) -> impl IntoIterator<Item = Edge> {
        self.edges[*node].iter().copied()
    }
    fn play(&self, _: &usize, edge: &Edge) -> usize {
        edge.to
    }
    fn payoff(&self, node: &usize) -> Score {
        self.payoffs[*node]
    }
    fn reward(&self, _: &usize, edge: &Edge) -> Score {
        edge.reward
    }
    fn moves_again(&self, _: &usize, edge: &Edge) -> bool {
        edge.again
    }
    fn bounds(&self, &node: &usize) -> RangeInclusive<Score> {
        let (value, slack) = (self.values[node], node as Score);
        if self.hinted { value - slack % 7..=value + slack % 11 } else { -Score::MAX..=Score::MAX }
    }
    fn candidates(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        let keep =
            move |edge: &Edge| edge.to.is_multiple_of(2) || self.worth(edge) == self.values[node];
        self.edges[node]
            .iter()
            .rev()
            .copied()
            .filter(move |edge| self.hinted && node % 3 > 0 && keep(edge))
    }
}

impl Impartial for Maze {}

/// A chain of forced moves down to 0, or round for ever if it has a `loop_at`.
pub struct Chain {
    pub loop_at: Option<u64>,
}

impl Game for Chain {
    type Position = u64;
    type Move = ();

    fn moves(&self, place: &u64) -> impl IntoIterator<Item = ()> {
        (*place > 0 || self.loop_at.is_some()).then_some(())
    }
    fn play(&self, place: &u64, _: &()) -> u64 {
        place.checked_sub(1).or(self.loop_at).unwrap()
    }
}

impl Impartial for Chain {}
