//! Birthdays, thermographs, cooling and reduced forms.
//!
//! Each is a [`Calculator::fold`] over the positions of a value: `direct` answers for the
//! positions that need no search, and `combine` for the others, from the answers for their options.

use std::{cell::RefCell, rc::Rc};

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use super::{Calculator, Id, Nus};
use crate::{Dyadic, Thermograph};

impl Calculator<'_> {
    pub fn birthday(&mut self, id: Id) -> Result<u64> {
        let direct = |this: &mut Self, id| Ok(this.form(id).nus.map(Nus::birthday));
        self.fold(id, &mut HashMap::new(), &direct, &|_, _, options| {
            Ok(1 + options.concat().into_iter().max().unwrap_or(0))
        })
    }

    pub fn thermograph(
        &mut self,
        id: Id,
        known: &mut HashMap<Id, Rc<Thermograph>>,
    ) -> Result<Rc<Thermograph>> {
        // With equal stops, the walls have met before there is any tax.
        let direct = |this: &mut Self, id| {
            let form = this.form(id);
            let [left, right] = form.stops;
            let temperature = form.as_number().map_or(Dyadic::ZERO, |number| -number.grain());
            Ok((left == right).then(|| Thermograph::mast(left, temperature).into()))
        };
        self.fold(id, known, &direct, &|_, _, options| {
            Thermograph::of_options(&options).map(Rc::new)
        })
    }

    /// The game in which each move pays a tax of `by`, and a position that is not worth the tax is
    /// its mean. So `{3|1}` cooled by 1/2 is `{5/2|3/2}`, by 1 is `2*`, and by more is 2.
    ///
    /// Source: Conway, *On Numbers and Games*, chapter 9.
    pub fn cooled(&mut self, id: Id, by: Dyadic) -> Result<Id> {
        if by < Dyadic::ZERO {
            return Err(Error::input(format!(
                "a value cannot be cooled by {by}, which is negative"
            )));
        }
        let bonus = self.number(-by)?;
        let thermographs = RefCell::new(HashMap::new());
        let direct = |this: &mut Self, id| {
            let thermograph = this.thermograph(id, &mut thermographs.borrow_mut())?;
            if by > thermograph.temperature() {
                this.number(thermograph.mean()).map(Some)
            } else {
                Ok((by == Dyadic::ZERO).then_some(id))
            }
        };
        self.fold(id, &mut HashMap::new(), &direct, &|this, _, options| {
            this.game_with_bonus(options, bonus)
        })
    }

    /// The simplest game that differs from `id` by an infinitesimal.
    ///
    /// Adding a star to every move, with each position of equal stops taken as its number, sends
    /// all such games to one and the same. Dropping the stars from its numbers gives the answer.
    /// So `{1^|0}` and `{1|*}` both become `{1*|*}`, and then `{1|0}`.
    ///
    /// Sources: Calistrate, "The reduced canonical form of a game", in *Games of No Chance*; for
    /// the proof, Grossman and Siegel, "Reductions of partizan games", in *Games of No Chance 3*.
    pub fn reduced(&mut self, id: Id) -> Result<Id> {
        let star = self.nus(Nus { star: 1, ..Nus::default() })?;
        let heated = self.round_and_heat(id, star)?;
        self.round_and_heat(heated, Id::ZERO)
    }

    /// Makes each position with equal stops that number, and gives every other move `bonus`.
    fn round_and_heat(&mut self, id: Id, bonus: Id) -> Result<Id> {
        let direct = |this: &mut Self, id| {
            let [left, right] = this.form(id).stops;
            (left == right).then(|| this.number(left)).transpose()
        };
        self.fold(id, &mut HashMap::new(), &direct, &|this, _, options| {
            this.game_with_bonus(options, bonus)
        })
    }
}
