//! The bytes of a checkpoint, and how an unfinished save is told from damage.
//!
//! A crash or a full disk cuts the last record short. A power cut can also leave zeros in place of
//! the last bytes, when the file's length reached the disk before its contents. Anything else is
//! damage. `docs/formats.md` describes the bytes.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use crc32fast::hash as crc;

use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"\x89GRUNDY\n";

/// The latest version of any checkpoint. All versions have the same container.
const NEWEST: u32 = 2;

const PREAMBLE: usize = 16;
pub(super) const RECORD_HEAD: usize = 12;

/// A disk keeps or loses whole sectors, of this size or a multiple of it.
const SECTOR: u64 = 512;

/// The polynomial of CRC-32, lowest power in the highest bit.
const POLYNOMIAL: u32 = 0xedb8_8320;

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc(bytes).to_le_bytes()].concat()
}

pub(super) fn record_head(payload: &[u8]) -> Vec<u8> {
    with_checksum([payload.len() as u32, crc(payload)].map(u32::to_le_bytes).as_flattened())
}

/// The preamble and the record of the subject.
pub(super) fn header(subject: &str, version: u32) -> Vec<u8> {
    let preamble = with_checksum(&[MAGIC, &version.to_le_bytes()[..]].concat());
    [&preamble, &record_head(subject.as_bytes()), subject.as_bytes()].concat()
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

/// Reads `len` bytes, or all that are left. Returns whether there were enough.
fn read_up_to(reader: &mut impl Read, len: usize, bytes: &mut Vec<u8>) -> io::Result<bool> {
    bytes.clear();
    Ok(reader.take(len as u64).read_to_end(bytes)? == len)
}

/// The payload of the record at `offset`, which has been seen to be whole.
pub(super) fn reread(mut file: &File, offset: u64) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut payload = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    let whole = read_up_to(&mut file, RECORD_HEAD, &mut head)?
        && read_up_to(&mut file, word(&head, 0) as usize, &mut payload)?
        && head == record_head(&payload);
    if whole { Ok(payload) } else { Err(io::Error::other("it has changed while in use")) }
}

