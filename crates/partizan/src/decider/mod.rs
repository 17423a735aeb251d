//! Who wins a position, without its canonical form.
//!
//! The mover wins a sum if some move leaves a sum that the other loses, so one good move settles a
//! position, where a canonical form needs them all. Four things shorten that search:
//!
//! - A position is kept as a sorted list of its parts, so that equal sums meet in one table.
//! - Parts that keep recurring are replaced by their values: see [`valuer`].
//! - The bounds of the parts and the stops of the values often show the winner: see [`sum`].
//! - All options are looked up before any is searched, and the most promising goes first: see [`order`].
//!
//! The first three are right because equal games can replace each other in any sum, and a game that
//! is better for a side cannot make her lose one.
//!
//! Source: Müller and Li, *Locally Informed Global Search for Sums of Combinatorial Games* (2004).

mod kept;
mod order;
mod search;
mod stack;
mod sum;
#[cfg(test)]
mod tests;
mod valuer;

use std::slice::from_ref;

use grundy_core::{
    Limits, Result, Work,
    engine::{Budget, Memo},
};
use search::{Knowledge, Search};
use valuer::Valuer;

use crate::{Alternating, Partizan, Side, Store, Value, Winner, evaluator::Rules, forms::Lease};

/// The sixteenths of the store's free memory that the tables take. Values and the stack get the rest.
const TABLES_SIXTEENTHS: usize = 10;

/// What is known of single parts gets the tables' memory divided by this, and sums get the rest.
const PARTS_DIVISOR: usize = 4;

/// The sums that may be entered to learn which winning move is listed first. A move that wins only
/// narrowly can take far longer to prove than the best one did.
const SUMS_FOR_FIRST_MOVE: u64 = 100_000;

/// Finds who wins a [`Partizan`] game, and remembers its work between calls.
///
/// It reaches far larger positions than an [`Evaluator`](crate::Evaluator), which finds their whole
/// values. It runs on one thread, and forgets positions when its memory is full. Each question is
/// about the sum of a position and of other games, of any rules, that are worth `others` together.
///
/// ```
/// use grundy_partizan::{Decider, Domineering, Side, Store, Winner};
///
/// let store = Store::new();
/// let mut solver = Decider::new(Domineering, &store);
/// let board = "6x6".parse()?;
/// assert_eq!(solver.winner(&board, store.zero())?, Winner::First);
/// assert!(!solver.wins(&board, Side::Left, store.number(-2)?)?);
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Decider<'s, P: Partizan> {
    game: P,
    store: &'s Store,
    limits: Limits,
    known: Knowledge<P::Position>,
    /// The part of the store's memory that the tables may use.
    lease: Lease<'s>,
    nodes: u64,
}

