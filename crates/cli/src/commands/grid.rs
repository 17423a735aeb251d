//! `table` for two heaps.

use std::{io::Write, ops::Range};

use grundy_catalogue::grid::{GridSummary, GridTabulator};
use grundy_grid::TwoHeapTable;

use crate::{args::Format, csv::Row, failure::Result, output::Output};

pub fn summary(out: &mut Output, format: Format, tabulator: &mut GridTabulator) -> Result {
    let summary = tabulator.summary()?;
    let GridSummary { sum, zeros, max, max_at: (a, b), last, .. } = summary;
    match format {
        Format::Json => out.json(&summary)?,
        Format::Csv => Row::default()
            .cell("sum", sum)
            .cell("zeros", zeros)
            .cell("max", max)
            .cell("max_at_a", a)
            .cell("max_at_b", b)
            .cell("last", last)
            .write(out, true)?,
        _ => {
            writeln!(out, "{}", tabulator.title())?;
            writeln!(out, "  sum      {sum}")?;
            writeln!(out, "  zeros    {zeros} (the positions that the player to move loses)")?;
            writeln!(out, "  largest  {max}, first at heaps {a} and {b}")?;
            writeln!(out, "  last     {last}")?;
        }
    }
    Ok(())
}

/// Writes the values while they are computed. If a limit stops the work, whole rows are still
/// written, in a well-formed document.
pub fn values(out: &mut Output, format: Format, tabulator: &mut GridTabulator) -> Result {
    match format {
        Format::Text => {
            writeln!(out, "{}; [0] marks a loss for the player to move", tabulator.title())?;
        }
        Format::Json => out.text(r#"{"values":["#),
        Format::Csv => out.text("a,b,value\n"),
        Format::Bfile => {}
    }
    let mut columns = None;
    let listed = tabulator.list(|rows: Range<u64>, table| {
        for a in rows {
            match format {
                Format::Text => {
                    columns.get_or_insert_with(|| Columns::new(table)).row(out, table, a)
                }
                Format::Json => json_row(out, table, a),
                Format::Csv => csv_row(out, table, a),
                Format::Bfile => antidiagonal(out, table, a),
            }?;
            if a < table.corner().0 {
                out.spill()?;
            }
        }
        Result::Ok(())
    });
    if format == Format::Json {
        out.text(if listed.is_ok() { "]}\n" } else { "],\"incomplete\":true}\n" });
    }
    let flushed = out.flush();
    listed.and(flushed.map_err(Into::into))
}

/// Passes `write` each second heap of a finished row, with its value.
fn each_in_row(
    out: &mut Output,
    table: &TwoHeapTable,
    a: u64,
    mut write: impl FnMut(&mut Output, u64, u32),
) -> Result {
    /// A row may be too long to hold as text, so it is written in parts of this many values.
    const PART: u64 = 1 << 13;

    for (b, value) in (0..).zip(table.row(a).into_iter().flatten()) {
        write(out, b, value);
        if b % PART == PART - 1 {
            out.flush()?;
        }
    }
    Ok(())
}

fn json_row(out: &mut Output, table: &TwoHeapTable, a: u64) -> Result {
    out.text(if a == 0 { "[" } else { ",[" });
    each_in_row(out, table, a, |out, b, value| {
        if b > 0 {
            out.text(",");
        }
        out.integer(value);
    })?;
    out.text("]");
    Ok(())
}

fn csv_row(out: &mut Output, table: &TwoHeapTable, a: u64) -> Result {
    let start = format!("{a},");
    each_in_row(out, table, a, |out, b, value| {
        out.text(&start);
        out.integer(b);
        out.text(",");
        out.integer(value);
        out.text("\n");
    })
}

/// The positions whose heaps add up to `sum`, if the table has them all, numbered as the OEIS
/// numbers an array: (0,0), (0,1), (1,0), (0,2) and so on.
fn antidiagonal(out: &mut Output, table: &TwoHeapTable, sum: u64) -> Result {
    let values = (0..=sum).map_while(|a| table.get(a, sum - a));
    for (index, value) in (sum * (sum + 1) / 2..).zip(values) {
        out.integer(index);
        out.text(" ");
        out.integer(value);
        out.text("\n");
    }
    Ok(())
}

/// Text with a line for each size of the first heap, under a line of the sizes of the second.
struct Columns {
    label_width: usize,
    value_width: usize,
}

fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

impl Columns {
    /// They are as wide as the rows so far need, which is all of them in a table that fits a screen.
    fn new(table: &TwoHeapTable) -> Self {
        let (last_a, last_b) = table.corner();
        let widest = last_b.max(table.summary().max.into());
        Self { label_width: digits(last_a), value_width: digits(widest) }
    }

    fn row(&self, out: &mut Output, table: &TwoHeapTable, a: u64) -> Result {
        let width = self.label_width;
        if a == 0 {
            write!(out, "\n{:width$}  ", "")?;
            each_in_row(out, table, a, |out, b, _| self.cell(out, b, [" ", " "]))?;
            out.text("\n");
        }
        write!(out, "{a:>width$}: ")?;
        each_in_row(out, table, a, |out, _, value| {
            self.cell(out, value.into(), if value == 0 { ["[", "]"] } else { [" ", " "] });
        })?;
        out.text("\n");
        Ok(())
    }

    fn cell(&self, out: &mut Output, number: u64, [before, after]: [&str; 2]) {
        (digits(number)..self.value_width).for_each(|_| out.text(" "));
        out.text(before);
        out.integer(number);
        out.text(after);
    }
}
