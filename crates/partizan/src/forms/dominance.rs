//! Dropping the options that are no better than another.
//!
//! In general each option is compared with each that is kept. Long lists in which few dominate, as
//! in Nim or on a Hackenbush stalk, would make that quadratic in every position. But most of such
//! a list is known beforehand to be confused with one another, and only the rest need be compared.

use grundy_core::Result;

use super::{Calculator, Id, MANY_OPTIONS, Options};
use crate::Side;

impl Calculator<'_> {
    /// Leaves the best of these sorted and distinct options, still sorted.
    pub(super) fn drop_dominated(&mut self, side: Side, options: &mut Options) -> Result<()> {
        if options.len() < MANY_OPTIONS {
            return self.keep_best(side, options, 0);
        }
        let mut arranged = self.confused_among(side, options);
        let confused = arranged.len();
        for (place, &option) in options.iter().enumerate() {
            if arranged[..confused].binary_search(&option).is_ok() {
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

    /// Drops dominated options, given that none of the first `kept` dominates another of those.
    fn keep_best(&mut self, side: Side, options: &mut Options, mut kept: usize) -> Result<()> {
        'options: for index in kept..options.len() {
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

    /// Many of these sorted options that are confused with one another, sorted: either some that
    /// differ only by stars, or the canonical options of one of them.
    fn confused_among(&self, side: Side, options: &[Id]) -> Options {
        let starless = |&id: &Id| self.form(id).nus.map(|nus| ((nus.number, nus.ups), id));
        let mut compact = Vec::from_iter(options.iter().filter_map(starless));
        compact.sort_unstable();
        let alike = compact.chunk_by(|a, b| a.0 == b.0).max_by_key(|alike| alike.len());
        let alike = Options::from_iter(alike.unwrap_or_default().iter().map(|it| it.1));

        let forms = options.iter().map(|&id| self.form(id)).filter(|form| form.nus.is_none());
        let longest = forms.filter_map(|form| form.options(side)).max_by_key(|list| list.len());
        let mut inherited = Options::from(longest.unwrap_or_default());
        inherited.retain(|id| options.binary_search(id).is_ok());
        if inherited.len() > alike.len() { inherited } else { alike }
    }
}
