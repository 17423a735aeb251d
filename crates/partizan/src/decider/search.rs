//! The search for who wins a sum: depth first, with its stack on the heap.

use grundy_core::{
    Result, Verdicts,
    engine::{Memo, Meter},
};
use smallvec::SmallVec;

use super::{
    kept, order,
    stack::Stack,
    sum::{Bounds, Sum, winner_of_difference},
    valuer::Valuer,
};
use crate::{
    Partizan, Side,
    evaluator::Rules,
    forms::{Calculator, Id},
};

/// What searches have learned, and keep for later ones.
pub(crate) struct Knowledge<K> {
    pub winners: Memo<Sum<K>, Side>,
    /// The bytes that `winners` may take.
    pub memory: usize,
    pub valuer: Valuer<K>,
    pub verdicts: Option<Verdicts>,
}

/// A move in one term of a sum.
enum Change<K> {
    /// The part at this place becomes this position, which is not yet split.
    Part(usize, K),
    /// The value at this place becomes one of its options.
    Value(usize, Id),
}

/// One call's search.
pub(crate) struct Search<'a, P: Partizan> {
    rules: Rules<'a, P>,
    known: &'a mut Knowledge<P::Position>,
    calculator: Calculator<'a>,
    meter: Meter<'a>,
    nodes: u64,
    stack: Stack<'a, P::Position>,
    /// The moves of the sum that is being opened.
    changes: Vec<Change<P::Position>>,
}

/// All of `items` but the one at `place`.
fn without<T>(items: &[T], place: usize) -> impl Iterator<Item = &T> {
    items[..place].iter().chain(&items[place + 1..])
}

impl<'a, P: Partizan> Search<'a, P> {
    pub fn new(rules: Rules<'a, P>, known: &'a mut Knowledge<P::Position>) -> Self {
        Self {
            known,
            calculator: Calculator::new(&rules.store.arena, rules.budget),
            meter: Meter::new(rules.budget),
            nodes: 0,
            stack: Stack::new(rules.store.arena.ledger.lease(), rules.budget),
            changes: Vec::new(),
            rules,
        }
    }

