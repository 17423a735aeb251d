//! Comparing values.

use grundy_core::Result;

use super::{Calculator, Id, MANY_OPTIONS};
use crate::{Dyadic, Side};

/// Whether one game is at most another, if their stops decide it.
#[inline(always)]
pub(super) fn by_stops(
    [left, right]: [Dyadic; 2],
    [other_left, other_right]: [Dyadic; 2],
) -> Option<bool> {
    if left > other_left || right > other_right {
        Some(false)
    } else {
        (left < other_right).then_some(true)
    }
}

impl Calculator<'_> {
    /// Whether `a <= b`.
    #[inline]
    pub fn at_most(&mut self, a: Id, b: Id) -> Result<bool> {
        if a == b {
            return Ok(true);
        }
        let (first, second) = (self.form(a), self.form(b));
        match (by_stops(first.stops, second.stops), &first.nus, &second.nus) {
            (Some(decided), ..) => Ok(decided),
            (_, Some(first), Some(second)) => Ok(first.at_most(*second)),
            (_, Some(nus), _) | (_, _, Some(nus)) if nus.is_wide() => self.at_most_by_stars(a, b),
            _ => self.at_most_by_options(a, b),
        }
    }

    fn at_most_by_options(&mut self, a: Id, b: Id) -> Result<bool> {
        if let Some(&known) = self.notes.at_most.get(&(a, b)) {
            return Ok(known);
        }
        let in_a = self.moves_worth_making(a, Side::Left)?;
        let in_b = self.moves_worth_making(b, Side::Right)?;
        if in_a.len() + in_b.len() >= MANY_OPTIONS {
            // A move from one game to the other wins their difference. A list that is not sorted
            // can only hide such a move, which the search below then finds.
            if in_a.binary_search(&b).is_ok() || in_b.binary_search(&a).is_ok() {
                return Ok(false);
            }
            self.tick(in_a.len() + in_b.len())?;
        }
        let found = self.deeper(|this| {
            for &option in in_a {
                if this.at_most(b, option)? {
                    return Ok(false);
                }
            }
            for &option in in_b {
                if this.at_most(option, a)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.note_order(a, b, found);
        Ok(found)
    }

    /// Whether `side` likes `a` no better than `b`.
    #[inline]
    pub fn no_better(&mut self, side: Side, a: Id, b: Id) -> Result<bool> {
        if side == Side::Left { self.at_most(a, b) } else { self.at_most(b, a) }
    }
}

impl<'a> Calculator<'a> {
    /// The options to consider beside a game that is not a number: nobody need move in a number then.
    #[inline(always)]
    pub(super) fn moves_worth_making(&mut self, id: Id, side: Side) -> Result<&'a [Id]> {
        if self.form(id).as_number().is_some() { Ok(&[]) } else { self.options(id, side) }
    }
}
