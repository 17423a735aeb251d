//! `survey`.

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Subcommand;
use grundy_catalogue::survey::{self, Row, Selection, SurveySummary};
use grundy_read::items;
use grundy_rules::Rule;
use grundy_survey::{Shard, Survey};

use crate::{
    args::{Format, size},
    csv,
    failure::{Failure, Result},
    output::{Output, refuse_same_file},
    run::Run,
};

/// The longest that a row waits in the buffer while others follow it.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    family: Family,
    /// The last heap to compute [default: 10^8 for `subtraction`, otherwise 2^16]
    #[arg(long, global = true, value_name = "N", value_parser = size)]
    limit: Option<u64>,
    /// Do only part I of N, as JSON that `survey merge` can join
    #[arg(long, global = true, value_name = "I/N")]
    shard: Option<Shard>,
    /// Keep the rows in this file; a later run prints those again and goes on
    #[arg(long, global = true, value_name = "F")]
    checkpoint: Option<PathBuf>,
    /// Print only each rule whose period is longer than all before it
    #[arg(long, global = true, conflicts_with = "summary")]
    records: bool,
    /// Print a few figures in place of the rows
    #[arg(long, global = true)]
    summary: bool,
    /// Write to a file, which is replaced only by a whole result
    #[arg(long, short, global = true, value_name = "F")]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Family {
    /// Every non-empty subtraction set within 1..M
    Subtraction {
        /// The largest move, at most 63
        #[arg(long, value_name = "M")]
        max_move: u32,
        /// Only the sets of K moves
        #[arg(long, value_name = "K")]
        size: Option<u32>,
    },
    /// Every octal code 0.x… and 4.x…
    Octal {
        /// The most digits, at most 20
        #[arg(long, value_name = "D")]
        digits: u32,
    },
    /// Each rule in a file, one on a line
    File {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Join the outputs of all shards, in the order of the whole survey
    Merge {
        /// One file for each shard
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        refused: NotForMerge,
    },
}

// Options of `survey` that `merge` refuses. To declare them again keeps them out of its help.
#[derive(clap::Args)]
struct NotForMerge {
    #[arg(long, hide = true, value_parser = size)]
    limit: Option<u64>,
    #[arg(long, hide = true)]
    shard: Option<Shard>,
    #[arg(long, hide = true)]
    checkpoint: Option<PathBuf>,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let rules: Vec<Rule>;
        let mut survey = match &self.family {
            Family::Subtraction { max_move, size: None } => Survey::subtraction(*max_move)?,
            Family::Subtraction { max_move, size: Some(size) } => {
                Survey::subtraction_of_size(*max_move, *size)?
            }
            Family::Octal { digits } => Survey::octal(*digits)?,
            Family::File { file } => {
                refuse_same_file(self.output.as_deref(), Some(file), "list of rules")?;
                rules = run.reading(|context| items::rules(&grundy_read::text(file)?, context))?;
                Survey::of(&rules)
            }
            Family::Merge { files, .. } => return self.merge(files, run),
        };
        refuse_same_file(self.output.as_deref(), self.checkpoint.as_deref(), "checkpoint")?;
        let mut report = self.report(run)?;
        if let Some(last) = self.limit {
            survey = survey.up_to(last);
        }
        if let Some(path) = &self.checkpoint {
            run.exit_tidily();
            survey = survey.checkpoint(path);
        }
        let survey = survey.limits(&run.limits);
        let summary = survey::run(survey, self.shard, report.selection, |row| report.print(row));
        report.finish(summary)
    }

    fn merge(&self, files: &[PathBuf], run: &Run) -> Result {
        if self.limit.is_some() || self.shard.is_some() || self.checkpoint.is_some() {
            return Err(Failure::input("`survey merge` takes no --limit, --shard or --checkpoint"));
        }
        for file in files {
            refuse_same_file(self.output.as_deref(), Some(file), "shard")?;
        }
        let mut report = self.report(run)?;
        let summary = survey::merge(files, report.selection, &run.limits, |row| report.print(row));
        report.finish(summary)
    }

    fn report<'a>(&self, run: &'a Run) -> Result<Report<'a>> {
        run.format()?;
        let output = self.output.as_deref();
        let default = if self.shard.is_some() { Format::Json } else { Format::Text };
        Ok(Report {
            out: Output::open(run, output)?,
            format: run.chosen_format().or(Format::of_file(output)).unwrap_or(default),
            selection: match (self.summary, self.records) {
                (true, _) => Selection::Summary,
                (_, true) => Selection::Records,
                _ => Selection::All,
            },
            flushed: Instant::now(),
            has_rows: false,
        })
    }
}

struct Report<'a> {
    out: Output<'a>,
    format: Format,
    selection: Selection,
    flushed: Instant,
    has_rows: bool,
}

impl Report<'_> {
    fn print(&mut self, row: &Row) -> Result {
        let out = &mut self.out;
        if !std::mem::replace(&mut self.has_rows, true) && self.format == Format::Csv {
            out.text("rule,proven,checked_to,preperiod,period\n");
        }
        let (rule, checked_to) = (&row.rule, row.proof.checked_to);
        match (self.format, row.proof.preperiod.zip(row.proof.period)) {
            (Format::Text, Some((from, period))) => {
                writeln!(out, "{rule}: period {period} from heap {from}")?
            }
            (Format::Text, None) => writeln!(out, "{rule}: no proof by heap {checked_to}")?,
            (Format::Csv, Some((from, period))) => {
                writeln!(out, "{},true,{checked_to},{from},{period}", csv::cell(rule))?;
            }
            (Format::Csv, None) => writeln!(out, "{},false,{checked_to},,", csv::cell(rule))?,
            _ => out.json(row)?,
        }
        if self.selection == Selection::Records || self.flushed.elapsed() > FLUSH_EVERY {
            self.flushed = Instant::now();
            out.flush()?;
        }
        out.spill()
    }

    /// After a failure, the rows that were finished are still written.
    fn finish(mut self, summary: Result<SurveySummary>) -> Result {
        self.out.flush()?;
        let summary = summary?;
        match self.format {
            _ if self.selection != Selection::Summary => {}
            Format::Json => self.out.json(&summary)?,
            Format::Csv => summary_row(&summary).write(&mut self.out, true)?,
            _ => summary_text(&mut self.out, &summary)?,
        }
        self.out.finish()
    }
}

fn summary_row(summary: &SurveySummary) -> csv::Row {
    csv::Row::default()
        .cell("rules", summary.rules)
        .cell("proven", summary.proven)
        .cell("longest", summary.longest)
        .cell("periods", summary.periods)
        .cell("preperiods", summary.preperiods)
}

fn summary_text(out: &mut Output, summary: &SurveySummary) -> Result {
    let SurveySummary { rules, proven, longest, periods, preperiods, holder, .. } = summary;
    writeln!(out, "{proven} of {rules} rules have a proven period.")?;
    if *proven > 0 {
        writeln!(out, "The longest is {longest}, first for {holder}.")?;
        writeln!(out, "The periods sum to {periods} and the preperiods to {preperiods}.")?;
    }
    Ok(())
}
