//! A table that need not fit in memory.

mod flow;
mod policy;
mod reading;
mod rolling;

use std::{
    fmt,
    ops::{Range, RangeInclusive},
    path::Path,
};

use flow::Flow;
use grundy_core::{Error, Limits, Result, engine::Budget};

use super::{
    resume::Resumed,
    summary::{RareValues, Summary, WideSummary},
};
use crate::{HeapRule, Pattern, Period, TableKind};

/// The first step has up to this many heaps after its first, so that a short table comes whole, with
/// its period. Later steps double, up to the longest, and are handed over in blocks.
const FIRST_STEP: u64 = 2_000;
const LONGEST_STEP: u64 = 1 << 20;
const LONGEST_BLOCK: u64 = 1 << 14;

/// The values of single heaps under one rule, a block at a time.
///
/// It gives what a [`Table`](crate::Table) gives, but for a finite subtraction set, or an octal game
/// with few rare heaps, it does not keep the values. Its memory and its checkpoint then stay small
/// however far it goes. Any other rule is kept whole.
///
/// ```
/// use grundy_heap::{HeapRule, Stream, TableKind};
///
/// fn losses(rule: impl HeapRule, last: u64) -> grundy_core::Result<usize> {
///     let mut stream = Stream::new(rule, TableKind::Nimbers).memory(64 << 20);
///     let mut losses = 0;
///     for block in stream.blocks(0..=last) {
///         losses += block?.values.iter().filter(|&&value| value == 0).count();
///     }
///     Ok(losses)
/// }
/// ```
pub struct Stream<R> {
    rule: R,
    limits: Limits,
    flow: Flow,
}

/// Some neighbouring values of a [`Stream`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The heap of the first value.
    pub first: u64,
    /// The values. There is at least one.
    pub values: Vec<u64>,
}

impl<R: HeapRule> Stream<R> {
    /// A stream that has computed nothing yet.
    pub fn new(rule: R, kind: TableKind) -> Self {
        Self { flow: Flow::new(&rule, kind), rule, limits: Limits::new() }
    }

    grundy_core::limit_builders!();

    /// As [`Table::checkpoint`](crate::Table::checkpoint), with which it can share a file. It must
    /// come before any value is computed.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        self.flow.keep_in(&self.rule, path.as_ref(), &Budget::new(&self.limits))
    }

    /// The values of these heaps in order, while they are computed. Heaps that it has already passed
    /// are computed again, from one of a few dozen places that it remembers.
    ///
    /// An error is the last item, and comes after all the values that were finished.
    pub fn blocks(&mut self, heaps: RangeInclusive<u64>) -> impl Iterator<Item = Result<Block>> {
        let mut reader = Reader::new(heaps);
        std::iter::from_fn(move || reader.next(self).transpose())
    }

    /// These heaps in a few numbers. With a proven period, the time does not grow with their number.
    pub fn summary(&mut self, heaps: RangeInclusive<u64>) -> Result<Summary> {
        let known = self.cover(&heaps)?;
        let (summary, _) = self.flow.summary(known, false, &Budget::new(&self.limits))?;
        match summary.max > u32::MAX.into() {
            true => Err(Error::overflow(format!("the value of heap {}", summary.max_at))),
            false => Ok(summary.narrow()),
        }
    }

    /// Goes on until it proves the least period and preperiod, but not past the heap `limit`.
    pub fn find_period(&mut self, limit: u64) -> Result<Option<Period>> {
        Ok(self.find_pattern(limit)?.and_then(Pattern::plain))
    }

    fn budget_for(&self, last: u64) -> Budget {
        Budget::new(&self.limits).expecting(last.saturating_add(1))
    }
}

/// For the front ends of this workspace.
#[doc(hidden)]
impl<R: HeapRule> Stream<R> {
    pub fn rule(&self) -> &R {
        &self.rule
    }

    /// Fails within a second if there are no such heaps, or if they are out of reach.
    pub fn admit(&mut self, heaps: &RangeInclusive<u64>) -> Result<()> {
        let (first, last) = heaps.clone().into_inner();
        if first > last {
            return Err(Error::input(format!(
                "the first heap, {first}, comes after the last, {last}"
            )));
        }
        self.flow.reserve(&self.rule, last, &self.budget_for(last))
    }

