//! The generic solvers against brute force, and at their limits. The tests that force each of their
//! searches are inside `grundy-core`.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::common::{Chain, Edge, Maze, Nim, seeded};
use grundy::{
    Cancel, Either, Error, Game, Impartial, Layered, Misere, Negamax, Nimber, Outcome, Score,
    SpragueGrundy, Sum, Union,
};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn negamax_agrees_with_brute_force(
        seed: u64, nodes in 1..300_usize, scale in prop::sample::select(vec![0, 1, 9, 1 << 40]),
    ) {
        let maze = Maze::new(seed, nodes, scale);
        let mut solver = Negamax::new(&maze);
        for node in (0..nodes).rev().step_by(7) {
            prop_assert_eq!(solver.value(&node)?, maze.values[node]);
            prop_assert_eq!(solver.outcome(&node)?, maze.values[node].into());
            let all: Vec<_> = maze.edges[node].iter().map(|edge| (*edge, maze.worth(edge))).collect();
            prop_assert_eq!(solver.move_values(&node)?, all);
            let line: Vec<_> = std::iter::successors(maze.best(node), |edge| maze.best(edge.to)).collect();
            prop_assert_eq!(solver.best_move(&node)?, line.first().copied());
            prop_assert_eq!(solver.line(&node)?, line);
        }
    }

    #[test]
    fn nimbers_agree_with_brute_force(seed: u64, nodes in 2..300_usize) {
        let maze = Maze::new(seed, nodes, 0);
        let (expected, mut solver) = (maze.nimbers(), SpragueGrundy::new(&maze));
        let (a, b) = (nodes - 1, nodes / 2);
        prop_assert_eq!(u32::from(solver.nimber(&a)?), expected[a]);
        let wins = |index, node: usize, other: usize| {
            let edges = maze.edges[node].iter().map(move |edge| (index, *edge));
            edges.filter(|(_, edge)| expected[edge.to] == expected[other]).collect::<Vec<_>>()
        };
        prop_assert_eq!(solver.winning_moves(&[a, b])?, [wins(0, a, b), wins(1, b, a)].concat());
        let best = |node: usize| {
            let edges = &maze.edges[node];
            edges.iter().find(|edge| expected[edge.to] == 0).or(edges.first()).copied()
        };
        let line: Vec<_> = std::iter::successors(best(a), |edge| best(edge.to)).collect();
        prop_assert_eq!(solver.best_move(&a)?, best(a));
        prop_assert_eq!(solver.line(&a)?, line);
        let sum = SpragueGrundy::new(Sum::new(&maze)).nimber(&vec![a, b])?;
        prop_assert_eq!(u32::from(sum), expected[a] ^ expected[b]);
    }
}

#[test]
fn large_games_agree_with_brute_force_on_every_thread_count() {
    for (seed, threads) in (0..12).zip([1, 2, 3, 8].into_iter().cycle()) {
        let maze = Maze::new(seed, 60_000, 0);
        let expected: Vec<_> = maze.nimbers().into_iter().map(Nimber::from).collect();
        let solver = || SpragueGrundy::new(&maze).threads(threads);
        assert_eq!(solver().nimbers(&Vec::from_iter(0..60_000)).unwrap(), expected);
        assert_eq!(solver().nimber(&59_999), Ok(expected[59_999]));
        assert_eq!(solver().outcome(&59_998), Ok(expected[59_998].outcome()));

        let maze = Maze::new(seed, 60_000, [1, 9, 1 << 40][seed as usize % 3]);
        let solver = |memory| Negamax::new(&maze).threads(threads).memory(memory);
        assert_eq!(
            solver(1 << 30).values(&Vec::from_iter(59_000..60_000)).unwrap(),
            maze.values[59_000..]
        );
        assert_eq!(solver(1 << 25).best_move(&59_999), Ok(maze.best(59_999)));
    }
}

#[test]
fn adapters_ignore_hints_that_describe_the_plain_game() {
    let (mut normal, mut misere) =
        (Negamax::new(Sum::new(Nim)), Negamax::new(Misere::new(Sum::new(Nim))));
    for heaps in (0..216).map(|code| vec![code % 6, code / 6 % 6, code / 36]) {
        let total = heaps[0] ^ heaps[1] ^ heaps[2];
        let losing = u32::from(heaps.iter().all(|&heap| heap <= 1));
        assert_eq!(normal.outcome(&heaps).unwrap() == Outcome::Loss, total == 0);
        assert_eq!(misere.outcome(&heaps).unwrap() == Outcome::Loss, total == losing);
    }
    assert_eq!(Negamax::new(Misere::new(Nim)).line(&5), Ok(vec![4, 1]));
    assert_eq!(SpragueGrundy::new(&Nim).nimber(&9), Ok(9.into()));
}

#[test]
fn a_sum_can_mix_games_behind_any_pointer() {
    let game = Sum::new(Union::new(Box::new(Nim), Arc::new(Chain { loop_at: None })));
    let position = vec![Either::First(6), Either::Second(3)];
    assert_eq!(SpragueGrundy::new(&game).nimber(&position), Ok(7.into()));
    assert_eq!(Negamax::new(&game).best_move(&position), Ok(Some((0, Either::First(5)))));
}

#[test]
fn the_best_move_belongs_to_the_position_given_not_its_twin() {
    let mut solver = Negamax::new(Sum::new(Nim));
    assert_eq!(solver.best_move(&vec![2, 5]), Ok(Some((1, 3))));
    assert_eq!(solver.best_move(&vec![5, 2]), Ok(Some((0, 3))));
}

#[test]
fn ten_million_moves_deep_needs_no_stack() {
    let solve = || {
        let game = Chain { loop_at: None };
        let value = Negamax::new(&game).value(&10_000_001);
        (value, SpragueGrundy::new(&game).threads(1).nimber(&10_000_001))
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap(), (Ok(1), Ok(1.into())));
}

