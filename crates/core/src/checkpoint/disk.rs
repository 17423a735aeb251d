//! Everything that changes a checkpoint on the disk, behind a seam at which tests make it fail.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Something that a journal asks of the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Writing some bytes. One that a test fails writes the first half of them.
    Write,
    /// Dropping an unfinished save.
    Truncate,
    /// Waiting for the file's contents.
    Sync,
    /// Waiting for the file's name.
    SyncFolder,
    /// Giving a new file the name of the one that it replaces.
    Rename,
}

type Watcher = Arc<dyn Fn(Operation) -> io::Result<()> + Send + Sync>;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

/// For tests: the journals that `work` opens on this thread call `watcher` before each operation,
/// and take its error as the disk's.
pub fn watching_the_disk<T>(
    watcher: impl Fn(Operation) -> io::Result<()> + Send + Sync + 'static,
    work: impl FnOnce() -> T,
) -> T {
    let outer = WATCHER.replace(Some(Arc::new(watcher)));
    let result = work();
    WATCHER.set(outer);
    result
}

pub(super) struct Disk {
    pub file: File,
    path: PathBuf,
    watcher: Option<Watcher>,
}

impl Disk {
    pub fn new(file: File, path: &Path) -> Self {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        Self { file, path, watcher: WATCHER.with_borrow(Clone::clone) }
    }

    fn announce(&self, operation: Operation) -> io::Result<()> {
        self.watcher.as_ref().map_or(Ok(()), |watcher| watcher(operation))
    }

    pub fn write(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        let allowed = self.announce(Operation::Write);
        let len = if allowed.is_ok() { bytes.len() } else { bytes.len() / 2 };
        self.file.write_all(&bytes[..len]).and(allowed)
    }

    pub fn truncate(&self, len: u64) -> io::Result<()> {
        self.announce(Operation::Truncate)?;
        self.file.set_len(len)
    }

    pub fn sync(&self) -> io::Result<()> {
        self.announce(Operation::Sync)?;
        self.file.sync_data()
    }

    pub fn rename(&mut self, target: &Path) -> io::Result<()> {
        self.announce(Operation::Rename)?;
        std::fs::rename(&self.path, target)?;
        self.path = target.into();
        Ok(())
    }

    /// Makes the file's name last, where the system offers a way.
    pub fn sync_folder(&self) -> io::Result<()> {
        use io::ErrorKind::{InvalidInput, Unsupported};
        self.announce(Operation::SyncFolder)?;
        // Windows cannot open a folder, and nobody can open one that they may not list.
        let Some(Ok(folder)) = self.path.parent().map(File::open) else { return Ok(()) };
        match folder.sync_all() {
            Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
            result => result,
        }
    }
}
