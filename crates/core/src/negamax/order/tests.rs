use hashbrown::HashMap;

use crate::{
    Game, Negamax, Score,
    overrides::{Path, Strategy},
    test_games::{every_way, forced, took},
};

/// The mover's squares, and the other player's.
type Claims = (u16, u16);

/// Players claim squares in turn, and the first to hold one of the `lines` wins.
struct Lines {
    squares: u32,
    lines: Vec<u16>,
}

impl Lines {
    fn random(seed: u64, squares: u32, count: usize, length: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let line = |_| random.choose_multiple((0..squares).map(|it| 1 << it), length).iter().sum();
        Self { squares, lines: (0..count).map(line).collect() }
    }

    fn has_line(&self, squares: u16) -> bool {
        self.lines.iter().any(|line| line & !squares == 0)
    }

    fn plain_value(&self, claims: Claims, memo: &mut HashMap<Claims, Score>) -> Score {
        if let Some(&value) = memo.get(&claims) {
            return value;
        }
        let worth = |mv| -self.plain_value(self.play(&claims, &mv), memo);
        let value = self.moves(&claims).into_iter().map(worth).max();
        *memo.entry(claims).or_insert(value.unwrap_or_else(|| self.payoff(&claims)))
    }
}

impl Game for Lines {
    type Position = Claims;
    type Move = u16;

    fn moves(&self, &(mine, theirs): &Claims) -> impl IntoIterator<Item = u16> {
        let squares = if self.has_line(theirs) { 0 } else { self.squares };
        (0..squares).map(|it| 1 << it).filter(move |square| (mine | theirs) & square == 0)
    }
    fn play(&self, &(mine, theirs): &Claims, square: &u16) -> Claims {
        (theirs, mine | square)
    }
    fn payoff(&self, &(_, theirs): &Claims) -> Score {
        -Score::from(self.has_line(theirs))
    }
}

/// The same game with its moves as candidates, which are searched in the order given.
struct Listed<'a>(&'a Lines);

impl Game for Listed<'_> {
    type Position = Claims;
    type Move = u16;

    fn moves(&self, claims: &Claims) -> impl IntoIterator<Item = u16> {
        self.0.moves(claims)
    }
    fn play(&self, claims: &Claims, square: &u16) -> Claims {
        self.0.play(claims, square)
    }
    fn payoff(&self, claims: &Claims) -> Score {
        self.0.payoff(claims)
    }
    fn candidates(&self, claims: &Claims) -> impl IntoIterator<Item = u16> {
        self.moves(claims)
    }
}

#[test]
fn a_learned_order_changes_no_value_and_no_best_move() {
    let ways = every_way();
    for seed in 0..6 {
        let game = Lines::random(seed, 11, 6 + seed as usize, 3);
        let mut memo = HashMap::new();
        for start in [(0, 0), (0, 1), (2, 4)] {
            let value = game.plain_value(start, &mut memo);
            let is_best = |mv: &u16| memo[&game.play(&start, mv)] == -value;
            let best = game.moves(&start).into_iter().find(is_best);
            for limits in &ways {
                let mut solver = Negamax::new(&game).limits(limits);
                assert_eq!(solver.value(&start), Ok(value));
                assert_eq!(solver.best_move(&start), Ok(best));
            }
        }
    }
    for limits in ways.iter().filter(|it| it.overrides.strategy == Strategy::Pruning) {
        assert!(took(limits, Path::Finisher) && took(limits, Path::Promoted));
    }
}

#[test]
fn a_learned_order_takes_far_fewer_nodes_than_the_listed_one() {
    let game = Lines::random(1, 16, 14, 4);
    let limits = forced(Strategy::Pruning, 1);
    let mut learning = Negamax::new(&game).limits(&limits);
    let mut listed = Negamax::new(Listed(&game)).limits(&limits);
    assert_eq!(learning.value(&(0, 0)), listed.value(&(0, 0)));
    let nodes = [learning.work().nodes, listed.work().nodes];
    assert!(10 * nodes[0] < nodes[1], "{nodes:?}");
}
