//! Which parts are replaced by their values, and which values are added up.
//!
//! A value stands for all parts that are equal, and has no bad moves, so it shortens every search in
//! which its part appears. But finding it visits every position of the part, and no measure of size
//! tells what that costs under all rules. So the search rents before it buys: it counts the sums in
//! which it has had to open each part, and as that count doubles, it spends about as much again on
//! the value. What an attempt finishes is kept. Small parts recur most, and so are valued first.
//!
//! A sum of values can be far larger than its terms, so only small ones are added at once. Larger
//! ones, and all attempts, are paid for from a credit that the search earns by its own work. So
//! where values do not help they waste only a share of the time, and where they do they take over.

use std::{
    hash::{BuildHasher, Hash},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use foldhash::quality::FixedState;
use grundy_core::{
    Error, Result,
    engine::{Memo, Needs, Recurrence, Walker},
};
use hashbrown::{HashMap, HashSet};

use super::sum::{Sum, Values};
use crate::{
    Partizan, Side,
    evaluator::{Rules, combine, list_options},
    forms::{Calculator, Id},
};

/// A part is first valued at this rent. At 1, parts that never come again would be valued too.
const FIRST_ATTEMPT: u32 = 2;

/// The moves that an attempt may list for each unit of rent: about what opening the part once lists.
const MOVES_A_RENT: u64 = 16;

/// The steps of arithmetic that take about as long as the search takes over one move.
const STEPS_A_MOVE: u64 = 16;

/// Two values are added at once if their sum has at most this many pairs of positions.
const FREE_PAIRS: i64 = 256;

/// The values of parts may take the memory divided by the first, and each other table by the second.
const VALUES_DIVISOR: usize = 2;
const COUNTS_DIVISOR: usize = 4;

/// What is known of parts and of values by themselves.
pub(crate) struct Valuer<K> {
    values: Memo<K, Id>,
    /// For each hash of a part, the other terms of all sums in which it was opened. A clash of
    /// hashes costs only time.
    rents: HashMap<u32, u32>,
    /// How many positions each value has.
    sizes: HashMap<Id, u32>,
    /// The work that may still go into values, in moves listed.
    credit: i64,
    /// The bytes that all this may take.
    memory: usize,
    /// Whether the values of parts have run out of memory in this call.
    is_full: bool,
}

/// The same in every run, so that work counts are too.
fn hash(part: &impl Hash) -> u64 {
    FixedState::default().hash_one(part)
}

/// Empties a table if one more entry would double it, and the old and the new would not both fit.
fn make_room<K: Eq + Hash, V>(table: &mut HashMap<K, V>, memory: usize) {
    if table.len() == table.capacity() && 3 * table.allocation_size() > memory {
        table.clear();
    }
}

/// How many different positions a value has. Ups and stars count as their lists of options would.
fn count_positions(value: Id, calculator: &Calculator) -> u32 {
    let mut seen = HashSet::<Id>::from([value]);
    let mut pending = vec![value];
    let mut count = 0_u32;
    while let Some(next) = pending.pop() {
        let form = calculator.form(next);
        let implied = form.nus.map_or(0, |nus| nus.star.max(nus.ups.unsigned_abs()));
        count = count.saturating_add(1).saturating_add(implied);
        pending.extend(form.stored_options().iter().filter(|&&option| seen.insert(option)));
    }
    count
}

impl<K: Clone + Eq + Hash> Valuer<K> {
    pub fn new() -> Self {
        let (values, rents, sizes) = Default::default();
        Self { values, rents, sizes, credit: 0, memory: 0, is_full: false }
    }

    /// Begins a call, in which it may take this many bytes.
    pub fn allow(&mut self, memory: usize) {
        self.memory = memory;
        self.is_full = false;
    }

    pub fn bytes(&self) -> usize {
        self.values.bytes() + self.rents.allocation_size() + self.sizes.allocation_size()
    }

    pub fn stored(&self) -> u64 {
        self.values.stored()
    }

    /// Notes that the search has made a move in a sum of so many terms.
    pub fn earn(&mut self, terms: usize) {
        self.credit += terms as i64;
    }

    /// The sum of canonical `parts` and `values`, in its simplest known form.
    pub fn simplify<P: Partizan<Position = K>>(
        &mut self,
        rules: Rules<P>,
        parts: impl Iterator<Item = K>,
        values: impl Iterator<Item = Id>,
        mover: Side,
        calculator: &mut Calculator,
    ) -> Result<Sum<K>> {
        let mut sum = Sum { parts: Default::default(), values: Values::new(), mover };
        for value in values {
            self.add(&mut sum.values, value, calculator)?;
        }
        for part in parts {
            let known = match rules.known_value(&part) {
                // A value that is too large to hold may still have a winner that a search can find.
                Ok(None) | Err(Error::Overflow { .. }) => {
                    self.values.exclusive(self.memory).get(&part)
                }
                known => known?,
            };
            match known {
                Some(value) => self.add(&mut sum.values, value, calculator)?,
                None => sum.parts.push(part),
            }
        }
        sum.parts.sort_unstable_by_key(hash);
        sum.values.sort_unstable();
        Ok(sum)
    }

    /// Adds `value` to each of `values` with which that is cheap, and puts the result among them.
    fn add(
        &mut self,
        values: &mut Values,
        mut value: Id,
        calculator: &mut Calculator,
    ) -> Result<()> {
        while value != Id::ZERO {
            calculator.tick(values.len())?;
            let is_cheap = |&other: &Id| self.pairs(value, other, calculator) <= FREE_PAIRS;
            let Some(place) = values.iter().position(is_cheap) else {
                values.push(value);
                break;
            };
            value = calculator.sum(value, values.swap_remove(place))?;
        }
        Ok(())
    }

    /// How many pairs of positions the sum of two values may have to visit.
    fn pairs(&mut self, a: Id, b: Id, calculator: &Calculator) -> i64 {
        if calculator.form(a).nus.is_some() && calculator.form(b).nus.is_some() {
            return 1;
        }
        i64::from(self.size(a, calculator)).saturating_mul(self.size(b, calculator).into())
    }

    fn size(&mut self, value: Id, calculator: &Calculator) -> u32 {
        make_room(&mut self.sizes, self.memory / COUNTS_DIVISOR);
        *self.sizes.entry(value).or_insert_with(|| count_positions(value, calculator))
    }

    /// Notes that the search is about to open `sum`, and does the work on values that has now become
    /// worth it. Returns whether the sum must be simplified again.
    pub fn invest<P: Partizan<Position = K>>(
        &mut self,
        sum: &mut Sum<K>,
        rules: Rules<P>,
        calculator: &mut Calculator,
    ) -> Result<bool> {
        let other_terms = u32::try_from(sum.terms().saturating_sub(1)).unwrap_or(u32::MAX);
        if other_terms == 0 {
            return Ok(false);
        }
        let mut has_changed = false;
        for part in &sum.parts {
            if let Some(allowance) = self.pay_rent(part, other_terms) {
                has_changed |= self.attempt(part, allowance, rules)?;
            }
        }
        while self.add_smallest(&mut sum.values, calculator)? {
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Adds to the rent of a part. If that has doubled, returns the moves that an attempt may list.
    fn pay_rent(&mut self, part: &K, rent: u32) -> Option<u64> {
        make_room(&mut self.rents, self.memory / COUNTS_DIVISOR);
        let paid = self.rents.entry(hash(part) as u32).or_default();
        let before = std::mem::replace(paid, paid.saturating_add(rent));
        let is_due = *paid >= FIRST_ATTEMPT && paid.leading_zeros() < before.leading_zeros();
        (is_due && self.credit >= 0 && !self.is_full).then(|| u64::from(*paid) * MOVES_A_RENT)
    }

    /// Works on the value of `part`, and returns whether it was found.
    fn attempt<P: Partizan<Position = K>>(
        &mut self,
        part: &K,
        allowance: u64,
        rules: Rules<P>,
    ) -> Result<bool> {
        let metered = Metered { rules, steps: AtomicU64::new(0) };
        let memo = self.values.exclusive(self.memory / VALUES_DIVISOR);
        let mut unspent = allowance;
        let found = Walker::new(&metered, memo, rules.budget).value_within(part, &mut unspent);
        self.credit -= (allowance - unspent + metered.steps.into_inner() / STEPS_A_MOVE) as i64;
        // The search needs no values, so it goes on without those that cannot be held.
        self.is_full = matches!(found, Err(Error::Memory { .. }));
        match found {
            Err(Error::Memory { .. } | Error::Overflow { .. }) => Ok(false),
            found => Ok(found?.is_some()),
        }
    }

    /// Adds the two smallest of `values` if the credit covers that, and returns whether it did.
    fn add_smallest(&mut self, values: &mut Values, calculator: &mut Calculator) -> Result<bool> {
        if values.len() < 2 || self.credit <= FREE_PAIRS {
            return Ok(false);
        }
        let mut by_size = values.clone();
        by_size.sort_by_cached_key(|&value| self.size(value, calculator));
        if self.pairs(by_size[0], by_size[1], calculator) > self.credit {
            return Ok(false);
        }
        let before = calculator.steps_taken();
        let sum = calculator.sum(by_size[0], by_size[1])?;
        self.credit -= ((calculator.steps_taken() - before) / STEPS_A_MOVE) as i64;
        *values = by_size[2..].iter().copied().chain([sum]).collect();
        Ok(true)
    }
}

/// The rules for values, with a count of the steps that their arithmetic takes.
struct Metered<'a, P> {
    rules: Rules<'a, P>,
    steps: AtomicU64,
}

impl<P: Partizan> Recurrence for Metered<'_, P> {
    type Key = P::Position;
    type Edge = Option<Side>;
    type Value = Id;

    fn list(&self, position: &P::Position, needs: &mut Needs<Self>) -> Result<()> {
        list_options(self.rules, position, needs)
    }

    fn combine(&self, _: &P::Position, found: &[(Option<Side>, Id)]) -> Result<Id> {
        let mut calculator = Calculator::new(&self.rules.store.arena, self.rules.budget);
        let value = combine(found, &mut calculator);
        self.steps.fetch_add(calculator.steps_taken(), Relaxed);
        value
    }

    fn owned_bytes(&self, position: &P::Position) -> usize {
        self.rules.game.owned_bytes(position)
    }
}
