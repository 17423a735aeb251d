//! The period of every rule in a family.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod batches;
mod family;
mod lanes;
mod record;
mod shard;

use std::{fmt, iter, path::PathBuf};

use batches::Batches;
use family::{Family, Listed, OctalCodes, Subsets};
use grundy_core::{Limits, Result};
use grundy_heap::{HeapRule, Period};
pub use shard::Shard;

/// The last heap to compute by default. Nearly every subtraction set is proven long before.
const LAST_FOR_SETS: u64 = 100_000_000;
const LAST_FOR_OTHERS: u64 = 1 << 16;

/// Finds the period of each rule of a family, on all threads, and reports them in a fixed order.
///
/// ```
/// use grundy_survey::Survey;
///
/// let mut longest = 0;
/// for row in Survey::subtraction(12)?.rows() {
///     longest = longest.max(row?.period.map_or(0, |found| found.period));
/// }
/// assert_eq!(longest, 87);
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Survey<'a> {
    family: Box<dyn Family + 'a>,
    limit: u64,
    shard: Shard,
    checkpoint: Option<PathBuf>,
    limits: Limits,
}

/// What a [`Survey`] found for one rule.
#[derive(Clone, Copy)]
pub struct SurveyRow<'a> {
    /// The rule's place in the whole family, counted from 0.
    pub index: u64,
    /// The period, if it was proven by the last heap.
    pub period: Option<Period>,
    /// The last heap that the proof needs, or else the last one checked.
    pub checked_to: u64,
    family: &'a dyn Family,
}

impl SurveyRow<'_> {
    /// The rule's name.
    pub fn rule(&self) -> String {
        self.family.name(self.index)
    }
}

impl fmt::Debug for SurveyRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SurveyRow")
            .field("index", &self.index)
            .field("rule", &self.rule())
            .field("period", &self.period)
            .field("checked_to", &self.checked_to)
            .finish()
    }
}

/// A period if one was proven, and the last heap checked.
type Finding = (Option<Period>, u64);

grundy_core::debug_limits!(Survey<'_>);

impl<'a> Survey<'a> {
    /// Every non-empty subtraction set within `1..=max_move`, in the order of their bit masks, up
    /// to heap 10^8. `max_move` is at most 63.
    pub fn subtraction(max_move: u32) -> Result<Self> {
        Ok(Self::new(Subsets::new(max_move, None)?, LAST_FOR_SETS))
    }

    /// As [`subtraction`](Self::subtraction), but only the sets of `size` moves.
    pub fn subtraction_of_size(max_move: u32, size: u32) -> Result<Self> {
        Ok(Self::new(Subsets::new(max_move, Some(size))?, LAST_FOR_SETS))
    }

    /// Every octal code 0.x… and then 4.x… of up to `digits` digits, at most 20, in rising order,
    /// up to heap 2^16.
    pub fn octal(digits: u32) -> Result<Self> {
        Ok(Self::new(OctalCodes::new(digits)?, LAST_FOR_OTHERS))
    }

    /// Each of these rules, up to heap 2^16.
    pub fn of(rules: &'a [impl HeapRule]) -> Self {
        Self::new(Listed(rules), LAST_FOR_OTHERS)
    }

    fn new(family: impl Family + 'a, limit: u64) -> Self {
        Self {
            family: Box::new(family),
            limit,
            shard: Shard::WHOLE,
            checkpoint: None,
            limits: Limits::new(),
        }
    }

    grundy_core::limit_builders!();

    /// Gives up on a rule that has no proof by this heap.
    #[must_use]
    pub fn up_to(self, last: u64) -> Self {
        Self { limit: last, ..self }
    }

    /// Does only one shard of the rules.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Keeps the rows in a file. A later run reports those first, and then goes on.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// A name that only surveys of the same rules up to the same heap share.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        format!("{} limit {}", self.family.title(), self.limit)
    }

    /// How many rules the whole family has.
    pub fn rule_count(&self) -> u64 {
        self.family.count()
    }

    /// The rows, found a batch at a time as they are asked for. An error is the last item.
    pub fn rows(&self) -> impl Iterator<Item = Result<SurveyRow<'_>>> {
        let (mut batches, mut batch) = (
            Some(Batches::open(self, self.shard.indices(self.rule_count()))),
            Vec::new().into_iter(),
        );
        iter::from_fn(move || {
            while batch.len() == 0 {
                let next =
                    batches.take()?.and_then(|mut rest| Ok(rest.next()?.map(|it| (it, rest))));
                match next.transpose()? {
                    Ok((found, rest)) => (batch, batches) = (found.into_iter(), Some(Ok(rest))),
                    Err(error) => return Some(Err(error)),
                }
            }
            let (index, (period, checked_to)) = batch.next()?;
            Some(Ok(SurveyRow { index, period, checked_to, family: &*self.family }))
        })
    }
}
