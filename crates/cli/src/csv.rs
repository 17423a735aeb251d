//! Rows for a spreadsheet.

use std::{borrow::Cow, fmt::Display, io::Write};

/// One row, each cell under the name of its column.
#[derive(Default)]
pub struct Row(Vec<(&'static str, String)>);

impl Row {
    pub fn cell(mut self, column: &'static str, value: impl Display) -> Self {
        self.0.push((column, cell(&value.to_string()).into_owned()));
        self
    }

    /// A cell that is empty if there is no value.
    pub fn or_empty(self, column: &'static str, value: Option<impl Display>) -> Self {
        self.cell(column, value.map(|value| value.to_string()).unwrap_or_default())
    }

    /// A cell whose column is left out if there is no value.
    pub fn if_any(self, column: &'static str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.cell(column, value),
            None => self,
        }
    }

    /// Writes the row, after the header if it is the first.
    pub fn write(self, out: &mut impl Write, is_first: bool) -> std::io::Result<()> {
        let (columns, cells): (Vec<_>, Vec<_>) = self.0.into_iter().unzip();
        if is_first {
            writeln!(out, "{}", columns.join(","))?;
        }
        writeln!(out, "{}", cells.join(","))
    }
}

/// Text as a CSV cell. An apostrophe keeps a spreadsheet from running it as a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    let is_number =
        text.strip_prefix('-').is_some_and(|rest| rest.bytes().all(|b| b.is_ascii_digit()));
    let formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number;
    let text: Cow<_> = if formula { format!("'{text}").into() } else { text.into() };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}
