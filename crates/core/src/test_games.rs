//! Random games whose answers are found by one plain loop, and limits that steer their search.

use std::ops::RangeInclusive;

use crate::{
    Game, Impartial, Limits, Score,
    overrides::{Overrides, Path, Strategy},
};

/// Every way to run a solver: each strategy and instruction set, on one thread and on three that
/// share the work from the first node.
pub fn every_way() -> Vec<Limits> {
    let mut ways = Vec::new();
    for strategy in [Strategy::Chosen, Strategy::Pruning, Strategy::FullWidth] {
        for threads in [1, 3] {
            for baseline_instructions in [false, true] {
                let mut limits = forced(strategy, threads);
                limits.overrides.baseline_instructions = baseline_instructions;
                ways.push(limits);
            }
        }
    }
    ways
}

/// Limits that force a strategy, and share the work from the first node if there are threads.
pub fn forced(strategy: Strategy, threads: usize) -> Limits {
    let overrides = Overrides { strategy, share_at_once: threads > 1, ..Overrides::default() };
    Limits { overrides, ..Limits::new().threads(threads) }
}

pub fn took(limits: &Limits, path: Path) -> bool {
    limits.overrides.count(path) > 0
}

/// Checks that searches under `limits` went the way that was forced, and no other.
pub fn assert_went_as_forced(limits: &Limits) {
    let Overrides { strategy, share_at_once, baseline_instructions, .. } = limits.overrides;
    let expect =
        |path, taken| assert_eq!(took(limits, path), taken, "{path:?}, {:?}", limits.overrides);
    match strategy {
        Strategy::Chosen => {}
        Strategy::Pruning => {
            let recent = has_bit_instructions() && !baseline_instructions;
            expect(Path::Pruning, !share_at_once);
            expect(Path::SharedPruning, share_at_once);
            expect(Path::MarkedBusy, share_at_once);
            expect(Path::Deferred, share_at_once);
            expect(Path::BitInstructions, recent);
            expect(Path::BaselineInstructions, !recent);
            expect(Path::FullWidth, took(limits, Path::LargeNimber));
        }
        Strategy::FullWidth => {
            expect(Path::FullWidth, true);
            expect(Path::SharedFullWidth, share_at_once);
            expect(Path::Pruning, false);
            expect(Path::SharedPruning, false);
        }
    }
}

fn has_bit_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    return crate::engine::instruction_set().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// A random game with rewards and extra turns, whose moves lead to lower nodes.
pub struct Scored {
    pub edges: Vec<Vec<Edge>>,
    payoffs: Vec<Score>,
    pub values: Vec<Score>,
    /// Whether it gives hints, which are true but loose.
    hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub to: usize,
    reward: Score,
    again: bool,
}

impl Scored {
    /// A move goes down by at most `reach`, and no reward or payoff is larger than `scale`.
    pub fn new(seed: u64, nodes: usize, reach: usize, scale: Score) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game =
            Self { edges: vec![], payoffs: vec![], values: vec![], hinted: seed % 2 == 1 };
        for node in 0..nodes {
            let count = if node == 0 || random.u8(..40) == 0 { 0 } else { random.usize(1..7) };
            let edge = |_| Edge {
                to: random.usize(node.saturating_sub(reach)..node),
                reward: random.i64(-scale..=scale),
                again: random.u8(..5) == 0,
            };
            game.edges.push((0..count).map(edge).collect());
            game.payoffs.push(random.i64(-scale..=scale));
            let best = game.edges[node].iter().map(|edge| game.worth(edge)).max();
            game.values.push(best.unwrap_or(game.payoffs[node]));
        }
        game
    }

    pub fn worth(&self, edge: &Edge) -> Score {
        edge.reward + if edge.again { self.values[edge.to] } else { -self.values[edge.to] }
    }
}

