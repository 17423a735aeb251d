//! Reading a table in order.

use super::contents::Contents;
use crate::{Period, engine::Values};

/// Walks the stored values, and goes round the period without dividing.
#[derive(Clone)]
pub(super) struct Iter<'a> {
    values: &'a Values,
    period: Option<Period>,
    /// Values above this are reported as this, which turns values into outcomes.
    cap: u32,
    /// The place of the next value among the stored ones.
    place: u64,
    remaining: u64,
}

impl<'a> Iter<'a> {
    #[inline]
    pub fn new(contents: &'a Contents) -> Self {
        let Contents { ref values, period, len, .. } = *contents;
        Self { values, period, cap: contents.cap(), place: 0, remaining: len }
    }
}

impl Iterator for Iter<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.remaining = self.remaining.checked_sub(1)?;
        let value = self.values.get(self.place as usize).min(self.cap);
        self.place += 1;
        if let Some(Period { preperiod, period }) = self.period
            && self.place == preperiod + period
        {
            self.place = preperiod;
        }
        Some(value)
    }

    fn nth(&mut self, skipped: usize) -> Option<u32> {
        let skipped = self.remaining.min(skipped as u64);
        self.remaining -= skipped;
        self.place += skipped;
        self.place = self.period.map_or(self.place, |period| period.reduce(self.place));
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = usize::try_from(self.remaining).ok();
        (remaining.unwrap_or(usize::MAX), remaining)
    }
}
