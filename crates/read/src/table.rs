//! One column of a spreadsheet's table, found by its header.

use csv::{ReaderBuilder, StringRecord, Trim};
use grundy_core::Result;

use crate::{
    context::fault,
    words::{excerpt, is_wrapping, names_a_total, without_guard},
};

/// How many lines of titles may stand above the header.
const MOST_TITLES: usize = 8;

/// A longer line is a row of data and no header.
const LONGEST_HEADER: usize = 1000;

/// The cells under a header.
pub struct Column<'a> {
    name: &'a str,
    /// Its place among the `width` cells of the header, which is on line `header_line`.
    place: usize,
    width: usize,
    header_line: usize,
    delimiter: u8,
    /// All that comes after the header.
    body: &'a str,
}

pub struct Cell {
    pub line: usize,
    pub text: String,
    /// The cell of the same row that calls it a total, if any does.
    pub total: Option<String>,
}

/// The column under the first of `names` in a header of several cells, if `text` is such a table.
pub fn column<'a>(text: &'a str, names: &[&str]) -> Option<Result<Column<'a>>> {
    let mut body = text;
    let column = (1..=MOST_TITLES).zip(text.split_inclusive('\n')).find_map(|(number, line)| {
        body = &body[line.len()..];
        Column::under(line, number, body, names)
    })?;
    for row in column.rows() {
        let (line, record) = row?;
        if record.iter().skip(column.width).any(|cell| !cell.is_empty()) {
            return None;
        } else if record.get(column.place).is_none_or(str::is_empty) {
            let reason = format!("the cell under {} is empty", excerpt(column.name));
            return Some(Err(fault(line, reason)));
        }
    }
    Some(Ok(column))
}

impl<'a> Column<'a> {
    fn under(header: &'a str, header_line: usize, body: &'a str, names: &[&str]) -> Option<Self> {
        if header.len() >= LONGEST_HEADER || header.starts_with('#') {
            return None;
        }
        let delimiter = header.bytes().find(|byte| b",;\t".contains(byte))?;
        let cells = header.split(char::from(delimiter));
        let mut cells: Vec<_> = cells.map(|cell| cell.trim().trim_matches('"')).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let place_of = |name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        let place = names.iter().copied().find_map(place_of)?;
        let all_words = cells.iter().all(|cell| !cell.starts_with(|c: char| c.is_ascii_digit()));
        let (name, width) = (cells[place], cells.len());
        (width > 1 && all_words).then_some(Self {
            name,
            place,
            width,
            header_line,
            delimiter,
            body,
        })
    }

    /// The rows that are neither blank nor comments, with their lines. `None` is one that is not CSV.
    fn rows(&self) -> impl Iterator<Item = Option<(usize, StringRecord)>> {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(self.delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let numbered = |record: csv::Result<StringRecord>| {
            let record = record.ok()?;
            let position = record.position()?;
            let from_there = &self.body.as_bytes()[position.byte() as usize..];
            let blank_lines = from_there.iter().take_while(|&&byte| byte == b'\n').count();
            Some((self.header_line + position.line() as usize + blank_lines, record))
        };
        let is_data = |(_, record): &(usize, StringRecord)| {
            let is_comment = record[0].starts_with("# ") || is_wrapping(&record[0]);
            !is_comment && !record.iter().all(str::is_empty)
        };
        let records = reader.from_reader(self.body.as_bytes()).into_records();
        records.map(numbered).filter(move |row| row.as_ref().is_none_or(is_data))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().flatten().map(|(line, record)| Cell {
            line,
            text: without_guard(&record[self.place]).into(),
            total: record.iter().find(|cell| names_a_total(cell)).map(Into::into),
        })
    }

    /// What the user should know about how the table was read.
    pub fn note(&self) -> String {
        format!("only the column {} is read", excerpt(self.name))
    }
}
