//! Taking up the values that a checkpoint holds.

use std::path::Path;

use grundy_core::{Error, Result, checkpoint::Journal, engine::Budget};

use super::{
    checkpoint::{Checkpoint, TRAIL},
    contents::Contents,
    room,
};
use crate::{
    TableKind,
    engine::Values,
    erased::AnyRule,
    record::{self, Record},
    trail::{self, Replay, Trail},
};

/// How many of a file's first values are checked against the rule, in normal and in misère play.
const SAMPLE: u64 = 256;
const MISERE_SAMPLE: u64 = 16;

/// What a checkpoint held when it was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resumed {
    /// The heaps that need not be computed again.
    pub heaps: u64,
    /// The bytes of an unfinished save that were dropped from its end.
    pub dropped_bytes: u64,
}

/// For the crates of this workspace.
#[doc(hidden)]
impl Resumed {
    pub fn new(heaps: u64, dropped_bytes: u64) -> Self {
        Self { heaps, dropped_bytes }
    }
}

impl Contents {
    /// Makes `path` the checkpoint. After an error, the values and the file are as they were.
    pub(super) fn keep_in(
        &mut self,
        rule: &dyn AnyRule,
        path: &Path,
        budget: &Budget,
    ) -> Result<Resumed> {
        if let Some(file) = &mut self.checkpoint
            && file.is_at(path)
        {
            file.save(&self.values, budget)?;
            return Ok(Resumed { heaps: file.heaps(), dropped_bytes: 0 });
        }
        self.without_outcomes(|table| table.attach(rule, path, false, budget))
            .map(|(resumed, _)| resumed)
    }

    /// As [`keep_in`](Self::keep_in), for a table with no values. A trail is returned as it is.
    pub(super) fn keep_stream_in(
        &mut self,
        rule: &dyn AnyRule,
        path: &Path,
        budget: &Budget,
    ) -> Result<(Resumed, Option<Trail>)> {
        self.attach(rule, path, true, budget)
    }

    fn attach(
        &mut self,
        rule: &dyn AnyRule,
        path: &Path,
        streams: bool,
        budget: &Budget,
    ) -> Result<(Resumed, Option<Trail>)> {
        self.renew_kernel();
        let len = self.values.len();
        let width = self.values.width();
        self.resume(rule, path, streams, budget).inspect_err(|_| self.values.restore(len, width))
    }

    /// Opens a file, and brings whichever of it and the table is shorter up to the other.
    fn resume(
        &mut self,
        rule: &dyn AnyRule,
        path: &Path,
        streams: bool,
        budget: &Budget,
    ) -> Result<(Resumed, Option<Trail>)> {
        let kind = match self.stored {
            TableKind::Nimbers => "nimbers",
            TableKind::Outcomes => "outcomes",
            TableKind::MisereValues => "misere-values",
            TableKind::MisereOutcomes => "misere-outcomes",
        };
        let subject = format!("table {kind} {}", rule.rule_name());
        let outcomes = self.stored.is_outcomes();
        let mut saved = 0;
        let mut trail = None;
        let journal = Journal::open_up_to(TRAIL, path, &subject, &mut |version, payload| {
            budget.check()?;
            if version == TRAIL {
                return Ok(trail::decode(payload, &self.tuning, self.stored, &mut trail));
            }
            let follows = |it: &Record| it.first == saved && (it.width == 1) == outcomes;
            let Some(record) = Record::decode(payload).filter(follows) else { return Ok(false) };
            saved += record.count as u64;
            self.take_up(&record, path, budget).map(|()| true)
        })?;
        if let Some(trail) = &mut trail {
            trail::settle(trail);
            saved = trail.len();
            let mut first = Values::new(outcomes);
            Replay::default().append_to(&mut first, &trail.source, 0..saved.min(SAMPLE), budget)?;
            self.check_sample(rule, saved, |heap| first.get(heap as usize).into(), path, budget)?;
            if !streams {
                self.take_up_trail(trail, path, budget)?;
            }
        } else {
            self.check_sample(rule, saved, |heap| self.stored_at(heap), path, budget)?;
        }
        let resumed = Resumed { heaps: saved, dropped_bytes: journal.dropped };
        let mut file = Checkpoint::new(journal, path, saved, trail.as_ref());
        file.save(&self.values, budget)?;
        self.checkpoint = Some(file);
        if let Some(found) =
            trail.as_ref().filter(|_| !streams).and_then(|it| it.proven(self.theorem))
        {
            self.pattern = Some(found.into());
        }
        Ok((resumed, trail))
    }

    /// Computes the values of a trail again, as if they were read.
    fn take_up_trail(&mut self, trail: &Trail, path: &Path, budget: &Budget) -> Result<()> {
        if !room::holds(&self.values, trail.len(), 0, budget) {
            return Err(too_much(path, budget));
        }
        Replay::default().visit(
            &trail.source,
            0..trail.len(),
            budget,
            &mut |first, values, places| {
                let payload = record::encode(values, places);
                let record = Record::decode(&payload).map(|record| record.moved_to(first));
                record.map_or(Ok(()), |record| self.take_up(&record, path, budget))
            },
        )
    }

    /// Compares a record with the values that are known, and appends the others.
    fn take_up(&mut self, record: &Record, path: &Path, budget: &Budget) -> Result<()> {
        let end = record.first + record.count as u64;
        let known = if self.pattern.is_some() { end } else { end.min(self.values.len() as u64) };
        let index = |heap: u64| (heap - record.first) as usize;
        let differs = |&heap: &u64| self.stored_at(heap) != u64::from(record.get(index(heap)));
        if let Some(heap) = (record.first..known).find(differs) {
            return Err(disagreement(path, heap));
        }
        if known == end {
            return Ok(());
        }
        let fits = room::holds(&self.values, end, record.widest(), budget);
        if !fits || self.values.reserve(end as usize).is_err() {
            return Err(too_much(path, budget));
        }
        record.append_to(&mut self.values, index(known));
        Ok(())
    }

    /// A rule of the user's own may have changed since the file was written, and kept its name.
    fn check_sample(
        &self,
        rule: &dyn AnyRule,
        saved: u64,
        at: impl Fn(u64) -> u64,
        path: &Path,
        budget: &Budget,
    ) -> Result<()> {
        let len = saved.min(if self.stored.is_misere() { MISERE_SAMPLE } else { SAMPLE });
        let Some(last) = len.checked_sub(1) else { return Ok(()) };
        let mut fresh = Self::new(rule, self.stored);
        fresh.extend_to(rule, last, budget)?;
        let wrong = (0..len).find(|&heap| fresh.stored_at(heap) != at(heap));
        wrong.map_or(Ok(()), |heap| Err(disagreement(path, heap)))
    }
}

fn too_much(path: &Path, budget: &Budget) -> Error {
    Error::memory(budget.memory(), format!("{} holds more", path.display()))
}

fn disagreement(path: &Path, heap: u64) -> Error {
    Error::input(format!("{} disagrees with the rule at heap {heap}", path.display()))
}