#[test]
fn one_large_nim_heap_takes_linear_memory() {
    let mut solver = SpragueGrundy::new(&Nim).threads(1).memory(30 << 20);
    assert_eq!(solver.nimber(&5_000), Ok(5_000.into()));
    assert_eq!(Negamax::new(Misere::new(Nim)).memory(30 << 20).best_move(&3_000), Ok(Some(2_999)));
}

#[test]
fn a_cycle_is_an_error_that_shows_a_position_on_it() {
    for loop_at in [0, 2, 5_000] {
        let game = Chain { loop_at: Some(loop_at) };
        let errors = [
            Negamax::new(&game).value(&9_000).unwrap_err(),
            SpragueGrundy::new(&game).nimber(&9_000).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().to_lowercase().contains("retrograde"));
            assert!(
                matches!(error, Error::Cycle { position, .. } if position.parse::<u64>().unwrap() <= loop_at)
            );
        }
    }
}

#[test]
fn scores_are_exact_up_to_the_edge_and_an_error_past_it() {
    let game = |payoff, reward| {
        let mut maze = Maze::new(0, 2, 0);
        (maze.edges[1], maze.payoffs[0]) = (vec![Edge { to: 0, reward, again: true }], payoff);
        Negamax::new(Misere::new(maze)).value(&1).map(|value| -value)
    };
    assert_eq!(game(Score::MAX - 1, 1), Ok(Score::MAX));
    assert_eq!(game(1 - Score::MAX, -1), Ok(-Score::MAX));
    for (payoff, reward) in [(Score::MAX, 1), (-Score::MAX, -1), (Score::MIN, 1), (1, Score::MIN)] {
        assert!(matches!(game(payoff, reward), Err(Error::Overflow { .. })), "{payoff} {reward}");
    }
}

#[test]
fn sprague_grundy_refuses_anything_but_normal_play() {
    for (payoff, reward, again, cause) in
        [(0, 0, false, "payoff"), (-1, 3, false, "rewards"), (-1, 0, true, "extra turns")]
    {
        let mut maze = Maze::new(0, 2, 0);
        (maze.edges[1], maze.payoffs[0]) = (vec![Edge { to: 0, reward, again }], payoff);
        let error = SpragueGrundy::new(&maze).nimber(&1).unwrap_err();
        assert!(
            matches!(error, Error::Rules { .. }) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn each_limit_is_a_typed_error_and_the_solver_survives_it() {
    let (game, endless) = (Chain { loop_at: None }, u64::MAX);
    let mut solver = Negamax::new(&game).memory(1 << 20);
    assert!(matches!(solver.value(&endless), Err(Error::Memory { .. })));
    assert_eq!(solver.value(&100), Ok(-1));
    let mut solver = SpragueGrundy::new(&game).time(Duration::from_millis(20));
    assert!(matches!(solver.nimber(&endless), Err(Error::Time { .. })));

    let (cancel, seen) = (Cancel::new(), Arc::new(Mutex::new(0)));
    let (switch, record) = (cancel.clone(), seen.clone());
    let mut solver = Negamax::new(&game).cancel(&cancel).progress(move |progress| {
        *record.lock().unwrap() = progress.done;
        switch.cancel();
    });
    assert_eq!(solver.value(&endless), Err(Error::Cancelled));
    assert!((1..=solver.work().nodes).contains(&seen.lock().unwrap()));
}

/// A piece that jumps to earlier rows of a square, and unless that is `barred`, along its own row.
struct Rook {
    side: usize,
    barred: bool,
}

impl Game for Rook {
    type Position = (usize, usize);
    type Move = (usize, usize);

    fn moves(&self, &(row, column): &(usize, usize)) -> impl IntoIterator<Item = (usize, usize)> {
        let along = (0..column).filter(|_| !self.barred).map(move |to| (row, to));
        (0..row).map(move |to| (to, (column + row) % self.side)).step_by(column + 1).chain(along)
    }
    fn play(&self, _: &(usize, usize), to: &(usize, usize)) -> (usize, usize) {
        *to
    }
}

impl Impartial for Rook {}

impl Layered for Rook {
    fn layers(&self) -> impl IntoIterator<Item = usize> {
        std::iter::repeat_n(self.side, self.side)
    }
    fn position(&self, index: usize) -> (usize, usize) {
        (index / self.side, index % self.side)
    }
    fn index(&self, &(row, column): &(usize, usize)) -> usize {
        row * self.side + column
    }
}

#[test]
fn a_layered_table_agrees_with_the_memo_and_checks_its_layers() {
    let game = Rook { side: 150, barred: true };
    let positions: Vec<_> = (0..150 * 150).map(|index| game.position(index)).collect();
    let expected = SpragueGrundy::new(&game).nimbers(&positions);
    for threads in [1, 2, 5] {
        assert_eq!(SpragueGrundy::new(&game).threads(threads).table(), expected);
    }
    let error = SpragueGrundy::new(Rook { side: 9, barred: false }).table().unwrap_err();
    assert!(error.to_string().contains("in no earlier layer"), "{error}");
    assert!(matches!(SpragueGrundy::new(&game).memory(1000).table(), Err(Error::Memory { .. })));
}

#[test]
fn a_long_list_values_each_position_once() {
    let (maze, nodes) = (Maze::new(3, 60_000, 0), Vec::from_iter((0..60_000).rev()));
    let mut solver = SpragueGrundy::new(&maze).threads(1);
    assert!(solver.nimbers(&nodes).unwrap().into_iter().map(u32::from).rev().eq(maze.nimbers()));
    assert!(solver.work().nodes < 70_000, "{:?}", solver.work());
}
