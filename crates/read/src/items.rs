//! Files with one rule, position or expression on each line, or in each row of a table.

use grundy_core::{Error, Result};
use grundy_rules::Rule;

use crate::{
    context::{Context, on_line},
    lines::{entries, is_title, title_note},
    table,
    words::{plain, quoted, without_guard},
};

const POSITION_HEADERS: [&str; 4] = ["position", "positions", "board", "moves"];

/// Many short texts, in no more memory than the file that they came from.
#[derive(Debug, Default)]
pub struct Texts {
    /// Each is followed by a NUL, which no text file has.
    joined: String,
}

impl Texts {
    fn push(&mut self, text: &str) {
        self.joined.extend([text, "\0"]);
    }

    /// The texts, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.joined.split_terminator('\0')
    }
}

/// Passes `take` each entry, or each cell under one of `headers`, in quotes. Lines of words before
/// the first item are titles, and any other fault is an error.
pub(crate) fn each(
    text: &str,
    headers: &[&str],
    context: &Context,
    take: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut take =
        |line, item: &str| context.budget().check().and_then(|()| on_line(line, take(item)));
    if let Some(column) = table::column(text, headers).transpose()? {
        context.note(&column.note());
        let quote = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        return column.cells().try_for_each(|cell| take(cell.line, &quote(&cell.text)));
    }
    let mut titles = Vec::new();
    let mut has_items = false;
    let mut after_header = false;
    for (number, line) in entries(text) {
        match take(number, line) {
            Ok(()) => has_items = true,
            Err(error @ Error::Input { .. }) if !has_items && !after_header && is_title(line) => {
                let first = line.split([',', ';', '\t']).next().unwrap_or(line).trim_matches('"');
                after_header = headers.iter().any(|name| first.eq_ignore_ascii_case(name));
                titles.push((number, line, error));
            }
            Err(error) => return Err(error),
        }
    }
    for (number, line, error) in titles {
        if !has_items {
            return Err(error);
        }
        context.note(&title_note(number, line));
    }
    if !has_items {
        context.note("the input is empty");
    }
    Ok(())
}

/// The heap rules of a file, of which there must be at least one.
pub fn rules(text: &str, context: &Context) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    // Clauses begin with a word, so a mistake in the first ones would pass for a title.
    let mut mistaken = None;
    each(text, &["rule", "rules", "code", "set", "game"], context, &mut |line| {
        rule_in(line).map(|rule| rules.push(rule)).inspect_err(|error| {
            if mistaken.is_none() && is_meant_as_rule(line) {
                mistaken = Some((line.to_owned(), error.clone()));
            }
        })
    })?;
    if let Some((line, error)) = mistaken {
        let number = entries(text).find(|entry| entry.1 == line).map_or(1, |entry| entry.0);
        return on_line(number, Err(error));
    }
    if rules.is_empty() { Err(Error::input("the file has no rules")) } else { Ok(rules) }
}

fn rule_in(line: &str) -> Result<Rule> {
    let line = line.split('#').next().unwrap_or(line).trim_end_matches([',', ';', ' ', '\t']);
    match quoted(line) {
        // A spreadsheet may have quoted each move of a set.
        Some((_, rest)) if !rest.is_empty() => line.replace(['"', '\''], "").parse(),
        Some((text, _)) => text.parse(),
        None => line.parse(),
    }
}

/// Whether a line has the words and the marks of a rule, and not of a title such as `Take away`.
fn is_meant_as_rule(line: &str) -> bool {
    let line = line.trim_start_matches(['"', '\'']).to_lowercase();
    let begins = |openings: &[&str]| openings.iter().any(|opening| line.starts_with(opening));
    let has_marks =
        ["..", "(n", "n/", "%", "^", " if x", " if n"].iter().any(|it| line.contains(it));
    begins(&["all-but:", "turning:"]) || begins(&["take ", "leave ", "split "]) && has_marks
}

