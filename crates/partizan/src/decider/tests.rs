//! The search against canonical forms, which are its plain twin.

use std::{
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use fastrand::Rng;
use grundy_core::{Cancel, Error};

use crate::{Side::*, *};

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

fn board(random: &mut Rng, rows: usize, columns: usize, symbols: &str) -> String {
    let mut square = |_| char::from(*random.choice(symbols.as_bytes()).unwrap());
    Vec::from_iter((0..rows).map(|_| String::from_iter((0..columns).map(&mut square)))).join("|")
}

fn chequered(rows: usize, columns: usize) -> String {
    let row = |row| String::from_iter((0..columns).map(|column| ['x', 'o'][(row + column) % 2]));
    Vec::from_iter((0..rows).map(row)).join("|")
}

const VALUES: [&str; 14] = [
    "0",
    "0",
    "0",
    "*",
    "^",
    "v*",
    "*3",
    "1",
    "-1/2",
    "+-1",
    "{2|-1/2}",
    "tiny(1)",
    "{0||-1|-3}",
    "{3|{1|-2},*||-1*}",
];

/// Compares all answers about random boards, each beside a value. Returns the nodes searched.
fn agrees_with_forms<P>(rules: P, size: [usize; 2], symbols: &str) -> u64
where
    P: Partizan<Position: std::str::FromStr<Err = Error>, Move: PartialEq>,
{
    let mut random = Rng::with_seed(1);
    let store = Store::new().threads(1);
    let mut forms = Evaluator::new(&rules, &store);
    let mut hinted = Decider::new(&rules, &store);
    let mut bare = Decider::new(Bare(&rules), &store);
    for _ in 0..60 {
        let text = board(&mut random, size[0], size[1], symbols);
        let position = text.parse().unwrap();
        let others = store.read(random.choice(VALUES).unwrap()).unwrap();
        let winner = forms.value(&position).unwrap().plus(others).unwrap().winner();
        assert_eq!(hinted.winner(&position, others), winner, "{text} + {others}");
        assert_eq!(bare.winner(&position, others), winner, "{text} + {others}");
        for side in Side::BOTH {
            let moves = forms.winning_moves(&position, side, others).unwrap();
            let first = hinted.winning_move(&position, side, others).unwrap();
            assert_eq!(first.as_ref(), moves.first(), "{text} + {others}");
            assert_eq!(
                hinted.winning_moves(&position, side, others),
                Ok(moves),
                "{text} + {others}"
            );
        }
    }
    assert!(hinted.known.valuer.stored() > 0, "no part was replaced by its value");
    hinted.work().nodes
}

#[test]
fn boards_agree_with_their_forms_with_and_without_hints() {
    assert!(agrees_with_forms(Domineering, [5, 5], "....#") > 500);
    assert!(agrees_with_forms(Domineering, [2, 11], ".......#") > 500);
    assert!(agrees_with_forms(Clobber, [3, 4], "xxoo.") > 500);
    assert!(agrees_with_forms(Amazons, [3, 3], "xo...##") > 500);
    assert!(agrees_with_forms(ToadsAndFrogs, [1, 11], "TF.") > 500);
}

#[test]
fn the_bounds_of_domineering_hold_and_are_sometimes_exact() {
    let mut random = Rng::with_seed(2);
    let store = Store::new().threads(1);
    let mut forms = Evaluator::new(Domineering, &store);
    let mut reached = 0;
    let sizes = [[4, 5], [5, 4], [3, 7], [7, 3], [6, 5], [2, 12], [11, 3]];
    for [rows, columns] in sizes.into_iter().cycle().take(4000) {
        let symbols = if rows * columns > 24 { "..#" } else { "....#" };
        let region = board(&mut random, rows, columns, symbols).parse().unwrap();
        let value = forms.value(&region).unwrap();
        for region in [region, Domineering.canonical(region)] {
            let (least, most) = Domineering.bounds(&region).unwrap().into_inner();
            let [least, most] = [least, most].map(|it| value.compare(store.number(it).unwrap()));
            assert!(least.clone().unwrap().is_some_and(|it| it.is_ge()), "{region:?}");
            assert!(most.clone().unwrap().is_some_and(|it| it.is_le()), "{region:?}");
            reached += usize::from([least, most].contains(&Ok(Some(std::cmp::Ordering::Equal))));
        }
    }
    assert!(reached > 30, "{reached}");
}

fn random_term(random: &mut Rng) -> String {
    match random.usize(..7) {
        0 => format!("domineering({})", board(random, 3, 4, ".....#")),
        1 => format!("clobber({})", board(random, 2, 4, "xxoo.")),
        2 => format!("amazons({})", board(random, 2, 3, "xo...")),
        3 => format!("toads({})", board(random, 1, 7, "TF.")),
        4 => format!("hackenbush({})", board(random, 1, 4, "LRE")),
        5 => format!("subtraction(1,{}|2,3|{})", random.u8(2..6), random.u8(..12)),
        _ => format!("({})", random.choice(VALUES).unwrap()),
    }
}

#[test]
fn sums_of_different_rules_agree_with_their_forms() {
    let mut random = Rng::with_seed(3);
    let store = Store::new().threads(1);
    let mut classes = std::collections::HashSet::new();
    for _ in 0..300 {
        let mut terms = Vec::new();
        for _ in 0..random.usize(1..5) {
            let again = random.choice(&terms).filter(|_| random.u8(..5) == 0);
            let term = again.map_or_else(|| random_term(&mut random), String::clone);
            terms.push(if random.bool() { format!("(-{term})") } else { term });
        }
        let text = terms.join(" + ");
        let whole = store.read(&text).unwrap();
        let mut sum = store.read_sum(&text).unwrap();
        assert_eq!(sum.winner(), whole.winner(), "{text}");
        classes.insert(whole.winner().unwrap());
        for side in Side::BOTH {
            let moves = sum.winning_moves(side).unwrap();
            for (place, term) in terms.iter().enumerate() {
                // Some move in a term wins if the side wins where she must begin in that term.
                let value = store.read(term).unwrap();
                let others = whole.minus(value).unwrap();
                let wins = |option: &Value| {
                    let winner = option.plus(others).unwrap().winner().unwrap();
                    winner == Winner::Second
                        || winner == [Winner::Left, Winner::Right][side as usize]
                };
                let by_form = value.options(side).unwrap().iter().filter(|it| wins(it)).count();
                let listed = moves.iter().filter(|mv| mv.term == place).count();
                if !term.contains(char::is_alphabetic) {
                    assert_eq!(listed, by_form, "{text}");
                }
                assert!(by_form == 0 || !moves.is_empty(), "{text}");
            }
        }
    }
    assert_eq!(classes.len(), 4);
}

#[test]
fn the_moves_of_a_sum_are_those_that_the_forms_give() {
    let mut random = Rng::with_seed(4);
    let store = Store::new().threads(1);
    let mut dominoes = Evaluator::new(Domineering, &store);
    let mut stones = Evaluator::new(Clobber, &store);
    let mut listed = 0;
    for _ in 0..100 {
        let region = board(&mut random, 4, 4, "....#").parse().unwrap();
        let pieces = board(&mut random, 2, 4, "xo").parse().unwrap();
        let mut sum = PartizanSum::new(&store);
        sum.push(Domineering, region);
        sum.push_negative(Clobber, pieces);
        let less_region = dominoes.value(&region).unwrap().negative().unwrap();
        let less_pieces = stones.value(&pieces).unwrap().negative().unwrap();
        for side in Side::BOTH {
            let first = dominoes.winning_moves(&region, side, less_pieces).unwrap();
            let second = stones.winning_moves(&pieces, !side, less_region).unwrap();
            let first = first.iter().map(|mv| (0, format!("{mv:?}")));
            let expected =
                Vec::from_iter(first.chain(second.iter().map(|mv| (1, format!("{mv:?}")))));
            let found = sum.winning_moves(side).unwrap().into_iter().map(|mv| (mv.term, mv.name));
            assert_eq!(Vec::from_iter(found), expected, "{region:?} - {pieces:?}");
            listed += expected.len();
        }
    }
    assert!(listed > 100);
}

fn left_first<P: Partizan>(rules: P, position: P::Position, store: &Store) -> (bool, u64) {
    let mut solver = Decider::new(rules, store);
    (solver.wins(&position, Left, store.zero()).unwrap(), solver.work().nodes)
}

#[test]
fn known_boards_take_these_nodes() {
    // The winners are from Bullock's chart, and from the results of MCGS.
    let dominoes = |size: &str| left_first(Domineering, size.parse().unwrap(), &Store::new());
    assert_eq!(["5x5", "6x6", "7x7"].map(dominoes), [(false, 243), (true, 393), (true, 12_327)]);
    let stones =
        |columns| left_first(Clobber, chequered(3, columns).parse().unwrap(), &Store::new());
    assert_eq!([5, 6].map(stones), [(true, 470), (false, 9_641)]);
}

#[test]
fn sums_that_only_values_can_solve_get_them() {
    let store = Store::new().threads(1);
    let path = Vec::from_iter((0..40).map(|vertex| vertex.to_string())).join("-");
    let switches = Vec::from_iter((1..11).map(|n| format!("{{{n}|{{0|-{}}}}}", n + n % 3)));
    let boards = ["domineering(3x4)", "-domineering(4x3)", "domineering(3x3)"].repeat(9);
    let heap = "subtraction(1,3|2,4|50000) + domineering(4x4)";
    for text in [format!("col({path})"), switches.join(" + "), boards.join(" + "), heap.into()] {
        let mut sum = store.read_sum(&text).unwrap();
        assert_eq!(sum.winner(), store.read(&text).unwrap().winner(), "{text}");
        assert!(sum.work().nodes < 500_000, "{text}: {:?}", sum.work());
    }
    let mut opposites = store.read_sum("domineering(9x9) + * - domineering(9x9)").unwrap();
    assert_eq!((opposites.winner(), opposites.work().nodes), (Ok(Winner::First), 0));
}

#[test]
fn a_small_memory_costs_only_nodes() {
    let board: Pieces = chequered(3, 6).parse().unwrap();
    let (wins, nodes) = left_first(Clobber, board, &Store::new().memory(400 << 10));
    assert!(!wins && nodes > left_first(Clobber, board, &Store::new()).1);
}

#[test]
fn a_search_stops_at_its_limits_and_reports_progress() {
    let store = Store::new();
    let board = "10x10".parse().unwrap();
    let mut solver = Decider::new(Domineering, &store).time(Duration::from_millis(20));
    assert!(matches!(solver.wins(&board, Left, store.zero()), Err(Error::Time { .. })));
    assert_eq!(
        solver.time(Duration::MAX).wins(&"5x5".parse().unwrap(), Left, store.zero()),
        Ok(false)
    );

    let cancel = Cancel::new();
    let done = Arc::new(AtomicU64::new(0));
    let (trigger, seen) = (cancel.clone(), done.clone());
    let mut solver = Decider::new(Domineering, &store).cancel(&cancel).progress(move |progress| {
        if seen.fetch_max(progress.done, Relaxed) > 0 {
            trigger.cancel();
        }
    });
    assert_eq!(solver.wins(&board, Left, store.zero()), Err(Error::Cancelled));
    assert!(solver.work().nodes >= done.load(Relaxed));
}

/// A count that each side lowers by one, and that comes round if it has a `modulus`.
struct Countdown {
    modulus: Option<u32>,
    bounds: RangeInclusive<i32>,
}

impl Partizan for Countdown {
    type Position = u32;
    type Move = u32;

    fn moves(&self, count: &u32, _: Side) -> impl IntoIterator<Item = u32> {
        count.checked_sub(1).or(self.modulus.map(|modulus| modulus - 1))
    }
    fn play(&self, _: &u32, _: Side, &next: &u32) -> u32 {
        next
    }
    fn bounds(&self, _: &u32) -> Option<RangeInclusive<Dyadic>> {
        Some((*self.bounds.start()).into()..=(*self.bounds.end()).into())
    }
}

#[test]
fn a_deep_game_needs_memory_and_no_stack_and_a_cycle_is_an_error() {
    let wins = |modulus, count, store: Store| {
        Decider::new(Countdown { modulus, bounds: -1..=1 }, &store).wins(&count, Left, store.zero())
    };
    assert_eq!(wins(None, 200_001, Store::new()), Ok(true));
    assert!(matches!(wins(None, 200_001, Store::new().memory(1 << 20)), Err(Error::Memory { .. })));
    assert!(matches!(wins(Some(1000), 7, Store::new()), Err(Error::Cycle { .. })));
}

#[test]
fn the_conformance_check_finds_false_bounds() {
    let check = |bounds| check_partizan(&Countdown { modulus: None, bounds }, &3);
    assert!(check(-1..=1).is_ok());
    for bounds in [0..=1, -1..=0] {
        let error = check(bounds).unwrap_err().to_string();
        assert!(error.contains("`bounds` gives") && error.contains("the value is *"), "{error}");
    }
}
