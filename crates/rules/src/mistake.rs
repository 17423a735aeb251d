//! A fault in the text of a rule, shown at its place.

use grundy_core::Error;

/// The most bytes in clauses, a code or a list of amounts that are left out.
pub const MOST_BYTES: usize = 10_000;

/// How many characters are shown on each side of a fault, so that the line fits a terminal.
const SHOWN: usize = 36;

/// What is wrong with a text, and where.
#[derive(Debug)]
pub struct Mistake {
    /// The offset of the fault, in bytes.
    at: usize,
    reason: String,
    hint: String,
}

/// What was read from a text.
pub type Read<T> = Result<T, Mistake>;

/// Refuses a text for a fault at the byte `at`.
pub fn refuse<T>(at: usize, reason: impl Into<String>, hint: impl Into<String>) -> Read<T> {
    Err(Mistake { at, reason: reason.into(), hint: hint.into() })
}

/// Refuses a text that is too long.
pub fn check_length(text: &str) -> Read<()> {
    if text.len() <= MOST_BYTES {
        return Ok(());
    }
    let reason = format!("the rule is longer than {MOST_BYTES} bytes");
    refuse(MOST_BYTES, reason, "only a plain list of amounts, such as 1,4,5, may be of any length")
}

impl Mistake {
    /// The error, with the part of `text` around the fault and a caret under it.
    pub fn shown_in(self, text: &str) -> Error {
        let (before, after) = text.split_at(text.floor_char_boundary(self.at));
        let skipped = before.chars().count().saturating_sub(SHOWN);
        let opening = if skipped > 0 { "…" } else { "" };
        let closing = if after.chars().nth(SHOWN).is_some() { "…" } else { "" };
        let before: String = opening.chars().chain(before.chars().skip(skipped)).collect();
        let after: String = after.chars().take(SHOWN).collect();
        let line = format!("{before}{after}{closing}").replace(char::is_control, " ");
        let indent = " ".repeat(before.chars().count());
        Error::input(format!("{}\n  {line}\n  {indent}^\n  hint: {}", self.reason, self.hint))
    }
}
