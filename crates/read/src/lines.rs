//! The lines of a file that have something on them.

use crate::{
    list,
    words::{excerpt, is_missing_value, is_wrapping},
};

/// The lines that have something on them, trimmed, with their numbers.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let blank = |c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c);
    let lines =
        (1..).zip(text.split('\n')).map(move |(number, line)| (number, line.trim_matches(blank)));
    // A grid may begin with `#`, so a comment is a `#` that is followed by words.
    let comment = |line: &str| {
        let field = line.split([' ', '\t', ',', ';']).next().unwrap_or(line);
        line.starts_with("//")
            || line.starts_with('#')
                && !(field.contains(['.', '|']) && field.chars().all(|c| ".#|/".contains(c)))
    };
    lines.filter(move |(_, line)| {
        !line.trim_matches([',', ';', '\t', ' ', '"']).is_empty()
            && !is_wrapping(line)
            && (!comment(line) || is_missing_value(line))
    })
}

/// The items of a bracketed list, or else the lines that are not blank or comments, with their numbers.
pub fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let listed = list::items(text);
    let lines = numbered(if listed.is_some() { "" } else { text });
    listed.into_iter().flatten().chain(lines)
}

/// The note that a line was skipped as a title.
pub fn title_note(number: usize, line: &str) -> String {
    format!("line {number}, {}, is read as a title", excerpt(line.trim()))
}

/// Whether a line begins with a word, and so is not a mistyped position or expression.
pub fn is_title(line: &str) -> bool {
    let line = line.trim_start_matches(['"', '\'']);
    let word = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word.chars().any(|c| !"xoXO".contains(c))
        && !is_missing_value(line)
        && !line[word.len()..]
            .starts_with(|c: char| c == '(' || word.len() == 1 && c.is_ascii_digit())
}
