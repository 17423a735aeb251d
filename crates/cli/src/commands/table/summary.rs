//! `grundy table --summary`.

use std::io::Write;

use grundy::heap::{HeapRule, RareValues, Summary, Table};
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
    let rare = table.rare_values();
    if format != Format::Text {
        let mut record = json!({"sum": integer(sum), "zeros": zeros, "max": max, "max_at": max_at, "last": last});
        if let Some(rare) = rare {
            record["rare_mask"] = rare.mask.into();
            record["rare_flipped_at_parity"] = rare.flipped_at_parity.into();
            record["rare_count"] = rare.count.into();
            record["rare_last"] = rare.last.into();
        }
        return out.record(format, &record, true);
    }
    writeln!(out, "{title}")?;
    writeln!(out, "  sum      {sum}")?;
    writeln!(out, "  zeros    {zeros} (the heaps that the player to move loses)")?;
    writeln!(out, "  largest  {max}, first at heap {max_at}")?;
    writeln!(out, "  last     {last}")?;
    if let Some(RareValues { mask, flipped_at_parity, count, last, .. }) = rare {
        let except = flipped_at_parity.map_or("", |parity| {
            [", or odd at even heaps", ", or odd at odd heaps"][usize::from(parity)]
        });
        writeln!(
            out,
            "  rare     {count}, the last at heap {last} (an even number of the bits {mask:#b}{except})"
        )?;
    }
    if let Some(found) = table.period() {
        writeln!(out, "{}", period::sentence(found))?;
    }
    Ok(())
}
