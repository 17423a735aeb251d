//! Reading a table in order.

use super::contents::Contents;
use crate::{engine::Values, pattern::Pattern};

/// Walks the stored values, and goes round the period without dividing.
#[derive(Clone)]
pub(super) struct Iter<'a> {
    values: &'a Values,
    pattern: Option<Pattern>,
    /// Values above this are reported as this, which turns values into outcomes.
    cap: u32,
    /// The place of the next value among the stored ones, and what the saltus has added to that.
    place: u64,
    risen: u64,
    remaining: u64,
}

impl<'a> Iter<'a> {
    #[inline]
    pub fn new(contents: &'a Contents) -> Self {
        let Contents { ref values, pattern, len, .. } = *contents;
        Self { values, pattern, cap: contents.cap(), place: 0, risen: 0, remaining: len }
    }
}

impl Iterator for Iter<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.remaining = self.remaining.checked_sub(1)?;
        let value = self.risen.saturating_add(self.values.get(self.place as usize).into());
        self.place += 1;
        if let Some(Pattern { preperiod, period, saltus }) = self.pattern
            && self.place == preperiod + period
        {
            self.place = preperiod;
            self.risen = self.risen.saturating_add(saltus);
        }
        Some(value.min(self.cap.into()) as u32)
    }

    fn nth(&mut self, skipped: usize) -> Option<u32> {
        let skipped = self.remaining.min(skipped as u64);
        self.remaining -= skipped;
        self.place += skipped;
        if let Some(pattern) = self.pattern {
            let (place, risen) = pattern.reduce(self.place);
            (self.place, self.risen) = (place, self.risen.saturating_add(risen));
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = usize::try_from(self.remaining).ok();
        (remaining.unwrap_or(usize::MAX), remaining)
    }
}
