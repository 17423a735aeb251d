//! A table's values, written while they are computed.

use std::{io::Write, ops::RangeInclusive};

use grundy_catalogue::table::{Block, Tabulator};
use grundy_heap::Pattern;

use super::tabulator::sentence;
use crate::{args::Format, failure::Result, output::Output};

/// If a limit stops the work, what was finished is still written, in a well-formed document.
pub fn write(
    out: &mut Output,
    format: Format,
    title: &str,
    table: &mut Tabulator,
    heaps: &RangeInclusive<u64>,
) -> Result {
    let (first, last) = heaps.clone().into_inner();
    match format {
        Format::Text => writeln!(out, "{title}; [0] marks a loss for the player to move")?,
        Format::Json => out.text(r#"{"values":["#),
        Format::Csv => out.text("heap,value\n"),
        Format::Bfile => {}
    }
    let mut grid = None;
    let listed = table.list(heaps, |block, stream| {
        match format {
            Format::Text => {
                grid.get_or_insert_with(|| Grid::new(block, stream.pattern(), last))
                    .write(out, block)?;
            }
            Format::Json => json(out, block, first),
            Format::Csv => lines(out, block, ","),
            Format::Bfile => lines(out, block, " "),
        }
        if block.first + block.values.len() as u64 > last { Ok(()) } else { out.send() }
    });
    let pattern = (format == Format::Text).then(|| table.stream().pattern()).flatten();
    match (format, pattern) {
        (Format::Json, _) if listed.is_ok() => out.text("]}\n"),
        (Format::Json, _) => out.text("],\"incomplete\":true}\n"),
        (Format::Text, Some(found)) => writeln!(out, "\n{}", sentence(found))?,
        (Format::Text, None) => out.text("\n"),
        _ => {}
    }
    let flushed = out.flush();
    listed.and(flushed.map_err(Into::into))
}

fn numbered(block: &Block) -> impl Iterator<Item = (u64, u64)> {
    (0..).zip(&block.values).map(|(place, &value)| (block.first + place, value))
}

fn json(out: &mut Output, block: &Block, first: u64) {
    for (heap, value) in numbered(block) {
        if heap > first {
            out.text(",");
        }
        out.integer(value);
    }
}

#[inline(always)]
fn lines(out: &mut Output, block: &Block, separator: &str) {
    // Heaps count up, so all but the last digit of one serve for ten lines.
    let mut tens = String::new();
    for (heap, value) in numbered(block) {
        if heap >= 10 && (heap % 10 == 0 || tens.is_empty()) {
            tens.clear();
            tens.push_str(itoa::Buffer::new().format(heap / 10));
        }
        out.text(&tens);
        out.integer(heap % 10);
        out.text(separator);
        out.integer(value);
        out.text("\n");
    }
}

fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// Text in rows, each after the number of its first heap.
struct Grid {
    columns: u64,
    /// The heap that begins a row, so that each column keeps one place in the period.
    anchor: u64,
    first: u64,
    label_width: usize,
    value_width: usize,
}

impl Grid {
    fn new(first: &Block, pattern: Option<Pattern>, last: u64) -> Self {
        let (columns, anchor) = match pattern.map(|found| (found.period, found.preperiod)) {
            // A very short period would make a very long column, so a row holds several.
            Some((period @ ..4, preperiod)) => (12 / period * period, preperiod),
            Some((period @ ..=40, preperiod)) => (period, preperiod),
            _ => (if last < 100 { 10 } else { 20 }, 0),
        };
        let largest = first.values.iter().copied().max().unwrap_or(0);
        let (label_width, value_width) = (digits(last), digits(largest));
        Self { columns, anchor, first: first.first, label_width, value_width }
    }

    fn write(&mut self, out: &mut Output, block: &Block) -> Result {
        for (heap, value) in numbered(block) {
            let column =
                (heap % self.columns + self.columns - self.anchor % self.columns) % self.columns;
            if column == 0 || heap == self.first {
                let indent = column as usize * (self.value_width + 2);
                write!(out, "\n{heap:>0$}: {1:indent$}", self.label_width, "")?;
            }
            let width = digits(value);
            self.value_width = self.value_width.max(width);
            (width..self.value_width).for_each(|_| out.text(" "));
            if value == 0 {
                out.text("[0]");
            } else {
                out.text(" ");
                out.integer(value);
                out.text(" ");
            }
        }
        Ok(())
    }
}
