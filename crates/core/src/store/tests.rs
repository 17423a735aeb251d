use std::{
    fs,
    sync::atomic::{AtomicI64, Ordering::Relaxed},
};

use super::{
    Fact, Known,
    facts::Facts,
    record::{Reader, put_fact},
};
use crate::{
    Cancel, Error, Game, Impartial, Limits, Negamax, Result, Score, SpragueGrundy,
    overrides::Strategy,
    test_games::{Scored, Splitting, forced},
};

/// A game whose search is cancelled once it has made some moves, which needs no clock.
struct Fused<'a, G> {
    game: &'a G,
    moves_left: AtomicI64,
    cancel: Cancel,
}

impl<G: Game> Game for Fused<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position)
    }
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        if self.moves_left.fetch_sub(1, Relaxed) == 0 {
            self.cancel.cancel();
        }
        self.game.play(position, mv)
    }
    fn payoff(&self, position: &G::Position) -> Score {
        self.game.payoff(position)
    }
    fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
        self.game.reward(position, mv)
    }
    fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
        self.game.moves_again(position, mv)
    }
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        Some(format!("{position:?}").into())
    }
}

impl<G: Impartial> Impartial for Fused<'_, G> {
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.game.split(position)
    }
}

impl<'a, G> Fused<'a, G> {
    fn new(game: &'a G) -> Self {
        Self { game, moves_left: i64::MAX.into(), cancel: Cancel::new() }
    }

    fn stop_after(&self, moves: i64) {
        self.moves_left.store(moves, Relaxed);
    }
}

/// The answer of one run, the nodes that it took, and the moves that it made.
struct Run {
    answer: Result<i64>,
    nodes: u64,
    moves: i64,
}

/// Runs a search with a file, and stops it after some moves.
type Search<'a> = &'a dyn Fn(&std::path::Path, &Limits, i64) -> Run;

/// Checks that a search gives `expected` when it is fresh, when it resumes and when it is repeated.
fn check_resuming(search: Search, expected: i64) {
    for strategy in [Strategy::Chosen, Strategy::Pruning, Strategy::FullWidth] {
        for threads in [1, 3] {
            let limits = forced(strategy, threads);
            let folder = tempfile::tempdir().unwrap();
            let fresh = search(&folder.path().join("fresh"), &limits, i64::MAX);
            assert_eq!(fresh.answer, Ok(expected));

            let file = folder.path().join("stopped");
            let stopped = search(&file, &limits, fresh.moves / if threads == 1 { 2 } else { 8 });
            assert_eq!(stopped.answer, Err(Error::Cancelled));
            let resumed = search(&file, &limits, i64::MAX);
            assert_eq!(resumed.answer, Ok(expected), "{strategy:?} on {threads}");
            if threads == 1 && strategy == Strategy::FullWidth {
                assert!(
                    resumed.nodes < fresh.nodes * 2 / 3,
                    "{} of {}",
                    resumed.nodes,
                    fresh.nodes
                );
            }

            let saved = fs::read(&file).unwrap();
            let again = search(&file, &limits, i64::MAX);
            assert_eq!((again.answer, again.nodes), (Ok(expected), 0));
            assert!(fs::read(&file).unwrap() == saved, "a repeat saves nothing");
        }
    }
}

#[test]
fn every_way_of_finding_a_score_resumes_to_the_value_of_the_plain_loop() {
    const TOP: usize = 39_999;
    let game = Scored::new(2, TOP + 1, 400, 3);
    let search: Search = &|file, limits, moves| {
        let fused = Fused::new(&game);
        let mut solver = Negamax::new(&fused).limits(limits).cancel(&fused.cancel);
        solver.checkpoint(file, &9).unwrap();
        fused.stop_after(moves);
        let answer = solver.value(&TOP);
        Run { answer, nodes: solver.work().nodes, moves: moves - fused.moves_left.load(Relaxed) }
    };
    check_resuming(search, game.values[TOP]);
}

#[test]
fn every_way_of_finding_a_nimber_resumes_to_the_value_of_the_plain_loop() {
    const NODES: usize = 60_000;
    let game = Splitting::new(1, NODES, 40);
    let top = Vec::from_iter(NODES - 8..NODES);
    let search: Search = &|file, limits, moves| {
        let fused = Fused::new(&game);
        let mut solver = SpragueGrundy::new(&fused).limits(limits).cancel(&fused.cancel);
        solver.checkpoint(file, &vec![3]).unwrap();
        fused.stop_after(moves);
        let answer = solver.nimber(&top).map(|nimber| u32::from(nimber).into());
        Run { answer, nodes: solver.work().nodes, moves: moves - fused.moves_left.load(Relaxed) }
    };
    check_resuming(search, game.nimber(&top).into());
}

#[test]
fn a_fact_is_read_as_it_was_written_and_a_part_of_one_is_not() {
    let numbers = [0, -1, 63, 64, -65, i64::MAX, -i64::MAX];
    let kinds = [Fact::AtLeast, Fact::AtMost, Fact::Exactly, Fact::Begun];
    let facts = kinds.into_iter().flat_map(|kind| numbers.map(kind));
    for (work, fact) in (0..).zip(facts.chain([Fact::NoneOf(!1), Fact::Rules(u32::MAX)])) {
        let key = vec![work; 9 * usize::from(work)];
        let mut bytes = Vec::new();
        put_fact(&mut bytes, &key, fact, work);
        assert_eq!(Reader(&bytes).fact(), Some((&key[..], fact, work)));
        assert!((0..bytes.len()).all(|len| Reader(&bytes[..len]).fact().is_none()));
    }
}

#[test]
fn facts_that_do_not_fit_are_the_cheapest_and_a_contradiction_is_seen() {
    let mut facts = Facts::default();
    facts.keep_within(50_000);
    // Half of them took work 0, a quarter work 1, and so on.
    let work = |number: u32| number.trailing_zeros() as u8;
    for number in 1..4096_u32 {
        facts.add(&number.to_le_bytes(), Fact::AtLeast(5), work(number)).unwrap();
    }
    let held = |number: &u32| facts.get(&number.to_le_bytes()) != Known::NOTHING;
    let least = (1..4096).filter(held).map(work).min().unwrap();
    assert!(least > 2 && (1..4096).filter(|&it| work(it) >= least).all(|it| held(&it)));
    assert_eq!(facts.add(&2048_u32.to_le_bytes(), Fact::AtMost(5), 0), Some(()));
    assert_eq!(facts.add(&2048_u32.to_le_bytes(), Fact::Exactly(4), 0), None);
}
