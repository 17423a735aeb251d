//! One column of a spreadsheet's table, found by its header.

use csv::{ReaderBuilder, Trim};

use super::{excerpt, is_wrapping, numbers::names_a_total, without_guard};
use crate::failure::{Failure, Result};

/// How many lines of titles may stand above the header.
const MOST_TITLES: usize = 8;

/// The cells under a header.
pub struct Column {
    pub name: String,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub line: usize,
    pub text: String,
    /// The cell of the same row that calls it a total, if any does.
    pub total: Option<String>,
}

/// The column under the first of `names` in a header of several cells, if `text` is such a table.
pub fn column(text: &str, names: &[&str]) -> Option<Result<Column>> {
    let mut start = 0;
    let (number, delimiter, header, place) =
        (1..=MOST_TITLES).zip(text.split_inclusive('\n')).find_map(|(number, line)| {
            start += line.len();
            let delimiter = line.bytes().take(1000).find(|byte| b",;\t".contains(byte))?;
            let line = Some(line).filter(|line| line.len() < 1000 && !line.starts_with('#'))?;
            let cells = line.split(char::from(delimiter));
            let mut header: Vec<_> = cells.map(|cell| cell.trim().trim_matches('"')).collect();
            while header.pop_if(|cell| cell.is_empty()).is_some() {}
            let place = |name| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            let place = names.iter().copied().find_map(place)?;
            let words = header.iter().all(|cell| !cell.starts_with(|c: char| c.is_ascii_digit()));
            (header.len() > 1 && words).then_some((number, delimiter, header, place))
        })?;
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let (body, mut cells) = (&text[start..], Vec::new());
    for record in reader.from_reader(body.as_bytes()).into_records() {
        let record = record.ok()?;
        let position = record.position()?;
        let blank_lines = body.bytes().skip(position.byte() as usize).take_while(|&b| b == b'\n');
        let line = number + position.line() as usize + blank_lines.count();
        let is_comment = record[0].starts_with("# ") || is_wrapping(&record[0]);
        if is_comment || record.iter().all(str::is_empty) {
            continue;
        } else if record.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return None;
        }
        let Some(cell) = record.get(place).filter(|cell| !cell.is_empty()) else {
            let reason = format!("line {line}: the cell under {} is empty", excerpt(header[place]));
            return Some(Err(Failure::input(reason)));
        };
        let total = record.iter().find(|other| names_a_total(other)).map(Into::into);
        cells.push(Cell { line, text: without_guard(cell).into(), total });
    }
    Some(Ok(Column { name: header[place].into(), cells }))
}

impl Column {
    /// What the user should know about how the table was read.
    pub fn note(&self) -> String {
        format!("only the column {} is read", excerpt(&self.name))
    }
}
