use super::{
    Question,
    question::{ANY, Range},
};
use crate::{
    Game, Negamax, Score,
    overrides::{Path, Strategy},
    test_games::{Scored, Stones, assert_went_as_forced, every_way, forced, took},
};

#[test]
fn every_way_of_searching_agrees_with_the_plain_loop() {
    const NODES: usize = 3_000;
    let games = [(0, 1), (1, 9), (2, 9), (3, 1 << 30), (4, 300)];
    let games = games.map(|(seed, scale)| Scored::new(seed, NODES, 200, scale));
    for limits in every_way() {
        for game in &games {
            let solver = || Negamax::new(game).limits(&limits);
            let top = NODES - 1;
            assert_eq!(solver().value(&top), Ok(game.values[top]));
            assert_eq!(solver().outcome(&(top - 1)), Ok(game.values[top - 1].into()));
            let best = game.edges[top].iter().find(|edge| game.worth(edge) == game.values[top]);
            assert_eq!(solver().best_move(&top), Ok(best.copied()));
            let many = Vec::from_iter(NODES - 40..NODES);
            assert_eq!(solver().values(&many).unwrap(), game.values[NODES - 40..]);
        }
        assert_went_as_forced(&limits);
    }
}

#[test]
fn the_full_width_search_takes_a_turn_only_where_pruning_repeats_itself() {
    let limits = forced(Strategy::Chosen, 1);
    assert_eq!(Negamax::new(Stones(3)).limits(&limits).value(&4_000), Ok(-1));
    assert!(took(&limits, Path::Pruning) && !took(&limits, Path::FullWidth));
    let varied = Scored::new(2, 3_000, 20, 1 << 30);
    assert_eq!(Negamax::new(&varied).limits(&limits).value(&2_999), Ok(varied.values[2_999]));
    assert!(took(&limits, Path::FullWidth));
}

/// Take one stone or two, by any of 200 moves, which are candidates if it holds `true`.
struct Wide(bool);

impl Game for Wide {
    type Position = u32;
    type Move = u32;

    fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        0..100 * 2.min(*stones)
    }
    fn play(&self, stones: &u32, mv: &u32) -> u32 {
        stones - 1 - mv / 100
    }
    fn candidates(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        self.moves(stones).into_iter().filter(|_| self.0)
    }
}

#[test]
fn long_lists_are_dropped_and_made_again() {
    for strategy in [Strategy::Pruning, Strategy::FullWidth] {
        for hinted in [false, true] {
            let limits = forced(strategy, 1);
            let mut solver = Negamax::new(Wide(hinted)).limits(&limits);
            assert_eq!(solver.best_move(&1_502), Ok(Some(100)));
            assert!(took(&limits, Path::Relisted), "{strategy:?}, {hinted}");
        }
    }
}

/// The answer to a question whose tests tell no more than yes or no, and how many it took.
fn narrow(value: Score, window: Range, bounds: Range) -> (Score, u32) {
    let question = Question::new(window, bounds).unwrap();
    let mut tests = 0;
    while let Some(threshold) = question.next_test() {
        let bound = if value >= threshold { threshold } else { threshold - 1 };
        question.learn(threshold, bound).unwrap();
        tests += 1;
    }
    (question.answer(), tests)
}

#[test]
fn a_question_finds_any_value_in_logarithmically_many_tests() {
    let large = [1 << 20, -(1 << 40), Score::MAX, -Score::MAX];
    for value in (-40..=40).chain(large) {
        let (answer, tests) = narrow(value, ANY, ANY);
        assert_eq!(answer, value);
        assert!(tests <= 2 * (value.unsigned_abs() + 1).ilog2() + 5, "{value}: {tests}");
        assert_eq!(narrow(value, (-1, 1), ANY).0, value.signum());
    }
    assert!((-40..=40).all(|value| narrow(value, ANY, (-40, 40)).0 == value));
}
