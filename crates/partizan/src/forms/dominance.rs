//! Dropping the options that are no better than another.
//!
//! In general each option is compared with each that is kept. Long lists in which few dominate, as
//! in Nim or on a Hackenbush stalk, would make that quadratic in every position. But most of such
//! a list is known beforehand to be confused with one another, and only the rest need be compared.

use grundy_core::Result;

use super::{Calculator, Id, MANY_OPTIONS, Options, form::shared_start};
use crate::Side;

impl Calculator<'_> {
    /// Leaves the best of these sorted and distinct options, still sorted.
    #[inline]
    pub(super) fn drop_dominated(&mut self, side: Side, options: &mut Options) -> Result<()> {
        match options.len() {
            0 | 1 => Ok(()),
            2..MANY_OPTIONS => self.keep_best(side, options, 0),
            _ => self.keep_best_of_many(side, options),
        }
    }

    fn keep_best_of_many(&mut self, side: Side, options: &mut Options) -> Result<()> {
        let mut arranged = self.confused_among(side, options);
        let confused = arranged.len();
        let mut passed = 0;
        for (place, &option) in options.iter().enumerate() {
            if passed < confused && arranged[passed] == option {
                passed += 1;
                continue;
            }
            // Related positions have the same neighbours, so this comparison is often remembered.
            match options.get(place + 1) {
                Some(&next) if self.no_better(side, option, next)? => {}
                _ => arranged.push(option),
            }
        }
        self.keep_best(side, &mut arranged, confused)?;
        arranged.sort_unstable();
        *options = arranged;
        Ok(())
    }

    /// Drops dominated options, given that none of the first `confused` dominates another of those.
    fn keep_best(&mut self, side: Side, options: &mut Options, confused: usize) -> Result<()> {
        let mut kept = confused;
        'options: for index in confused..options.len() {
            self.tick(kept)?;
            let option = options[index];
            let mut place = 0;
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

    /// Many of these sorted options that are confused with one another, sorted.
    fn confused_among(&self, side: Side, options: &[Id]) -> Options {
        let inherited = self.inherited(side, options);
        if 2 * inherited.len() > options.len() {
            return inherited;
        }
        let alike = self.alike_but_for_stars(options);
        if inherited.len() > alike.len() { inherited } else { alike }
    }

    /// The most options that have the same number and ups.
    fn alike_but_for_stars(&self, options: &[Id]) -> Options {
        let starless = |&id: &Id| self.form(id).nus.map(|nus| ((nus.number, nus.ups), id));
        let mut compact = Vec::from_iter(options.iter().filter_map(starless));
        compact.sort_unstable();
        let alike = compact.chunk_by(|a, b| a.0 == b.0).max_by_key(|alike| alike.len());
        alike.unwrap_or_default().iter().map(|it| it.1).collect()
    }

    /// The options that are also canonical options of the newest one that is not compact.
    fn inherited(&self, side: Side, options: &[Id]) -> Options {
        let Some(&parent) = options.iter().rfind(|&&id| self.form(id).nus.is_none()) else {
            return Options::new();
        };
        let [own, other] =
            [side, !side].map(|it| self.form(parent).options(it).unwrap_or_default());
        // A game is confused with what both sides can move to. If that is nearly all, it joins them.
        let mutual = shared_start(own, other);
        let joins = mutual + 1 >= own.len();
        let own = if joins { &own[..mutual] } else { own };
        let mut rest = options.iter().peekable();
        let mut is_option = |id: &&Id| {
            while rest.next_if(|option| option < id).is_some() {}
            rest.peek() == Some(id)
        };
        own.iter().filter(&mut is_option).copied().chain(joins.then_some(parent)).collect()
    }
}
