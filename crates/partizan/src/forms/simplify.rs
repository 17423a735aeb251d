//! From any options to the canonical form: drop those that are dominated, bypass those that reverse.

use grundy_core::Result;
use hashbrown::HashMap;

use super::{Calculator, Id, Nus, Options, order::by_stops};
use crate::{Dyadic, Side};

/// A game that is not a number and has no [`Id`] yet.
struct Draft<'a> {
    options: &'a [Options; 2],
    stops: [Dyadic; 2],
    compared: HashMap<(Side, Id), bool>,
}

impl Calculator<'_> {
    /// The value of `{left | right}`.
    pub fn game(&mut self, mut options: [Options; 2]) -> Result<Id> {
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
        let mut draft = Draft { options: &options, stops, compared: HashMap::new() };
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
            let (number, mut allowed) = (self.number(stop)?, true);
            for &option in &options[side as usize] {
                allowed = allowed && !self.no_better(side, number, option)?;
            }
            limits[side as usize] = Some((stop, allowed));
        }
        match limits {
            [Some((left, one)), Some((right, other))] if left == right && !(one && other) => {
                Ok(Ok([left, right]))
            }
            [low, high] => Dyadic::simplest(low, high).map(Err),
        }
    }

    fn drop_dominated(&mut self, side: Side, options: &mut Options) -> Result<()> {
        options.sort_unstable();
        options.dedup();
        let mut kept = 0;
        'options: for index in 0..options.len() {
            let (option, mut place) = (options[index], 0);
            while place < kept {
                if self.no_better(side, option, options[place])? {
                    continue 'options;
                } else if self.no_better(side, options[place], option)? {
                    options.copy_within(place + 1..kept, place);
                    kept -= 1;
                } else {
                    place += 1;
                }
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// The canonical options of one side. An option reverses if the other side has an answer that
    /// is no better for `side` than the game itself, and then the moves from that answer replace it.
    fn bypass(&mut self, side: Side, draft: &mut Draft) -> Result<Options> {
        let (mut waiting, mut kept, mut changed) =
            (draft.options[side as usize].clone(), Options::new(), false);
        let mut met = waiting.clone();
        'options: while let Some(option) = waiting.pop() {
            for &answer in self.options(option, !side)? {
                if self.no_better_than_draft(side, answer, draft)? {
                    for &next in self.options(answer, side)? {
                        if !met.contains(&next) {
                            met.push(next);
                            waiting.push(next);
                        }
                    }
                    changed = true;
                    continue 'options;
                }
            }
            kept.push(option);
        }
        if changed {
            self.drop_dominated(side, &mut kept)?;
        }
        Ok(kept)
    }

    /// Whether `side` likes `id` no better than the draft.
    fn no_better_than_draft(&mut self, side: Side, id: Id, draft: &mut Draft) -> Result<bool> {
        let stops = self.form(id).stops;
        let decided = if side == Side::Left {
            by_stops(stops, draft.stops)
        } else {
            by_stops(draft.stops, stops)
        };
        if let Some(known) = decided.or_else(|| draft.compared.get(&(side, id)).copied()) {
            return Ok(known);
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
