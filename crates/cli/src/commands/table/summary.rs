//! `grundy table --summary`.

use std::io::Write;

use grundy::heap::{HeapRule, Summary, Table};
use serde_json::json;

use crate::{
    args::Format,
    commands::period,
    failure::Result,
    output::{Output, integer},
};

pub fn write(
    out: &mut Output,
    format: Format,
    title: &str,
    table: &Table<impl HeapRule>,
) -> Result {
    let Summary { sum, zeros, max, max_at, last, .. } = table.summary();
    if format != Format::Text {
        let record = json!({"sum": integer(sum), "zeros": zeros, "max": max, "max_at": max_at, "last": last});
        return out.record(format, &record, true);
    }
    writeln!(out, "{title}")?;
    writeln!(out, "  sum      {sum}")?;
    writeln!(out, "  zeros    {zeros} (the heaps that the player to move loses)")?;
    writeln!(out, "  largest  {max}, first at heap {max_at}")?;
    writeln!(out, "  last     {last}")?;
    if let Some(found) = table.period() {
        writeln!(out, "{}", period::sentence(found))?;
    }
    Ok(())
}
