//! Sums and negatives.

use grundy_core::Result;

use super::{Calculator, Id, Options, memory::SUMS_SHARE, nus::LARGE_STAR};
use crate::Side;

impl Calculator<'_> {
    pub fn sum(&mut self, a: Id, b: Id) -> Result<Id> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Id::ZERO {
            return Ok(b);
        }
        let mut sums = self.arena.sums.shared(self.budget.memory() / SUMS_SHARE).without_copies();
        if let Some(known) = sums.get(&(a, b)) {
            return Ok(known);
        }
        let (first, second) = (self.form(a), self.form(b));
        let found = match (first.nus, second.nus) {
            (Some(first), Some(second)) => self.nus(first.plus(second)?)?,
            _ if self.is_starred(a) || self.is_starred(b) => self.sum_of_starred(a, b)?,
            (Some(nus), None) if nus.star >= LARGE_STAR => self.sum_with_large_star(b, nus)?,
            (None, Some(nus)) if nus.star >= LARGE_STAR => self.sum_with_large_star(a, nus)?,
            _ => self.deeper(|this| {
                let mut options = [Options::new(), Options::new()];
                for (side, (moved, other)) in
                    Side::BOTH.into_iter().flat_map(|side| [(side, (a, b)), (side, (b, a))])
                {
                    for &option in this.moves_worth_making(moved, side)? {
                        options[side as usize].push(this.sum(option, other)?);
                    }
                }
                // Adding a number moves a canonical form without changing its shape.
                let translated = first.as_number().or(second.as_number()).is_some();
                if translated { this.canonical(options) } else { this.game(options) }
            })?,
        };
        sums.insert((a, b), 0, found)?;
        Ok(found)
    }

    pub fn difference(&mut self, a: Id, b: Id) -> Result<Id> {
        let opposite = self.negative(b)?;
        self.sum(a, opposite)
    }

    pub fn negative(&mut self, id: Id) -> Result<Id> {
        if let Some(nus) = self.form(id).nus {
            return self.nus(nus.negative());
        } else if let Some(&known) = self.notes.negatives.get(&id) {
            return Ok(known);
        } else if let Some(&(game, star)) = self.notes.starred.get(&id) {
            let opposite = self.deeper(|this| this.negative(game))?;
            return self.plus_star(opposite, star);
        }
        let found = self.deeper(|this| {
            let mut negated = |side| {
                this.options(id, side)?
                    .iter()
                    .map(|&option| this.negative(option))
                    .collect::<Result<_>>()
            };
            let options = [negated(Side::Right)?, negated(Side::Left)?];
            this.canonical(options)
        })?;
        self.note_negative(id, found);
        Ok(found)
    }

    /// The value of `{left + shift | right - shift}`.
    pub(super) fn spread(&mut self, [left, right]: [Vec<Id>; 2], shift: Id) -> Result<Id> {
        let opposite = self.negative(shift)?;
        let mut moved = |options: Vec<Id>, by| {
            options.into_iter().map(|option| self.sum(option, by)).collect::<Result<_>>()
        };
        let options = [moved(left, shift)?, moved(right, opposite)?];
        self.game(options)
    }
}
