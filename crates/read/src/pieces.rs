//! The lines of a long file, a few at a time.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8};
use grundy_core::Result;

use crate::{
    file::{unreadable, utf_16},
    lines::numbered,
};

/// The bytes that are read at once.
const PIECE: u64 = 1 << 13;

/// The lines of a file that have something on them. The file is closed between reads, so that
/// thousands can be read side by side.
pub struct Lines<'a> {
    path: &'a Path,
    offset: u64,
    encoding: &'static Encoding,
    waiting: VecDeque<String>,
}

impl<'a> Lines<'a> {
    /// Reads nothing yet.
    pub fn new(path: &'a Path) -> Self {
        Self { path, offset: 0, encoding: UTF_8, waiting: VecDeque::new() }
    }

    /// Reads some whole lines, and returns false at the end of the file.
    fn refill(&mut self) -> io::Result<bool> {
        let mut file = File::open(self.path)?;
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(self.offset))?;
        while file.by_ref().take(PIECE).read_to_end(&mut bytes)? as u64 == PIECE {
            let newline: &[u8] = match self.encoding_of(&bytes).name() {
                "UTF-16LE" => b"\n\0",
                "UTF-16BE" => b"\0\n",
                _ => b"\n",
            };
            if let Some(last) = bytes.chunks(newline.len()).rposition(|unit| unit == newline) {
                bytes.truncate((last + 1) * newline.len());
                break;
            }
        }
        let text = self.encoding_of(&bytes).decode_with_bom_removal(&bytes).0.replace('\r', "\n");
        self.waiting.extend(numbered(&text).map(|(_, line)| line.to_owned()));
        self.offset += bytes.len() as u64;
        Ok(!bytes.is_empty())
    }

    /// PowerShell's `>` writes UTF-16, which shows at the start of a file.
    fn encoding_of(&mut self, bytes: &[u8]) -> &'static Encoding {
        if self.offset == 0 {
            self.encoding = utf_16(bytes).unwrap_or(UTF_8);
        }
        self.encoding
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        while self.waiting.is_empty() {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(unreadable(self.path, &error))),
            }
        }
        self.waiting.pop_front().map(Ok)
    }
}
