//! Comparing values.
//!
//! `A <= B` means that Left, moving first, loses `A - B`. She wins it by a move in `A` to an option
//! that is at least `B`, or by a move in `-B`, to a right option of `B` that is at most `A`. So
//! `A <= B` exactly when there is neither, which is the same question about smaller games.
//!
//! That search is the last resort, because the *stops* usually decide. The left stop is the number
//! at which play ends if Left begins and both stop as soon as the game is a number. If `A <= B`,
//! neither stop of `A` is above that of `B`. And a game is less than every number above its left
//! stop, and greater than every number below its right stop.
//!
//! `{1|-1}` has stops 1 and -1. They show that it is at most 2, and is not at most 0. Against 1
//! they say nothing, and the search finds Left's move to 1: it is not at most 1.
//!
//! Source: Siegel, *Combinatorial Game Theory*, sections II.1 and II.3.

use std::cmp::Ordering;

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

impl<'a> Calculator<'a> {
    /// How `a` compares with `b`, or `None` if they are confused.
    pub fn compare(&mut self, a: Id, b: Id) -> Result<Option<Ordering>> {
        Ok(if a == b {
            Some(Ordering::Equal)
        } else if self.at_most(a, b)? {
            Some(Ordering::Less)
        } else {
            self.at_most(b, a)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `side` likes `a` no better than `b`.
    #[inline]
    pub fn no_better(&mut self, side: Side, a: Id, b: Id) -> Result<bool> {
        if side == Side::Left { self.at_most(a, b) } else { self.at_most(b, a) }
    }

    /// Whether `a <= b`, by the cheapest rule that decides it.
    #[inline]
    pub fn at_most(&mut self, a: Id, b: Id) -> Result<bool> {
        if a == b {
            return Ok(true);
        }
        let first = self.form(a);
        let second = self.form(b);
        if let Some(decided) = by_stops(first.stops, second.stops) {
            return Ok(decided);
        }
        match (&first.nus, &second.nus) {
            (Some(first), Some(second)) => Ok(first.at_most(*second)),
            (Some(nus), _) | (_, Some(nus)) if nus.is_number_and_large_star() => {
                self.at_most_by_stars(a, b)
            }
            _ => self.at_most_by_options(a, b),
        }
    }

    /// Whether `a <= b`, by looking for Left's winning move in `a - b`.
    fn at_most_by_options(&mut self, a: Id, b: Id) -> Result<bool> {
        debug_assert!(self.form(a).nus.is_none() || self.form(b).nus.is_none());
        if let Some(&known) = self.cache.at_most.get(&(a, b)) {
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
        self.remember_order(a, b, found);
        Ok(found)
    }

    /// The options to consider beside a game that is not a number. A number has none, by the number
    /// avoidance theorem: whoever can win such a sum can win it by moving in the other game.
    #[inline(always)]
    pub(super) fn moves_worth_making(&mut self, id: Id, side: Side) -> Result<&'a [Id]> {
        if self.form(id).as_number().is_some() { Ok(&[]) } else { self.options(id, side) }
    }
}
