//! Comparing stored values with a game that is still being simplified.
//!
//! The rules are those of [`order`](super::order) and [`star_order`](super::star_order), which hold
//! for any form of a game. But a draft has no [`Id`], since only canonical forms are stored, so it
//! carries its own options, stops and remembered comparisons.

use grundy_core::Result;
use hashbrown::HashMap;

use super::{
    Calculator, Id, Options, Stars,
    order::by_stops,
    star_order::{all_or_none, settle},
};
use crate::{Dyadic, Side};

/// Down to this depth a comparison is not remembered: few are asked twice, and most drafts then
/// never allocate a table. Below it, forgetting would take exponential time.
const UNREMEMBERED_DEPTH: usize = 1;

/// A game that is not a number and has no dominated options, but may have some that reverse.
pub(super) struct Draft<'a> {
    options: &'a [Options; 2],
    /// The sorted options, dominated ones included, if there were many.
    given: Option<&'a [Options; 2]>,
    stops: [Dyadic; 2],
    /// What [`Calculator::no_better_than_draft`] has found.
    compared: HashMap<(Side, Id), bool>,
    /// What [`Calculator::stars_no_better_than_draft`] has found.
    stars: Vec<((Side, Dyadic), Stars)>,
}

impl<'a> Draft<'a> {
    #[inline]
    pub fn new(
        options: &'a [Options; 2],
        given: Option<&'a [Options; 2]>,
        stops: [Dyadic; 2],
    ) -> Self {
        debug_assert!(options.iter().all(|list| list.is_sorted()));
        debug_assert!(stops[0] >= stops[1], "with crossed stops it would be a number");
        Self { options, given, stops, compared: HashMap::new(), stars: Vec::new() }
    }

    /// The sorted options of one side.
    #[inline]
    pub fn options(&self, side: Side) -> &'a Options {
        &self.options[side as usize]
    }

    /// Whether `side` likes a game with these stops no better than the draft, if they decide it.
    #[inline]
    fn by_stops(&self, side: Side, stops: [Dyadic; 2]) -> Option<bool> {
        if side == Side::Left { by_stops(stops, self.stops) } else { by_stops(self.stops, stops) }
    }

    /// Whether `id` is known to be one of the options that `side` was given.
    #[inline]
    fn was_given(&self, side: Side, id: Id) -> bool {
        self.given.is_some_and(|given| given[side as usize].binary_search(&id).is_ok())
    }
}

impl Calculator<'_> {
    /// Whether `side` likes `id` no better than the draft.
    pub(super) fn no_better_than_draft(
        &mut self,
        side: Side,
        id: Id,
        draft: &mut Draft,
    ) -> Result<bool> {
        let form = self.form(id);
        let decided = draft.by_stops(side, form.stops);
        if let Some(known) = decided.or_else(|| draft.compared.get(&(side, id)).copied()) {
            return Ok(known);
        }
        // The other side wins the difference by moving from the draft to `id`.
        if draft.was_given(!side, id) {
            return Ok(false);
        }
        if let Some(nus) = form.nus.filter(|nus| nus.is_number_and_large_star()) {
            let stars = self.stars_no_better_than_draft(side, nus.number, draft)?;
            return Ok(stars.contains(nus.star));
        }
        // It holds unless the other side has a good move in the draft, or `side` has one in `id`.
        for &option in draft.options(!side) {
            if self.no_better(side, option, id)? {
                return Ok(false);
            }
        }
        let found = self.deeper(|this| {
            for &option in this.moves_worth_making(id, side)? {
                if this.no_better_than_draft(!side, option, draft)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        if self.depth > UNREMEMBERED_DEPTH {
            draft.compared.insert((side, id), found);
        }
        Ok(found)
    }

    /// The stars `d` for which `side` likes `number + *d` no better than the draft.
    pub(super) fn stars_no_better_than_draft<'d>(
        &mut self,
        side: Side,
        number: Dyadic,
        draft: &'d mut Draft,
    ) -> Result<&'d Stars> {
        let question = (side, number);
        if let Some(place) = draft.stars.iter().position(|(asked, _)| *asked == question) {
            return Ok(&draft.stars[place].1);
        }
        let id = self.number(number)?;
        let mut safe = |side| match draft.by_stops(side, [number; 2]) {
            Some(decided) => Ok(all_or_none(decided)),
            None => self.stars_unreached(!side, draft.options(!side), id),
        };
        let found = settle(safe(side)?, &safe(!side)?);
        draft.stars.push((question, found));
        Ok(&draft.stars[draft.stars.len() - 1].1)
    }
}