/// A line without the quotes or square brackets around it, or the separators after it.
pub fn expression_in(line: &str) -> String {
    let bare = line.trim_end_matches([',', ';', ' ', '\t']);
    let bare = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(bare);
    let unquoted = quoted(bare).map_or(bare.into(), |(text, _)| text);
    without_guard(&unquoted).into()
}

/// The expressions of a file: those that `accept` takes.
pub fn expressions(
    text: &str,
    context: &Context,
    accept: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<Texts> {
    let mut found = Texts::default();
    each(text, &["expression", "game", "value"], context, &mut |line| {
        let expression = expression_in(line);
        accept(&expression).map(|()| found.push(&expression))
    })?;
    Ok(found)
}

/// The position in the first field of each line, as it is written there. `check` says whether a
/// text, made [`plain`], is a position.
pub fn positions(
    text: &str,
    context: &Context,
    check: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<Texts> {
    let mut fields = FirstFields { check, columns: 1, spaced: 0, whole_too: 0 };
    let mut found = Texts::default();
    each(text, &POSITION_HEADERS, context, &mut |line| {
        fields.of(line).map(|field| found.push(&field))
    })?;
    if fields.spaced > 0 && fields.whole_too == fields.spaced {
        context.note("only the first field of each line is read; quote a position that has spaces");
    }
    Ok(found)
}

/// As [`positions`], where each is all of its line.
pub fn whole_positions(
    text: &str,
    context: &Context,
    check: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<Texts> {
    let mut found = Texts::default();
    each(text, &POSITION_HEADERS, context, &mut |line| {
        let position =
            plain(line.split('#').next().unwrap_or(line).trim_end_matches([',', ';', ' ', '\t']));
        check(&position).map(|()| found.push(&position))
    })?;
    Ok(found)
}

/// Finds where the first field of a line ends. A comma may belong to the field, as in `10,20`, so it
/// ends the field only if the whole cannot be read.
struct FirstFields<'a> {
    check: &'a mut dyn FnMut(&str) -> Result<()>,
    /// The fields of the latest line that could not be read, which may have been a header.
    columns: usize,
    /// The lines that had more after a space, and those of them that are a position as a whole too.
    spaced: usize,
    whole_too: usize,
}

impl FirstFields<'_> {
    fn attempt(&mut self, field: &str) -> Result<String> {
        (self.check)(&plain(field)).map(|()| field.to_owned())
    }

    fn of(&mut self, line: &str) -> Result<String> {
        if let Some((field, _)) = quoted(line) {
            return self.attempt(&field);
        }
        let line = line.trim_end_matches([',', ';', ' ', '\t']);
        if line.starts_with(['[', '(']) && line.ends_with([']', ')']) {
            return self.attempt(line);
        }
        let line = line.replace(", ", ",");
        let field = line.split([' ', '\t', ';']).next().unwrap_or_default().trim_end_matches(',');
        let result = match field.split_once(',') {
            Some(("", _)) => Err(Error::input("the first field is empty")),
            // `4453,2` is a position and a score, since no list of moves begins like that.
            Some((first, _)) if self.columns > 1 || first.len() > 2 => {
                self.attempt(first).or_else(|error| self.attempt(field).or(Err(error)))
            }
            _ => self.attempt(field),
        };
        if result.is_err() {
            self.columns = field.split(',').count();
            return result.or_else(|error| self.attempt(&line).or(Err(error)));
        } else if line.contains(' ') {
            self.spaced += 1;
            self.whole_too += usize::from(self.attempt(&line).is_ok());
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Limits;

    use super::*;

    #[test]
    fn a_mistake_in_the_first_clauses_is_no_title() {
        let context = Context::new(&Limits::new(), &|_| {});
        let text = "Take away games\ntake 1..n/2; split; # both\n\"leave n/2, n/3\",\n4.[3]\n8..\n";
        let names: Vec<_> = rules(text, &context).unwrap().iter().map(Rule::to_string).collect();
        assert_eq!(names, ["take 1..n/2; split", "leave n/2, n/3", "lasker", "all-but:1..7"]);

        let error = rules("Games\ntake 1..n/\n0.77\n", &context).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains("expected a number"), "{error}");
    }
}
