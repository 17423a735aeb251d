//! From any options to the canonical form.
//!
//! Two changes leave the value of a game `G` as it is. They are given for Left, and mirror for Right.
//!
//! - An option that is at most another is *dominated*, and is dropped: Left never needs it.
//! - An option *reverses* if Right has an answer to it that is at most `G`. Right would always give
//!   that answer, so the option is *bypassed*: Left's moves from the answer take its place.
//!
//! In `{-1, ^ | ^}`, where `^` is up, -1 is dominated. Right answers `^` with `*`, which is at most the
//! game, so Left's move from `*`, to 0, replaces it. That leaves `{0 | ^}`, which is `^^*`.
//!
//! Each change makes the tree smaller, so they come to an end. Two equal games to which neither
//! applies have the same options, which is why an [`Id`] can stand for a value. Since the value
//! never changes, every answer is compared with the game as it was before the first bypass: the
//! [`Draft`]. Numbers are recognised before that, from the stops, and need no bypassing.
//!
//! Sources: Conway, *On Numbers and Games*, chapter 10; Siegel, *Combinatorial Game Theory*,
//! sections II.2 and II.3.

use grundy_core::Result;

use super::{Calculator, Id, MANY_OPTIONS, Nus, Options, draft::Draft, form::shared_start};
use crate::{Dyadic, Side};

/// What the simplicity rule says of a game.
enum Kind {
    Number(Dyadic),
    NotNumber { stops: [Dyadic; 2] },
}

fn sort_distinct(options: &mut Options) {
    options.sort_unstable();
    options.dedup();
}

impl Calculator<'_> {
    /// The value of the game with these options: Left's, and then Right's.
    pub fn game(&mut self, mut options: [Options; 2]) -> Result<Id> {
        options.iter_mut().for_each(sort_distinct);
        // Dominated options still settle comparisons at a glance, which repays a copy of many.
        let has_many_options = options[0].len() + options[1].len() >= MANY_OPTIONS;
        let given = has_many_options.then(|| options.clone());
        for side in Side::BOTH {
            self.drop_dominated(side, &mut options[side as usize])?;
        }
        let stops = match self.classify(&options)? {
            Kind::Number(number) => return self.number(number),
            Kind::NotNumber { stops } => stops,
        };
        // Only canonical forms are stored, so if this one is stored, nothing in it reverses.
        if let Some(id) = self.arena.find(&options) {
            return Ok(id);
        }
        let mut draft = Draft::new(&options, given.as_ref(), stops);
        let left = self.bypass(Side::Left, &mut draft)?;
        let right = self.bypass(Side::Right, &mut draft)?;
        let id = self.canonical([left, right])?;
        debug_assert_eq!(self.form(id).stops, stops, "bypassing keeps the value");
        Ok(id)
    }

    /// The form with these options, which are known to be canonical and not those of a number.
    pub(super) fn canonical(&mut self, mut options: [Options; 2]) -> Result<Id> {
        debug_assert!(options.iter().all(|list| !list.is_empty()), "only an integer lacks options");
        options.iter_mut().for_each(|options| options.sort_unstable());
        // Both sides have options, so the default is never used.
        let stops = Side::BOTH.map(|side| self.stop(side, &options).unwrap_or_default());
        let all_nus = |side: Side| -> Option<Vec<Nus>> {
            options[side as usize].iter().map(|&id| self.form(id).nus).collect()
        };
        // A value has one `Id`, so whatever can be kept as a `Nus` must be.
        if stops[0] == stops[1]
            && let (Some(left), Some(right)) = (all_nus(Side::Left), all_nus(Side::Right))
            && let Some(nus) = Nus::with_options(&left, &right)
        {
            return self.nus(nus);
        }
        self.arena.intern_options(&options, stops, self.budget)
    }

    /// The best stop that `side` can reach by moving first, if it has a move.
    fn stop(&self, side: Side, options: &[Options; 2]) -> Option<Dyadic> {
        let stops =
            options[side as usize].iter().map(|&option| self.form(option).stops[!side as usize]);
        if side == Side::Left { stops.max() } else { stops.min() }
    }

    /// The simplicity rule: a game is the simplest number x with no left option ≥ x and no right
    /// option ≤ x, if there is one.
    ///
    /// Every number strictly between the best stops of the two sides fits, and none outside them.
    /// So only those two need a comparison. In `{0|1}` neither fits, and the game is 1/2. In
    /// `{*|*}` both are 0, which fits. In `{0|0}` it does not, and the game is not a number.
    fn classify(&mut self, options: &[Options; 2]) -> Result<Kind> {
        let stops = Side::BOTH.map(|side| self.stop(side, options));
        if let [Some(left), Some(right)] = stops
            && left > right
        {
            return Ok(Kind::NotNumber { stops: [left, right] });
        }
        let mut bounds = [None; 2];
        for (side, stop) in Side::BOTH.into_iter().zip(stops) {
            let Some(stop) = stop else { continue };
            let fits = !self.reaches(side, &options[side as usize], stop)?;
            bounds[side as usize] = Some((stop, fits));
        }
        match bounds {
            [Some((left, fits_left)), Some((right, fits_right))]
                if left == right && !(fits_left && fits_right) =>
            {
                Ok(Kind::NotNumber { stops: [left, right] })
            }
            [low, high] => Dyadic::simplest(low, high).map(Kind::Number),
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

    /// The canonical options of one side. A move that replaces an option may reverse in its turn.
    fn bypass(&mut self, side: Side, draft: &mut Draft) -> Result<Options> {
        let mut waiting = draft.options(side).clone();
        // All that have ever waited, sorted, so that none waits twice.
        let mut met = waiting.clone();
        let mut kept = Options::new();
        let mut last_answer = None;
        while let Some(option) = waiting.pop() {
            let Some(answer) = self.reversing_answer(side, option, draft)? else {
                kept.push(option);
                continue;
            };
            // Options in a row often reverse through one answer, whose moves are then all met.
            if last_answer.replace(answer) == Some(answer) {
                continue;
            }
            for &replacement in self.options(answer, side)? {
                if let Err(place) = met.binary_search(&replacement) {
                    met.insert(place, replacement);
                    waiting.push(replacement);
                }
            }
        }
        // The draft has no dominated options, so only a bypass can have brought some.
        let bypassed_any = last_answer.is_some();
        if bypassed_any {
            kept.sort_unstable();
            self.drop_dominated(side, &mut kept)?;
        }
        Ok(kept)
    }

    /// An answer to an option of `side` that `side` likes no better than the draft.
    fn reversing_answer(
        &mut self,
        side: Side,
        option: Id,
        draft: &mut Draft,
    ) -> Result<Option<Id>> {
        if let Some(nus) = self.form(option).nus.filter(|nus| nus.is_number_and_large_star()) {
            // The answers to `x + *n` are `x + *k` for each `k < n`, and are all tried at once.
            let least = self.stars_no_better_than_draft(side, nus.number, draft)?.least();
            let answer = least.filter(|&star| star < nus.star);
            return answer.map(|star| self.nus(Nus { star, ..nus })).transpose();
        }
        let mut answers = self.options(option, !side)?;
        if answers.len() >= MANY_OPTIONS {
            // An answer that the other side could have played at once reverses nothing, since no
            // game is at least one of its own right options. Both lists are sorted: skip their common start.
            answers = &answers[shared_start(answers, draft.options(!side))..];
            self.tick(answers.len())?;
        }
        for &answer in answers {
            if self.no_better_than_draft(side, answer, draft)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}