impl Game for Scored {
    type Position = usize;
    type Move = Edge;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        self.edges[node].iter().copied()
    }
    fn play(&self, _: &usize, edge: &Edge) -> usize {
        edge.to
    }
    fn payoff(&self, &node: &usize) -> Score {
        self.payoffs[node]
    }
    fn reward(&self, _: &usize, edge: &Edge) -> Score {
        edge.reward
    }
    fn moves_again(&self, _: &usize, edge: &Edge) -> bool {
        edge.again
    }
    fn bounds(&self, &node: &usize) -> RangeInclusive<Score> {
        let value = self.values[node];
        let slack = node as Score;
        if self.hinted { value - slack % 37..=value + slack % 41 } else { -Score::MAX..=Score::MAX }
    }
    fn candidates(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        let keep =
            move |edge: &Edge| !edge.to.is_multiple_of(4) || self.worth(edge) == self.values[node];
        self.edges[node].iter().rev().copied().filter(move |edge| self.hinted && keep(edge))
    }
}

/// A random impartial game, in which a move replaces a node by up to three lower ones.
pub struct Splitting {
    options: Vec<Vec<Vec<usize>>>,
    pub nimbers: Vec<u32>,
}

impl Splitting {
    /// The first `heaps` nodes are Nim heaps, which bring large nimbers into the options of the rest.
    pub fn new(seed: u64, nodes: usize, heaps: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Self { options: vec![], nimbers: vec![] };
        for node in 0..nodes {
            let count = if node < heaps { node } else { random.usize(..12) };
            let option = |smaller| match random.u8(..8) {
                _ if node < heaps => vec![smaller],
                0 => vec![random.usize(..heaps), random.usize(..node), random.usize(..heaps)],
                1 => vec![random.usize(..node), random.usize(..node)],
                _ => vec![random.usize(node / 2..node)],
            };
            let options = Vec::from_iter((0..count).map(option));
            let mex = (0..).find(|&value| options.iter().all(|parts| game.nimber(parts) != value));
            game.nimbers.extend(mex);
            game.options.push(options);
        }
        game
    }

    pub fn nimber(&self, nodes: &[usize]) -> u32 {
        nodes.iter().fold(0, |sum, &node| sum ^ self.nimbers[node])
    }
}

impl Game for Splitting {
    type Position = Vec<usize>;
    /// The place of a node in the position, and the number of one of its options.
    type Move = (usize, usize);

    fn moves(&self, nodes: &Vec<usize>) -> impl IntoIterator<Item = (usize, usize)> {
        let counts = nodes.iter().map(|&node| self.options[node].len());
        counts.enumerate().flat_map(|(place, count)| (0..count).map(move |option| (place, option)))
    }
    fn play(&self, nodes: &Vec<usize>, &(place, option): &(usize, usize)) -> Vec<usize> {
        [&nodes[..place], &self.options[nodes[place]][option], &nodes[place + 1..]].concat()
    }
}

impl Impartial for Splitting {
    fn split(&self, nodes: Vec<usize>) -> impl IntoIterator<Item = Vec<usize>> {
        nodes.into_iter().map(|node| vec![node])
    }
}

/// Take from one stone up to this many. With 1 it is a chain, and with more than the heap it is Nim.
pub struct Stones(pub u32);

impl Game for Stones {
    type Position = u32;
    type Move = u32;

    fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        1..=self.0.min(*stones)
    }
    fn play(&self, stones: &u32, taken: &u32) -> u32 {
        stones - taken
    }
}

impl Impartial for Stones {}

/// A game with a count of positions, and a function that numbers them.
pub struct Numbered<'a, G: Game>(pub &'a G, pub usize, pub fn(&G::Position) -> usize);

impl<G: Game> Game for Numbered<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }
    fn payoff(&self, position: &G::Position) -> Score {
        self.0.payoff(position)
    }
    fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
        self.0.reward(position, mv)
    }
    fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
        self.0.moves_again(position, mv)
    }
    fn candidates(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.0.candidates(position)
    }
    fn position_count(&self) -> Option<usize> {
        Some(self.1)
    }
    fn position_number(&self, position: &G::Position) -> Option<usize> {
        Some(self.2(position))
    }
}

impl<G: Impartial> Impartial for Numbered<'_, G> {
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.0.split(position)
    }
}
