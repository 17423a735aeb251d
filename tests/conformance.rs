//! The conformance check passes true hints and names each kind of false one.

use std::{
    hash::{Hash, Hasher},
    ops::RangeInclusive,
};

use crate::common::{Maze, Nim};
use grundy::{
    Error, Game, Impartial, Score, Sum, check_game, check_impartial,
    partizan::{Partizan, Side, check_partizan},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    Canonical,
    Bounds,
    LosingCandidates,
    IllegalCandidate,
    Split,
    Hash,
    SharedBytes,
    NoBytes,
    SharedNumber,
    LargeNumber,
    Reward,
    ExtraTurn,
}

/// A heap, and a note of the last move that `Eq` ignores.
#[derive(Clone, Debug)]
struct Heap(u32, u32);

impl PartialEq for Heap {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Heap {}

impl Hash for Heap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0, self.1).hash(state);
    }
}

/// Take one or two, with a fault at a heap of 7.
impl Game for Fault {
    type Position = Heap;
    type Move = u32;

    fn moves(&self, heap: &Heap) -> impl IntoIterator<Item = u32> {
        1..=heap.0.min(2)
    }
    fn play(&self, heap: &Heap, &take: &u32) -> Heap {
        Heap(heap.0 - take, if (*self, heap.0 - take) == (Self::Hash, 7) { take } else { 0 })
    }
    fn reward(&self, heap: &Heap, _: &u32) -> Score {
        ((*self, heap.0) == (Self::Reward, 7)).into()
    }
    fn moves_again(&self, heap: &Heap, _: &u32) -> bool {
        (*self, heap.0) == (Self::ExtraTurn, 7)
    }
    fn position_bytes(&self, heap: &Heap) -> Option<Vec<u8>> {
        match (self, heap.0) {
            (Self::SharedBytes, 7) => Some(vec![20]),
            (Self::NoBytes, 7) => None,
            _ => Some(vec![heap.0 as u8]),
        }
    }
    fn position_count(&self) -> Option<usize> {
        Some(21)
    }
    fn position_number(&self, heap: &Heap) -> Option<usize> {
        Some(match (self, heap.0) {
            (Self::SharedNumber, 7) => 20,
            (Self::LargeNumber, 7) => 21,
            _ => heap.0 as usize,
        })
    }
    fn canonical(&self, heap: Heap) -> Heap {
        // 4 has the value and the nimber of 7, but not its game tree.
        if (*self, heap.0) == (Self::Canonical, 7) { Heap(4, 0) } else { heap }
    }
    fn bounds(&self, heap: &Heap) -> RangeInclusive<Score> {
        if (*self, heap.0) == (Self::Bounds, 7) { -1..=0 } else { -9..=9 }
    }
    fn candidates(&self, heap: &Heap) -> impl IntoIterator<Item = u32> {
        match (self, heap.0) {
            (Self::LosingCandidates, 7) => Some(2),
            (Self::IllegalCandidate, 7) => Some(10),
            _ => None,
        }
    }
}

impl Impartial for Fault {
    fn split(&self, heap: Heap) -> impl IntoIterator<Item = Heap> {
        if (*self, heap.0) == (Self::Split, 7) { vec![Heap(2, 0), Heap(5, 0)] } else { vec![heap] }
    }
}

#[test]
fn each_fault_is_named_with_its_position() {
    let cases = [
        (Fault::Canonical, "`canonical`"),
        (Fault::Bounds, "`bounds`"),
        (Fault::LosingCandidates, "none of which has the value 1"),
        (Fault::IllegalCandidate, "not among `moves`"),
        (Fault::Split, "`split`"),
        (Fault::Hash, "`Hash` disagrees with `Eq`"),
        (Fault::SharedBytes, "`position_bytes` gives Heap(20, 0) the same bytes"),
        (Fault::NoBytes, "for other positions, but none"),
        (Fault::SharedNumber, "`position_number` gives Heap(20, 0) the same number"),
        (Fault::LargeNumber, "must be below 21, but gives 21"),
        (Fault::ExtraTurn, "extra turns"),
    ];
    for (fault, cause) in cases {
        let error = check_impartial(&fault, &Heap(20, 0)).unwrap_err();
        assert!(error.to_string().contains(cause), "{fault:?}: {error}");
        assert!(matches!(error, Error::Rules { position, .. } if position.starts_with("Heap(7,")));
    }
    let error = check_game(&Fault::Reward, &Heap(20, 0)).unwrap_err();
    assert!(error.to_string().contains("`payoff` is always -1"), "{error}");
}

