//! A survey in progress: first the rows of its checkpoint, and then new ones.

use std::time::{Duration, Instant};

use grundy_core::{Error, Result, engine::Budget};
use grundy_heap::engine::Journal;
use rayon::prelude::*;

use crate::{Finding, Survey, record};

/// The most rows that are held at once.
const BUFFER: usize = 1 << 16;

/// A batch that ends sooner than this is followed by a larger one.
const BATCH_TIME: Duration = Duration::from_millis(500);

pub(crate) struct Batches<'a, I> {
    survey: &'a Survey<'a>,
    /// The rules that are still to come.
    indices: I,
    budget: Budget,
    journal: Option<Journal>,
    done: u64,
    size: usize,
}

impl<'a, I: Iterator<Item = u64> + Clone> Batches<'a, I> {
    /// Checks the whole checkpoint, so that a damaged one gives no rows.
    pub fn open(survey: &'a Survey<'a>, indices: I) -> Result<Self> {
        let total = survey.rule_count().div_ceil(survey.shard.count());
        let budget = Budget::new(&survey.limits).expecting(total);
        let (mut saved, mut unsaved) = (0, indices.clone());
        let check = |bytes: &[u8]| {
            budget.check()?;
            let Some(findings) = record::decode(bytes, saved) else { return Ok(false) };
            saved += findings.len() as u64;
            Ok(findings.iter().all(|_| unsaved.next().is_some()))
        };
        let subject = format!("survey {} shard {}", survey.name(), survey.shard);
        let journal = survey.checkpoint.as_ref().map(|path| Journal::open(path, &subject, check));
        let (journal, size) = (journal.transpose()?, budget.threads());
        Ok(Self { survey, indices, budget, journal, done: 0, size })
    }

    /// Some more rules with their findings, or `None` once all are done and saved.
    pub fn next(&mut self) -> Result<Option<Vec<(u64, Finding)>>> {
        let saved = self.journal.as_mut().map_or(Ok(None), Journal::replay)?;
        let saved = saved.map(|bytes| {
            record::decode(&bytes, self.done)
                .ok_or_else(|| Error::input("the checkpoint has changed while in use"))
        });
        let saved = saved.transpose()?;
        let batch =
            Vec::from_iter(self.indices.by_ref().take(saved.as_ref().map_or(self.size, Vec::len)));
        if batch.is_empty() && saved.is_none() {
            return self.journal.as_mut().map_or(Ok(()), Journal::sync).map(|()| None);
        }
        self.budget.reach(self.done)?;
        let findings = saved.map_or_else(|| self.examine(&batch), Ok)?;
        self.done += batch.len() as u64;
        Ok(Some(batch.into_iter().zip(findings).collect()))
    }

    fn examine(&mut self, batch: &[u64]) -> Result<Vec<Finding>> {
        let (Survey { family, limit, .. }, budget) = (self.survey, &self.budget);
        let (mut findings, began) = (vec![(None, 0); batch.len()], Instant::now());
        let task = family.task().min(batch.len().div_ceil(budget.threads()));
        budget.install(|| {
            let tasks = batch.par_chunks(task).zip(findings.par_chunks_mut(task)).with_max_len(1);
            tasks.try_for_each(|(indices, out)| {
                family.examine(indices, *limit, &budget.share()?, out)
            })
        })?;
        let size = if began.elapsed() < BATCH_TIME { 4 * self.size } else { self.size / 2 };
        self.size = size.clamp(4 * budget.threads().min(BUFFER / 4), BUFFER);
        if let Some(journal) = &mut self.journal {
            journal.append(record::encode(self.done, &findings))?;
        }
        Ok(findings)
    }
}
