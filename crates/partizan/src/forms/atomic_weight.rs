//! About how many ups an all-small game is worth.
//!
//! The weight of `G` is `{left - 2 | right + 2}`, over the weights of its options, unless that is
//! an integer. Then `G` is compared with a *remote star*, one that is no position of `G`:
//!
//! - If `G` is greater, the weight is the largest integer that is at least no `right + 2`.
//! - If `G` is less, it is the least integer that is at most no `left - 2`.
//! - If they are confused, it is 0.
//!
//! Both options of `^ = {0|*}` weigh 0, and `{-2|2}` is the integer 0. Since `^` is greater than
//! `*2`, its weight is the largest integer below 2, which is 1.
//!
//! That this is right is the atomic weight calculus of Berlekamp, Conway and Guy, *Winning Ways*,
//! chapter 7. Siegel proves it in *Combinatorial Game Theory*, section II.7.

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use super::{Calculator, Id, Nus};
use crate::{Dyadic, Side};

/// The 2 of the rule: what a move costs in weight.
const MOVE_COST: i32 = 2;

impl Calculator<'_> {
    pub fn atomic_weight(&mut self, id: Id) -> Result<Id> {
        let remote_star = self.remote_star(id)?;
        let bonus = self.number((-MOVE_COST).into())?;
        let direct = |this: &mut Self, id| {
            this.form(id).nus.map(|nus| this.number(nus.ups.into())).transpose()
        };
        self.fold(id, &mut HashMap::new(), &direct, &|this, id, weights| {
            let usual = this.game_with_bonus(weights.clone(), bonus)?;
            let is_integer = this.form(usual).as_number().is_some_and(|it| it.exponent() == 0);
            if !is_integer {
                return Ok(usual);
            }
            for side in Side::BOTH {
                if this.no_better(side, remote_star, id)? {
                    return this.best_integer(side, &weights[!side as usize]);
                }
            }
            Ok(Id::ZERO)
        })
    }

    /// A star larger than any in `id`. It is an error if `id` is not all-small.
    fn remote_star(&mut self, id: Id) -> Result<Id> {
        let direct = |this: &mut Self, id| match this.form(id).nus {
            Some(nus) if nus.number != Dyadic::ZERO => {
                Err(Error::input("only an all-small game has an atomic weight"))
            }
            nus => Ok(nus.map(|nus| nus.star)),
        };
        let largest = self.fold(id, &mut HashMap::new(), &direct, &|_, _, stars| {
            Ok(stars.concat().into_iter().max().unwrap_or(0))
        })?;
        // A move in an up flips the lowest bit of its star, so `largest + 1` may be a position.
        let star = largest.checked_add(2).ok_or_else(|| Error::overflow("a star beyond 2^32"))?;
        self.nus(Nus { star, ..Nus::default() })
    }

    /// For Left, the largest integer that is at least none of the weights plus 2. Mirrored for Right.
    fn best_integer(&mut self, side: Side, weights: &[Id]) -> Result<Id> {
        debug_assert!(!weights.is_empty(), "in an all-small game both sides can move, or neither");
        let mut best: Option<Dyadic> = None;
        for &weight in weights {
            let weight = if side == Side::Left { weight } else { self.negative(weight)? };
            // Every number above the left stop is at least the weight, and none below it is.
            let mut integer = self.form(weight).stops[0].floor()?;
            let candidate = self.number(integer)?;
            if self.at_most(weight, candidate)? {
                integer = integer.plus((-1).into())?;
            }
            best = Some(best.map_or(integer, |best| best.min(integer)));
        }
        let best = best.unwrap_or_default().plus(MOVE_COST.into())?;
        self.number(if side == Side::Left { best } else { -best })
    }
}
