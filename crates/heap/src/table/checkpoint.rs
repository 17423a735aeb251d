//! Keeping a table in a file while it grows.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use grundy_core::{
    Result,
    checkpoint::{Journal, RECORD_BYTES, SAVE_EVERY},
    engine::Budget,
};

use super::record;
use crate::engine::Values;

pub(super) struct Checkpoint {
    journal: Journal,
    /// The file's canonical path.
    path: Option<PathBuf>,
    /// The values that the file had, and those that it has or has been given since.
    resumed: u64,
    queued: u64,
    last_save: Instant,
}

/// The most values in one record.
fn record_len(values: &Values) -> u64 {
    (8 * RECORD_BYTES / values.width()) as u64
}

impl Checkpoint {
    /// The checkpoint at `path`, whose journal holds the first `saved` values.
    pub fn new(journal: Journal, path: &Path, saved: u64) -> Self {
        let path = path.canonicalize().ok();
        Self { journal, path, resumed: saved, queued: saved, last_save: Instant::now() }
    }

    /// Whether `path` names this file.
    pub fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| Some(path) == self.path)
    }

    /// How many values the file has, or has been given.
    pub fn heaps(&self) -> u64 {
        self.queued
    }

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
