//! Keeping a table in a file while it grows.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    Table, TableKind,
    record::{self, Record},
    room,
};
use crate::{
    HeapRule,
    engine::{Journal, RECORD_BYTES, SAVE_EVERY, Values},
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

pub(super) struct Checkpoint {
    journal: Journal,
    /// The file's canonical path.
    path: Option<PathBuf>,
    /// The values that the file had, and those that it has or has been given since.
    resumed: u64,
    queued: u64,
    last_save: Instant,
}

impl<R: HeapRule> Table<R> {
    /// Keeps this table in a file from now on, and takes up the values that the file already has.
    ///
    /// New values are saved every few seconds, and whenever a call that computes them returns, for
    /// any reason. The file is locked until the table is dropped. One that is damaged, in use, from
    /// another rule or from a newer version, or that disagrees with the values that the table has,
    /// is refused with [`Error::Input`] and left as it is.
    ///
    /// A second call moves the table to another file. After an error, it keeps the values and the
    /// file that it had.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        let path = path.as_ref();
        let budget = Budget::new(&self.limits);
        if let Some(file) = &mut self.checkpoint
            && path.canonicalize().is_ok_and(|path| Some(path) == file.path)
        {
            file.save(&self.values, &budget)?;
            return Ok(Resumed { heaps: file.queued, dropped_bytes: 0 });
        }
        self.renew_kernel();
        let len = self.values.len();
        let width = self.values.width();
        let file = self.resume(path, &budget).inspect_err(|_| self.values.restore(len, width))?;
        let resumed = Resumed { heaps: file.resumed, dropped_bytes: file.journal.dropped };
        self.checkpoint = Some(file);
        Ok(resumed)
    }

    /// Opens a file, and brings whichever of it and the table is shorter up to the other.
    fn resume(&mut self, path: &Path, budget: &Budget) -> Result<Checkpoint> {
        let kind = match self.stored {
            TableKind::Nimbers => "nimbers",
            TableKind::Outcomes => "outcomes",
            TableKind::MisereValues => "misere-values",
            TableKind::MisereOutcomes => "misere-outcomes",
        };
        let subject = format!("table {kind} {}", self.rule.name());
        let outcomes = self.stored.is_outcomes();
        let mut saved = 0;
        let journal = Journal::open(path, &subject, |payload| {
            budget.check()?;
            let follows = |it: &Record| it.first == saved && (it.width == 1) == outcomes;
            let Some(record) = Record::decode(payload).filter(follows) else { return Ok(false) };
            saved += record.count as u64;
            self.take_up(&record, path, budget).map(|()| true)
        })?;
        self.check_sample(saved, path, budget)?;
        let path = path.canonicalize().ok();
        let last_save = Instant::now();
        let mut file = Checkpoint { journal, path, resumed: saved, queued: saved, last_save };
        file.save(&self.values, budget)?;
        Ok(file)
    }

    /// Compares a record with the values that are known, and appends the others.
    fn take_up(&mut self, record: &Record, path: &Path, budget: &Budget) -> Result<()> {
        let end = record.first + record.count as u64;
        let known = if self.period.is_some() { end } else { end.min(self.values.len() as u64) };
        let index = |heap: u64| (heap - record.first) as usize;
        let differs = |&heap: &u64| self.stored_at(heap) != record.get(index(heap));
        if let Some(heap) = (record.first..known).find(differs) {
            return Err(disagreement(path, heap));
        }
        if known == end {
            return Ok(());
        }
        let fits = room::holds(&self.values, end, record.widest(), budget);
        if !fits || self.values.reserve(end as usize).is_err() {
            return Err(Error::memory(budget.memory(), format!("{} holds more", path.display())));
        }
        record.append_to(&mut self.values, index(known));
        Ok(())
    }

    /// A rule of the user's own may have changed since the file was written, and kept its name.
    fn check_sample(&self, saved: u64, path: &Path, budget: &Budget) -> Result<()> {
        let len = saved.min(if self.stored.is_misere() { MISERE_SAMPLE } else { SAMPLE });
        let Some(last) = len.checked_sub(1) else { return Ok(()) };
        let mut fresh = Table::new(&self.rule, self.stored);
        fresh.extend_within(last, budget)?;
        let wrong = (0..len).find(|&heap| fresh.stored_at(heap) != self.stored_at(heap));
        wrong.map_or(Ok(()), |heap| Err(disagreement(path, heap)))
    }
}

fn disagreement(path: &Path, heap: u64) -> Error {
    Error::input(format!("{} disagrees with the rule at heap {heap}", path.display()))
}

/// The most values in one record.
fn record_len(values: &Values) -> u64 {
    (8 * RECORD_BYTES / values.width()) as u64
}

impl Checkpoint {
    /// Hands new values to the journal if there are many or they have waited long.
    pub fn save_if_due(&mut self, values: &Values, budget: &Budget) -> Result<()> {
        let many = values.len() as u64 >= self.queued + record_len(values);
        if many || self.last_save.elapsed() >= SAVE_EVERY {
            self.queue(values, budget)
        } else {
            Ok(())
        }
    }

    /// Returns once all values are on the disk.
    pub fn save(&mut self, values: &Values, budget: &Budget) -> Result<()> {
        let queued = self.queue(values, budget);
        queued.and(self.journal.sync().inspect_err(|_| self.rewind()))
    }

    fn queue(&mut self, values: &Values, budget: &Budget) -> Result<()> {
        self.last_save = Instant::now();
        while self.queued < values.len() as u64 {
            let end = (self.queued + record_len(values)).min(values.len() as u64);
            let payload = record::encode(values, self.queued as usize..end as usize);
            self.queued = end;
            self.journal.append(payload, end, budget).inspect_err(|_| self.rewind())?;
        }
        Ok(())
    }

    /// After an error, goes back to the end of the last record that was written whole.
    fn rewind(&mut self) {
        self.queued = self.journal.progress().unwrap_or(self.resumed);
    }
}
