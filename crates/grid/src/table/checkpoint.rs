//! Keeping a table in a file while it is filled. `docs/formats.md` describes the records.

use std::{path::Path, time::Instant};

use grundy_core::{
    Error, Result,
    checkpoint::{Journal, RECORD_BYTES, SAVE_EVERY},
    engine::Budget,
};
use grundy_heap::Resumed;

use super::TwoHeapTable;
use crate::cells::Cells;

/// A file's values up to these heaps are checked against the rule.
const SAMPLE: u64 = 15;

pub(super) struct Checkpoint {
    journal: Journal,
    /// The values that the file had, and those that it has or has been given since.
    resumed: usize,
    queued: usize,
    last_save: Instant,
}

impl TwoHeapTable<'_> {
    /// Keeps this table in a file from now on, and takes up the rows that the file already has.
    /// [`Resumed::heaps`] counts those rows.
    ///
    /// The file may be from a table with another `last_a`, but not another `last_b`. New values are
    /// saved every few seconds, and whenever [`fill`](Self::fill) returns. The file is locked until
    /// the table is dropped. One that is damaged, in use, from another rule or from a newer version
    /// is refused with [`Error::Input`] and left as it is.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        self.keep_in(path.as_ref())
    }

    fn keep_in(&mut self, path: &Path) -> Result<Resumed> {
        self.admit()?;
        let width = self.shape().width;
        let before = self.finished;
        let opened = self.resume(path);
        if opened.is_err() {
            self.finished = before;
        }
        self.cells.truncate(self.finished * width);
        let mut file = opened?;
        file.save(&self.cells, &Budget::new(&self.limits))?;
        let rows = self.finished.min(file.resumed / width);
        let resumed = Resumed::new(rows as u64, file.journal.dropped);
        self.checkpoint = Some(file);
        Ok(resumed)
    }

    fn resume(&mut self, path: &Path) -> Result<Checkpoint> {
        let kind = match (self.kind().is_misere(), self.kind().is_outcomes()) {
            (false, false) => "nimbers",
            (false, true) => "outcomes",
            (true, false) => "misere-values",
            (true, true) => "misere-outcomes",
        };
        let subject = format!("two-heaps {kind} to {} {}", self.corner.1, self.rule.name());
        let budget = Budget::new(&self.limits);
        let mut saved = 0;
        let journal = Journal::open(path, &subject, &mut |payload| {
            budget.check()?;
            let Some(values) = decode(payload, saved) else { return Ok(false) };
            self.take_up(saved, &values, path)?;
            saved += values.len();
            Ok(true)
        })?;
        self.finished = self.cells.len() / self.shape().width;
        self.check_sample(path)?;
        Ok(Checkpoint { journal, resumed: saved, queued: saved, last_save: Instant::now() })
    }

    /// Compares the values from the cell `first` on with those that are known, and appends the others.
    fn take_up(&mut self, first: usize, values: &[u32], path: &Path) -> Result<()> {
        let wanted = &values[..values.len().min(self.shape().positions().saturating_sub(first))];
        let (known, new) =
            wanted.split_at(wanted.len().min(self.cells.len().saturating_sub(first)));
        let largest = self.plan.largest().min(self.shape().cap().into());
        let differs = (0..known.len()).find(|&place| known[place] != self.cells.get(first + place));
        let too_large = || wanted.iter().position(|&value| u64::from(value) > largest);
        if let Some(place) = differs.or_else(too_large) {
            let width = self.shape().width;
            let index = first + place;
            return Err(disagreement(path, (index / width) as u64, (index % width) as u64));
        }
        self.cells.extend(new);
        Ok(())
    }

    /// A rule of the user's own may have changed since the file was written, and kept its name.
    fn check_sample(&self, path: &Path) -> Result<()> {
        let Some(last_a) = self.finished_rows().checked_sub(1) else { return Ok(()) };
        let corner = (last_a.min(SAMPLE), self.corner.1.min(SAMPLE));
        let mut fresh = Self::of(self.rule.clone(), self.kind(), corner).threads(1);
        fresh.fill()?;
        let mut positions = (0..=corner.0).flat_map(|a| (0..=corner.1).map(move |b| (a, b)));
        let wrong = positions.find(|&(a, b)| fresh.get(a, b) != self.get(a, b));
        wrong.map_or(Ok(()), |(a, b)| Err(disagreement(path, a, b)))
    }
}

fn disagreement(path: &Path, a: u64, b: u64) -> Error {
    Error::input(format!("{} disagrees with the rule at heaps {a} and {b}", path.display()))
}

/// The record of `count` values from the cell `first` on.
fn encode(cells: &Cells, first: usize, count: usize) -> Vec<u8> {
    let bytes = cells.bytes_each();
    let mut values = vec![0; count];
    cells.read(first, &mut values);
    let mut payload = Vec::from((first as u64).to_le_bytes());
    payload.extend((count as u32).to_le_bytes());
    payload.push(8 * bytes as u8);
    match bytes {
        1 => payload.extend(values.iter().map(|&value| value as u8)),
        2 => payload.extend(values.iter().flat_map(|&value| (value as u16).to_le_bytes())),
        _ => payload.extend(values.iter().flat_map(|value| value.to_le_bytes())),
    }
    payload
}

/// The values of a record, if it is well formed and starts at the cell `expected`.
fn decode(payload: &[u8], expected: usize) -> Option<Vec<u32>> {
    let (first, rest) = payload.split_first_chunk()?;
    let (count, rest) = rest.split_first_chunk()?;
    let (&bits, rest) = rest.split_first()?;
    let values: Vec<u32> = match bits {
        8 => rest.iter().map(|&byte| byte.into()).collect(),
        16 => rest.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes).into()).collect(),
        32 => rest.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
        _ => return None,
    };
    let is_whole = u64::from(u32::from_le_bytes(*count)) * u64::from(bits / 8) == rest.len() as u64;
    (is_whole && u64::from_le_bytes(*first) == expected as u64).then_some(values)
}

/// The most values in one record.
fn record_len(cells: &Cells) -> usize {
    RECORD_BYTES / cells.bytes_each()
}

impl Checkpoint {
    /// Hands new values to the journal if there are many or they have waited long.
    pub fn save_if_due(&mut self, cells: &Cells, budget: &Budget) -> Result<()> {
        let many = cells.len() >= self.queued + record_len(cells);
        if many || self.last_save.elapsed() >= SAVE_EVERY {
            self.queue(cells, budget)
        } else {
            Ok(())
        }
    }

    /// Returns once all values are on the disk.
    pub fn save(&mut self, cells: &Cells, budget: &Budget) -> Result<()> {
        let queued = self.queue(cells, budget);
        queued.and(self.journal.sync().inspect_err(|_| self.rewind()))
    }

    fn queue(&mut self, cells: &Cells, budget: &Budget) -> Result<()> {
        self.last_save = Instant::now();
        while self.queued < cells.len() {
            let count = record_len(cells).min(cells.len() - self.queued);
            let payload = encode(cells, self.queued, count);
            self.queued += count;
            let appended = self.journal.append(payload, self.queued as u64, budget);
            appended.inspect_err(|_| self.rewind())?;
        }
        Ok(())
    }

    /// After an error, goes back to the end of the last record that was written whole.
    fn rewind(&mut self) {
        self.queued = self.journal.progress().map_or(self.resumed, |cells| cells as usize);
    }
}
