//! Canonical forms, each stored once and known by a small number, and the arithmetic on them.

mod arena;
mod dominance;
mod measures;
mod memory;
mod notes;
mod nus;
mod order;
mod simplify;
mod star_order;
mod star_sums;
mod stars;
mod sums;
#[cfg(test)]
mod tests;
mod text;

use std::sync::MutexGuard;

pub(crate) use arena::{Arena, Form, Id, Options};
use grundy_core::{Error, Result, engine::Budget};
use hashbrown::HashMap;
pub(crate) use memory::Lease;
use memory::{Owner, STACK_BYTES_PER_LEVEL};
use notes::Notes;
pub(crate) use nus::Nus;
use stars::Stars;
pub(crate) use text::MOST_NESTING;

use crate::{Dyadic, Side};

/// How deep any operation may go into a value.
const MOST_DEPTH: usize = 100_000;

/// From this many options up, it pays to look for those that need no comparison.
const MANY_OPTIONS: usize = 32;

/// How many steps, each about one comparison, pass between two looks at the clock.
const STEPS_BETWEEN_CHECKS: usize = 4096;

/// The stack is paid for this many levels at a time, and the first of them are free.
const LEVELS_PER_LEASE: usize = 250;

/// One thread's access to an [`Arena`] for the length of one call.
pub(crate) struct Calculator<'a> {
    arena: &'a Arena,
    notes: MutexGuard<'a, Notes>,
    budget: &'a Budget,
    depth: usize,
    /// The depth to which the stack is paid for.
    paid_depth: usize,
    steps: usize,
    /// The memory of the stack and of the tables that last for one call.
    lease: Lease<'a>,
}

impl<'a> Calculator<'a> {
    pub fn new(arena: &'a Arena, budget: &'a Budget) -> Self {
        Self {
            arena,
            notes: arena.notes(),
            budget,
            depth: 0,
            paid_depth: LEVELS_PER_LEASE,
            steps: 0,
            lease: arena.ledger.lease(),
        }
    }

    #[inline]
    pub fn form(&self, id: Id) -> &'a Form {
        self.arena.form(id)
    }

    pub fn nus(&mut self, nus: Nus) -> Result<Id> {
        self.arena.intern_nus(nus, self.budget)
    }

    pub fn number(&mut self, number: Dyadic) -> Result<Id> {
        self.nus(number.into())
    }

    /// The canonical options of one side.
    #[inline]
    pub fn options(&mut self, id: Id, side: Side) -> Result<&'a [Id]> {
        let form = self.form(id);
        form.options(side).map_or_else(|| self.list_options(form, side), Ok)
    }

    #[cold]
    fn list_options(&mut self, form: &'a Form, side: Side) -> Result<&'a [Id]> {
        let nus = form.nus.unwrap_or_default();
        let mut listed = [Options::new(), Options::new()];
        for side in Side::BOTH {
            listed[side as usize] = nus
                .options(side)?
                .into_iter()
                .map(|option| self.nus(option))
                .collect::<Result<_>>()?;
        }
        self.arena.list_options(form, &listed, side, self.budget)
    }

    /// Counts steps of work, and now and then fails if the call must stop.
    #[inline]
    fn tick(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        #[cfg(test)]
        tests::STEPS.set(tests::STEPS.get() + self.steps);
        self.steps = 0;
        self.budget.check()
    }

    #[cold]
    fn pay_for_stack(&mut self) -> Result<()> {
        if self.depth >= MOST_DEPTH {
            return Err(Error::overflow(format!("a value over {MOST_DEPTH} moves deep")));
        }
        self.lease.grow(LEVELS_PER_LEASE * STACK_BYTES_PER_LEVEL, self.budget, || {
            format!("a value is over {} moves deep", self.depth)
        })?;
        self.paid_depth = MOST_DEPTH.min(self.paid_depth + LEVELS_PER_LEASE);
        Ok(())
    }

    /// Runs one level of a recursion, on more stack if need be, and minds the limits.
    #[inline]
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tick(1)?;
        if self.depth == self.paid_depth {
            self.pay_for_stack()?;
        }
        self.depth += 1;
        let result = if self.depth.is_multiple_of(8) {
            stacker::maybe_grow(256 << 10, 4 << 20, || work(self))
        } else {
            work(self)
        };
        self.depth -= 1;
        result
    }

    /// A function of a value that depends on the same function of its options, found once for each.
    fn recurse<T: Clone + Owner>(
        &mut self,
        id: Id,
        known: &mut HashMap<Id, T>,
        direct: &impl Fn(&mut Self, Id) -> Result<Option<T>>,
        combine: &impl Fn(&mut Self, Id, [Vec<T>; 2]) -> Result<T>,
    ) -> Result<T> {
        if let Some(found) = known.get(&id) {
            return Ok(found.clone());
        }
        let found = match direct(self, id)? {
            Some(found) => found,
            None => self.deeper(|this| {
                let mut options = [Vec::new(), Vec::new()];
                for side in Side::BOTH {
                    for &option in this.options(id, side)? {
                        options[side as usize].push(this.recurse(option, known, direct, combine)?);
                    }
                }
                this.tick(options[0].len() + options[1].len())?;
                combine(this, id, options)
            })?,
        };
        let bytes = memory::growth(known) + found.owned_bytes();
        self.lease
            .grow(bytes, self.budget, || format!("a value has over {} positions", known.len()))?;
        known.insert(id, found.clone());
        Ok(found)
    }
}
