//! Reading the values of a stream that are known, whether or not it has kept them.

use std::ops::Range;

use grundy_core::{Result, engine::Budget};

use super::flow::Flow;
use crate::{
    Pattern, TableKind,
    table::{
        stretch::Stretch,
        summary::{RareValues, WideSummary},
    },
};

/// The first win among some heaps is looked for in so many at a time.
const GLANCE: u64 = 1 << 12;

impl Flow {
    /// Those of `heaps` whose values are known.
    pub fn known(&self, heaps: Range<u64>) -> Range<u64> {
        let end = match &self.rolling {
            Some(rolling) if rolling.period().is_some() => u64::MAX,
            Some(rolling) => rolling.trail.len(),
            None => self.whole.known_within(u64::MAX),
        };
        heaps.start..heaps.end.min(end).max(heaps.start)
    }

    pub fn pattern(&self) -> Option<Pattern> {
        if self.rolling.is_some() {
            self.seen.map(Into::into)
        } else {
            self.whole.reported_pattern()
        }
    }

    pub fn apparent_pattern(&self) -> Option<Pattern> {
        let Some(rolling) = &self.rolling else { return self.whole.apparent_pattern() };
        self.seen.or(rolling.trail.repeat).map(Into::into)
    }

    /// Replaces `list` by the values of some heaps.
    pub fn copy(&mut self, heaps: Range<u64>, list: &mut Vec<u64>, budget: &Budget) -> Result<()> {
        list.clear();
        let Some(rolling) = &mut self.rolling else {
            Stretch::new(&self.whole, heaps).append_to(list);
            return Ok(());
        };
        rolling.visit(heaps, budget, &mut |_, values, places| {
            values.list(places, self.whole.cap(), list);
            Ok(())
        })
    }

    /// The summary of some heaps, and their rare values if they have any and the caller `wants_rare`.
    pub fn summary(
        &mut self,
        heaps: Range<u64>,
        wants_rare: bool,
        budget: &Budget,
    ) -> Result<(WideSummary, Option<RareValues>)> {
        let Some(rolling) = self.rolling.as_mut().filter(|_| !heaps.is_empty()) else {
            let rare = wants_rare.then(|| self.whole.rare_values(heaps.clone())).flatten();
            return Ok((self.whole.summary(heaps), rare));
        };
        let tally = rolling.tally(heaps.clone(), budget)?;
        let mut summary = WideSummary { max_at: tally.max_at, ..WideSummary::default() };
        for (value, count) in tally.counts() {
            let value = value.min(self.whole.cap().into());
            summary.sum += u128::from(value) * u128::from(count);
            summary.zeros += if value == 0 { count } else { 0 };
            summary.max = value;
        }
        if self.whole.kind.is_outcomes() {
            summary.max_at = self.first_worth(summary.max, heaps.clone(), budget)?;
        }
        let mut last = Vec::new();
        self.copy(heaps.end - 1..heaps.end, &mut last, budget)?;
        summary.last = last[0];
        let takes = self.whole.tuning.split_takes();
        let has_rare = wants_rare && !takes.is_empty() && self.whole.kind == TableKind::Nimbers;
        let rare = has_rare.then(|| tally.best_mask(takes)).and_then(|(mask, count, last)| {
            RareValues::among(heaps.end - heaps.start, mask, count, last)
        });
        Ok((summary, rare))
    }

    /// The first of some heaps that has a value which one of them has.
    fn first_worth(&mut self, value: u64, heaps: Range<u64>, budget: &Budget) -> Result<u64> {
        let mut list = Vec::new();
        for first in heaps.clone().step_by(GLANCE as usize) {
            self.copy(first..heaps.end.min(first.saturating_add(GLANCE)), &mut list, budget)?;
            if let Some(place) = list.iter().position(|&other| other == value) {
                return Ok(first + place as u64);
            }
        }
        Ok(heaps.start)
    }

    /// Shows `visit` the values that some heaps have, with numbers in proportion to how often.
    pub fn spread(
        &mut self,
        heaps: Range<u64>,
        visit: &mut dyn FnMut(u64, u64),
        budget: &Budget,
    ) -> Result<()> {
        let cap = u64::from(self.whole.cap());
        match &mut self.rolling {
            Some(rolling) => {
                let tally = rolling.tally(heaps, budget)?;
                tally.counts().for_each(|(value, count)| visit(value.min(cap), count));
            }
            None => Stretch::new(&self.whole, heaps).telling().for_each(|value| visit(value, 1)),
        }
        Ok(())
    }
}
