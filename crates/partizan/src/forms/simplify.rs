//! From any options to the canonical form: drop those that are dominated, bypass those that reverse.

use grundy_core::Result;
use hashbrown::HashMap;

use super::{
    Calculator, Id, MANY_OPTIONS, Nus, Options, Stars,
    arena::shared_start,
    order::by_stops,
    star_order::{all_or_none, settle},
};
use crate::{Dyadic, Side};

/// A game that is not a number and has no [`Id`] yet.
struct Draft<'a> {
    options: &'a [Options; 2],
    /// The sorted options, dominated ones included, if there were many.
    given: Option<&'a [Options; 2]>,
    stops: [Dyadic; 2],
    compared: HashMap<(Side, Id), bool>,
    /// What [`Calculator::stars_no_better_than_draft`] has found.
    stars: Vec<(Side, Dyadic, Stars)>,
}

impl Draft<'_> {
    /// Whether `side` likes a game with these stops no better than the draft, if they decide it.
    #[inline]
    fn by_stops(&self, side: Side, stops: [Dyadic; 2]) -> Option<bool> {
        if side == Side::Left { by_stops(stops, self.stops) } else { by_stops(self.stops, stops) }
    }
}

fn sort_distinct(options: &mut Options) {
    options.sort_unstable();
    options.dedup();
}

