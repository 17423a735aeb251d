//! Birthdays, thermographs, cooling, atomic weights and reduced forms.

use std::{cell::RefCell, rc::Rc};

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use super::{Calculator, Id, Nus};
use crate::{Dyadic, Side, Thermograph};

impl Calculator<'_> {
    pub fn birthday(&mut self, id: Id) -> Result<u64> {
        let direct = |this: &mut Self, id| Ok(this.form(id).nus.map(Nus::birthday));
        self.recurse(id, &mut HashMap::new(), &direct, &|_, _, options| {
            Ok(1 + options.concat().into_iter().max().unwrap_or(0))
        })
    }

    pub fn thermograph(
        &mut self,
        id: Id,
        known: &mut HashMap<Id, Rc<Thermograph>>,
    ) -> Result<Rc<Thermograph>> {
        let direct = |this: &mut Self, id| {
            let form = this.form(id);
            let temperature = form.as_number().map_or(Dyadic::ZERO, |number| -number.grain());
            Ok((form.stops[0] == form.stops[1])
                .then(|| Thermograph::mast(form.stops[0], temperature).into()))
        };
        self.recurse(id, known, &direct, &|_, _, options| {
            Thermograph::of_options(&options).map(Rc::new)
        })
    }

    pub fn cooled(&mut self, id: Id, by: Dyadic) -> Result<Id> {
        if by < Dyadic::ZERO {
            return Err(Error::input(format!(
                "a value cannot be cooled by {by}, which is negative"
            )));
        }
        let (tax, thermographs) = (self.number(-by)?, RefCell::new(HashMap::new()));
        let direct = |this: &mut Self, id| {
            let found = this.thermograph(id, &mut thermographs.borrow_mut())?;
            if by > found.temperature() {
                this.number(found.mean()).map(Some)
            } else {
                Ok((by == Dyadic::ZERO).then_some(id))
            }
        };
        self.recurse(id, &mut HashMap::new(), &direct, &|this, _, options| {
            this.spread(options, tax)
        })
    }

    /// By Calistrate's method: heat by star, and then drop the star from each number that has one.
    pub fn reduced(&mut self, id: Id) -> Result<Id> {
        let star = self.nus(Nus { star: 1, ..Nus::default() })?;
        let nearly_number = |this: &mut Self, id| {
            let [left, right] = this.form(id).stops;
            (left == right).then(|| this.number(left)).transpose()
        };
        let heated =
            self.recurse(id, &mut HashMap::new(), &nearly_number, &|this, _, options| {
                this.spread(options, star)
            })?;
        self.recurse(heated, &mut HashMap::new(), &nearly_number, &|this, _, options| {
            this.spread(options, Id::ZERO)
        })
    }

    pub fn atomic_weight(&mut self, id: Id) -> Result<Id> {
        let largest_star = |this: &mut Self, id| match this.form(id).nus {
            Some(nus) if nus.number != Dyadic::ZERO => {
                Err(Error::input("only an all-small game has an atomic weight"))
            }
            nus => Ok(nus.map(|nus| nus.star)),
        };
        let largest = self.recurse(id, &mut HashMap::new(), &largest_star, &|_, _, stars| {
            Ok(stars.concat().into_iter().max().unwrap_or(0))
        })?;
        let star = largest.checked_add(2).ok_or_else(|| Error::overflow("a star beyond 2^32"))?;
        let (far_star, minus_two) =
            (self.nus(Nus { star, ..Nus::default() })?, self.number((-2).into())?);

        let direct = |this: &mut Self, id| {
            this.form(id).nus.map(|nus| this.number(nus.ups.into())).transpose()
        };
        self.recurse(id, &mut HashMap::new(), &direct, &|this, id, weights| {
            let usual = this.spread(weights.clone(), minus_two)?;
            if this.form(usual).as_number().is_none_or(|number| number.exponent() > 0) {
                return Ok(usual);
            }
            for side in Side::BOTH {
                if this.no_better(side, far_star, id)? {
                    return this.best_integer(side, &weights[!side as usize]);
                }
            }
            Ok(Id::ZERO)
        })
    }

    /// For Left, the largest integer that is at least none of the weights plus 2. Mirrored for Right.
    fn best_integer(&mut self, side: Side, weights: &[Id]) -> Result<Id> {
        let mut best = None;
        for &weight in weights {
            let weight = if side == Side::Left { weight } else { self.negative(weight)? };
            let mut integer = self.form(weight).stops[0].floor()?;
            let candidate = self.number(integer)?;
            if self.at_most(weight, candidate)? {
                integer = integer.plus((-1).into())?;
            }
            best = Some(best.map_or(integer, |best: Dyadic| best.min(integer)));
        }
        let best = best.unwrap_or_default().plus(2.into())?;
        self.number(if side == Side::Left { best } else { -best })
    }
}
