use std::ops::RangeInclusive;

use super::Request;
use crate::{
    Error, Game, Misere, Negamax, Score, SpragueGrundy,
    test_games::{Splitting, Stones},
};

const NODES: usize = 70;

/// A random game whose moves lead to lower nodes. By its seed it has draws, extra turns, scores at
/// its ends, rewards and hints, in any combination.
struct Random {
    edges: Vec<Vec<Edge>>,
    payoffs: Vec<Score>,
    values: Vec<Score>,
    hinted: bool,
    has_scores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    to: usize,
    reward: Score,
    again: bool,
}

impl Random {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let [draws, extra_turns, scores, rewards, hinted] =
            std::array::from_fn(|bit| seed >> bit & 1 == 1);
        let has_scores = scores || rewards;
        let mut game = Self { edges: vec![], payoffs: vec![], values: vec![], hinted, has_scores };
        for node in 0..NODES {
            let count = if node == 0 || random.u8(..9) == 0 { 0 } else { random.usize(1..6) };
            let edge = |_| Edge {
                to: random.usize(node.saturating_sub(12)..node),
                reward: if rewards && random.bool() { random.i64(-1..=1) } else { 0 },
                again: extra_turns && random.u8(..4) == 0,
            };
            game.edges.push((0..count).map(edge).collect());
            let size = random.i64(Score::from(!draws)..=1 + Score::from(scores));
            game.payoffs.push(if random.u8(..4) == 0 { size } else { -size });
            let best = game.edges[node].iter().map(|edge| game.worth(edge)).max();
            game.values.push(best.unwrap_or(game.payoffs[node]));
        }
        game
    }

    fn worth(&self, edge: &Edge) -> Score {
        edge.reward + if edge.again { self.values[edge.to] } else { -self.values[edge.to] }
    }

    fn optimal(&self, node: usize) -> impl Iterator<Item = Edge> {
        self.edges[node].iter().copied().filter(move |edge| self.worth(edge) == self.values[node])
    }

    /// The plain twin: each node's quickest line, if its mover delays and if its mover hurries.
    fn lines(&self) -> Vec<[Vec<Edge>; 2]> {
        let mut lines: Vec<[Vec<Edge>; 2]> = Vec::new();
        for node in 0..NODES {
            let best = |hurries: bool| {
                let line = |edge: Edge| {
                    [&[edge][..], &lines[edge.to][usize::from(hurries == edge.again)]].concat()
                };
                let cost = |line: &Vec<Edge>| line.len() as i64 * if hurries { 1 } else { -1 };
                self.optimal(node).map(line).min_by_key(cost).unwrap_or_default()
            };
            lines.push([best(false), best(true)]);
        }
        lines
    }

    fn ends(&self, edge: &Edge) -> bool {
        self.edges[edge.to].is_empty()
    }
}

impl Game for Random {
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
        let (value, slack) = (self.values[node], node as Score);
        if self.hinted { value - slack % 3..=value + slack % 4 } else { -Score::MAX..=Score::MAX }
    }
    fn candidates(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        self.optimal(node).last().filter(|_| self.hinted)
    }
}

#[test]
fn distances_and_quickest_lines_agree_with_the_whole_tree() {
    let mut corrected = 0;
    for seed in 0..128 {
        let game = Random::new(seed);
        // The small limit makes the memo start afresh many times.
        let memory = if seed < 96 { 1 << 30 } else { 60_000 };
        let mut solver = Negamax::new(&game).threads(1).memory(memory);
        for (node, lines) in game.lines().iter().enumerate().rev() {
            let value = game.values[node];
            let first_optimal = solver.line(&node).unwrap();
            let line = if value == 0 { &first_optimal } else { &lines[usize::from(value > 0)] };
            assert_eq!(solver.quickest_line(&node).as_ref(), Ok(line), "{seed}, {node}");
            assert_eq!(solver.distance(&node), Ok((value != 0).then_some(line.len() as u32)));
            corrected += usize::from(*line != first_optimal);
        }
    }
    assert!(corrected > 1_000, "{corrected}");
}

