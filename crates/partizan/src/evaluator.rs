//! From positions to their values.
//!
//! The value of a position is `{values of Left's moves | values of Right's}`, simplified, and a
//! position that splits is the sum of its parts. That is right because equal games can replace each
//! other in any sum and as any option. The engine's traversal visits each part once, on all threads,
//! and [`Rules`] tells it what a part needs and how to combine the answers.
//!
//! In 2x2 Domineering, Left's move leaves a column worth 1 and Right's a row worth -1: `{1|-1}`.
//!
//! Positions and values draw on one memory limit, and a game may need it for either. So a search
//! leases a share for its positions. If the positions or the values run out, it moves the boundary
//! and goes on, with all that it had finished.

use grundy_core::{
    Error, Limits, Result, Work,
    engine::{Budget, Memo, Needs, Recurrence, Walker, evaluate},
};

use crate::{
    Partizan, Side, Store, Value,
    forms::{Calculator, Id, Lease, Options},
};

/// The sixteenths of the store's free memory that a search takes at first: few, which leaves room
/// for values and for other threads' searches.
const FIRST_SIXTEENTHS: usize = 2;

/// Once that has proved too little it takes nearly all, since each new try repeats some work.
const SECOND_SIXTEENTHS: usize = 15;

/// After that, positions and values are both short of memory, and they halve what is free.
const LATER_SIXTEENTHS: usize = 8;

/// A search that has run out of memory goes on only if its share has changed by more than the limit
/// divided by this. With less, it would soon fail again.
const LEAST_CHANGE_DIVISOR: usize = 32;

/// A search tries only so many times, since other threads can keep changing what is free.
const MOST_TRIES: usize = 12;

/// If the memo held less than its share divided by this when the share ran out, the stacks took the
/// rest. Then the game is deep, and each further thread would only add a stack.
const DEEP_GAME_DIVISOR: usize = 4;

/// Finds the values of a [`Partizan`] game on all threads, and remembers them between calls.
///
/// ```
/// use grundy_partizan::{Domineering, Evaluator, Side, Store};
///
/// let store = Store::new();
/// let mut solver = Evaluator::new(Domineering, &store);
/// let board = "2x2".parse()?;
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
        // Left wins by a move to `after` if `after + others >= 0`, that is, if `after >= par`.
        let par = store.calculate_within(&budget, |calculator| calculator.negative(others))?;
        let mut winning = Vec::new();
        for mv in Vec::from_iter(self.game.moves(position, side)) {
            let after = self.value_within(&self.game.play(position, side, &mv), &budget)?;
            let wins = store.calculate_within(&budget, |it| it.no_better(side, par, after))?;
            if wins {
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
        // A hint may start threads of its own, so it is asked before the search starts any.
        let rules = Rules { game: &self.game, store: self.store, budget };
        let (mut known, mut parts) = (Vec::new(), Vec::new());
        for part in self.game.split(position.clone()) {
            let part = self.game.canonical(part);
            match rules.known_value(&part)? {
                Some(value) => known.push(value),
                None => parts.push(part),
            }
        }
        let done_before = budget.done();
        let found = self.search(&parts, budget);
        self.nodes += budget.done() - done_before;
        self.lease.shrink_to(self.memo.bytes());
        self.store.calculate_within(budget, |calculator| {
            found?
                .into_iter()
                .chain(known)
                .try_fold(Id::ZERO, |sum, part| calculator.sum(sum, part))
        })
    }

    /// The values of `parts`, in as many tries as it takes to divide the memory well.
    fn search(&mut self, parts: &[P::Position], budget: &Budget) -> Result<Vec<Id>> {
        self.lease.grow_by_sixteenths(FIRST_SIXTEENTHS, budget);
        let mut sixteenths = SECOND_SIXTEENTHS;
        let mut tries = 0;
        let mut is_deep = false;
        loop {
            let share = self.lease.bytes();
            let found = self.search_in_share(parts, is_deep, budget);
            let Err(Error::Memory { limit, reason, .. }) = found else { return found };
            // The traversal names its share as the limit, and the store names the whole.
            let positions_ran_out = limit == share;
            if positions_ran_out {
                is_deep = is_deep || self.memo.bytes() < share / DEEP_GAME_DIVISOR;
                self.lease.grow_by_sixteenths(sixteenths, budget);
                sixteenths = LATER_SIXTEENTHS;
            } else {
                // The values get half of what the memo is not using.
                self.lease.shrink_to(share.midpoint(self.memo.bytes()));
            }
            tries += 1;
            let change = self.lease.bytes().abs_diff(share);
            if tries == MOST_TRIES || change <= budget.memory() / LEAST_CHANGE_DIVISOR {
                return Err(Error::memory(budget.memory(), reason));
            }
        }
    }

    /// One try, within the memory that is leased. A deep game gets one thread.
    fn search_in_share(
        &mut self,
        parts: &[P::Position],
        is_deep: bool,
        budget: &Budget,
    ) -> Result<Vec<Id>> {
        let rules = Rules { game: &self.game, store: self.store, budget };
        let share = self.lease.bytes();
        let within = budget.with_memory(share);
        if is_deep {
            let mut walker = Walker::new(&rules, self.memo.exclusive(share), &within);
            parts.iter().map(|part| walker.value(part)).collect()
        } else {
            evaluate(&rules, &mut self.memo, parts, &within)
        }
    }
}

