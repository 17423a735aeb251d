//! From the bytes of a file or of standard input to text.

use std::{
    fs,
    io::{self, BufRead, IsTerminal, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use grundy_core::{Error, Result};

/// The text of a file, or of standard input for `-`.
pub fn text(path: &Path) -> Result<String> {
    decoded(path, bytes(path)?)
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path.as_os_str() == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    bytes.map_err(|error| unreadable(path, &error))
}

pub(crate) fn decoded(path: &Path, bytes: Vec<u8>) -> Result<String> {
    decode(bytes).ok_or_else(|| Error::input(format!("{} is not a text file", path.display())))
}

/// The next line of standard input, as soon as it has come. A file in UTF-16, or one that is a list
/// in brackets, comes whole.
pub fn next_typed() -> Result<Option<String>> {
    let (mut input, mut bytes, name) = (io::stdin().lock(), Vec::new(), "the input".as_ref());
    input.read_until(b'\n', &mut bytes).map_err(|error| unreadable(name, &error))?;
    let whole = utf_16(&bytes).is_some() || bytes.starts_with(b"[");
    if whole && !input.is_terminal() {
        input.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    }
    (!bytes.is_empty()).then(|| decoded(name, bytes)).transpose()
}

/// A wrong name is the user's fault, and anything else is the system's.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Error {
    let failure = Error::file("read", path, error);
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::IsADirectory => Error::input(failure.to_string()),
        _ => failure,
    }
}

/// Which UTF-16 a file is in, if any, by its byte-order mark or its first character.
pub(crate) fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

/// UTF-8, UTF-16 or Windows-1252 with any line ending, as text with `\n`.
pub(crate) fn decode(bytes: Vec<u8>) -> Option<String> {
    let mut text = match Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(utf_16(&bytes)) {
        Some(encoding) => match encoding.decode_with_bom_removal(&bytes) {
            (text, false) => text.into_owned(),
            (_, true) => return None,
        },
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.truncate(text.trim_end_matches('\u{1a}').len());
    (!text.contains('\0')).then_some(text)
}