#[test]
fn an_ample_allowance_finds_the_quickest_line_for_whoever_leads() {
    for seed in 0..64 {
        let game = Random::new(seed);
        let mut solver = Negamax::new(&game).threads(1);
        for (node, lines) in game.lines().iter().enumerate() {
            let value = game.values[node];
            for lead in if game.has_scores { vec![-99, 0, 99] } else { vec![0] } {
                let request = Request { allowance: Some(1 << 20), lead, ..Request::LINE };
                let found = solver.quickest(&node, request).unwrap();
                // At a margin of 1 the search may end before it has seen that there are scores.
                let total = lead + i128::from(value);
                if total != 0 && !(game.has_scores && value.abs() == 1) {
                    assert_eq!(found.moves, lines[usize::from(total > 0)], "{seed}, {node}");
                }
            }
        }
    }
}

#[test]
fn any_allowance_takes_a_win_in_one_and_prevents_one() {
    let mut gave_up = 0;
    for (seed, allowance) in (0..96).flat_map(|seed| [0, 3, 20, 1 << 20].map(|it| (seed, it))) {
        let game = Random::new(seed);
        let mut solver = Negamax::new(&game).threads(1);
        let wins_in_one = |node| game.optimal(node).any(|edge| game.ends(&edge));
        let is_safe = |edge: Edge| !game.ends(&edge) && (edge.again || !wins_in_one(edge.to));
        // An extra turn that must be spent on ending the game prevents nothing.
        let goes_on = |node| game.optimal(node).any(|edge| !game.ends(&edge));
        let prevents = |edge: Edge| is_safe(edge) && (!edge.again || goes_on(edge.to));
        for node in (0..NODES).filter(|&node| !game.edges[node].is_empty()) {
            let request = Request { allowance: Some(allowance), ..Request::MOVE };
            let found = solver.quickest(&node, request).unwrap();
            let mv = found.moves[0];
            assert_eq!(game.worth(&mv), game.values[node], "{seed}, {node}");
            match game.values[node] {
                0 => continue,
                1.. => assert_eq!(game.ends(&mv), wins_in_one(node), "{seed}, {node}"),
                _ => assert!(is_safe(mv) || !game.optimal(node).any(prevents), "{seed}, {node}"),
            }
            gave_up += usize::from(found.distance.is_none());
        }
    }
    assert!(gave_up > 1_000, "{gave_up}");
}

#[test]
fn nimbers_and_scores_referee_alike() {
    for seed in 0..20 {
        let game = Splitting::new(seed, 8, 3);
        let (mut by_nimbers, mut by_scores) = (SpragueGrundy::new(&game), Negamax::new(&game));
        for start in (0..8).map(|node| vec![node, 2]) {
            let line = by_scores.quickest_line(&start).unwrap();
            assert_eq!(by_nimbers.distance(&start), Ok(line.len() as u32));
            assert_eq!(by_nimbers.quickest_line(&start), Ok(line));
        }
    }
}

#[test]
fn a_long_game_takes_few_tests_and_obeys_the_memory_limit() {
    let mut solver = Negamax::new(Stones(3)).threads(1);
    assert_eq!(solver.distance(&20_001), Ok(Some(10_001)));
    assert!(solver.work().nodes < 1_000_000, "{:?}", solver.work());
    assert_eq!(solver.quickest_line(&20_000).map(|line| line.len()), Ok(10_000));
    assert_eq!(Negamax::new(Misere::new(Stones(3))).distance(&9), Ok(Some(5)));
    let small = SpragueGrundy::new(Stones(1)).memory(4 << 20).distance(&10_000);
    assert!(matches!(small, Err(Error::Memory { .. })), "{small:?}");
}
