//! A part of a table, with values of up to 64 bits.

use std::ops::Range;

use super::{
    contents::Contents,
    summary::{RareValues, WideSummary},
};
use crate::{
    engine::{by_width, widen},
    pattern::Pattern,
};

/// Some neighbouring heaps whose values are known. With a saltus those may pass 32 bits.
#[derive(Clone)]
pub struct Stretch<'a> {
    contents: &'a Contents,
    heaps: Range<u64>,
}

impl<'a> Stretch<'a> {
    /// Those of `heaps` whose values are known.
    pub(super) fn new(contents: &'a Contents, heaps: Range<u64>) -> Self {
        Self { contents, heaps: 0..contents.known_within(u64::MAX) }.part(heaps)
    }

    /// The heaps that it has.
    pub fn heaps(&self) -> Range<u64> {
        self.heaps.clone()
    }

    /// Those of its heaps that are among `heaps`.
    #[must_use]
    pub fn part(&self, heaps: Range<u64>) -> Self {
        let start = heaps.start.max(self.heaps.start);
        Self { contents: self.contents, heaps: start..heaps.end.min(self.heaps.end).max(start) }
    }

    /// The value of one of its heaps.
    #[inline]
    pub fn get(&self, heap: u64) -> u64 {
        self.contents.wide_at(heap)
    }

    /// Replaces `values` by those of some of its heaps.
    pub fn copy(&self, heaps: Range<u64>, values: &mut Vec<u64>) {
        let contents = self.contents;
        let stored_end = heaps.end.min(contents.values.len() as u64).max(heaps.start);
        let stored = heaps.start as usize..stored_end as usize;
        values.clear();
        if !stored.is_empty() {
            let cap = contents.cap();
            by_width!(&contents.values,
                bits => values.extend(stored.map(|heap| u64::from(bits.get(heap)))),
                cells => values.extend(cells[stored].iter().map(|&it| u64::from(cap.min(widen(it))))));
        }
        // One period is looked up, and each later value follows from the one a period before it.
        let Some(Pattern { period, saltus, .. }) = contents.visible_pattern() else { return };
        let looked_up = stored_end..heaps.end.min(stored_end.saturating_add(period));
        values.extend(looked_up.clone().map(|heap| contents.wide_at(heap)));
        for _ in looked_up.end..heaps.end {
            values.push(values[values.len() - period as usize] + saltus);
        }
    }

    /// As [`Table::summary`](crate::Table::summary).
    pub fn summary(&self) -> WideSummary {
        self.contents.summary(self.heaps())
    }

    /// As [`Table::rare_values`](crate::Table::rare_values).
    pub fn rare_values(&self) -> Option<RareValues> {
        self.contents.rare_values(self.heaps())
    }

    /// The proven pattern of the whole table.
    pub fn pattern(&self) -> Option<Pattern> {
        self.contents.reported_pattern()
    }
}