#[test]
fn true_hints_pass_and_every_position_is_counted() {
    assert_eq!(check_impartial(&Fault::None, &Heap(20, 0)).unwrap().solved, 21);
    assert_eq!(check_impartial(&Sum::new(Nim), &vec![3, 4, 5]).unwrap().solved, 4 * 5 * 6);
    for seed in 0..20 {
        assert!(check_game(&Maze::new(seed, 200, 1000), &199).unwrap().solved > 0);
    }
}

/// Epstein's game below 200: put on or take off the largest square in the heap. It has cycles.
struct PutOrTake {
    /// Whether it claims that heaps of 92 and 93 are alike.
    lies: bool,
}

impl Game for PutOrTake {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = u32> {
        let square = heap.isqrt().pow(2);
        [heap - square, heap + square].into_iter().filter(move |&next| heap > 0 && next < 200)
    }
    fn play(&self, _: &u32, next: &u32) -> u32 {
        *next
    }
    fn canonical(&self, heap: u32) -> u32 {
        if self.lies && heap == 92 { 93 } else { heap }
    }
}

#[test]
fn a_false_twin_is_found_in_a_game_with_cycles() {
    assert!(check_game(&PutOrTake { lies: false }, &92).unwrap().unsolved > 5);
    let error = check_game(&PutOrTake { lies: true }, &92).unwrap_err();
    assert_eq!(error.to_string(), "`canonical` gives 93, which has a different game tree, at 92");
}

/// Left takes one and Right takes two.
impl Partizan for Fault {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32, side: Side) -> impl IntoIterator<Item = u32> {
        Some(if side == Side::Left { 1 } else { 2 }).filter(|&taken| taken <= heap)
    }
    fn play(&self, heap: &u32, _: Side, taken: &u32) -> u32 {
        heap - taken
    }
    fn canonical(&self, heap: u32) -> u32 {
        if *self == Fault::Canonical && heap == 7 { 6 } else { heap }
    }
    fn split(&self, heap: u32) -> impl IntoIterator<Item = u32> {
        if *self == Fault::Split && heap == 2 { vec![1, 1] } else { vec![heap] }
    }
}

#[test]
fn false_partizan_hints_are_named() {
    assert_eq!(check_partizan(&Fault::None, &20).unwrap().solved, 21);
    let fault = |fault| check_partizan(&fault, &20).unwrap_err().to_string();
    assert_eq!(fault(Fault::Split), "`split` gives [1, 1], with value 2 instead of {1|0}, at 2");
    assert!(fault(Fault::Canonical).starts_with("`canonical` gives 6"));
}

/// Where a rule reads the field that `Eq` ignores.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reads {
    Nowhere,
    Reward,
    ExtraTurn,
    Payoff,
    NextHeap,
}

/// A heap and the turns so far. `Eq` and `Hash` ignore the turns, and `Debug` does if it is `shy`.
#[derive(Clone)]
struct Counted {
    heap: u32,
    turns: u32,
    shy: bool,
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.heap == other.heap
    }
}

impl Eq for Counted {}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heap.hash(state);
    }
}

impl std::fmt::Debug for Counted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.heap, (!self.shy).then_some(self.turns)).fmt(f)
    }
}

impl Reads {
    /// Whether the turns matter here, which they do only at one small heap.
    fn odd_turns(self, place: Self, position: &Counted, heap: u32) -> bool {
        self == place && position.heap == heap && position.turns % 2 == 1
    }
}

impl Game for Reads {
    type Position = Counted;
    type Move = u32;

    fn moves(&self, position: &Counted) -> impl IntoIterator<Item = u32> {
        1..=position.heap.min(2)
    }
    fn play(&self, position: &Counted, take: &u32) -> Counted {
        let extra = u32::from(self.odd_turns(Self::NextHeap, position, 5));
        Counted { heap: position.heap - take - extra, turns: position.turns + 1, ..*position }
    }
    fn payoff(&self, position: &Counted) -> Score {
        self.odd_turns(Self::Payoff, position, 0).into()
    }
    fn reward(&self, position: &Counted, _: &u32) -> Score {
        self.odd_turns(Self::Reward, position, 5).into()
    }
    fn moves_again(&self, position: &Counted, _: &u32) -> bool {
        self.odd_turns(Self::ExtraTurn, position, 5)
    }
}

#[test]
fn a_field_that_eq_ignores_may_decide_nothing() {
    for shy in [false, true] {
        let start = Counted { heap: 30, turns: 0, shy };
        assert_eq!(check_game(&Reads::Nowhere, &start).unwrap().solved, 31);
        for game in [Reads::Reward, Reads::ExtraTurn, Reads::Payoff, Reads::NextHeap] {
            let error = check_game(&game, &start).expect_err(&format!("{game:?} {shy}"));
            assert!(error.to_string().starts_with("`Eq` calls"), "{game:?}: {error}");
        }
    }
}
