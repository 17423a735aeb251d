//! A survey in progress: first the rows of its checkpoint, and then new ones.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use grundy_core::{Error, Result, engine::Budget};
use grundy_heap::engine::Journal;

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
    /// The findings of rules that stand for their twins.
    known: HashMap<u64, Finding>,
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
        Ok(Self { survey, indices, budget, journal, known: HashMap::new(), done: 0, size })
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

    /// Finds and saves the rows of a new batch.
    fn examine(&mut self, batch: &[u64]) -> Result<Vec<Finding>> {
        let (began, family) = (Instant::now(), &self.survey.family);
        let findings = match family.twins(batch, &self.budget).transpose()? {
            Some(twins) => self.find_each_once(&twins)?,
            None => self.find(batch)?,
        };
        let size = if began.elapsed() < BATCH_TIME { 4 * self.size } else { self.size / 2 };
        self.size = size.clamp(4 * self.budget.threads().min(BUFFER / 4), BUFFER);
        if let Some(journal) = &mut self.journal {
            journal.append(record::encode(self.done, &findings))?;
        }
        Ok(findings)
    }

    fn find_each_once(&mut self, rules: &[u64]) -> Result<Vec<Finding>> {
        if self.known.len() > 4 * BUFFER {
            self.known.clear();
        }
        let mut new =
            Vec::from_iter(rules.iter().copied().filter(|it| !self.known.contains_key(it)));
        new.sort_unstable();
        new.dedup();
        let findings = self.find(&new)?;
        self.known.extend(new.into_iter().zip(findings));
        Ok(rules.iter().map(|rule| self.known[rule]).collect())
    }

    fn find(&self, rules: &[u64]) -> Result<Vec<Finding>> {
        let (Survey { family, limit, .. }, budget) = (self.survey, &self.budget);
        let mut findings = vec![(None, 0); rules.len()];
        let task = rules.len().div_ceil(budget.threads()).clamp(1, family.task());
        budget.share_out(rules.chunks(task).zip(findings.chunks_mut(task)), |(rules, out)| {
            family.examine(rules, *limit, &budget.share()?, out)
        })?;
        Ok(findings)
    }
}