    /// Makes the values of these heaps known, and returns them as the other methods take them.
    pub fn cover(&mut self, heaps: &RangeInclusive<u64>) -> Result<Range<u64>> {
        self.admit(heaps)?;
        let budget = self.budget_for(*heaps.end());
        self.flow.reach(&self.rule, *heaps.end(), &budget)?;
        self.flow.save(&budget)?;
        Ok(*heaps.start()..heaps.end() + 1)
    }

    /// As [`Table::find_pattern`](crate::Table::find_pattern).
    pub fn find_pattern(&mut self, limit: u64) -> Result<Option<Pattern>> {
        self.flow.find_pattern(&self.rule, limit, &self.budget_for(limit))
    }

    /// After a search for a pattern, how many heaps its proof needs, or else how many were checked.
    pub fn checked(&self) -> u64 {
        self.flow.whole.len
    }

    #[doc(hidden)]
    pub fn can_prove_pattern(&self) -> bool {
        self.flow.whole.is_provable()
    }

    pub fn pattern(&self) -> Option<Pattern> {
        self.flow.pattern()
    }

    pub fn apparent_pattern(&self) -> Option<Pattern> {
        self.flow.apparent_pattern()
    }

    /// The values of some heaps that are known.
    pub fn values(&mut self, heaps: Range<u64>) -> Result<Vec<u64>> {
        let mut values = Vec::new();
        self.flow.copy(heaps, &mut values, &Budget::new(&self.limits)).map(|()| values)
    }

    /// The summary of some heaps that are known, and if the caller wants them their rare values.
    pub fn wide_summary(
        &mut self,
        heaps: Range<u64>,
        wants_rare: bool,
    ) -> Result<(WideSummary, Option<RareValues>)> {
        self.flow.summary(heaps, wants_rare, &Budget::new(&self.limits))
    }

    /// Shows `visit` the values that some known heaps have, with numbers in proportion to how often.
    pub fn spread(&mut self, heaps: Range<u64>, visit: &mut dyn FnMut(u64, u64)) -> Result<()> {
        self.flow.spread(heaps, visit, &Budget::new(&self.limits))
    }
}

/// A place in a stream's blocks, for a front end that also looks at the stream between them.
#[doc(hidden)]
pub struct Reader {
    heaps: RangeInclusive<u64>,
    /// The heaps that are computed and not yet handed over.
    ready: Range<u64>,
    /// How it ends after those, once that is known.
    ending: Option<Result<()>>,
}

impl Reader {
    pub fn new(heaps: RangeInclusive<u64>) -> Self {
        Self { ready: *heaps.start()..*heaps.start(), heaps, ending: None }
    }

    pub fn next<R: HeapRule>(&mut self, stream: &mut Stream<R>) -> Result<Option<Block>> {
        if self.ready.is_empty() && self.ending.is_none() {
            self.ending = match self.compute(stream) {
                Ok(false) => None,
                ended => Some(ended.map(drop)),
            };
        }
        if self.ready.is_empty() {
            return self.ending.replace(Ok(())).unwrap_or(Ok(())).map(|()| None);
        }
        let first = self.ready.start;
        self.ready.start = self.ready.end.min(first.saturating_add(LONGEST_BLOCK));
        let values = stream.values(first..self.ready.start).inspect_err(|_| {
            (self.ready, self.ending) = (0..0, Some(Ok(())));
        })?;
        Ok(Some(Block { first, values }))
    }

    /// Makes the next step ready, or what of it is finished. Returns whether it is the last.
    fn compute<R: HeapRule>(&mut self, stream: &mut Stream<R>) -> Result<bool> {
        let (first, last) = self.heaps.clone().into_inner();
        let next = self.ready.end;
        if next == first {
            stream.admit(&self.heaps)?;
        }
        let step = (next - first).clamp(FIRST_STEP, LONGEST_STEP);
        let goal = last.min(next.saturating_add(step));
        let budget = stream.budget_for(last);
        let reached = stream.flow.reach(&stream.rule, goal, &budget);
        self.ready = stream.flow.known(next..goal + 1);
        reached?;
        if goal == last {
            stream.flow.save(&budget)?;
        }
        Ok(goal == last)
    }
}

impl<R> Drop for Stream<R> {
    /// Saves what a reader that stopped early has computed.
    fn drop(&mut self) {
        let _ = self.flow.save(&Budget::new(&self.limits));
    }
}

impl<R: HeapRule> fmt::Debug for Stream<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("rule", &self.rule.name())
            .field("kind", &self.flow.whole.kind)
            .field("computed", &self.flow.computed())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
