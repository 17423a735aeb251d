//! A table's values, written while they are computed.

use std::io::Write;

use grundy::heap::{HeapRule, Table};

use crate::{
    args::Format,
    commands::period,
    failure::{Failure, Result},
    output::Output,
};

/// A table of at most this many heaps is computed before any of it is written, so that text can be
/// laid out by its period.
const SHORT: u64 = 2_000;

pub struct Listing<'a> {
    pub format: Format,
    pub title: &'a str,
    pub last: u64,
}

/// Text in rows, each after the number of its first heap.
struct Grid {
    columns: u64,
    /// The heap that begins a row, so that each column keeps one place in the period.
    anchor: u64,
    label_width: usize,
    value_width: usize,
}

impl Listing<'_> {
    /// If a limit stops the work, what was finished is still written, in a well-formed document.
    pub fn write(&self, out: &mut Output, table: &mut Table<impl HeapRule>) -> Result {
        let mut computed = table.extend_to(self.last.min(SHORT)).map_err(Failure::from);
        let mut grid = Grid::new(table, self.last);
        match self.format {
            Format::Text => {
                writeln!(out, "{}; [0] marks a loss for the player to move", self.title)?
            }
            Format::Json => out.text(r#"{"values":["#),
            Format::Csv => out.text("heap,value\n"),
            Format::Bfile => {}
        }
        let mut written = 0;
        loop {
            let values = (written..).zip(table.iter().skip(written as usize));
            let listed = match self.format {
                Format::Text => grid.write(out, values),
                Format::Json => json(out, values),
                Format::Csv => lines(out, values, ","),
                Format::Bfile => lines(out, values, " "),
            };
            // Writing stops only between two values.
            match listed {
                Err(Failure::Stopped) => computed = listed,
                other => other?,
            }
            written = table.len();
            if computed.is_err() || written > self.last {
                break;
            }
            out.flush()?;
            computed = table
                .extend_to(self.last.min(written + written.min(1 << 20)))
                .map_err(Failure::from);
        }
        match self.format {
            Format::Json if computed.is_ok() => out.text("]}\n"),
            Format::Json => out.text("],\"incomplete\":true}\n"),
            Format::Text => {
                out.text("\n");
                table
                    .period()
                    .map_or(Ok(()), |found| writeln!(out, "{}", period::sentence(found)))?;
            }
            _ => {}
        }
        out.flush()?;
        computed
    }
}

fn json(out: &mut Output, values: impl Iterator<Item = (u64, u32)>) -> Result {
    for (heap, value) in values {
        if heap > 0 {
            out.text(",");
        }
        out.integer(value);
        out.spill()?;
    }
    Ok(())
}

#[inline(always)]
fn lines(out: &mut Output, values: impl Iterator<Item = (u64, u32)>, separator: &str) -> Result {
    // Heaps count up, so all but the last digit of one serve for ten lines.
    let mut tens = String::new();
    for (heap, value) in values {
        if heap >= 10 && (heap % 10 == 0 || tens.is_empty()) {
            tens.clear();
            tens.push_str(itoa::Buffer::new().format(heap / 10));
        }
        out.text(&tens);
        out.integer(heap % 10);
        out.text(separator);
        out.integer(value);
        out.text("\n");
        out.spill()?;
    }
    Ok(())
}

fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

impl Grid {
    fn new(table: &Table<impl HeapRule>, last: u64) -> Self {
        let (columns, anchor) = match table.period().map(|found| (found.period, found.preperiod)) {
            // A very short period would make a very long column, so a row holds several.
            Some((period @ ..4, preperiod)) => (12 / period * period, preperiod),
            Some((period @ ..=40, preperiod)) => (period, preperiod),
            _ => (if last < 100 { 10 } else { 20 }, 0),
        };
        let value_width = digits(table.summary().max.into());
        Self { columns, anchor, label_width: digits(last), value_width }
    }

    fn write(&mut self, out: &mut Output, values: impl Iterator<Item = (u64, u32)>) -> Result {
        for (heap, value) in values {
            let column = (heap + self.columns - self.anchor % self.columns) % self.columns;
            if column == 0 || heap == 0 {
                let indent = column as usize * (self.value_width + 2);
                write!(out, "\n{heap:>0$}: {1:indent$}", self.label_width, "")?;
            }
            let width = digits(value.into());
            self.value_width = self.value_width.max(width);
            (width..self.value_width).for_each(|_| out.text(" "));
            if value == 0 {
                out.text("[0]");
            } else {
                out.text(" ");
                out.integer(value);
                out.text(" ");
            }
            out.spill()?;
        }
        Ok(())
    }
}
