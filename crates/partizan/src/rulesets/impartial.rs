//! Cram and heap games as partizan ones, whose values come from their own solvers.

use std::sync::{Arc, Mutex, PoisonError};

use grundy_boards::{Cram, Region};
use grundy_core::{Error, Impartial, Nimber, Result, SpragueGrundy};
use grundy_heap::{HeapGame, HeapSolver, Heaps, Natural};
use grundy_rules::Rule;

use super::opened::{Opened, Request, Visitor};
use crate::{Partizan, Side, Store, Value};

const SIDES: [&str; 2] = ["Left", "Right"];

/// A larger heap has a value, but its moves are not listed.
const LARGEST_PLAYED: u64 = 100_000;

type Solver<P> = Mutex<dyn FnMut(&P) -> Result<Nimber> + Send>;

/// Both sides have all the moves of `game`.
#[derive(Clone)]
struct ByNimbers<G: Impartial> {
    game: G,
    solver: Arc<Solver<G::Position>>,
}

impl<G: Impartial> Partizan for ByNimbers<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position, _: Side) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position)
    }
    fn play(&self, position: &G::Position, _: Side, mv: &G::Move) -> G::Position {
        self.game.play(position, mv)
    }
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        self.game.position_bytes(position)
    }
    fn known_value<'s>(&self, part: &G::Position, store: &'s Store) -> Result<Option<Value<'s>>> {
        let nimber = self.solver.lock().unwrap_or_else(PoisonError::into_inner)(part)?;
        store.star(nimber).map(Some)
    }
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.game.owned_bytes(position)
    }
}

pub(super) fn open_cram<V: Visitor>(
    Request { text, limits, visitor }: Request<V>,
) -> Result<V::Output> {
    let mut solver = SpragueGrundy::new(Cram).limits(limits);
    let solver = Arc::new(Mutex::new(move |region: &Region| solver.nimber(region)));
    let opened = Opened::on_grid(ByNimbers { game: Cram, solver }, text, SIDES, Region::to_string);
    Ok(visitor.visit(opened.named(|_, region, &domino| region.name(domino))))
}

/// Reads `RULE|N`, or several heaps, as in `kayles|7,4`.
pub(super) fn open_heap<V: Visitor>(
    Request { text, limits, visitor }: Request<V>,
) -> Result<V::Output> {
    let unreadable = || Error::input("write a rule and a heap, as in kayles|70");
    let (rule, sizes) = text.rsplit_once('|').ok_or_else(unreadable)?;
    let rule: Rule = rule.trim().parse()?;
    let sizes = sizes.parse().map_or_else(|_| Natural::list(sizes), |size| Ok(vec![size]))?;
    if sizes.is_empty() {
        return Err(unreadable());
    }
    let new_solver = || HeapSolver::new(rule.clone()).limits(limits);
    let listed = |size: &Natural| size.to_u64().filter(|&size| size <= LARGEST_PLAYED);
    let Some(heaps) = sizes.iter().map(listed).collect::<Option<Heaps>>() else {
        return Ok(visitor.visit_nimber(&|| new_solver().nimber(&sizes)));
    };
    let mut solver = new_solver();
    let nimber =
        move |heaps: &Heaps| solver.nimber(&Vec::from_iter(heaps.iter().map(|&size| size.into())));
    let rules = ByNimbers { game: HeapGame::new(rule), solver: Arc::new(Mutex::new(nimber)) };
    let opened = Opened::from_start(heaps, rules, SIDES, |_, heaps| heaps.picture());
    Ok(visitor.visit(opened.named(|_, _, mv| mv.name())))
}
