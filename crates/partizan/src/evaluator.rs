//! From positions to their values.

use grundy_core::{
    Error, Limits, Result, Work,
    engine::{Budget, Memo, Needs, Recurrence, Walker, evaluate},
};

use crate::{
    Partizan, Side, Store, Value,
    forms::{Arena, Calculator, Id, Lease, Options},
};

/// The sixteenths of the store's free memory that a search takes: at first, which leaves room for
/// other threads' searches; once that has proved too little; and each time after that.
const FIRST_TAKE: usize = 2;
const SECOND_TAKE: usize = 15;
const LATER_TAKE: usize = 8;

/// A search that has run out of memory goes on only if its share changes by the limit over this.
const LEAST_CHANGE: usize = 32;

/// And only so many times, since other threads can change what is free.
const MOST_TRIES: usize = 12;

/// Finds the values of a [`Partizan`] game on all threads, and remembers them between calls.
///
/// ```
/// use grundy_partizan::{Domineering, Evaluator, Side, Store};
///
/// let store = Store::new();
/// let (mut solver, board) = (Evaluator::new(Domineering, &store), "2x2".parse()?);
/// assert_eq!(solver.value(&board)?.to_string(), "{1|-1}");
/// // Beside a game worth -2, no move wins for Left.
/// assert!(solver.winning_moves(&board, Side::Left, store.number(-2)?)?.is_empty());
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Evaluator<'s, P: Partizan> {
    game: P,
    store: &'s Store,
    limits: Limits,
    memo: Memo<P::Position, Id>,
    /// The part of the store's memory that the memo and the search's stacks may use.
    lease: Lease<'s>,
    nodes: u64,
}

grundy_core::debug_limits!(Evaluator<'_, P> where P: Partizan);

impl<'s, P: Partizan> Evaluator<'s, P> {
    /// A solver that keeps its values in `store`, and begins with the limits of that.
    pub fn new(game: P, store: &'s Store) -> Self {
        let lease = store.arena.ledger.lease();
        Self { game, store, limits: store.limits.clone(), memo: Memo::default(), lease, nodes: 0 }
    }

    grundy_core::limit_builders!();

    /// The value of a position.
    pub fn value(&mut self, position: &P::Position) -> Result<Value<'s>> {
        let id = self.value_within(position, &Budget::new(&self.limits))?;
        Ok(self.store.value(id))
    }

    /// The moves in `position` with which `side` wins its sum with other games, of any rules, that
    /// are worth `others` together.
    pub fn winning_moves(
        &mut self,
        position: &P::Position,
        side: Side,
        others: Value,
    ) -> Result<Vec<P::Move>> {
        let budget = Budget::new(&self.limits);
        let store = self.store;
        let others = others.id_in(store)?;
        let par = store.calculate_within(&budget, |calculator| calculator.negative(others))?;
        let mut winning = Vec::new();
        for mv in Vec::from_iter(self.game.moves(position, side)) {
            let after = self.value_within(&self.game.play(position, side, &mv), &budget)?;
            if store
                .calculate_within(&budget, |calculator| calculator.no_better(side, par, after))?
            {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// The work done so far.
    pub fn work(&self) -> Work {
        self.memo.work(self.nodes)
    }

    /// The value of a position, as one step of a call whose clock is already running.
    pub(crate) fn value_within(&mut self, position: &P::Position, budget: &Budget) -> Result<Id> {
        budget.check()?;
        let parts = self.game.split(position.clone()).into_iter();
        let parts = Vec::from_iter(parts.map(|part| self.game.canonical(part)));
        let done_before = budget.done();
        let found = self.search(&parts, budget);
        self.nodes += budget.done() - done_before;
        self.lease.shrink_to(self.memo.bytes());
        self.store.calculate_within(budget, |calculator| {
            found?.into_iter().try_fold(Id::ZERO, |sum, part| calculator.sum(sum, part))
        })
    }

    /// The values of `parts`. Some games need their memory for positions and others for values, so
    /// whichever runs out takes from what the other has spare. What was finished is kept.
    fn search(&mut self, parts: &[P::Position], budget: &Budget) -> Result<Vec<Id>> {
        let arena = &self.store.arena;
        let rules = Rules { game: &self.game, arena, budget };
        self.lease.grow_by_sixteenths(FIRST_TAKE, budget);
        let mut take = SECOND_TAKE;
        let mut tries = 0;
        let mut alone = false;
        loop {
            let share = self.lease.bytes();
            let within = budget.with_memory(share);
            let found = if alone {
                let mut walker = Walker::new(&rules, self.memo.exclusive(share), &within);
                parts.iter().map(|part| walker.value(part)).collect()
            } else {
                evaluate(&rules, &mut self.memo, parts, &within)
            };
            let Err(Error::Memory { limit, reason, .. }) = found else { return found };
            if limit == share {
                // If the stacks took most of it, the game is deep, and each thread only adds a stack.
                alone = alone || self.memo.bytes() < share / 4;
                self.lease.grow_by_sixteenths(std::mem::replace(&mut take, LATER_TAKE), budget);
            } else {
                self.lease.shrink_to(share.midpoint(self.memo.bytes()));
            }
            tries += 1;
            let change = self.lease.bytes().abs_diff(share);
            if tries == MOST_TRIES || change <= budget.memory() / LEAST_CHANGE {
                return Err(Error::memory(budget.memory(), reason));
            }
        }
    }
}

struct Rules<'a, P> {
    game: &'a P,
    arena: &'a Arena,
    budget: &'a Budget,
}

impl<P: Partizan> Recurrence for Rules<'_, P> {
    type Key = P::Position;
    /// The side that moves, for the first part of each option.
    type Edge = Option<Side>;
    type Value = Id;

    #[inline(always)]
    fn list(&self, position: &P::Position, needs: &mut Needs<Self>) -> Result<()> {
        for side in Side::BOTH {
            for mv in self.game.moves(position, side) {
                let mut first = Some(side);
                for part in self.game.split(self.game.play(position, side, &mv)) {
                    needs.position(first.take(), self.game.canonical(part));
                }
                if first.is_some() {
                    needs.known(first, Id::ZERO);
                }
            }
        }
        Ok(())
    }

    fn combine(&self, _: &P::Position, found: &[(Option<Side>, Id)]) -> Result<Id> {
        let mut calculator = Calculator::new(self.arena, self.budget);
        let mut options = [Options::new(), Options::new()];
        for parts in found.chunk_by(|_, next| next.0.is_none()) {
            let (side, first) = parts[0];
            let sum = parts[1..].iter().try_fold(first, |sum, part| calculator.sum(sum, part.1))?;
            options[side.map_or(0, |side| side as usize)].push(sum);
        }
        calculator.game(options)
    }

    fn owned_bytes(&self, position: &P::Position) -> usize {
        self.game.owned_bytes(position)
    }
}
