//! A survey in progress: first the rows of its checkpoint, and then new ones.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use grundy_core::{Error, Result, checkpoint::Journal, engine::Budget};

use crate::{Finding, Survey, record};

/// The most rows that are held at once.
const BUFFER: usize = 1 << 16;

/// The rows in hand and the known twins each take at most this part of the memory, at this many
/// bytes for each. This many are always allowed.
const MEMORY_PART: usize = 64;
const ROW_BYTES: usize = 140;
const FEW_ROWS: usize = 1 << 12;

/// The memory for each task of many rules that may run at once, and how many always may.
const TASK_MEMORY: usize = 4 << 20;
const FEW_TASKS: usize = 4;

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
        let mut saved = 0;
        let mut unsaved = indices.clone();
        let mut check = |bytes: &[u8]| {
            budget.check()?;
            let Some(findings) = record::decode(bytes, saved) else { return Ok(false) };
            saved += findings.len() as u64;
            Ok(findings.iter().all(|_| unsaved.next().is_some()))
        };
        let subject = format!("survey {} shard {}", survey.name(), survey.shard);
        let journal =
            survey.checkpoint.as_ref().map(|path| Journal::open(path, &subject, &mut check));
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
        self.size = size.max(4 * self.budget.threads()).min(self.most_rows()).min(BUFFER);
        if let Some(journal) = &mut self.journal {
            let done = self.done + findings.len() as u64;
            journal.append(record::encode(self.done, &findings), done, &self.budget)?;
        }
        Ok(findings)
    }

    fn most_rows(&self) -> usize {
        (self.budget.memory() / MEMORY_PART / ROW_BYTES).clamp(FEW_ROWS, 4 * BUFFER)
    }

    fn find_each_once(&mut self, rules: &[u64]) -> Result<Vec<Finding>> {
        if self.known.len() > self.most_rows() {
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
        let workers = budget.threads().min(FEW_TASKS.max(budget.memory() / TASK_MEMORY));
        let task = rules.len().div_ceil(workers).clamp(1, family.task());
        let examine = |rules, out: &mut [Finding], memory| {
            let result = family.examine(rules, *limit, &budget.share()?.memory(memory), out);
            // The whole survey's time limit is the one to name.
            result.or_else(|error| budget.check().and(Err(error)))
        };
        // A small table may take as much again for its kernel, so a thread has half of its share.
        // A task that needs more is done afterwards, alone.
        let alone = budget.threads() == 1 || rules.len() <= task;
        let share = if alone { budget.memory() } else { budget.memory() / budget.threads() / 2 };
        let large = Mutex::new(Vec::new());
        budget.share_out(rules.chunks(task).zip(findings.chunks_mut(task)), |(rules, out)| {
            match examine(rules, out, share) {
                Err(Error::Memory { .. }) if !alone => {
                    large.lock().unwrap_or_else(PoisonError::into_inner).push((rules, out));
                    Ok(())
                }
                result => result,
            }
        })?;
        for (rules, out) in large.into_inner().unwrap_or_else(PoisonError::into_inner) {
            examine(rules, out, budget.memory())?;
        }
        Ok(findings)
    }
}
