//! Entries on their way to the file.
//!
//! Each thread gathers its own, and writes them as a record when there are enough or they have
//! waited long enough. Entries stay where they are until their record is written, so after a failed
//! write the next save tries them again.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use super::record::{FACTS, VALUES};
use crate::{
    Error, Limits, Result,
    checkpoint::Journal,
    engine::{Budget, lock},
};

/// The longest that an entry waits while a search goes on, which is what `kill -9` can lose.
const WAIT_MS: u64 = 200;

/// A record is written when it is this long. Longer ones would save few calls to the system.
const FULL_RECORD: usize = 1 << 13;

/// The clock is read each time that a record has grown by this many bytes.
const BYTES_A_LOOK: usize = 256;

/// Threads beyond this many share their lanes.
const LANES: usize = 16;

/// One thread's unwritten facts and values, each as a payload.
#[repr(align(128))]
struct Lane(Mutex<[Vec<u8>; 2]>);

pub(super) struct Saver {
    pub journal: Mutex<Journal>,
    lanes: Vec<Lane>,
    opened: Instant,
    next_save_ms: AtomicU64,
    /// The first thing that has gone wrong in this call. Searches stop when they see it.
    failure: OnceLock<Error>,
    /// With this, the journal starts no thread, and a write that fails does so at once.
    one_thread: Budget,
    /// Whether the last call left something unsaved.
    behind: bool,
}

impl Saver {
    pub fn new(journal: Journal) -> Self {
        let lane = |_| Lane(Mutex::new([vec![FACTS], vec![VALUES]]));
        Self {
            journal: journal.into(),
            lanes: (0..LANES).map(lane).collect(),
            opened: Instant::now(),
            next_save_ms: WAIT_MS.into(),
            failure: OnceLock::new(),
            one_thread: Budget::new(&Limits::new().threads(1)),
            behind: false,
        }
    }

    /// Writes a whole record.
    pub fn append(&self, payload: Vec<u8>) -> Result<()> {
        lock(&self.journal).append(payload, 0, &self.one_thread)
    }

    /// Has `put` add an entry to a record of [`FACTS`] or of [`VALUES`].
    pub fn add(&self, kind: u8, put: &dyn Fn(&mut Vec<u8>)) {
        let lane = rayon::current_thread_index().unwrap_or(0) % LANES;
        let mut payloads = lock(&self.lanes[lane].0);
        let payload = &mut payloads[usize::from(kind == VALUES)];
        let before = payload.len();
        put(payload);
        let look = payload.len() / BYTES_A_LOOK > before / BYTES_A_LOOK;
        if payload.len() >= FULL_RECORD {
            self.write(payload);
        }
        drop(payloads);
        if look {
            self.save_if_due();
        }
    }

    fn write(&self, payload: &mut Vec<u8>) {
        if payload.len() > 1 && self.failure.get().is_none() {
            match self.append(payload.clone()) {
                Ok(()) => payload.truncate(1),
                Err(error) => self.fail(error),
            }
        }
    }

    fn write_all(&self) {
        for Lane(payloads) in &self.lanes {
            lock(payloads).iter_mut().for_each(|payload| self.write(payload));
        }
    }

    pub fn save_if_due(&self) {
        let now = self.opened.elapsed().as_millis() as u64;
        let due = self.next_save_ms.load(Relaxed);
        if now >= due && self.next_save_ms.swap(now + WAIT_MS, Relaxed) == due {
            self.write_all();
        }
    }

    pub fn fail(&self, error: Error) {
        self.failure.get_or_init(|| error);
    }

    pub fn check(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Ends a call: writes everything, and waits for the disk if `sync` is set.
    pub fn finish(&mut self, sync: bool) -> Result<()> {
        self.write_all();
        let written = self.failure.take().map_or(Ok(()), Err);
        let must_sync = sync || self.behind || written.is_err();
        let synced = if must_sync { lock(&self.journal).sync() } else { Ok(()) };
        let result = written.and(synced);
        self.behind = result.is_err();
        result
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.write_all();
    }
}
