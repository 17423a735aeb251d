//! `table`.

use std::{io::Write, path::PathBuf};

use grundy_catalogue::table::{Rare, TableSummary};
use grundy_rules::Rule;

use super::{
    listing,
    tabulator::{TabulatorArgs, sentence},
};
use crate::{
    args::{Format, picture_path, size},
    csv::Row,
    failure::{Failure, Result},
    output::{self, Output, refuse_same_file},
    run::Run,
};

pub const ABOUT: &str = "Print the Grundy values of a heap game, from heap 0 on";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The last heap
    #[arg(long, value_name = "N", value_parser = size)]
    to: u64,
    #[command(flatten)]
    table: TabulatorArgs,
    /// Print a few figures in place of the values
    #[arg(long)]
    summary: bool,
    /// Write to a file, which is replaced only by a whole result; .json and .csv set the format
    #[arg(long, short, value_name = "F")]
    output: Option<PathBuf>,
    /// Also draw value against heap, as SVG
    #[arg(long, value_name = "F", value_parser = picture_path)]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let [output, plot, checkpoint] =
            [&self.output, &self.plot, &self.table.checkpoint].map(Option::as_deref);
        let format = run.chosen_format().or(Format::of_file(output)).unwrap_or(Format::Text);
        if self.summary && format == Format::Bfile {
            return Err(Failure::input("a summary cannot be a b-file"));
        }
        refuse_same_file(output, checkpoint, "checkpoint")?;
        refuse_same_file(plot, checkpoint, "checkpoint")?;
        refuse_same_file(plot, output, "output")?;

        let mut tabulator = self.table.open(rule, run)?;
        let title = format!("{}, heaps 0 to {}", tabulator.title(), self.to);
        tabulator.admit(self.to)?;
        let mut out = Output::open(run, output)?;
        run.expect(self.to);
        if self.summary {
            let summary = tabulator.summary(self.to)?;
            match format {
                Format::Json => out.json(&summary)?,
                Format::Csv => row(&summary).write(&mut out, true)?,
                _ => text(&mut out, &title, &summary)?,
            }
        } else {
            listing::write(&mut out, format, &title, &mut tabulator, self.to)?;
        }
        out.finish()?;
        match plot {
            Some(path) => output::save(path, &grundy_plot::table(&title, tabulator.table())?, run),
            None => Ok(()),
        }
    }
}

fn row(summary: &TableSummary) -> Row {
    let row = Row::default()
        .cell("sum", summary.sum)
        .cell("zeros", summary.zeros)
        .cell("max", summary.max)
        .cell("max_at", summary.max_at)
        .cell("last", summary.last);
    let Some(rare) = summary.rare else { return row };
    row.cell("rare_mask", rare.rare_mask)
        .or_empty("rare_flipped_at_parity", rare.rare_flipped_at_parity)
        .cell("rare_count", rare.rare_count)
        .cell("rare_last", rare.rare_last)
}

fn text(out: &mut Output, title: &str, summary: &TableSummary) -> Result {
    let TableSummary { sum, zeros, max, max_at, last, rare, period, .. } = *summary;
    writeln!(out, "{title}")?;
    writeln!(out, "  sum      {sum}")?;
    writeln!(out, "  zeros    {zeros} (the heaps that the player to move loses)")?;
    writeln!(out, "  largest  {max}, first at heap {max_at}")?;
    writeln!(out, "  last     {last}")?;
    if let Some(Rare { rare_mask, rare_flipped_at_parity, rare_count, rare_last, .. }) = rare {
        let except = match rare_flipped_at_parity {
            None => "",
            Some(0) => ", or odd at even heaps",
            Some(_) => ", or odd at odd heaps",
        };
        let rule = format!("an even number of the bits {rare_mask:#b}{except}");
        writeln!(out, "  rare     {rare_count}, the last at heap {rare_last} ({rule})")?;
    }
    if let Some(found) = period {
        writeln!(out, "{}", sentence(found))?;
    }
    Ok(())
}
