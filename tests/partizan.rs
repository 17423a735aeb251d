//! Partizan values: known ones, the laws of games, and agreement with search.

use std::cmp::Ordering;

use crate::common::{Maze, rows, seeded};
use grundy::{
    Error, Negamax, Outcome,
    partizan::{Side::*, *},
};
use proptest::prelude::*;

/// A game tree that has not been simplified.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn any() -> impl Strategy<Value = Self> {
        Just(Self([vec![], vec![]])).prop_recursive(5, 60, 3, |inner| {
            prop::array::uniform2(prop::collection::vec(inner, 0..4)).prop_map(Self)
        })
    }

    fn value<'s>(&self, store: &'s Store) -> Value<'s> {
        let [left, right] =
            self.0.each_ref().map(|side| Vec::from_iter(side.iter().map(|it| it.value(store))));
        store.game(&left, &right).unwrap()
    }

    /// With every move given to both sides where only one had any, which makes it all-small.
    fn all_small(&self) -> Self {
        let [left, right] =
            self.0.each_ref().map(|side| Vec::from_iter(side.iter().map(Self::all_small)));
        Self(if left.is_empty() || right.is_empty() {
            [(); 2].map(|()| [&left[..], &right].concat())
        } else {
            [left, right]
        })
    }
}

/// The first tree less the second.
struct Difference;

impl Partizan for Difference {
    type Position = [Tree; 2];
    type Move = [Tree; 2];

    fn moves(&self, [a, b]: &[Tree; 2], side: Side) -> impl IntoIterator<Item = [Tree; 2]> {
        let in_first = a.0[side as usize].iter().map(|a| [a.clone(), b.clone()]);
        in_first.chain(b.0[!side as usize].iter().map(|b| [a.clone(), b.clone()]))
    }
    fn play(&self, _: &[Tree; 2], _: Side, next: &[Tree; 2]) -> [Tree; 2] {
        next.clone()
    }
}

/// Rules without their hints.
struct Bare<P>(P);

impl<P: Partizan> Partizan for Bare<P> {
    type Position = P::Position;
    type Move = P::Move;

    fn moves(&self, position: &P::Position, side: Side) -> impl IntoIterator<Item = P::Move> {
        self.0.moves(position, side)
    }
    fn play(&self, position: &P::Position, side: Side, mv: &P::Move) -> P::Position {
        self.0.play(position, side, mv)
    }
}

