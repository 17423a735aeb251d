//! A user's program for each of the `run_` functions. The variable `GAME` chooses one.

use std::process::ExitCode;

use grundy_boards::TicTacToe;
use grundy_core::{Game, Impartial, Score};
use grundy_grid::TwoHeapRule;
use grundy_heap::{HeapRule, Heaps};
use grundy_partizan::{Partizan, Side};

/// Games on one number, whose moves add to it.
#[derive(Clone, Copy, PartialEq)]
enum Counting {
    /// Take 1 or 2.
    Stones,
    /// Take 1 or 2, and score what you take.
    Points,
    /// Take 1 or put 1 back, up to 5. It has cycles.
    ToAndFro,
}

impl Game for Counting {
    type Position = i64;
    type Move = i64;

    fn moves(&self, &count: &i64) -> impl IntoIterator<Item = i64> {
        let steps = if *self == Self::ToAndFro { [1, -1] } else { [-1, -2] };
        steps
            .into_iter()
            .filter(move |step| count > 0 && count + step >= 0 && (*step < 0 || count < 5))
    }
    fn play(&self, count: &i64, step: &i64) -> i64 {
        count + step
    }
    fn reward(&self, _: &i64, step: &i64) -> Score {
        if *self == Self::Points { -step } else { 0 }
    }
    fn payoff(&self, _: &i64) -> Score {
        if *self == Self::Points { 0 } else { -1 }
    }
    fn position_bytes(&self, count: &i64) -> Option<Vec<u8>> {
        (*self != Self::Stones).then(|| count.to_le_bytes().into())
    }
}

impl Impartial for Counting {}

/// Left takes one, and Right takes two.
struct Unequal;

impl Partizan for Unequal {
    type Position = u32;
    type Move = (char, u32);

    fn moves(&self, &heap: &u32, side: Side) -> impl IntoIterator<Item = (char, u32)> {
        Some(if side == Side::Left { ('l', 1) } else { ('r', 2) }).filter(|mv| mv.1 <= heap)
    }
    fn play(&self, heap: &u32, _: Side, (_, taken): &(char, u32)) -> u32 {
        heap - taken
    }
}

/// Take at most half.
struct Half;

impl HeapRule for Half {
    fn name(&self) -> String {
        "at most half".into()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        (heap - heap / 2..heap).map(|rest| Heaps::from([rest]))
    }
}

/// Take 1 from either heap or from both.
struct King;

impl TwoHeapRule for King {
    fn name(&self) -> String {
        "king".into()
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        let steps = [(1, 0), (0, 1), (1, 1)].into_iter();
        steps.filter_map(move |(p, q)| a.checked_sub(p).zip(b.checked_sub(q)))
    }
}

fn main() -> ExitCode {
    match std::env::var("GAME").unwrap_or_default().as_str() {
        "points" => grundy_cli::run_game(Counting::Points, 5),
        "to-and-fro" => grundy_cli::run_game(Counting::ToAndFro, 3),
        "stones" => grundy_cli::run_impartial(Counting::Stones, 8),
        "unequal" => grundy_cli::run_partizan(Unequal, 2),
        "half" => grundy_cli::run_heap_rule(Half),
        "king" => grundy_cli::run_two_heap_rule(King),
        _ => grundy_cli::run_board(TicTacToe::new(3, 3, 3).expect("the usual size")),
    }
}
