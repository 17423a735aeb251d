//! `table`.

use std::{io::Write, path::PathBuf};

use grundy_catalogue::{
    grid::{one_heap_rule, two_heap_rule},
    table::{Rare, TableSummary},
};
use grundy_grid::AnyRule;
use grundy_rules::Rule;

use super::{
    genus, grid, listing,
    tabulator::{TabulatorArgs, sentence},
};
use crate::{
    args::{End, Format, end, picture_path, size},
    csv::Row,
    failure::{Failure, Result},
    output::{self, Output, refuse_same_file},
    run::Run,
};

pub const ABOUT: &str = "Print the Grundy values of a heap game";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The first heap to print [default: 0]
    #[arg(long, value_name = "M", value_parser = size)]
    from: Option<u64>,
    /// The last heap, or for a rule on two heaps the last of each, as in 20x30
    #[arg(long, value_name = "N", value_parser = end)]
    to: End,
    #[command(flatten)]
    table: TabulatorArgs,
    /// Print a few figures in place of the values
    #[arg(long)]
    summary: bool,
    /// Print each heap's genus: its Grundy value, and its misère values beside heaps of 2 in Nim
    #[arg(long, conflicts_with_all = ["summary", "plot", "outcomes", "checkpoint"])]
    genus: bool,
    /// Write to a file, which is replaced only by a whole result; .json and .csv set the format
    #[arg(long, short, value_name = "F")]
    output: Option<PathBuf>,
    /// Also draw the table, as SVG
    #[arg(long, value_name = "F", value_parser = picture_path)]
    plot: Option<PathBuf>,
}

impl Args {
    /// Reads the rule as one for as many heaps as `--to` has.
    pub fn run_named(self, rule: &str, run: &Run) -> Result {
        match self.to {
            End::OneHeap(_) => self.run(one_heap_rule(rule)?, run),
            End::TwoHeaps(..) => self.run_two_heaps(two_heap_rule(rule)?, run),
        }
    }

    /// The format, once the flags are seen to go together.
    fn checked_format(&self, run: &Run) -> Result<Format> {
        let [output, plot, checkpoint] =
            [&self.output, &self.plot, &self.table.checkpoint].map(Option::as_deref);
        let format = run.chosen_format().or(Format::of_file(output)).unwrap_or(Format::Text);
        if self.summary && format == Format::Bfile {
            return Err(Failure::input("a summary cannot be a b-file"));
        } else if self.genus && format == Format::Bfile {
            return Err(Failure::input("a genus cannot be in a b-file"));
        }
        refuse_same_file(output, checkpoint, "checkpoint")?;
        refuse_same_file(plot, checkpoint, "checkpoint")?;
        refuse_same_file(plot, output, "output")?;
        Ok(format)
    }

    pub fn run_two_heaps(self, rule: AnyRule<'static>, run: &Run) -> Result {
        let End::TwoHeaps(a, b) = self.to else {
            return Err(Failure::input("the game has two heaps, so write two sizes: --to 20x30"));
        };
        if self.from.is_some() || self.genus {
            let flag = if self.genus { "--genus" } else { "--from" };
            return Err(Failure::input(format!("{flag} is for a rule on one heap")));
        }
        let format = self.checked_format(run)?;
        let mut tabulator = self.table.open_grid(rule, (a, b), run)?;
        let mut out = Output::open(run, self.output.as_deref())?;
        let write = if self.summary { grid::summary } else { grid::values };
        write(&mut out, format, &mut tabulator)?;
        out.finish()?;
        let Some(path) = &self.plot else { return Ok(()) };
        output::save(path, &grundy_plot::grid(&tabulator.title(), tabulator.table())?, run)
    }

    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let End::OneHeap(last) = self.to else {
            return Err(Failure::input("the rule is for one heap, so write one size: --to 100"));
        };
        let format = self.checked_format(run)?;
        let [output, plot] = [&self.output, &self.plot].map(Option::as_deref);
        let heaps = self.from.unwrap_or(0)..=last;
        // An empty range goes on to be refused.
        if self.genus && !heaps.is_empty() {
            let mut out = Output::open(run, output)?;
            genus::write(&mut out, format, rule, heaps, run)?;
            return out.finish();
        }
        let mut tabulator = self.table.open(rule, run)?;
        let title = format!("{}, heaps {} to {}", tabulator.title(), heaps.start(), heaps.end());
        tabulator.admit(&heaps)?;
        let mut out = Output::open(run, output)?;
        run.expect(last);
        if self.summary {
            let summary = tabulator.summary(&heaps)?;
            match format {
                Format::Json => out.json(&summary)?,
                Format::Csv => row(&summary).write(&mut out, true)?,
                _ => text(&mut out, &title, &summary)?,
            }
        } else {
            listing::write(&mut out, format, &title, &mut tabulator, &heaps)?;
        }
        out.finish()?;
        match plot {
            Some(path) => {
                output::save(path, &grundy_plot::table(&title, tabulator.stream(), &heaps)?, run)
            }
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
    let TableSummary { sum, zeros, max, max_at, last, rare, pattern, .. } = *summary;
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
    if let Some(found) = pattern {
        writeln!(out, "{}", sentence(found))?;
    }
    Ok(())
}
