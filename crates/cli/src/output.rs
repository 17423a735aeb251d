//! Where results go.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use serde::Serialize;

use crate::{
    decimal,
    failure::{Failure, Result},
    json,
    run::Run,
};

const BUFFER: usize = 1 << 16;

enum Sink {
    Stream(Box<dyn Write>),
    /// Takes the place of the named file only when it is whole.
    File(AtomicWriteFile),
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // A device or a pipe cannot be replaced. Nor may a file that the shell has opened for this
        // run, since it may hold what earlier commands wrote.
        let is_file = fs::metadata(path).map(|found| found.is_file()).ok();
        let own = is_file.filter(|&is_file| is_file).and_then(|_| Handle::from_path(path).ok());
        Ok(if own.is_some() && own == Handle::stdout().ok() {
            Self::Stream(Box::new(io::stdout()))
        } else if own.is_some() && own == Handle::stderr().ok() {
            Self::Stream(Box::new(io::stderr()))
        } else if is_file == Some(false) || names_a_descriptor(path) {
            Self::Stream(Box::new(File::options().append(true).open(path)?))
        } else {
            // A link should keep pointing at the result.
            Self::File(AtomicWriteFile::open(fs::canonicalize(path).unwrap_or(path.into()))?)
        })
    }
}

/// Whether `path` is `/dev/fd/3` or the like, or a chain of links to that.
fn names_a_descriptor(path: &Path) -> bool {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;

    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(std::path::absolute(path).ok(), target).take(MOST_LINKS);
    chain.filter_map(|link| fs::canonicalize(link.parent()?).ok()).any(|it| it == descriptors)
}

/// Buffered output that keeps clear of the progress bar.
pub struct Output<'a> {
    run: &'a Run,
    sink: Sink,
    buffer: Vec<u8>,
}

impl<'a> Output<'a> {
    pub fn stdout(run: &'a Run) -> Self {
        Self { run, sink: Sink::Stream(Box::new(io::stdout())), buffer: Vec::new() }
    }

    /// A file, or standard output for `None` and `-`.
    pub fn open(run: &'a Run, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::stdout(run));
        };
        run.exit_tidily();
        let sink = Sink::open(path).map_err(|error| {
            Failure::System(format!("cannot write {}: {error}", path.display()))
        })?;
        Ok(Self { run, sink, buffer: Vec::new() })
    }

    /// Appends without writing; call [`spill`](Self::spill) now and then.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    /// Appends without writing, as [`text`](Self::text) does.
    #[inline]
    pub fn integer(&mut self, integer: impl itoa::Integer + TryInto<u32>) {
        match integer.try_into() {
            Ok(digit @ 0..10) => self.buffer.push(b'0' + digit as u8),
            Ok(short @ 10..decimal::LIMIT) => decimal::append(&mut self.buffer, short),
            _ => self.text(itoa::Buffer::new().format(integer)),
        }
    }

    /// As [`send`](Self::send), but only if the buffer is full.
    #[inline]
    pub fn spill(&mut self) -> Result {
        if self.buffer.len() < BUFFER { Ok(()) } else { self.send() }
    }

    /// Writes the buffer, and then fails if the run has been stopped.
    pub fn send(&mut self) -> Result {
        self.flush()?;
        self.run.check()
    }

    /// Writes an answer as one line of JSON.
    pub fn json(&mut self, answer: &impl Serialize) -> Result {
        json::write(&mut *self, answer)?;
        self.text("\n");
        Ok(())
    }

    /// Writes what is left. Without this, a named file is left as it was.
    pub fn finish(mut self) -> Result {
        self.flush()?;
        if let Sink::File(file) = self.sink {
            file.commit()?;
        }
        Ok(())
    }
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= 2 * BUFFER {
            self.flush()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::File(file) => file,
        };
        let written =
            self.run.printing(|| sink.write_all(&self.buffer).and_then(|()| sink.flush()));
        self.buffer.clear();
        written
    }
}

/// Fails if writing `output` would replace `other`, which is the run's `role`, whether or not that
/// exists yet.
pub fn refuse_same_file(output: Option<&Path>, other: Option<&Path>, role: &str) -> Result {
    let resolved = |path: &Path| {
        let in_folder = || {
            let path = std::path::absolute(path).ok()?;
            Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
        };
        let replaceable = path != "-" && !fs::metadata(path).is_ok_and(|found| !found.is_file());
        fs::canonicalize(path).ok().or_else(in_folder).filter(|_| replaceable)
    };
    match output.and_then(resolved) {
        Some(path) if other.and_then(resolved).as_ref() == Some(&path) => {
            Err(Failure::input(format!("writing {} would replace the {role}", path.display())))
        }
        _ => Ok(()),
    }
}

/// Writes a whole document to a file, as [`Output::open`] names one.
pub fn save(path: &Path, document: &str, run: &Run) -> Result {
    let mut out = Output::open(run, Some(path))?;
    out.text(document);
    out.finish()
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "1 heap", "2 heaps".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
