//! `table --genus`.

use std::{io::Write, ops::RangeInclusive};

use grundy_catalogue::misere::genera;
use grundy_rules::Rule;

use crate::{
    args::Format,
    failure::Result,
    json,
    output::{Output, join},
    run::Run,
};

/// The heaps in a row of text, and the characters for each.
const COLUMNS: u64 = 6;
const WIDTH: usize = 9;

/// If a limit stops the work, what was finished is still written, in a well-formed document.
pub fn write(
    out: &mut Output,
    format: Format,
    rule: Rule,
    heaps: RangeInclusive<u64>,
    run: &Run,
) -> Result {
    let (first, last) = heaps.clone().into_inner();
    match format {
        Format::Json => out.text(r#"{"genus":["#),
        Format::Csv => out.text("heap,nimber,misere\n"),
        _ => writeln!(out, "The genus of each heap of {}, from {first} to {last}", rule.title())?,
    }
    let label_width = last.to_string().len();
    // What pads the genus before, and is written only if another follows in its row.
    let mut gap = 0;
    let listed =
        genera(rule, heaps.clone(), &run.limits).zip(heaps).try_for_each(|(genus, heap)| {
            let genus = genus?;
            match format {
                Format::Json => {
                    out.text(if heap > first { "," } else { "" });
                    json::write(&mut *out, &genus)?;
                }
                Format::Csv => {
                    writeln!(out, "{heap},{},{}", genus.nimber, join(&genus.misere, " "))?
                }
                _ => {
                    if (heap - first).is_multiple_of(COLUMNS) {
                        write!(out, "\n{heap:>label_width$}:")?;
                        gap = 0;
                    }
                    write!(out, "{:gap$} {}", "", genus.text)?;
                    gap = WIDTH.saturating_sub(genus.text.len());
                }
            }
            out.spill()
        });
    out.text(match format {
        Format::Json if listed.is_ok() => "]}\n",
        Format::Json => "],\"incomplete\":true}\n",
        Format::Csv => "",
        _ => "\n",
    });
    let flushed = out.flush();
    listed.and(flushed.map_err(Into::into))
}
