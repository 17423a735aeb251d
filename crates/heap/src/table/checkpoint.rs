//! Keeping a table in a file while it grows.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use grundy_core::{
    Result,
    checkpoint::{Journal, RECORD_BYTES, SAVE_EVERY},
    engine::Budget,
};

use crate::{
    engine::Values,
    record,
    trail::{self, Trail},
};

/// The versions of a file that holds every value, and of one that holds a trail.
pub(super) const WHOLE: u32 = 1;
pub(super) const TRAIL: u32 = 2;

/// A trail is written whole, so between saves it waits at least this many times as long as one took.
const WORK_A_SAVE: u32 = 20;

pub(super) struct Checkpoint {
    journal: Journal,
    /// The file's canonical path.
    path: Option<PathBuf>,
    /// The values that the file had, and those that it has or has been given since.
    resumed: u64,
    queued: u64,
    /// No value from here on is saved.
    end: usize,
    /// Whether the trail that the file has knows of a repeat.
    has_repeat: bool,
    last_save: Instant,
    between_saves: Duration,
}

/// The most values in one record.
fn record_len(values: &Values) -> u64 {
    (8 * RECORD_BYTES / values.width()) as u64
}

impl Checkpoint {
    /// The checkpoint at `path`, whose journal holds the first `saved` values or their `trail`.
    pub fn new(journal: Journal, path: &Path, saved: u64, trail: Option<&Trail>) -> Self {
        Self {
            journal,
            path: path.canonicalize().ok(),
            resumed: saved,
            queued: saved,
            end: usize::MAX,
            has_repeat: trail.is_some_and(|trail| trail.repeat.is_some()),
            last_save: Instant::now(),
            between_saves: SAVE_EVERY,
        }
    }

    /// Leaves out the values from this heap on.
    pub fn end_at(&mut self, heap: usize) {
        self.end = heap;
    }

    /// Whether finished work has waited long enough.
    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.between_saves
    }

    /// Replaces the file by a trail, if that has anything new.
    pub fn save_trail(&mut self, trail: &Trail) -> Result<()> {
        let has_repeat = trail.repeat.is_some();
        let is_saved = self.journal.version() == TRAIL && has_repeat == self.has_repeat;
        if !is_saved || trail.len() > self.queued {
            let start = Instant::now();
            self.journal.replace(TRAIL, &mut trail::encode(trail).into_iter())?;
            (self.resumed, self.queued, self.has_repeat) = (trail.len(), trail.len(), has_repeat);
            self.between_saves = SAVE_EVERY.max(WORK_A_SAVE * start.elapsed());
            self.last_save = Instant::now();
        }
        Ok(())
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
        if many || self.is_due() { self.queue(values, budget) } else { Ok(()) }
    }

    /// Returns once all values are on the disk.
    pub fn save(&mut self, values: &Values, budget: &Budget) -> Result<()> {
        let queued = self.queue(values, budget);
        queued.and(self.journal.sync().inspect_err(|_| self.rewind()))
    }

    fn queue(&mut self, values: &Values, budget: &Budget) -> Result<()> {
        self.last_save = Instant::now();
        if self.journal.version() == TRAIL && self.queued < values.len() as u64 {
            let step = record_len(values) as usize;
            let record =
                |first: usize| record::encode(values, first..values.len().min(first + step));
            self.journal.replace(WHOLE, &mut (0..values.len()).step_by(step).map(record))?;
            (self.resumed, self.queued) = (values.len() as u64, values.len() as u64);
            self.between_saves = SAVE_EVERY;
        }
        let len = values.len().min(self.end) as u64;
        while self.queued < len {
            let end = (self.queued + record_len(values)).min(len);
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
