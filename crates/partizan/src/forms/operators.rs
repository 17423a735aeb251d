//! Heating, overheating, Norton products and ordinal sums.
//!
//! Each rebuilds a canonical form from its leaves up, as a [`Calculator::fold`].
//!
//! Source: Siegel, *Combinatorial Game Theory*, chapter II.

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use super::{Calculator, Id, Nus, Options};
use crate::{Dyadic, Side};

impl Calculator<'_> {
    /// The game in which whoever moves gains `by`, until a number is reached.
    pub fn heated(&mut self, id: Id, by: Id) -> Result<Id> {
        let direct = |this: &mut Self, id| Ok(this.form(id).as_number().map(|_| id));
        self.fold(id, &mut HashMap::new(), &direct, &|this, _, options| {
            this.game_with_bonus(options, by)
        })
    }

    /// The game in which whoever moves gains `by`, until an integer is reached, which stands for so
    /// many copies of `unit`.
    pub fn overheated(&mut self, id: Id, unit: Id, by: Id) -> Result<Id> {
        self.in_units(id, unit, &[by])
    }

    /// As overheating, but a move gains the unit and any one incentive of the unit. Those are
    /// `left - unit` and `unit - right`, for its left and right options.
    pub fn norton_product(&mut self, id: Id, unit: Id) -> Result<Id> {
        if let Some(count) = self.integer(id) {
            return self.multiple(count, unit);
        }
        let mut gains = self.options(unit, Side::Left)?.to_vec();
        let double = self.sum(unit, unit)?;
        for &right in self.options(unit, Side::Right)? {
            gains.push(self.difference(double, right)?);
        }
        self.in_units(id, unit, &gains)
    }

    fn integer(&self, id: Id) -> Option<i128> {
        self.form(id).as_number().filter(|number| number.exponent() == 0).map(Dyadic::numerator)
    }

    /// Makes each integer a multiple of `unit`, and gives every other move a choice of `gains`.
    fn in_units(&mut self, id: Id, unit: Id, gains: &[Id]) -> Result<Id> {
        let direct = |this: &mut Self, id| {
            this.integer(id).map(|count| this.multiple(count, unit)).transpose()
        };
        self.fold(id, &mut HashMap::new(), &direct, &|this, _, [left, right]| {
            let mut options = [Options::new(), Options::new()];
            for &gain in gains {
                for &option in &left {
                    options[0].push(this.sum(option, gain)?);
                }
                for &option in &right {
                    options[1].push(this.difference(option, gain)?);
                }
            }
            this.game(options)
        })
    }

    /// The sum of `count` copies, by doubling.
    fn multiple(&mut self, count: i128, unit: Id) -> Result<Id> {
        let copies = count.unsigned_abs();
        let mut total = Id::ZERO;
        for place in (0..u128::BITS - copies.leading_zeros()).rev() {
            total = self.sum(total, total)?;
            if copies >> place & 1 == 1 {
                total = self.sum(total, unit)?;
            }
        }
        if count < 0 { self.negative(total) } else { Ok(total) }
    }

    /// The game in which a player moves in either, and a move in `base` removes `branch`.
    pub fn ordinal_sum(&mut self, base: Id, branch: Id) -> Result<Id> {
        let direct = |this: &mut Self, branch| this.evident_ordinal_sum(base, branch);
        self.fold(branch, &mut HashMap::new(), &direct, &|this, _, moved| {
            let mut options = moved.map(Options::from_vec);
            for side in Side::BOTH {
                options[side as usize].extend_from_slice(this.options(base, side)?);
            }
            this.game(options)
        })
    }

    /// Stalks of one colour add their lengths.
    fn evident_ordinal_sum(&mut self, base: Id, branch: Id) -> Result<Option<Id>> {
        let signs = [base, branch].map(|id| self.integer(id).map(i128::signum));
        if base == Id::ZERO || branch == Id::ZERO || signs[0].is_some() && signs[0] == signs[1] {
            return self.sum(base, branch).map(Some);
        }
        let is_nimber = |nus: &Nus| nus.number == Dyadic::ZERO && nus.ups == 0;
        let [Some(base), Some(branch)] =
            [base, branch].map(|id| self.form(id).nus.filter(is_nimber))
        else {
            return Ok(None);
        };
        let star = base.star.checked_add(branch.star);
        let star = star.ok_or_else(|| Error::overflow("a star beyond 2^32"))?;
        self.nus(Nus { star, ..base }).map(Some)
    }
}
