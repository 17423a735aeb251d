//! The container of every checkpoint: one locked file of checksummed records that only grows.
//!
//! A crash or a full disk can only cut the last record short. Anything else is damage.
//! `docs/formats.md` describes the bytes.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crc32fast::hash as crc;
use grundy_core::{Error, Result};

const MAGIC: &[u8; 8] = b"\x89GRUNDY\n";
const VERSION: u32 = 1;
const PREAMBLE: usize = 16;
const RECORD_HEAD: usize = 12;

/// The longest that finished work may wait before it is written, and again before it is synced.
pub const SAVE_EVERY: Duration = Duration::from_secs(2);

/// The queue of the writing thread, and the thread, which ends with the length of the file.
type Writer = (SyncSender<Vec<u8>>, JoinHandle<io::Result<u64>>);

/// An open checkpoint. A thread of its own does the writing, so that work goes on meanwhile.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// The length of the part that is known to be whole.
    sound: u64,
    /// The records that it held when it was opened, and that have not been replayed.
    saved: Range<u64>,
    writer: Option<Writer>,
    /// The bytes of an unfinished record that were dropped when it was opened.
    pub dropped: u64,
}

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc(bytes).to_le_bytes()].concat()
}

fn record_head(payload: &[u8]) -> Vec<u8> {
    with_checksum([payload.len() as u32, crc(payload)].map(u32::to_le_bytes).as_flattened())
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

fn read_up_to(reader: &mut impl Read, len: usize, bytes: &mut Vec<u8>) -> io::Result<bool> {
    bytes.clear();
    Ok(reader.take(len as u64).read_to_end(bytes)? == len)
}

impl Journal {
    /// Opens or creates the checkpoint of `subject`, and passes each record to `load`, which says
    /// whether it makes sense. After an error the file is as it was.
    pub fn open(
        path: &Path,
        subject: &str,
        load: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Self> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::input(format!("{} is not a regular file", path.display())));
        }
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = opened.map_err(|error| Error::file("open", path, &error))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Error::input(format!("{} is in use by another run", path.display()))
            }
            TryLockError::Error(error) => Error::file("lock", path, &error),
        })?;
        let mut journal =
            Self { path: path.into(), file, sound: 0, saved: 0..0, writer: None, dropped: 0 };
        let preamble = with_checksum(&[MAGIC, &VERSION.to_le_bytes()[..]].concat());
        let header = [&preamble, &record_head(subject.as_bytes()), subject.as_bytes()].concat();
        journal.read(&header, subject, load)?;
        if journal.sound == 0 {
            let written = journal.file.rewind().and_then(|()| journal.file.write_all(&header));
            written.map_err(|error| Error::file("write", path, &error))?;
            journal.sound = header.len() as u64;
        }
        journal.saved = header.len() as u64..journal.sound;
        Ok(journal)
    }

    /// The next of the records that it held when it was opened. Take all before appending any.
    pub fn replay(&mut self) -> Result<Option<Vec<u8>>> {
        if self.saved.is_empty() {
            return Ok(None);
        }
        let (mut head, mut payload) = (Vec::new(), Vec::new());
        let mut read = || {
            self.file.seek(SeekFrom::Start(self.saved.start))?;
            let whole = read_up_to(&mut self.file, RECORD_HEAD, &mut head)?
                && read_up_to(&mut self.file, word(&head, 0) as usize, &mut payload)?
                && head == record_head(&payload);
            if whole { Ok(()) } else { Err(io::Error::other("it has changed while in use")) }
        };
        read().map_err(|error| Error::file("read", &self.path, &error))?;
        self.saved.start += (RECORD_HEAD + payload.len()) as u64;
        Ok(Some(payload))
    }

    fn read(
        &mut self,
        header: &[u8],
        subject: &str,
        mut load: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<()> {
        let failed = |error| Error::file("read", &self.path, &error);
        let refuse = |reason: &str| Err(Error::input(format!("{} {reason}", self.path.display())));
        let (mut reader, mut head, mut payload) =
            (BufReader::new(&self.file), Vec::new(), Vec::new());
        // A run that died while writing its header left the start of what we would write.
        if !read_up_to(&mut reader, header.len(), &mut head).map_err(failed)?
            && header.starts_with(&head)
        {
            return Ok(());
        }
        if !head.starts_with(MAGIC) {
            return refuse("is not a Grundy checkpoint");
        } else if head.len() < PREAMBLE || crc(&head[..12]) != word(&head, 3) {
            return refuse("is damaged: its version fails its checksum");
        } else if word(&head, 2) != VERSION {
            let found = word(&head, 2);
            return refuse(&format!(
                "has format version {found}, from a newer Grundy; this one reads {VERSION}"
            ));
        }

        let mut offset = reader.seek(SeekFrom::Start(PREAMBLE as u64)).map_err(failed)?;
        let damaged = |offset, fault| {
            let hint = format!(
                "\n  hint: to resume from the sound part, cut a copy of it to {offset} bytes"
            );
            let hint = if offset == PREAMBLE as u64 { "" } else { &hint };
            refuse(&format!("is damaged: the record at byte {offset} {fault}{hint}"))
        };
        while read_up_to(&mut reader, RECORD_HEAD, &mut head).map_err(failed)? {
            if crc(&head[..8]) != word(&head, 2) {
                return damaged(offset, "fails its checksum");
            } else if !read_up_to(&mut reader, word(&head, 0) as usize, &mut payload)
                .map_err(failed)?
            {
                break;
            } else if crc(&payload) != word(&head, 1) {
                return damaged(offset, "fails its checksum");
            } else if offset == PREAMBLE as u64 && payload != subject.as_bytes() {
                let found: String =
                    String::from_utf8_lossy(&payload).escape_debug().take(200).collect();
                return refuse(&format!("is the checkpoint of `{found}`, not of `{subject}`"));
            } else if offset > PREAMBLE as u64 && !load(&payload)? {
                return damaged(offset, "does not follow from those before it");
            }
            offset += (RECORD_HEAD + payload.len()) as u64;
        }
        if offset == PREAMBLE as u64 {
            return damaged(offset, "is cut short, and is not the header of this checkpoint");
        }
        self.dropped = reader.stream_position().map_err(failed)? - offset;
        self.sound = offset;
        Ok(())
    }

    /// Queues a record. After an error, everything since the last [`sync`](Self::sync) is lost to
    /// this journal and must be appended again.
    pub fn append(&mut self, payload: Vec<u8>) -> Result<()> {
        let (queue, _) = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let writer = self
                    .start_writer()
                    .map_err(|error| Error::file("write", &self.path, &error))?;
                self.writer.insert(writer)
            }
        };
        // The writer hangs up only when it has failed.
        queue.send(payload).or_else(|_| self.sync())
    }

    fn start_writer(&self) -> io::Result<Writer> {
        let mut file = self.file.try_clone()?;
        file.set_len(self.sound)?;
        file.seek(SeekFrom::End(0))?;
        let (queue, records) = mpsc::sync_channel::<Vec<u8>>(24);
        let write = move || {
            let (mut synced, mut unsynced) = (Instant::now(), 0);
            for payload in records {
                file.write_all(&record_head(&payload))?;
                file.write_all(&payload)?;
                // Syncing in small pieces leaves little for the end, when the caller is waiting.
                unsynced += payload.len();
                if unsynced >= 8 << 20 || synced.elapsed() >= SAVE_EVERY {
                    (synced, unsynced) = (Instant::now(), 0);
                    file.sync_data()?;
                }
            }
            file.sync_data().and_then(|()| file.stream_position())
        };
        Ok((queue, thread::Builder::new().spawn(write)?))
    }

    /// Waits until every record is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        if let Some((queue, writer)) = self.writer.take() {
            drop(queue);
            let written =
                writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped")));
            self.sound = written.map_err(|error| Error::file("write", &self.path, &error))?;
        }
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.sync();
        // A child process may hold a copy of the handle for a moment, and with it the lock.
        let _ = self.file.unlock();
    }
}
