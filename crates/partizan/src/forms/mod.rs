//! Canonical forms, each stored once and known by a small number, and the arithmetic on them.
//!
//! An [`Arena`] holds each [`Form`] under an [`Id`]. The commonest are a number, ups and a star: a
//! [`Nus`]. All work is done by a [`Calculator`], which minds the limits of one call, and whose
//! methods are spread over these files. Read the first three first, in this order.
//!
//! | File | Its job |
//! |---|---|
//! | [`order`] | Whether one value is at most another |
//! | [`simplify`], with [`dominance`] and [`draft`] | From any options to the canonical form |
//! | [`sums`] | Sums and negatives |
//! | [`star_order`], [`star_sums`], [`stars`] | The same beside a large star, without its options |
//! | [`measures`], [`atomic_weight`], [`text`] | What is found from a finished form |
//! | [`operators`] | Heating, overheating, Norton products and ordinal sums |
//! | [`transfer`] | Values across stores |
//! | [`memory`], [`cache`] | What is remembered, and what that may cost |

mod arena;
mod atomic_weight;
mod cache;
mod dominance;
mod draft;
mod form;
mod measures;
mod memory;
mod nus;
mod operators;
mod order;
mod simplify;
mod star_order;
mod star_sums;
mod stars;
mod sums;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod transfer;

use std::sync::MutexGuard;

pub(crate) use arena::Arena;
use cache::ThreadCache;
pub(crate) use form::{Form, Id, Options};
use grundy_core::{Error, Result, engine::Budget};
use hashbrown::HashMap;
pub(crate) use memory::Lease;
use memory::{Owner, STACK_BYTES_PER_LEVEL};
pub(crate) use nus::{MOST_LISTED, Nus, too_many_options};
use stars::Stars;
pub(crate) use text::MOST_NESTING;

use crate::{Dyadic, Side};

/// How deep any operation may go into a value. The stack for that is about 150 MB.
const MOST_DEPTH: usize = 100_000;

/// From this many options up, it pays to look for those that need no comparison.
const MANY_OPTIONS: usize = 32;

/// How many steps, each about one comparison, pass between two looks at the clock. Fewer
/// would stop a call sooner, and spend more of it on looking.
const STEPS_BETWEEN_CHECKS: usize = 4096;

/// The stack is paid for this many levels at a time, and the first of them are free. So a
/// shallow call never touches the ledger, which all threads share.
const LEVELS_PER_LEASE: usize = 250;

/// The room on the stack is measured once in this many levels, since measuring is not free.
const LEVELS_BETWEEN_STACK_CHECKS: usize = 8;

/// With less room than this, more is allocated. It covers the levels up to the next check many
/// times over, since frames are far larger in a build without optimisation.
const LEAST_STACK_BYTES: usize = 256 << 10;

/// How much stack is allocated at once: enough that a deep recursion seldom needs to.
const NEW_STACK_BYTES: usize = 4 << 20;

/// One thread's access to an [`Arena`] for the length of one call.
pub(crate) struct Calculator<'a> {
    arena: &'a Arena,
    cache: MutexGuard<'a, ThreadCache>,
    budget: &'a Budget,
    /// How many levels of recursion are under way.
    depth: usize,
    /// The depth to which the stack is paid for.
    paid_depth: usize,
    /// The steps since the last look at the clock.
    steps: usize,
    /// The steps before that.
    earlier_steps: u64,
    /// The memory of the stack and of the tables that last for one call.
    lease: Lease<'a>,
}

impl<'a> Calculator<'a> {
    pub fn new(arena: &'a Arena, budget: &'a Budget) -> Self {
        Self {
            arena,
            cache: arena.cache(),
            budget,
            depth: 0,
            paid_depth: LEVELS_PER_LEASE,
            steps: 0,
            earlier_steps: 0,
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

    /// Stores the options of a [`Nus`], and returns those of `side`.
    #[cold]
    fn list_options(&mut self, form: &'a Form, side: Side) -> Result<&'a [Id]> {
        debug_assert!(form.nus.is_some(), "every other form is stored with its options");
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

    /// The steps of work since it was made.
    pub fn steps_taken(&self) -> u64 {
        self.earlier_steps + self.steps as u64
    }

    /// Counts steps of work, and now and then fails if the call must stop.
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        #[cfg(test)]
        tests::STEPS.set(tests::STEPS.get() + self.steps);
        self.earlier_steps += std::mem::take(&mut self.steps) as u64;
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
        debug_assert!(self.depth <= self.paid_depth);
        if self.depth == self.paid_depth {
            self.pay_for_stack()?;
        }
        self.depth += 1;
        let result = if self.depth.is_multiple_of(LEVELS_BETWEEN_STACK_CHECKS) {
            stacker::maybe_grow(LEAST_STACK_BYTES, NEW_STACK_BYTES, || work(self))
        } else {
            work(self)
        };
        self.depth -= 1;
        result
    }

    /// A function of a value that depends on the same function of its options, found once for each.
    /// Where `direct` has no answer, `combine` makes one from those of Left's and Right's options.
    fn fold<T: Clone + Owner>(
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
                        options[side as usize].push(this.fold(option, known, direct, combine)?);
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
