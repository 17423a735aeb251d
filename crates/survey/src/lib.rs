//! The period of every rule in a family.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod family;
mod lanes;
mod record;
mod shard;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use family::{Family, Listed, OctalCodes, Subsets};
use grundy_core::{Error, Limits, Result, engine::Budget};
use grundy_heap::{HeapRule, Period, engine::Journal};
use rayon::prelude::*;
pub use shard::Shard;

/// The most rows that are held at once.
const BUFFER: usize = 1 << 16;

/// A batch that ends sooner than this is followed by a larger one.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// Finds the period of each rule of a family, on all threads, and reports them in a fixed order.
///
/// ```
/// use grundy_survey::Survey;
///
/// let mut longest = 0;
/// Survey::subtraction(12, None, 10_000)?.run(|row| {
///     longest = longest.max(row.period.map_or(0, |found| found.period));
///     Ok::<(), grundy_core::Error>(())
/// })?;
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
    /// The period, if it was proven within the limit.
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

/// A period if one was proven, and the last heap checked.
type Finding = (Option<Period>, u64);

impl<'a> Survey<'a> {
    /// Every non-empty subtraction set within `1..=max_move`, or each of one size, in the order of
    /// their bit masks. `max_move` is at most 63, and `limit` is the last heap to compute.
    pub fn subtraction(max_move: u32, size: Option<u32>, limit: u64) -> Result<Self> {
        Ok(Self::new(Subsets::new(max_move, size)?, limit))
    }

    /// Every octal code 0.x… and then 4.x… of up to `digits` digits, at most 20, in rising order.
    pub fn octal(digits: u32, limit: u64) -> Result<Self> {
        Ok(Self::new(OctalCodes::new(digits)?, limit))
    }

    /// Each of these rules.
    pub fn of(rules: &'a [impl HeapRule], limit: u64) -> Self {
        Self::new(Listed(rules), limit)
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

    /// A name that only surveys of the same rules with the same limit share.
    pub fn name(&self) -> String {
        format!("{} limit {}", self.family.title(), self.limit)
    }

    /// How many rules the whole family has.
    pub fn rules(&self) -> u64 {
        self.family.count()
    }

    /// Passes each row to `report`, on the calling thread, and stops at its first error.
    pub fn run<E: From<Error>>(
        &self,
        mut report: impl FnMut(SurveyRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut indices = self.shard.indices(self.rules()).peekable();
        let budget = Budget::new(&self.limits).expecting(self.rules().div_ceil(self.shard.count()));
        let mut pass_on = |index, (period, checked_to)| {
            report(SurveyRow { index, period, checked_to, family: &*self.family })
        };

        let (mut done, mut stopped) = (0, None);
        let replay = |bytes: &[u8]| {
            let Some(findings) = record::decode(bytes, done) else { return Ok(false) };
            for finding in findings {
                let Some(index) = indices.next() else { return Ok(false) };
                if let Err(error) = pass_on(index, finding) {
                    stopped = Some(error);
                    return Err(Error::Cancelled);
                }
                done += 1;
            }
            budget.reach(done).map(|()| true)
        };
        let subject = format!("survey {} shard {}", self.name(), self.shard);
        let journal =
            self.checkpoint.as_ref().map(|path| Journal::open(path, &subject, replay)).transpose();
        let mut journal = journal.map_err(|error| stopped.unwrap_or(error.into()))?;

        let mut size = budget.threads();
        while indices.peek().is_some() {
            budget.reach(done)?;
            let (batch, began) = (Vec::from_iter(indices.by_ref().take(size)), Instant::now());
            let findings = self.examine(&batch, &budget)?;
            size = if began.elapsed() < BATCH_TIME { 4 * size } else { size / 2 }
                .clamp(4 * budget.threads().min(BUFFER / 4), BUFFER);
            if let Some(journal) = &mut journal {
                journal.append(record::encode(done, &findings))?;
            }
            done += batch.len() as u64;
            batch
                .into_iter()
                .zip(findings)
                .try_for_each(|(index, finding)| pass_on(index, finding))?;
        }
        Ok(journal.as_mut().map_or(Ok(()), Journal::sync)?)
    }

    fn examine(&self, batch: &[u64], budget: &Budget) -> Result<Vec<Finding>> {
        let mut findings = vec![(None, 0); batch.len()];
        let task = self.family.task().min(batch.len().div_ceil(budget.threads()));
        budget.install(|| {
            let tasks = batch.par_chunks(task).zip(findings.par_chunks_mut(task)).with_max_len(1);
            tasks.try_for_each(|(indices, out)| {
                self.family.examine(indices, self.limit, &budget.share()?, out)
            })
        })?;
        Ok(findings)
    }
}
