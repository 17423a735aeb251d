//! From positions to their values.

use grundy_core::{
    Limits, Result, Work,
    engine::{Budget, Memo, Needs, Recurrence, evaluate},
};

use crate::{
    Partizan, Side, Store, Value,
    forms::{Arena, Calculator, Id, Options},
};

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
    nodes: u64,
}

grundy_core::debug_limits!(Evaluator<'_, P> where P: Partizan);

impl<'s, P: Partizan> Evaluator<'s, P> {
    /// A solver that keeps its values in `store`, and begins with the limits of that.
    pub fn new(game: P, store: &'s Store) -> Self {
        Self { game, store, limits: store.limits.clone(), memo: Memo::default(), nodes: 0 }
    }

    grundy_core::limit_builders!();

    /// The value of a position.
    pub fn value(&mut self, position: &P::Position) -> Result<Value<'s>> {
        let parts: Vec<_> = self
            .game
            .split(position.clone())
            .into_iter()
            .map(|part| self.game.canonical(part))
            .collect();
        let budget = Budget::new(&self.limits);
        let rules = Rules { game: &self.game, arena: &self.store.arena, budget: &budget };
        let found = evaluate(&rules, &mut self.memo, &parts, &budget);
        self.nodes += budget.done();
        let mut calculator = Calculator::new(rules.arena, &budget);
        let sum = found?.into_iter().try_fold(Id::ZERO, |sum, part| calculator.sum(sum, part))?;
        Ok(self.store.value(sum))
    }

    /// The moves in `position` with which `side` wins its sum with other games, of any rules, that
    /// are worth `others` together.
    pub fn winning_moves(
        &mut self,
        position: &P::Position,
        side: Side,
        others: Value,
    ) -> Result<Vec<P::Move>> {
        let par = others.negative()?.id_in(self.store)?;
        let (moves, mut winning) = (Vec::from_iter(self.game.moves(position, side)), Vec::new());
        for mv in moves {
            let after = self.value(&self.game.play(position, side, &mv))?;
            if self.store.calculate(|calculator| calculator.no_better(side, par, after.id))? {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// The work done so far.
    pub fn work(&self) -> Work {
        self.memo.work(self.nodes)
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
