//! Reading files as people have them.

pub mod edges;
#[cfg(test)]
mod fuzz;
pub mod lines;
mod list;
pub mod numbers;
mod table;

use std::{
    fs,
    io::{self, BufRead, IsTerminal, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::failure::{Failure, Result};

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    text(path, bytes(path)?)
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path.as_os_str() == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    bytes.map_err(|error| unreadable(path, &error))
}

fn text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    decode(bytes).ok_or_else(|| Failure::input(format!("{} is not a text file", path.display())))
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
    (!bytes.is_empty()).then(|| text(name, bytes)).transpose()
}

/// A wrong name is the user's fault, and anything else is the system's.
pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let message = format!("cannot read {}: {error}", path.display());
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::IsADirectory => Failure::Input(message),
        _ => Failure::System(message),
    }
}

/// Which UTF-16 a file is in, if any, by its byte-order mark or its first character.
pub fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

/// UTF-8, UTF-16 or Windows-1252 with any line ending, as text with `\n`.
fn decode(bytes: Vec<u8>) -> Option<String> {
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

/// Whether `text` begins with what a spreadsheet or script writes for a missing value, which must
/// not pass for a title or a comment.
pub fn is_missing_value(text: &str) -> bool {
    let cell = text
        .trim_start_matches(['"', '\''])
        .split([',', ';', ' ', '\t', '"'])
        .next()
        .unwrap_or_default();
    let words = ["nan", "na", "n/a", "inf", "infinity", "null", "none", "#n/a", "#name?"];
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
        || cell.starts_with('#') && cell.ends_with('!')
}

/// Whether a line is the fence of a Markdown block, or Excel's `sep=` line.
pub fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("sep=") && line.len() == 5
}

/// A cell without the apostrophe that keeps a spreadsheet from running it as a formula.
pub fn without_guard(cell: &str) -> &str {
    let is_guarded = |rest: &&str| rest.starts_with(['=', '+', '-', '@']) && !rest.ends_with('\'');
    cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell)
}

/// A position without the quotes or brackets around it, and with an ASCII minus.
pub fn plain(text: &str) -> String {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'“”[]()".contains(c)).replace('−', "-")
}

/// A piece of input, cut short for a message.
pub fn excerpt(text: &str) -> String {
    let shown: String = text
        .chars()
        .take(40)
        .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] })
        .collect();
    if text.chars().nth(40).is_some() { format!("`{shown}…`") } else { format!("`{shown}`") }
}
