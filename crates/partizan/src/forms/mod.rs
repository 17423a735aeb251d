//! Canonical forms, each stored once and known by a small number, and the arithmetic on them.

mod arena;
mod measures;
mod nus;
mod order;
mod simplify;
mod sums;
mod text;

use std::sync::MutexGuard;

pub(crate) use arena::{Arena, Form, Id, Options};
use grundy_core::{Error, Result, engine::Budget};
use hashbrown::HashMap;
pub(crate) use nus::Nus;
pub(crate) use text::MOST_NESTING;

use crate::{Dyadic, Side};

/// How deep any operation may go into a value.
const MOST_DEPTH: usize = 100_000;

/// One thread's memory of comparisons and negatives.
#[derive(Default)]
pub(crate) struct Notes {
    at_most: HashMap<(Id, Id), bool>,
    negatives: HashMap<Id, Id>,
}

/// One thread's access to an [`Arena`] for the length of one call.
pub(crate) struct Calculator<'a> {
    arena: &'a Arena,
    notes: MutexGuard<'a, Notes>,
    budget: &'a Budget,
    depth: usize,
    steps: u32,
}

impl<'a> Calculator<'a> {
    pub fn new(arena: &'a Arena, budget: &'a Budget) -> Self {
        Self { arena, notes: arena.notes(), budget, depth: 0, steps: 0 }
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
        if let Some(options) = form.options(side) {
            return Ok(options);
        }
        let nus = form.nus.unwrap_or_default();
        let mut listed = [Options::new(), Options::new()];
        for side in Side::BOTH {
            listed[side as usize] = nus
                .options(side)?
                .into_iter()
                .map(|option| self.nus(option))
                .collect::<Result<_>>()?;
        }
        Ok(self.arena.list_options(form, &listed, side))
    }

    /// Runs one level of a recursion, on more stack if need be, and minds the limits.
    #[inline]
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.steps == 4096 {
            self.steps = 0;
            self.budget.check()?;
            if self.notes.at_most.allocation_size()
                > self.budget.memory() / (8 * self.budget.threads())
            {
                self.notes.at_most.clear();
            }
        }
        if self.depth == MOST_DEPTH {
            return Err(Error::overflow(format!("a value over {MOST_DEPTH} moves deep")));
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
    fn recurse<T: Clone>(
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
                combine(this, id, options)
            })?,
        };
        known.insert(id, found.clone());
        Ok(found)
    }
}
