//! Sums and negatives.
//!
//! A move in `A + B` is a move in one of them, so each option of the sum is a smaller sum. Those
//! are found first, each once, and then the whole is simplified. `{1|-1} + *` has the options
//! `{1*, {1|-1} | -1*, {1|-1}}`, and without the dominated ones it is `{1*|-1*}`.
//!
//! Three kinds of sum need less. Two of the form [`Nus`](super::Nus) add part by part. A large
//! star is added by [`star_sums`](super::star_sums). And if `x` is a number and `G` is not, then
//! `G + x` is `G` with `x` added to each option: the number translation theorem. That keeps every
//! comparison between positions of `G`, so the result is canonical as it stands.
//!
//! Source: Siegel, *Combinatorial Game Theory*, sections II.1 and II.3.

use grundy_core::Result;

use super::{Calculator, Id, Options, memory::SUMS_SHARE, nus::LARGE_STAR};
use crate::Side;

impl Calculator<'_> {
    pub fn sum(&mut self, a: Id, b: Id) -> Result<Id> {
        // One order serves for both, and 0 is the least `Id`.
        let older = a.min(b);
        let newer = a.max(b);
        if older == Id::ZERO {
            return Ok(newer);
        }
        let mut sums = self.arena.sums.shared(self.budget.memory() / SUMS_SHARE).without_copies();
        if let Some(known) = sums.get(&(older, newer)) {
            return Ok(known);
        }
        let found = self.new_sum(older, newer)?;
        sums.insert((older, newer), 0, found)?;
        Ok(found)
    }

    /// A sum that is not remembered, by the cheapest rule that gives it.
    #[inline]
    fn new_sum(&mut self, a: Id, b: Id) -> Result<Id> {
        match (self.form(a).nus, self.form(b).nus) {
            (Some(first), Some(second)) => self.nus(first.plus(second)?),
            _ if self.is_starred(a) || self.is_starred(b) => self.sum_of_starred(a, b),
            (Some(nus), None) if nus.star >= LARGE_STAR => self.sum_with_large_star(b, nus),
            (None, Some(nus)) if nus.star >= LARGE_STAR => self.sum_with_large_star(a, nus),
            _ => self.deeper(|this| this.sum_by_options(a, b)),
        }
    }

    #[inline]
    fn sum_by_options(&mut self, a: Id, b: Id) -> Result<Id> {
        let numbers = [a, b].map(|id| self.form(id).as_number().is_some());
        debug_assert!(numbers != [true; 2], "a number is avoided only beside another kind of game");
        let mut options = [Options::new(), Options::new()];
        for side in Side::BOTH {
            for (moved, other) in [(a, b), (b, a)] {
                for &option in self.moves_worth_making(moved, side)? {
                    options[side as usize].push(self.sum(option, other)?);
                }
            }
        }
        if numbers.contains(&true) { self.canonical(options) } else { self.game(options) }
    }

    pub fn difference(&mut self, a: Id, b: Id) -> Result<Id> {
        let opposite = self.negative(b)?;
        self.sum(a, opposite)
    }

    /// The game with the sides exchanged. The mirror image of a canonical form is canonical.
    pub fn negative(&mut self, id: Id) -> Result<Id> {
        if let Some(nus) = self.form(id).nus {
            return self.nus(nus.negative());
        }
        if let Some(&known) = self.cache.negatives.get(&id) {
            return Ok(known);
        }
        if let Some(&(game, star)) = self.cache.starred.get(&id) {
            // A star is its own negative.
            let opposite = self.deeper(|this| this.negative(game))?;
            return self.plus_star(opposite, star);
        }
        let found = self.deeper(|this| {
            let left = this.negated_options(id, Side::Right)?;
            let right = this.negated_options(id, Side::Left)?;
            this.canonical([left, right])
        })?;
        self.remember_negative(id, found);
        Ok(found)
    }

    fn negated_options(&mut self, id: Id, side: Side) -> Result<Options> {
        self.options(id, side)?.iter().map(|&option| self.negative(option)).collect()
    }

    /// The value of `{left + bonus | right - bonus}`, in which whoever moves gains `bonus`.
    pub(super) fn game_with_bonus(&mut self, [left, right]: [Vec<Id>; 2], bonus: Id) -> Result<Id> {
        let opposite = self.negative(bonus)?;
        let mut moved = |options: Vec<Id>, by| {
            options.into_iter().map(|option| self.sum(option, by)).collect::<Result<_>>()
        };
        let options = [moved(left, bonus)?, moved(right, opposite)?];
        self.game(options)
    }
}
