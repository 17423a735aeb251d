//! What single words and cells mean, whatever kind of file they are in.

use std::borrow::Cow;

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

/// The quoted text at the start of `line`, with `""` read as one quote, and what follows it.
pub fn quoted(line: &str) -> Option<(Cow<'_, str>, &str)> {
    let (open, close) =
        [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find(|pair| line.starts_with(pair.0))?;
    let (inside, mut end) = (&line[open.len_utf8()..], 0);
    loop {
        end += inside[end..].find(close)?;
        let rest = &inside[end + close.len_utf8()..];
        if close != '"' || !rest.starts_with('"') {
            let text = &inside[..end];
            return Some((
                if text.contains("\"\"") { text.replace("\"\"", "\"").into() } else { text.into() },
                rest,
            ));
        }
        end += 2;
    }
}

/// Whether a cell or a label names a total.
pub fn names_a_total(label: &str) -> bool {
    if !label.trim_start().starts_with(char::is_alphabetic) {
        return false;
    }
    let letters = label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let word = letters.trim_end_matches("coins").trim_end_matches("gold");
    ["total", "totals", "grandtotal", "subtotal", "sum"].contains(&word)
}