impl Calculator<'_> {
    /// The value of `{left | right}`.
    pub fn game(&mut self, mut options: [Options; 2]) -> Result<Id> {
        options.iter_mut().for_each(sort_distinct);
        let given = (options[0].len() + options[1].len() >= MANY_OPTIONS).then(|| options.clone());
        for side in Side::BOTH {
            self.drop_dominated(side, &mut options[side as usize])?;
        }
        let stops = match self.stops_or_number(&options)? {
            Ok(stops) => stops,
            Err(number) => return self.number(number),
        };
        if let Some(id) = self.arena.find(&options) {
            return Ok(id);
        }
        let mut draft = Draft {
            options: &options,
            given: given.as_ref(),
            stops,
            compared: HashMap::new(),
            stars: Vec::new(),
        };
        let canonical =
            [self.bypass(Side::Left, &mut draft)?, self.bypass(Side::Right, &mut draft)?];
        self.canonical(canonical)
    }

    /// The form with these options, which are known to be canonical and not those of a number.
    pub(super) fn canonical(&mut self, mut options: [Options; 2]) -> Result<Id> {
        options.iter_mut().for_each(|options| options.sort_unstable());
        let stops = Side::BOTH.map(|side| self.stop(side, &options).unwrap_or_default());
        let all_nus = |side: usize| {
            options[side].iter().map(|&id| self.form(id).nus).collect::<Option<Vec<_>>>()
        };
        if stops[0] == stops[1]
            && let (Some(left), Some(right)) = (all_nus(0), all_nus(1))
            && let Some(nus) = Nus::with_options(&left, &right)
        {
            return self.nus(nus);
        }
        self.arena.intern_options(&options, stops, self.budget)
    }

    /// The best stop that `side` can reach by moving first.
    fn stop(&self, side: Side, options: &[Options; 2]) -> Option<Dyadic> {
        let stops =
            options[side as usize].iter().map(|&option| self.form(option).stops[!side as usize]);
        if side == Side::Left { stops.max() } else { stops.min() }
    }

    /// By the simplicity rule, a game is the simplest number that no left option is at least and
    /// no right option is at most, if there is one. Otherwise these are its stops.
    fn stops_or_number(
        &mut self,
        options: &[Options; 2],
    ) -> Result<std::result::Result<[Dyadic; 2], Dyadic>> {
        let stops = Side::BOTH.map(|side| self.stop(side, options));
        if let [Some(left), Some(right)] = stops
            && left > right
        {
            return Ok(Ok([left, right]));
        }
        let mut limits = [None; 2];
        for (side, stop) in Side::BOTH.into_iter().zip(stops) {
            let Some(stop) = stop else { continue };
            let allowed = !self.reaches(side, &options[side as usize], stop)?;
            limits[side as usize] = Some((stop, allowed));
        }
        match limits {
            [Some((left, one)), Some((right, other))] if left == right && !(one && other) => {
                Ok(Ok([left, right]))
            }
            [low, high] => Dyadic::simplest(low, high).map(Err),
        }
    }

    /// Whether one of `options` is as good for `side` as `number`.
    fn reaches(&mut self, side: Side, options: &[Id], number: Dyadic) -> Result<bool> {
        // Often the number is an option itself, and need not be looked up.
        if options.iter().any(|&option| self.form(option).as_number() == Some(number)) {
            return Ok(true);
        }
        let number = self.number(number)?;
        for &option in options {
            if self.no_better(side, number, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The canonical options of one side. An option reverses if the other side has an answer that
    /// is no better for `side` than the game itself, and then the moves from that answer replace it.
    fn bypass(&mut self, side: Side, draft: &mut Draft) -> Result<Options> {
        let mut waiting = draft.options[side as usize].clone();
        let mut met = waiting.clone();
        let mut kept = Options::new();
        let mut last_answer = None;
        while let Some(option) = waiting.pop() {
            let Some(answer) = self.reversing_answer(side, option, draft)? else {
                kept.push(option);
                continue;
            };
            if last_answer.replace(answer) == Some(answer) {
                continue;
            }
            for &next in self.options(answer, side)? {
                if let Err(place) = met.binary_search(&next) {
                    met.insert(place, next);
                    waiting.push(next);
                }
            }
        }
        if last_answer.is_some() {
            kept.sort_unstable();
            self.drop_dominated(side, &mut kept)?;
        }
        Ok(kept)
    }

    /// An answer through which an option of `side` reverses.
    fn reversing_answer(
        &mut self,
        side: Side,
        option: Id,
        draft: &mut Draft,
    ) -> Result<Option<Id>> {
        if let Some(nus) = self.form(option).nus.filter(|nus| nus.is_wide()) {
            let least = self.stars_no_better_than_draft(side, nus.number, draft)?.least();
            let answer = least.filter(|&star| star < nus.star);
            return answer.map(|star| self.nus(Nus { star, ..nus })).transpose();
        }
        let mut answers = self.options(option, !side)?;
        if answers.len() >= MANY_OPTIONS {
            // An answer that the other side could have played at once reverses nothing.
            answers = &answers[shared_start(answers, &draft.options[!side as usize])..];
            self.tick(answers.len())?;
        }
        for &answer in answers {
            if self.no_better_than_draft(side, answer, draft)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// The stars `d` for which `side` likes `number + *d` no better than the draft.
    fn stars_no_better_than_draft<'d>(
        &mut self,
        side: Side,
        number: Dyadic,
        draft: &'d mut Draft,
    ) -> Result<&'d Stars> {
        if let Some(place) = draft.stars.iter().position(|it| (it.0, it.1) == (side, number)) {
            return Ok(&draft.stars[place].2);
        }
        let id = self.number(number)?;
        let mut safe = |side| match draft.by_stops(side, [number; 2]) {
            Some(decided) => Ok(all_or_none(decided)),
            None => self.stars_unreached(!side, &draft.options[!side as usize], id),
        };
        let found = settle(safe(side)?, &safe(!side)?);
        draft.stars.push((side, number, found));
        Ok(&draft.stars[draft.stars.len() - 1].2)
    }

    /// Whether `side` likes `id` no better than the draft.
    fn no_better_than_draft(&mut self, side: Side, id: Id, draft: &mut Draft) -> Result<bool> {
        let form = self.form(id);
        let decided = draft.by_stops(side, form.stops);
        if let Some(known) = decided.or_else(|| draft.compared.get(&(side, id)).copied()) {
            return Ok(known);
        } else if draft.given.is_some_and(|given| given[!side as usize].binary_search(&id).is_ok())
        {
            return Ok(false);
        } else if let Some(nus) = form.nus.filter(|nus| nus.is_wide()) {
            return Ok(self
                .stars_no_better_than_draft(side, nus.number, draft)?
                .contains(nus.star));
        }
        for &option in &draft.options[!side as usize] {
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
        // Near the top, asking again is cheaper than a table.
        if self.depth > 1 {
            draft.compared.insert((side, id), found);
        }
        Ok(found)
    }
}