/// A game as the engine's traversal sees it. The parts of all options are one flat list, in which
/// the first part of each option is marked with the side that moves.
pub(crate) struct Rules<'a, P> {
    pub game: &'a P,
    pub store: &'a Store,
    pub budget: &'a Budget,
}

impl<P> Clone for Rules<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Rules<'_, P> {}

impl<P: Partizan> Rules<'_, P> {
    /// What [`Partizan::known_value`] says of a part.
    #[inline(always)]
    pub fn known_value(self, part: &P::Position) -> Result<Option<Id>> {
        let Some(value) = self.game.known_value(part, self.store)? else { return Ok(None) };
        self.budget.check()?;
        value.id_in(self.store).map(Some)
    }
}

impl<P: Partizan> Recurrence for Rules<'_, P> {
    type Key = P::Position;
    /// The side that moves, for the first part of an option, and `None` for its other parts.
    type Edge = Option<Side>;
    type Value = Id;

    #[inline(always)]
    fn list(&self, position: &P::Position, needs: &mut Needs<Self>) -> Result<()> {
        list_options(*self, position, needs)
    }

    fn combine(&self, _: &P::Position, found: &[(Option<Side>, Id)]) -> Result<Id> {
        combine(found, &mut Calculator::new(&self.store.arena, self.budget))
    }

    fn owned_bytes(&self, position: &P::Position) -> usize {
        self.game.owned_bytes(position)
    }
}

/// Asks for the value of each part of each option. A value that is known stands alone, with no mark.
#[inline(always)]
pub(crate) fn list_options<P, R>(
    rules: Rules<P>,
    position: &P::Position,
    needs: &mut Needs<R>,
) -> Result<()>
where
    P: Partizan,
    R: Recurrence<Key = P::Position, Edge = Option<Side>, Value = Id>,
{
    if let Some(value) = rules.known_value(position)? {
        needs.known(None, value);
        return Ok(());
    }
    let game = rules.game;
    for side in Side::BOTH {
        for mv in game.moves(position, side) {
            let mut mark = Some(side);
            for part in game.split(game.play(position, side, &mv)) {
                needs.position(mark.take(), game.canonical(part));
            }
            // A move that leaves no parts is still an option, worth 0.
            if mark.is_some() {
                needs.known(mark, Id::ZERO);
            }
        }
    }
    Ok(())
}

/// The value of a position, from those that [`list_options`] asked for.
#[inline]
pub(crate) fn combine(found: &[(Option<Side>, Id)], calculator: &mut Calculator) -> Result<Id> {
    if let [(None, known)] = *found {
        return Ok(known);
    }
    let mut options = [Options::new(), Options::new()];
    for parts in found.chunk_by(|_, (mark, _)| mark.is_none()) {
        let (side, first) = parts[0];
        debug_assert!(side.is_some(), "the first part of an option is marked");
        let sum = parts[1..].iter().try_fold(first, |sum, part| calculator.sum(sum, part.1))?;
        options[side.map_or(0, |side| side as usize)].push(sum);
    }
    calculator.game(options)
}