#[test]
fn known_forms() {
    let store = Store::new();
    for row in rows(include_str!("data/partizan.txt")) {
        assert_eq!(store.read(row[0]).unwrap().to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn known_temperatures() {
    let store = Store::new();
    let cases = [
        ("7", "7 -1"),
        ("25/16", "25/16 -1/16"),
        ("*8", "0 0"),
        ("{3|{2*|1*}}", "9/4 3/4"),
        ("domineering(2x14)", "-5/8 9/8"),
    ];
    for (text, expected) in cases {
        let value = store.read(text).unwrap();
        assert_eq!(format!("{} {}", value.mean().unwrap(), value.temperature().unwrap()), expected);
    }
    assert_eq!(store.read("amazons(x....|o....)").unwrap().temperature().unwrap(), 5.into());
    let value = store.read("{3|{2*|1*}}").unwrap();
    assert_eq!([value.stop(Left), value.stop(Right)], [3.into(), 2.into()]);
    let corners = Vec::from_iter(
        value.thermograph().unwrap().wall(Right).map(|(t, stop)| format!("{t} {stop}")),
    );
    assert_eq!(corners, ["0 2", "1/2 2", "3/4 9/4"]);
}

#[test]
fn the_first_player_wins_domineering_6x6() {
    for side in [Left, Right] {
        let outcome =
            Negamax::new(Alternating::new(Domineering)).outcome(&("6x6".parse().unwrap(), side));
        assert_eq!(outcome.unwrap(), Outcome::Win);
    }
}

#[test]
fn every_ruleset_agrees_with_its_bare_rules_on_any_threads() {
    fn check<P: Partizan>(rules: P, position: P::Position, threads: usize) {
        let store = Store::new().threads(threads);
        let bare = Evaluator::new(Bare(&rules), &store).value(&position).unwrap();
        assert_eq!(Evaluator::new(&rules, &store).value(&position).unwrap(), bare, "{position:?}");
        assert!(check_partizan(&rules, &position).unwrap().solved > 0);
    }
    let mut random = fastrand::Rng::with_seed(1);
    for threads in [1, 2, 5].into_iter().cycle().take(30) {
        let mut grid = |rows: usize, columns: usize, symbols: &str| {
            let row = |_| {
                String::from_iter(
                    (0..columns).map(|_| char::from(*random.choice(symbols.as_bytes()).unwrap())),
                )
            };
            Vec::from_iter((0..rows).map(row)).join("|")
        };
        check(Domineering, grid(2, 9, ".....#").parse().unwrap(), threads);
        check(ToadsAndFrogs, grid(1, 14, "TF.").parse().unwrap(), threads);
        check(Clobber, grid(3, 3, "xxoo.").parse().unwrap(), threads);
        check(Amazons, grid(3, 3, "xo..##").parse().unwrap(), threads);
        let edges = Vec::from_iter((1..8).map(|vertex| (vertex, random.usize(..vertex))));
        for game in [Colouring::snort(8, &edges).unwrap(), Colouring::col(8, &edges).unwrap()] {
            check(&game, game.start(), threads);
        }
    }
    check(Domineering, "4x5".parse().unwrap(), 2);
}

#[test]
fn faults_are_errors_that_name_their_place() {
    let store = Store::new();
    let cases = [
        ("1/3", "not a short game"),
        ("{1|2", "expected `}`, at column 5\n  {1|2\n      ^"),
        ("{1|2|3}", "ambiguous"),
        ("1 +", "expected a value"),
        ("1/0", "denominator above 0"),
        ("chess(a)", "not one of"),
        ("domineering(20x20)", "more than 120 squares"),
        ("atomic_weight(1)", "all-small"),
        ("cool(*, -1)", "negative"),
        ("9223372036854775807 + 1", "too large"),
        ("{0|1/18446744073709551616}", "too large"),
        ("^2147483647 + ^", "too large"),
        ("^2000000000 + +-1", "moves deep"),
        ("*4000000000 + +-1", "too large"),
        (&"(".repeat(100_000), "deeper than the limit"),
        (&"-".repeat(100_000), "deeper than the limit"),
    ];
    for (text, cause) in cases {
        let error = store.read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(store.zero().plus(Store::new().zero()), Err(Error::Input { .. })));
    let small = Store::new().memory(1 << 20);
    assert!(matches!(small.read("domineering(6x6)"), Err(Error::Memory { .. })));
}

#[test]
fn deep_and_long_values_need_no_stack() {
    let work = || {
        let store = Store::new();
        let text = format!("{}-1{}", "{0|".repeat(1_500), "}".repeat(1_500));
        let deep = store.read(&text).unwrap();
        assert_eq!(deep.to_string(), text);
        assert_eq!(deep.birthday().unwrap(), 1_501);
        assert_eq!(deep.negative().unwrap().compare(deep).unwrap(), Some(Ordering::Less));
        assert_eq!(deep.temperature().unwrap(), 0.into());
        assert_eq!(deep.reduced().unwrap(), store.zero());
        let sum = deep.plus(store.read("1/2*").unwrap()).unwrap();
        assert_eq!(sum.cooled(1).unwrap(), store.read("1/2").unwrap());
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_small_form_may_be_too_long_to_print() {
    let store = Store::new();
    let sum =
        store.read(&Vec::from_iter((1..=20).map(|size| format!("+-{size}"))).join(" ")).unwrap();
    assert!(matches!(sum.text(), Err(Error::Overflow { .. })));
    assert_eq!(sum.to_string(), "too long to print");
    assert_eq!(sum.temperature().unwrap(), 20.into());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn comparison_agrees_with_playing_the_difference(a in Tree::any(), b in Tree::any()) {
        let store = Store::new();
        let mut search = Negamax::new(Alternating::new(Difference));
        let g = a.value(&store);
        let h = b.value(&store);
        let both = [a, b];
        let order = match [Left, Right].map(|side| search.outcome(&(both.clone(), side)).unwrap() == Outcome::Win) {
            [true, true] => None,
            [left, right] => Some(left.cmp(&right)),
        };
        prop_assert_eq!(g.compare(h)?, order);
        prop_assert_eq!(g == h, order == Some(Ordering::Equal));
        let mut solver = Evaluator::new(Difference, &store);
        prop_assert_eq!(g.minus(h)?, solver.value(&both)?);
        let winning = Difference.moves(&both, Right).into_iter().filter(|next| search.outcome(&(next.clone(), Left)).unwrap() == Outcome::Loss);
        prop_assert_eq!(solver.winning_moves(&both, Right, store.zero())?, Vec::from_iter(winning));
    }

    #[test]
    fn the_laws_of_games_hold(a in Tree::any(), b in Tree::any(), extra in "-?[0-3](/4)?(\\^[1-4]|v[1-4])?(\\*[0-3])?") {
        let store = Store::new();
        let g = a.value(&store).plus(store.read(&extra)?)?;
        let h = b.value(&store);
        prop_assert_eq!(g.minus(g)?, store.zero());
        prop_assert_eq!(g.plus(h)?.minus(h)?, g);
        prop_assert_eq!(store.read(&g.text()?)?, g);
        let options = [g.options(Left)?, g.options(Right)?];
        prop_assert_eq!(store.game(&options[0], &options[1])?, g);
        prop_assert_eq!(g.birthday()?, options.concat().iter().map(|it| it.birthday().unwrap() + 1).max().unwrap_or(0));
        prop_assert_eq!(store.number(g.plus(h)?.mean()?)?, store.number(g.mean()?)?.plus(store.number(h.mean()?)?)?);
        prop_assert_eq!(g.plus(h)?.cooled(1)?, g.cooled(1)?.plus(h.cooled(1)?)?);
        let rest = g.minus(g.reduced()?)?;
        prop_assert_eq!([rest.stop(Left), rest.stop(Right)], [Dyadic::ZERO; 2]);
        prop_assert_eq!(g.plus(store.read("^*2")?)?.reduced()?, g.reduced()?);
        let g = a.all_small().value(&store);
        let h = b.all_small().value(&store);
        prop_assert_eq!(g.plus(h)?.atomic_weight()?, g.atomic_weight()?.plus(h.atomic_weight()?)?);
    }

    #[test]
    fn an_impartial_games_value_is_its_nimber(seed: u64) {
        let store = Store::new();
        let maze = Maze::new(seed, 80, 0);
        let value = Evaluator::new(Symmetric::new(&maze), &store).value(&79)?;
        prop_assert_eq!(value.as_nimber(), Some(maze.nimbers()[79].into()));
    }
}

/// Strings pieces of the grammar together at random: each is an error, or a value that reads back.
#[test]
fn the_parser_survives_fuzzing() {
    let pieces: Vec<_> = "{ { } } | | || , ( ) + - +- ± * ^ v 0 1 2 / . 4 é 99999999999999999999 tiny( cool( reduced( toads( T F col( a x \n"
        .split(' ')
        .chain([" "])
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let store = Store::new();
    let mut accepted = 0;
    for _ in 0..200_000 {
        let text =
            String::from_iter((0..random.usize(..10)).map(|_| *random.choice(&pieces).unwrap()));
        if let Ok((value, printed)) = store.read(&text).and_then(|value| Ok((value, value.text()?)))
        {
            assert_eq!(store.read(&printed).unwrap(), value, "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 5_000);
}