    pub fn game(&self) -> &'a P {
        self.rules.game
    }

    /// Whether `mover` wins the sum of any positions and values.
    pub fn wins(&mut self, positions: &[P::Position], values: &[Id], mover: Side) -> Result<bool> {
        Ok(self.winner_within(positions, values, mover, &mut { u64::MAX })? == Some(mover))
    }

    /// Who wins the sum of any positions and values, or `None` once `allowance` sums were entered.
    pub fn winner_within(
        &mut self,
        positions: &[P::Position],
        values: &[Id],
        mover: Side,
        allowance: &mut u64,
    ) -> Result<Option<Side>> {
        let game = self.rules.game;
        let parts = positions.iter().flat_map(|position| game.split(position.clone()));
        let parts = parts.map(|part| game.canonical(part));
        let root = Sum { parts: parts.collect(), values: values.into(), mover };
        let Some(key) = self.key(&root) else { return self.search(root, allowance) };
        if let Some(winner) = self.kept_winner(&key, mover) {
            return Ok(Some(winner));
        }
        let winner = self.search(root, allowance)?;
        if let (Some(verdicts), Some(winner)) = (&mut self.known.verdicts, winner) {
            verdicts.keep_answer(&key, winner == mover)?;
        }
        Ok(winner)
    }

    /// The key of `sum` in the checkpoint, if there is one.
    fn key(&mut self, sum: &Sum<P::Position>) -> Option<Vec<u8>> {
        self.known.verdicts.as_ref()?;
        kept::key(self.rules.game, sum, &mut self.calculator)
    }

    fn kept_winner(&self, key: &[u8], mover: Side) -> Option<Side> {
        Some(if self.known.verdicts.as_ref()?.wins(key)? { mover } else { !mover })
    }

    fn search(&mut self, root: Sum<P::Position>, allowance: &mut u64) -> Result<Option<Side>> {
        self.stack.clear();
        let mut latest = self.enter(root)?;
        while let Some(&Sum { mover, .. }) = self.stack.top() {
            latest = if latest == Some(mover) {
                self.close(mover)?
            } else if let Some(option) = self.stack.next_option() {
                let Some(left) = allowance.checked_sub(1) else { return Ok(None) };
                *allowance = left;
                self.enter(option)?
            } else {
                self.close(!mover)?
            };
        }
        debug_assert!(latest.is_some(), "a sum is either decided or on the stack");
        Ok(latest)
    }

    /// Returns who wins `sum` if that is evident, or if one of its options evidently wins. Otherwise
    /// it is left on top of the stack.
    fn enter(&mut self, sum: Sum<P::Position>) -> Result<Option<Side>> {
        // More may be known than when it was listed.
        let mut sum = self.simplified(sum)?;
        let mut winner = self.evident_winner(&sum)?;
        if winner.is_none()
            && self.known.valuer.invest(&mut sum, self.rules, &mut self.calculator)?
        {
            sum = self.simplified(sum)?;
            winner = self.evident_winner(&sum)?;
        }
        if winner.is_none() && self.known.verdicts.as_ref().is_some_and(Verdicts::is_resumed) {
            winner = self.key(&sum).and_then(|key| self.kept_winner(&key, sum.mover));
        }
        if winner.is_some() {
            return Ok(winner);
        }
        self.meter.node(0)?;
        self.nodes += 1;
        let mover = sum.mover;
        let wins_at_once = self.list_changes(&sum)? || self.offer_options(&sum)?;
        self.stack.push(sum, self.nodes)?;
        if wins_at_once { self.close(mover) } else { Ok(None) }
    }

    /// Takes the top sum off the stack, and remembers its winner.
    fn close(&mut self, winner: Side) -> Result<Option<Side>> {
        if let Some((sum, first_node)) = self.stack.pop() {
            let nodes = self.nodes - first_node;
            if kept::is_worth_saving(nodes, self.nodes)
                && let Some(key) = self.key(&sum)
                && let Some(verdicts) = &self.known.verdicts
            {
                verdicts.keep(&key, winner == sum.mover, nodes)?;
            }
            let owned = sum.owned_bytes(self.rules.game);
            self.known.winners.exclusive(self.known.memory).insert(sum, owned, winner)?;
        }
        Ok(Some(winner))
    }

    fn simplified(&mut self, sum: Sum<P::Position>) -> Result<Sum<P::Position>> {
        let Sum { parts, values, mover } = sum;
        let calculator = &mut self.calculator;
        self.known.valuer.simplify(
            self.rules,
            parts.into_iter(),
            values.into_iter(),
            mover,
            calculator,
        )
    }

    /// Who wins `sum`, if that takes no search.
    fn evident_winner(&mut self, sum: &Sum<P::Position>) -> Result<Option<Side>> {
        self.calculator.tick(sum.terms())?;
        if let ([], &[a, b]) = (&sum.parts[..], &sum.values[..]) {
            let opposite = self.calculator.negative(b)?;
            return winner_of_difference(a, opposite, sum.mover, &mut self.calculator).map(Some);
        }
        if let Some(winner) = self.known.winners.exclusive(self.known.memory).get(sum) {
            return Ok(Some(winner));
        }
        let bounds = Bounds::of(self.rules.game, &sum.parts);
        bounds.winner(&sum.values, sum.mover, &mut self.calculator)
    }

    /// Lists the moves of `sum` that bounds do not show to lose. Returns whether they show one to win.
    fn list_changes(&mut self, sum: &Sum<P::Position>) -> Result<bool> {
        let Sum { parts, values, mover } = sum;
        let game = self.rules.game;
        self.changes.clear();
        for (place, part) in parts.iter().enumerate() {
            if place > 0 && parts[place - 1] == *part {
                continue;
            }
            let others = Bounds::of(game, without(parts, place));
            for mv in game.moves(part, *mover) {
                self.calculator.tick(sum.terms())?;
                self.known.valuer.earn(sum.terms());
                let after = game.play(part, *mover, &mv);
                match others.with(game, &after).winner(values, !*mover, &mut self.calculator)? {
                    Some(winner) if winner == *mover => return Ok(true),
                    Some(_) => {}
                    None => self.changes.push(Change::Part(place, after)),
                }
            }
        }
        self.list_changes_of_values(sum).map(|()| false)
    }

    fn list_changes_of_values(&mut self, sum: &Sum<P::Position>) -> Result<()> {
        // Beside a value that is no number, a move in a number is never needed.
        let is_number = |value: Id| self.rules.store.arena.form(value).as_number().is_some();
        let avoids_numbers = !sum.values.iter().copied().all(is_number);
        for (place, &value) in sum.values.iter().enumerate() {
            if avoids_numbers && is_number(value) {
                continue;
            }
            for &option in self.calculator.options(value, sum.mover)? {
                self.known.valuer.earn(sum.terms());
                self.changes.push(Change::Value(place, option));
            }
        }
        Ok(())
    }

    /// Makes the listed moves, and offers the stack those that are in doubt. Returns whether one wins.
    fn offer_options(&mut self, sum: &Sum<P::Position>) -> Result<bool> {
        let game = self.rules.game;
        let lead = |position: &P::Position| order::lead(game, position, sum.mover);
        let leads: SmallVec<[f64; 4]> = sum.parts.iter().map(lead).collect();
        while let Some(change) = self.changes.pop() {
            let gain = match change {
                Change::Part(place, ref after) => lead(after) - leads[place],
                Change::Value(place, option) => {
                    order::gain_in_value(sum.values[place], option, sum.mover, &self.calculator)
                }
            };
            let option = self.option(sum, change)?;
            match self.evident_winner(&option)? {
                Some(winner) if winner == sum.mover => return Ok(true),
                Some(_) => {}
                None => {
                    let owned = option.owned_bytes(game);
                    self.stack.offer(gain, option, owned)?;
                }
            }
        }
        Ok(false)
    }

    fn option(
        &mut self,
        sum: &Sum<P::Position>,
        change: Change<P::Position>,
    ) -> Result<Sum<P::Position>> {
        let game = self.rules.game;
        let Self { rules, known, calculator, .. } = self;
        match change {
            Change::Part(place, after) => {
                let new = game.split(after).into_iter().map(|part| game.canonical(part));
                let parts = without(&sum.parts, place).cloned().chain(new);
                known.valuer.simplify(
                    *rules,
                    parts,
                    sum.values.iter().copied(),
                    !sum.mover,
                    calculator,
                )
            }
            Change::Value(place, option) => {
                let values = without(&sum.values, place).copied().chain([option]);
                known.valuer.simplify(
                    *rules,
                    sum.parts.iter().cloned(),
                    values,
                    !sum.mover,
                    calculator,
                )
            }
        }
    }
}