/// The length of a file without the zeros at its end.
fn len_without_zeros(mut file: &File, len: u64) -> io::Result<u64> {
    let mut block = Vec::new();
    let mut end = len;
    while end > 0 {
        let start = end.saturating_sub(16 * SECTOR);
        file.seek(SeekFrom::Start(start))?;
        read_up_to(&mut file, (end - start) as usize, &mut block)?;
        if let Some(last) = block.iter().rposition(|&byte| byte != 0) {
            return Ok(start + last as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

/// Runs the register of a CRC backwards from `error`, the XOR of two checksums. Item `n` is the
/// change, from `n` bits before the end of the message on, that would cause that error.
fn explanations(error: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(error), |&state| {
        Some(if state >> 31 == 1 { (state ^ POLYNOMIAL) << 1 | 1 } else { state << 1 })
    })
}

/// One pass over a checkpoint.
pub(super) struct Scan<'a> {
    path: &'a Path,
    reader: BufReader<&'a File>,
    /// The length of the file.
    pub len: u64,
    /// Where the zeros at its end begin.
    zeros_from: u64,
    /// The version of a file with a whole header, and otherwise that of a new one.
    pub version: u32,
}

impl<'a> Scan<'a> {
    pub fn new(path: &'a Path, file: &'a File) -> Result<Self> {
        let measure = || {
            let len = file.metadata()?.len();
            let zeros_from = len_without_zeros(file, len)?;
            Ok(Self { path, reader: BufReader::new(file), len, zeros_from, version: 1 })
        };
        measure().map_err(|error| Error::file("read", path, &error))
    }

    /// Passes each record after the subject to `load`, and returns the length of the part that is
    /// whole. That is 0 if the file has no whole header yet. The subject has versions up to `newest`.
    pub fn run(
        &mut self,
        subject: &str,
        newest: u32,
        mut load: impl FnMut(u32, &[u8]) -> Result<bool>,
    ) -> Result<u64> {
        if !self.has_header(subject)? {
            return Ok(0);
        }
        let mut payload = Vec::new();
        let mut offset = PREAMBLE as u64;
        self.seek(offset)?;
        if !self.record(offset, &mut payload)? {
            return Err(
                self.damaged(offset, "is cut short, and is not the header of this checkpoint")
            );
        }
        if payload != subject.as_bytes() {
            let found: String =
                String::from_utf8_lossy(&payload).escape_debug().take(200).collect();
            return Err(
                self.refusal(&format!("is the checkpoint of `{found}`, not of `{subject}`"))
            );
        }
        if self.version > newest {
            return Err(self.too_new(self.version, newest));
        }
        loop {
            offset += (RECORD_HEAD + payload.len()) as u64;
            if !self.record(offset, &mut payload)? {
                return Ok(offset);
            }
            if !load(self.version, &payload)? {
                return Err(self.damaged(offset, "does not follow from those before it"));
            }
        }
    }

    /// Checks the preamble. A run that died in its first save left the start of our own header.
    fn has_header(&mut self, subject: &str) -> Result<bool> {
        let headers = Vec::from_iter((1..=NEWEST).map(|version| header(subject, version)));
        let mut start = Vec::new();
        self.seek(0)?;
        self.read(headers[0].len(), &mut start)?;
        let is_begun = |header: &Vec<u8>| {
            start.get(..self.zeros_from as usize).is_some_and(|kept| header.starts_with(kept))
        };
        let unfinished = !headers.contains(&start)
            && self.zeros_from < headers[0].len() as u64
            && headers.iter().any(is_begun);
        if unfinished {
            Ok(false)
        } else if !start.starts_with(MAGIC) {
            Err(self.refusal("is not a Grundy checkpoint"))
        } else if start.len() < PREAMBLE || crc(&start[..12]) != word(&start, 3) {
            Err(self.refusal("is damaged: its version fails its checksum"))
        } else if let found = word(&start, 2)
            && !(1..=NEWEST).contains(&found)
        {
            Err(self.too_new(found, NEWEST))
        } else {
            self.version = word(&start, 2);
            Ok(true)
        }
    }

    fn too_new(&self, found: u32, newest: u32) -> Error {
        self.refusal(&format!(
            "has format version {found}, from a newer Grundy; this one reads up to {newest}"
        ))
    }

    /// Reads the next record, which is at `offset`. Returns false if its save was not finished.
    fn record(&mut self, offset: u64, payload: &mut Vec<u8>) -> Result<bool> {
        let mut head = Vec::new();
        if !self.read(RECORD_HEAD, &mut head)? {
            return Ok(false);
        }
        let start = offset + RECORD_HEAD as u64;
        let unfinished = if crc(&head[..8]) != word(&head, 2) {
            self.zeros_from < start
        } else if !self.read(word(&head, 0) as usize, payload)? {
            true
        } else if let error @ 1.. = crc(payload) ^ word(&head, 1) {
            self.zeros_explain(error, payload.len(), start + payload.len() as u64)
        } else {
            return Ok(true);
        };
        if unfinished { Ok(false) } else { Err(self.damaged(offset, "fails its checksum")) }
    }

    /// Whether the zeros at the end of the file are why a payload of `len` bytes, which ends at
    /// `end`, has this error in its checksum. A payload may end in zeros of its own.
    fn zeros_explain(&self, error: u32, len: usize, end: u64) -> bool {
        let zeros = end.saturating_sub(self.zeros_from);
        // Four bytes can give any checksum, but fewer can be put to the test.
        let fits = |change: u32| change >> (8 * zeros) == 0;
        if zeros < 4 && !explanations(error).nth(8 * zeros as usize).is_some_and(fits) {
            return false;
        }
        // Zeros that cover no start of a sector are a worse explanation than one flipped bit.
        let like_a_power_cut = self.len > end || self.zeros_from.next_multiple_of(SECTOR) < end;
        let mut changes = explanations(error).skip(1).take(len.saturating_mul(8));
        like_a_power_cut || !changes.any(|change| change == 1)
    }

    fn seek(&mut self, offset: u64) -> Result<()> {
        let sought = self.reader.seek(SeekFrom::Start(offset));
        sought.map(drop).map_err(|error| Error::file("read", self.path, &error))
    }

    fn read(&mut self, len: usize, bytes: &mut Vec<u8>) -> Result<bool> {
        read_up_to(&mut self.reader, len, bytes)
            .map_err(|error| Error::file("read", self.path, &error))
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::input(format!("{} {reason}", self.path.display()))
    }

    fn damaged(&self, offset: u64, fault: &str) -> Error {
        let hint =
            format!("\n  hint: to resume from the sound part, cut a copy of it to {offset} bytes");
        let hint = if offset == PREAMBLE as u64 { "" } else { &hint };
        self.refusal(&format!("is damaged: the record at byte {offset} {fault}{hint}"))
    }
}
