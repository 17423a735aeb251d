//! The container of every checkpoint: one locked file of checksummed records, which grows or is
//! replaced whole.

mod disk;
mod format;
mod writer;

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use disk::Disk;
pub use disk::{Operation, watching_the_disk};
use format::{RECORD_HEAD, Scan};
use writer::{Record, Writer};

use crate::{Error, Result, engine::Budget};

/// The longest that finished work may wait before it is written, and again before it is synced.
pub const SAVE_EVERY: Duration = Duration::from_secs(2);

/// The size to which callers keep a payload, so that the queue has a known size.
pub const RECORD_BYTES: usize = 1 << 18;

/// The queue rides out a slow sync. It holds this many records, within this part of the memory.
const LONGEST_QUEUE: usize = 96;
const QUEUE_PART: usize = 32;

/// The writing thread syncs this many bytes at a time, which leaves little for the end, when the
/// caller is waiting.
const SYNC_BYTES: u64 = 8 << 20;

/// An open checkpoint. Unless the work is limited to one thread, another does the writing.
pub struct Journal {
    path: PathBuf,
    subject: String,
    version: u32,
    file: File,
    /// The records that it held when it was opened, and that have not been replayed.
    saved: Range<u64>,
    writer: Arc<Mutex<Writer>>,
    /// The queue of the writing thread, and the thread, which ends at its first error.
    thread: Option<(SyncSender<Record>, JoinHandle<io::Result<()>>)>,
    /// The bytes of an unfinished save that followed the whole records when it was opened.
    pub dropped: u64,
}

fn lock(writer: &Mutex<Writer>) -> MutexGuard<'_, Writer> {
    writer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open_locked(path: &Path) -> Result<File> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::input(format!("{} is not a regular file", path.display())));
    }
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.map_err(|error| Error::file("open", path, &error))?;
    match file.try_lock() {
        // The run that held the lock may have replaced the file since it was opened.
        Ok(()) if is_still_at(&file, path) => Ok(file),
        Ok(()) | Err(TryLockError::WouldBlock) => {
            Err(Error::input(format!("{} is in use by another run", path.display())))
        }
        Err(TryLockError::Error(error)) => Err(Error::file("lock", path, &error)),
    }
}

#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |found: io::Result<fs::Metadata>| found.ok().map(|found| found.ino());
    inode(file.metadata()) == inode(path.metadata())
}

#[cfg(not(unix))]
fn is_still_at(_: &File, _: &Path) -> bool {
    true
}

impl Journal {
    /// Opens or creates the checkpoint of `subject`, and passes each record to `load`, which says
    /// whether it makes sense. A file that is refused is left as it was.
    pub fn open(
        path: &Path,
        subject: &str,
        load: &mut dyn FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Self> {
        Self::open_up_to(1, path, subject, &mut |_, payload| load(payload))
    }

    /// As [`open`](Self::open), for a subject with versions up to `newest`. `load` is told the file's.
    /// A new file has version 1.
    pub fn open_up_to(
        newest: u32,
        path: &Path,
        subject: &str,
        load: &mut dyn FnMut(u32, &[u8]) -> Result<bool>,
    ) -> Result<Self> {
        let file = open_locked(path)?;
        let prepare = || {
            let mut scan = Scan::new(path, &file)?;
            let whole = scan.run(subject, newest, load)?;
            let failed = |error| Error::file("write", path, &error);
            let disk = Disk::new(file.try_clone().map_err(failed)?, path);
            let mut writer = Writer::new(disk, whole, scan.len > whole);
            let header = format::header(subject, scan.version);
            if whole == 0 {
                writer.write_header(&header).map_err(failed)?;
            }
            Ok((writer, header.len() as u64..whole, scan.len.saturating_sub(whole), scan.version))
        };
        let (writer, saved, dropped, version) =
            prepare().inspect_err(|_: &Error| _ = file.unlock())?;
        let writer = Arc::new(Mutex::new(writer));
        let (path, subject) = (path.into(), subject.into());
        Ok(Self { path, subject, version, file, saved, writer, thread: None, dropped })
    }

    /// The version of the file.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Replaces the file by one of this version with these records. It is written beside the old one
    /// and then takes its name, so at any moment the name has one or the other, whole.
    pub fn replace(
        &mut self,
        version: u32,
        payloads: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> Result<()> {
        // What the old file lacks no longer matters, but its thread must end.
        let _ = self.sync();
        let failed = |error| Error::file("write", &self.path, &error);
        let target = self.path.canonicalize().map_err(failed)?;
        let mut name = OsString::from(".");
        name.extend([target.file_name().unwrap_or_default(), ".saving".as_ref()]);
        let beside = target.with_file_name(name);
        let file = open_locked(&beside)?;
        let mut write = || {
            file.set_permissions(self.file.metadata()?.permissions())?;
            let mut writer = Writer::new(Disk::new(file.try_clone()?, &beside), 0, true);
            writer.write_whole(&format::header(&self.subject, version), payloads)?;
            writer.rename(&target).map(|()| writer)
        };
        let writer = write().inspect_err(|_| _ = fs::remove_file(&beside)).map_err(failed)?;
        let synced = writer.sync_name().map_err(failed);
        (self.version, self.file, self.saved) = (version, file, 0..0);
        self.writer = Arc::new(Mutex::new(writer));
        synced
    }

    /// The next of the records that it held when it was opened. Take all before appending any.
    pub fn replay(&mut self) -> Result<Option<Vec<u8>>> {
        if self.saved.is_empty() {
            return Ok(None);
        }
        let payload = format::reread(&self.file, self.saved.start)
            .map_err(|error| Error::file("read", &self.path, &error))?;
        self.saved.start += (RECORD_HEAD + payload.len()) as u64;
        Ok(Some(payload))
    }

    /// Writes or queues a record that saves the caller's work as far as `progress`. After an error
    /// here or in [`sync`](Self::sync), go on from [`progress`](Self::progress).
    pub fn append(&mut self, payload: Vec<u8>, progress: u64, budget: &Budget) -> Result<()> {
        if self.thread.is_none() && budget.threads() > 1 {
            self.start_thread(budget);
        }
        let Some((queue, _)) = &self.thread else {
            let written = lock(&self.writer).append((payload, progress), u64::MAX);
            return written.map_err(|error| Error::file("write", &self.path, &error));
        };
        // The thread hangs up only when it has failed.
        queue.send((payload, progress)).or_else(|_| self.sync())
    }

    /// If the system refuses a thread, the caller does the writing.
    fn start_thread(&mut self, budget: &Budget) {
        let length = LONGEST_QUEUE.min(budget.memory() / QUEUE_PART / RECORD_BYTES);
        let (queue, records) = mpsc::sync_channel(length);
        let writer = Arc::clone(&self.writer);
        let write =
            move || records.into_iter().try_for_each(|it| lock(&writer).append(it, SYNC_BYTES));
        self.thread = thread::Builder::new().spawn(write).ok().map(|thread| (queue, thread));
    }

    /// The progress that came with the last record that this run has written whole.
    pub fn progress(&self) -> Option<u64> {
        lock(&self.writer).progress
    }

    /// Waits until every record is on the disk. After a failed write it still syncs the others.
    pub fn sync(&mut self) -> Result<()> {
        let written = self.thread.take().map_or(Ok(()), |(queue, thread)| {
            drop(queue);
            thread.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped")))
        });
        let synced = lock(&self.writer).sync();
        written.and(synced).map_err(|error| Error::file("write", &self.path, &error))
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.sync();
        // A child process may hold a copy of the handle for a moment, and with it the lock.
        let _ = self.file.unlock();
    }
}
