//! `grundy survey`.

mod merge;
mod report;

use std::path::PathBuf;

use clap::Subcommand;
use grundy::heap::{Shard, Survey};
use report::{Report, Row};

use crate::{
    args::{Format, size},
    failure::{Failure, Result},
    input::{self, lines},
    output::{Output, refuse_same_file},
    rule::Rule,
    run::Run,
};

/// Find the period of every rule in a family
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy survey subtraction --max-move 20 --records
  grundy survey octal --digits 3 --limit 8192 --summary
  grundy survey file rules.txt --limit 1e6 --format csv
  grundy survey subtraction --max-move 30 --shard 2/8 --checkpoint 2.ckpt --output 2.jsonl
  grundy survey merge *.jsonl --summary")]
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

/// Options of `survey` that `merge` refuses. To declare them again keeps them out of its help.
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
        let (rules, output) = (self.listed_rules(run)?, self.output.as_deref());
        let mut survey = match &self.family {
            Family::Subtraction { max_move, size: None } => Survey::subtraction(*max_move)?,
            Family::Subtraction { max_move, size: Some(size) } => {
                Survey::subtraction_of_size(*max_move, *size)?
            }
            Family::Octal { digits } => Survey::octal(*digits)?,
            Family::File { .. } => Survey::of(&rules),
            Family::Merge { .. }
                if self.limit.is_some() || self.shard.is_some() || self.checkpoint.is_some() =>
            {
                return Err(Failure::input(
                    "`survey merge` takes no --limit, --shard or --checkpoint",
                ));
            }
            Family::Merge { files, .. } => {
                files.iter().try_for_each(|file| refuse_same_file(output, Some(file), "shard"))?;
                return merge::merge(files, self.report(run)?);
            }
        };
        refuse_same_file(output, self.checkpoint.as_deref(), "checkpoint")?;
        let mut report = self.report(run)?;
        if let Some(last) = self.limit {
            survey = survey.up_to(last);
        }
        if let Some(shard) = self.shard {
            report.label_as(&survey, shard);
            survey = survey.shard(shard);
        }
        if let Some(path) = &self.checkpoint {
            run.exit_tidily();
            survey = survey.checkpoint(path);
        }
        let result = survey.limits(&run.limits).rows().try_for_each(|row| {
            let row = row?;
            let period = row.period.map(|found| (found.preperiod, found.period));
            report.add(Row { index: row.index, period, checked_to: row.checked_to }, || row.rule())
        });
        report.finish(result)
    }

    /// The rules of `survey file`.
    fn listed_rules(&self, run: &Run) -> Result<Vec<Rule>> {
        let Family::File { file } = &self.family else { return Ok(Vec::new()) };
        refuse_same_file(self.output.as_deref(), Some(file), "list of rules")?;
        read_rules(&input::read(file)?, run)
    }

    fn report<'a>(&self, run: &'a Run) -> Result<Report<'a>> {
        run.format()?;
        let default = if self.shard.is_some() { Format::Json } else { Format::Text };
        let format =
            run.chosen_format().or(Format::of_file(self.output.as_deref())).unwrap_or(default);
        Ok(Report::new(
            Output::open(run, self.output.as_deref())?,
            format,
            self.records,
            self.summary,
        ))
    }
}

fn read_rules(text: &str, run: &Run) -> Result<Vec<Rule>> {
    let read = |line: &str| {
        let line = line.split('#').next().unwrap_or(line).trim_end_matches([',', ';', ' ', '\t']);
        match lines::quoted(line) {
            // A spreadsheet may have quoted each move of a set.
            Some((_, rest)) if !rest.is_empty() => Rule::parse(&line.replace(['"', '\''], "")),
            Some((text, _)) => Rule::parse(&text),
            None => Rule::parse(line),
        }
    };
    let rules = lines::items(text, &["rule", "rules", "code", "set", "game"], run, read)?;
    if rules.is_empty() { Err(Failure::input("the file has no rules")) } else { Ok(rules) }
}
