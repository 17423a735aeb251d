//! Keeping a table in a file while it grows.

use std::{ops::Range, path::Path, time::Instant};

use grundy_core::{Error, Result, engine::Budget};

use super::{Table, TableKind};
use crate::{
    HeapRule,
    engine::{Journal, SAVE_EVERY, Values, by_width},
};

/// The most values in one record.
const RECORD: usize = 1 << 20;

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
    /// The values that have been given to the journal, and those that are known to be on disk.
    queued: usize,
    synced: usize,
    last_save: Instant,
}

impl<R: HeapRule> Table<R> {
    /// Keeps this table in a file from now on, and takes up the values that the file already has.
    ///
    /// New values are saved every few seconds, and whenever a call that computes them returns, for
    /// any reason. The file is locked until the table is dropped. One that is damaged, in use, from
    /// another rule or from a newer version is refused with [`Error::Input`] and left as it is.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        let kind = match self.stored {
            TableKind::Nimbers => "nimbers",
            TableKind::Outcomes => "outcomes",
            TableKind::MisereValues => "misere-values",
            TableKind::MisereOutcomes => "misere-outcomes",
        };
        let (path, subject) = (path.as_ref(), format!("table {kind} {}", self.rule.name()));
        let (budget, mut values) =
            (Budget::new(&self.limits), Values::new(self.stored.is_outcomes()));
        let journal = Journal::open(path, &subject, |record| {
            budget.check()?;
            if values.len() / 8 * values.width() > budget.memory() {
                return Err(Error::memory(
                    budget.memory(),
                    format!("{} holds more", path.display()),
                ));
            }
            Ok(decode(record, &mut values).is_some())
        })?;

        // A rule of the user's own may have changed since, and kept its name.
        let mut fresh = Table::new(&self.rule, self.stored).threads(1);
        let sample = values.len().min(if self.stored.is_misere() { 16 } else { 256 });
        fresh.extend_to(sample as u64)?;
        if let Some(heap) = (0..sample).find(|&heap| fresh.at(heap as u64) != values.get(heap)) {
            let reason = format!("{} disagrees with the rule at heap {heap}", path.display());
            return Err(Error::input(reason));
        }

        let (saved, dropped_bytes) = (values.len(), journal.dropped);
        if saved > self.values.len() {
            self.values = values;
        }
        self.checkpoint =
            Some(Checkpoint { journal, queued: saved, synced: saved, last_save: Instant::now() });
        Ok(Resumed { heaps: saved as u64, dropped_bytes })
    }
}

impl Checkpoint {
    /// Hands new values to the journal if there are many or they have waited long.
    pub fn save_if_due(&mut self, values: &Values) -> Result<()> {
        let due = values.len() - self.queued >= RECORD || self.last_save.elapsed() >= SAVE_EVERY;
        if due { self.queue(values) } else { Ok(()) }
    }

    /// Returns once all values are on the disk.
    pub fn save(&mut self, values: &Values) -> Result<()> {
        self.queue(values)?;
        self.journal.sync().inspect_err(|_| self.queued = self.synced)?;
        self.synced = self.queued;
        Ok(())
    }

    fn queue(&mut self, values: &Values) -> Result<()> {
        self.last_save = Instant::now();
        while self.queued < values.len() {
            let heaps = self.queued..values.len().min(self.queued + RECORD);
            self.queued = heaps.end;
            self.journal
                .append(encode(values, heaps))
                .inspect_err(|_| self.queued = self.synced)?;
        }
        Ok(())
    }
}

/// The first heap, the count, the bits in each value, and the values.
fn encode(values: &Values, heaps: Range<usize>) -> Vec<u8> {
    let mut record = Vec::with_capacity(16 + heaps.len() * values.width() / 8);
    record.extend((heaps.start as u64).to_le_bytes());
    record.extend((heaps.len() as u32).to_le_bytes());
    record.push(values.width() as u8);
    by_width!(values,
        bits => {
            let word = |index| u128::from(bits.words().get(index).copied().unwrap_or(0));
            for first in heaps.clone().step_by(64) {
                let pair = word(first / 64 + 1) << 64 | word(first / 64);
                record.extend(((pair >> (first % 64)) as u64).to_le_bytes());
            }
            record.truncate(13 + heaps.len().div_ceil(8));
        },
        cells => record.extend(cells[heaps].iter().flat_map(|cell| cell.to_le_bytes())));
    record
}

/// Appends the values of a record, if it is well formed and comes next.
fn decode(record: &[u8], values: &mut Values) -> Option<()> {
    let (first, record) = record.split_first_chunk()?;
    let (count, record) = record.split_first_chunk()?;
    let (&width, bytes) = record.split_first()?;
    let count = u32::from_le_bytes(*count) as usize;
    let fits = u64::from_le_bytes(*first) == values.len() as u64
        && (width == 1) == (values.width() == 1)
        && bytes.len() == count.checked_mul(width.into())?.div_ceil(8);
    match (fits.then_some(width)?, values) {
        (1, values) => {
            (0..count).for_each(|bit| values.push((bytes[bit / 8] >> (bit % 8) & 1).into()))
        }
        (8, Values::U8(cells)) => cells.extend(bytes),
        (8, values) => bytes.iter().for_each(|&cell| values.push(cell.into())),
        (16, values) => bytes
            .as_chunks()
            .0
            .iter()
            .for_each(|&cell| values.push(u16::from_le_bytes(cell).into())),
        (32, values) => {
            bytes.as_chunks().0.iter().for_each(|&cell| values.push(u32::from_le_bytes(cell)))
        }
        _ => return None,
    }
    Some(())
}
