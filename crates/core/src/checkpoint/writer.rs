//! Appending records, so that no error loses one that is whole.

use std::{io, path::Path, time::Instant};

use super::{
    SAVE_EVERY,
    disk::Disk,
    format::{RECORD_HEAD, record_head, reread},
};

/// A payload, and how far the caller's work is saved once it is written.
pub(super) type Record = (Vec<u8>, u64);

pub(super) struct Writer {
    disk: Disk,
    /// The length of the whole records, and the progress that came with the last one written.
    end: u64,
    pub progress: Option<u64>,
    /// Whether an unfinished save may lie past `end`.
    torn: bool,
    /// The length that is known to be on the disk, and since when.
    synced: u64,
    synced_at: Instant,
    /// Whether a sync has failed. The system may then have given up on the bytes past `synced`,
    /// and a second sync would succeed without them.
    sync_failed: bool,
    folder_synced: bool,
}

impl Writer {
    /// A writer for a file that is whole up to `end`.
    pub fn new(disk: Disk, end: u64, torn: bool) -> Self {
        Self {
            disk,
            end,
            progress: None,
            torn,
            synced: end,
            synced_at: Instant::now(),
            sync_failed: false,
            folder_synced: false,
        }
    }

    /// Begins the file. The header is synced alone, so that no record reaches the disk before it.
    pub fn write_header(&mut self, header: &[u8]) -> io::Result<()> {
        self.write(&[header])?;
        self.sync()
    }

    /// Writes and syncs a file that has no name of its own yet.
    pub fn write_whole(
        &mut self,
        header: &[u8],
        payloads: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> io::Result<()> {
        self.write(&[header])?;
        for payload in payloads {
            self.write(&[&record_head(&payload), &payload])?;
        }
        self.synced = self.end;
        self.disk.sync()
    }

    pub fn rename(&mut self, target: &Path) -> io::Result<()> {
        self.disk.rename(target)
    }

    pub fn sync_name(&self) -> io::Result<()> {
        self.disk.sync_folder()
    }

    /// Writes a record, and syncs if it is time to or `most_unsynced` bytes are waiting.
    pub fn append(&mut self, (payload, progress): Record, most_unsynced: u64) -> io::Result<()> {
        self.write(&[&record_head(&payload), &payload])?;
        self.progress = Some(progress);
        let due = self.end - self.synced >= most_unsynced || self.synced_at.elapsed() >= SAVE_EVERY;
        if due { self.sync() } else { Ok(()) }
    }

    fn write(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        if self.torn {
            self.disk.truncate(self.end)?;
        }
        self.torn = true;
        let mut offset = self.end;
        for part in parts {
            self.disk.write(offset, part)?;
            offset += part.len() as u64;
        }
        (self.end, self.torn) = (offset, false);
        Ok(())
    }

    /// Returns once every whole record is on the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        if self.synced == self.end {
            return Ok(());
        }
        if self.sync_failed {
            self.rewrite_unsynced()?;
        }
        // A run that made the file may have died before this, so every run that writes does it.
        if !self.folder_synced {
            self.disk.sync_folder()?;
            self.folder_synced = true;
        }
        self.disk.sync().inspect_err(|_| self.sync_failed = true)?;
        (self.synced, self.synced_at, self.sync_failed) = (self.end, Instant::now(), false);
        Ok(())
    }

    /// Writes each record over itself, which changes no byte even if it fails half-way.
    fn rewrite_unsynced(&mut self) -> io::Result<()> {
        let mut offset = self.synced;
        while offset < self.end {
            let payload = reread(&self.disk.file, offset)?;
            self.disk.write(offset, &record_head(&payload))?;
            self.disk.write(offset + RECORD_HEAD as u64, &payload)?;
            offset += (RECORD_HEAD + payload.len()) as u64;
        }
        Ok(())
    }
}
