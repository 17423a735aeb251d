//! Comparing two values beside every star at once.
//!
//! The question is: for which `d` is `A + *d <= B`? Left, moving first in `A + *d - B`, must have
//! no good move. Call `d` *safe* for `A <= B` if she has none in `A` or `B`, which is the same
//! question about their options. Her moves in the star are good if `B <= A + *j` for some `j < d`.
//!
//! So let `p` be the least star that is safe for `A <= B`, and `q` the least for `B <= A`. If
//! `p < q`, then `A + *p <= B`, which gives Right a good move from every larger star. Left then never
//! has one, and the answer is all the safe stars. If `p > q` it is none, by symmetry. If `p = q`,
//! then `A + *p = B` and the answer is `p` alone. For nimbers this is the mex rule.

use grundy_core::Result;

use super::{Calculator, Id, Nus, Stars, order::by_stops};
use crate::Side;

impl Calculator<'_> {
    /// A value as one that shows no star, and a star.
    pub(super) fn without_star(&mut self, id: Id) -> Result<(Id, u32)> {
        match self.form(id).nus {
            Some(nus) if nus.star > 0 => Ok((self.nus(Nus { star: 0, ..nus })?, nus.star)),
            _ => Ok((id, 0)),
        }
    }

    /// The stars `d` for which `side` likes `a + *d` no better than `b`.
    pub(super) fn stars_no_better(&mut self, side: Side, a: Id, b: Id) -> Result<Stars> {
        if side == Side::Left { self.stars_at_most(a, b) } else { self.stars_at_most(b, a) }
    }

    /// Whether `a <= b`, without listing the options of a star.
    #[inline(never)]
    pub(super) fn at_most_by_stars(&mut self, a: Id, b: Id) -> Result<bool> {
        let (a, star) = self.without_star(a)?;
        let (b, other_star) = self.without_star(b)?;
        Ok(self.stars_at_most(a, b)?.contains(star ^ other_star))
    }

    /// The stars `d` for which `a + *d <= b`.
    pub(super) fn stars_at_most(&mut self, a: Id, b: Id) -> Result<Stars> {
        self.tick(1)?;
        let first = self.form(a);
        let second = self.form(b);
        if let Some(decided) = by_stops(first.stops, second.stops) {
            return Ok(all_or_none(decided));
        } else if a == b {
            return Ok(Stars::one(0));
        } else if let (Some(first), Some(second)) = (first.nus, second.nus) {
            let star = first.star ^ second.star;
            return Ok(match i64::from(second.ups) - i64::from(first.ups) {
                0 => Stars::one(star),
                // Up is confused with star, and greater than every other nimber.
                1 => Stars::one(star ^ 1).complement(),
                ups => all_or_none(ups > 0),
            });
        }
        let (a, star) = self.without_star(a)?;
        let (b, other_star) = self.without_star(b)?;
        if let Some(known) = self.cache.stars.get(&(a, b)) {
            return Ok(known.plus(star ^ other_star));
        }
        let found = self.deeper(|this| {
            let safe = this.safe_stars(a, b)?;
            if safe.is_empty() { Ok(safe) } else { Ok(settle(safe, &this.safe_stars(b, a)?)) }
        })?;
        self.remember_stars(a, b, found.clone());
        Ok(found.plus(star ^ other_star))
    }

    /// The stars that are safe for `a <= b`, where one of the two is not a [`Nus`].
    fn safe_stars(&mut self, a: Id, b: Id) -> Result<Stars> {
        if let Some(decided) = by_stops(self.form(a).stops, self.form(b).stops) {
            return Ok(all_or_none(decided));
        }
        let in_a = self.moves_worth_making(a, Side::Left)?;
        let in_b = self.moves_worth_making(b, Side::Right)?;
        let safe = self.stars_unreached(Side::Left, in_a, b)?;
        if safe.is_empty() {
            return Ok(safe);
        }
        Ok(safe.without(&self.stars_unreached(Side::Right, in_b, a)?.complement()))
    }

    /// The stars `d` for which none of `options` is as good for `side` as `target + *d`.
    pub(super) fn stars_unreached(
        &mut self,
        side: Side,
        options: &[Id],
        target: Id,
    ) -> Result<Stars> {
        let mut reached = Vec::new();
        for &option in options {
            let stars = self.stars_no_better(side, target, option)?;
            if stars.is_all() {
                return Ok(Stars::default());
            }
            reached.extend(stars.runs());
        }
        Ok(Stars::from_runs(reached).complement())
    }
}

/// The stars for which `A + *d <= B`, from those that are safe for it and for the opposite.
pub(super) fn settle(safe: Stars, opposite: &Stars) -> Stars {
    match (safe.least(), opposite.least()) {
        (Some(least), Some(rival)) if rival < least => Stars::default(),
        (Some(least), Some(rival)) if rival == least => Stars::one(least),
        _ => safe,
    }
}

pub(super) fn all_or_none(all: bool) -> Stars {
    if all { Stars::all() } else { Stars::default() }
}