grundy_core::debug_limits!(Decider<'_, P> where P: Partizan);

impl<'s, P: Partizan> Decider<'s, P> {
    /// A solver that keeps the values of small parts in `store`, and begins with the limits of that.
    pub fn new(game: P, store: &'s Store) -> Self {
        let known = Knowledge {
            winners: Memo::forgetful(),
            memory: 0,
            valuer: Valuer::new(),
            verdicts: None,
        };
        let lease = store.arena.ledger.lease();
        Self { game, store, limits: store.limits.clone(), known, lease, nodes: 0 }
    }

    grundy_core::limit_builders!();

    /// Whether `side` wins by moving first.
    pub fn wins(&mut self, position: &P::Position, side: Side, others: Value) -> Result<bool> {
        let others = [others.id_in(self.store)?];
        self.search_from(position, |search| search.wins(from_ref(position), &others, side))
    }

    /// The outcome class.
    pub fn winner(&mut self, position: &P::Position, others: Value) -> Result<Winner> {
        let others = [others.id_in(self.store)?];
        self.search_from(position, |search| {
            Winner::by(|side| search.wins(from_ref(position), &others, side))
        })
    }

    /// A move in `position` with which `side` wins, if there is one. It is the first of
    /// [`Partizan::moves`] that wins, unless that would take long to learn.
    pub fn winning_move(
        &mut self,
        position: &P::Position,
        side: Side,
        others: Value,
    ) -> Result<Option<P::Move>> {
        let others = [others.id_in(self.store)?];
        self.search_from(position, |search| {
            if !search.wins(from_ref(position), &others, side)? {
                return Ok(None);
            }
            let game = search.game();
            let with_option = |mv| (game.play(position, side, &mv), mv);
            let mut moves = Vec::from_iter(game.moves(position, side).into_iter().map(with_option));
            // With no allowance left, this still finds the move that the search above proved.
            let mut allowance = SUMS_FOR_FIRST_MOVE;
            for (after, mv) in &moves {
                let winner =
                    search.winner_within(from_ref(after), &others, !side, &mut allowance)?;
                if winner == Some(side) {
                    return Ok(Some(mv.clone()));
                }
            }
            // That proof has been forgotten, or the move is in `others`.
            let lead = |after: &P::Position| order::lead(game, after, side);
            moves.sort_by(|a, b| lead(&b.0).total_cmp(&lead(&a.0)));
            for (after, mv) in moves {
                if !search.wins(&[after], &others, !side)? {
                    return Ok(Some(mv));
                }
            }
            Ok(None)
        })
    }

    /// Every move in `position` with which `side` wins, in the order of [`Partizan::moves`].
    pub fn winning_moves(
        &mut self,
        position: &P::Position,
        side: Side,
        others: Value,
    ) -> Result<Vec<P::Move>> {
        let others = [others.id_in(self.store)?];
        self.search_from(position, |search| {
            let game = search.game();
            let mut winning = Vec::new();
            for mv in game.moves(position, side) {
                if !search.wins(&[game.play(position, side, &mv)], &others, !side)? {
                    winning.push(mv);
                }
            }
            Ok(winning)
        })
    }

    /// The work done so far, with that on the values of parts.
    pub fn work(&self) -> Work {
        let mut work = self.known.winners.work(self.nodes);
        work.stored += self.known.valuer.stored();
        work
    }

    /// Runs a call about `position`, with the checkpoint if there is one.
    fn search_from<T>(
        &mut self,
        position: &P::Position,
        call: impl FnOnce(&mut Search<P>) -> Result<T>,
    ) -> Result<T> {
        let budget = Budget::new(&self.limits);
        let mut reserved = 0;
        if let Some(verdicts) = &mut self.known.verdicts {
            for side in Side::BOTH {
                let root = (position.clone(), side);
                reserved = verdicts.begin(&Alternating::new(&self.game), &root, &budget)?;
            }
        }
        let answer = self.search(&budget, reserved, call);
        self.known.verdicts.as_mut().map_or(Ok(()), |it| it.finish(&budget)).and(answer)
    }

    /// Runs one call, and leaves `reserved` bytes of its share of the memory unused.
    pub(crate) fn search<T>(
        &mut self,
        budget: &Budget,
        reserved: usize,
        call: impl FnOnce(&mut Search<P>) -> Result<T>,
    ) -> Result<T> {
        budget.check()?;
        // The share is taken afresh, so that it does not creep up from call to call.
        let held = self.lease.bytes();
        self.lease.shrink_to(0);
        self.lease.grow_by_sixteenths(TABLES_SIXTEENTHS, budget);
        let share = self.lease.bytes().saturating_sub(reserved);
        self.known.valuer.allow(share / PARTS_DIVISOR);
        self.known.memory = share - share / PARTS_DIVISOR;
        if held > share {
            self.known.winners = Memo::forgetful();
        }
        let rules = Rules { game: &self.game, store: self.store, budget };
        let answer = call(&mut Search::new(rules, &mut self.known));
        self.nodes += budget.done();
        self.lease.shrink_to(self.known.winners.bytes() + self.known.valuer.bytes());
        answer
    }
}
