//! Files with one item on each line.

use std::borrow::Cow;

use super::{excerpt, is_missing_value, is_wrapping, list, plain, table};
use crate::{
    failure::{Failure, Result},
    run::Run,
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

/// The items of a bracketed list, or else the [`numbered`] lines.
pub fn entries(text: &str) -> Vec<(usize, &str)> {
    list::items(text).unwrap_or_else(|| numbered(text).collect())
}

/// Reads each entry, or each cell under one of `headers`, which is passed on in quotes. Lines of
/// words before the first item are titles, and any other fault is an error.
pub fn items<T>(
    text: &str,
    headers: &[&str],
    run: &Run,
    mut read: impl FnMut(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let mut read = |item: &str| run.check().and_then(|()| read(item));
    if let Some(column) = table::column(text, headers).transpose()? {
        run.note(column.note());
        let quote = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        let cells = column.cells.iter();
        return cells
            .map(|cell| read(&quote(&cell.text)).map_err(|it| it.on_line(cell.line)))
            .collect();
    }
    let (mut items, mut titles, mut after_header) = (Vec::new(), Vec::new(), false);
    for (number, line) in entries(text) {
        match read(line).map_err(|failure| failure.on_line(number)) {
            Ok(item) => items.push(item),
            Err(failure @ Failure::Input(_))
                if items.is_empty() && !after_header && is_title(line) =>
            {
                let first = line.split([',', ';', '\t']).next().unwrap_or(line).trim_matches('"');
                after_header = headers.iter().any(|name| first.eq_ignore_ascii_case(name));
                titles.push((number, line, failure));
            }
            Err(failure) => return Err(failure),
        }
    }
    for (number, line, failure) in titles {
        if items.is_empty() {
            return Err(failure);
        }
        run.note(title_note(number, line));
    }
    if items.is_empty() {
        run.note("the input is empty");
    }
    Ok(items)
}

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

/// Reads the first field of each line. A comma may belong to the field, as in `10,20`, so it ends
/// the field only if the whole cannot be read.
pub fn first_fields<T>(
    text: &str,
    run: &Run,
    read: impl Fn(&str) -> Result<T>,
) -> Result<Vec<(String, T)>> {
    let (mut columns, mut spaced, mut whole_too) = (1, 0, 0);
    let found = items(text, &["position", "positions", "board", "moves"], run, |line| {
        let attempt = |field: &str| read(&plain(field)).map(|item| (field.to_owned(), item));
        if let Some((field, _)) = quoted(line) {
            return attempt(&field);
        }
        let line = line.trim_end_matches([',', ';', ' ', '\t']);
        if line.starts_with(['[', '(']) && line.ends_with([']', ')']) {
            return attempt(line);
        }
        let line = line.replace(", ", ",");
        let field = line.split([' ', '\t', ';']).next().unwrap_or_default().trim_end_matches(',');
        let result = match field.split_once(',') {
            Some(("", _)) => Err(Failure::input("the first field is empty")),
            // `4453,2` is a position and a score, since no list of moves begins like that.
            Some((first, _)) if columns > 1 || first.len() > 2 => {
                attempt(first).or_else(|error| attempt(field).or(Err(error)))
            }
            _ => attempt(field),
        };
        if result.is_err() {
            columns = field.split(',').count();
            return result.or_else(|error| attempt(&line).or(Err(error)));
        } else if line.contains(' ') {
            (spaced, whole_too) = (spaced + 1, whole_too + usize::from(attempt(&line).is_ok()));
        }
        result
    })?;
    if spaced > 0 && whole_too == spaced {
        run.note("only the first field of each line is read; quote a position that has spaces");
    }
    Ok(found)
}
