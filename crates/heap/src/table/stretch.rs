//! A part of a whole table, with values of up to 64 bits.

use std::ops::Range;

use super::contents::Contents;
use crate::pattern::Pattern;

/// Some neighbouring heaps whose values are known. With a saltus those may pass 32 bits.
pub(super) struct Stretch<'a> {
    contents: &'a Contents,
    heaps: Range<u64>,
}

impl<'a> Stretch<'a> {
    pub fn new(contents: &'a Contents, heaps: Range<u64>) -> Self {
        Self { contents, heaps }
    }

    pub fn append_to(self, values: &mut Vec<u64>) {
        let Self { contents, heaps } = self;
        let stored_end = heaps.end.min(contents.values.len() as u64).max(heaps.start);
        if heaps.start < stored_end {
            contents.values.list(heaps.start as usize..stored_end as usize, contents.cap(), values);
        }
        // One period is looked up, and each later value follows from the one a period before it.
        let Some(Pattern { period, saltus, .. }) = contents.visible_pattern() else { return };
        let looked_up = stored_end..heaps.end.min(stored_end.saturating_add(period));
        values.extend(looked_up.clone().map(|heap| contents.wide_at(heap)));
        for _ in looked_up.end..heaps.end {
            values.push(values[values.len() - period as usize] + saltus);
        }
    }

    /// The values that show what it is like: all of them, or with a pattern, those up to the end of
    /// its first period and those of its last.
    pub fn telling(self) -> impl Iterator<Item = u64> {
        let Self { contents, heaps: Range { start, end } } = self;
        let (first_end, last_start) = contents.visible_pattern().map_or((end, end), |found| {
            let first_end = start.max(found.preperiod).saturating_add(found.period).min(end);
            (first_end, end.saturating_sub(found.period).max(first_end))
        });
        (start..first_end).chain(last_start..end).map(|heap| contents.wide_at(heap))
    }
}
