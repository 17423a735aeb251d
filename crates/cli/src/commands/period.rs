//! `period`.

use std::io::Write;

use grundy_catalogue::period::{self, Apparent, PeriodAnswer, Proof, Shortfall};
use grundy_core::Error;
use grundy_heap::Pattern;
use grundy_rules::Rule;

use super::tabulator::{TabulatorArgs, phrase, sentence};
use crate::{
    args::{Format, size},
    csv::Row,
    failure::{Failure, Result},
    output::{Output, join},
    run::Run,
};

pub const ABOUT: &str = "Find the least period of a heap game's table, and prove it";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The last heap to compute [default: as far as 60 seconds reach; no limit with --checkpoint]
    #[arg(long, value_name = "N", value_parser = size)]
    limit: Option<u64>,
    /// Let each period add a constant, the saltus, to the values
    #[arg(long)]
    saltus: bool,
    #[command(flatten)]
    table: TabulatorArgs,
}

impl Args {
    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let format = run.format()?;
        let mut tabulator = self.table.open(rule, run)?;
        if self.limit.is_none() && self.table.checkpoint.is_none() {
            run.open_ended();
        }
        let answer = period::search(&mut tabulator, self.limit, self.saltus)?;
        if answer.shortfall == Some(Shortfall::Stopped(Error::Cancelled)) && !run.out_of_time() {
            return Err(Failure::Stopped);
        }
        let mut out = Output::stdout(run);
        match format {
            Format::Json => out.json(&answer)?,
            Format::Csv if self.saltus => {
                row(&answer.proof).or_empty("saltus", answer.saltus).write(&mut out, true)?;
            }
            Format::Csv => row(&answer.proof).write(&mut out, true)?,
            _ => text(&mut out, &tabulator.title(), &answer)?,
        }
        out.finish()?;
        Err(match answer.shortfall {
            None => return Ok(()),
            Some(Shortfall::Stopped(error)) => error.into(),
            Some(Shortfall::TooFewHeaps) => Failure::Limit(format!(
                "no proof by heap {}\n  hint: raise --limit",
                answer.proof.checked_to
            )),
            Some(Shortfall::Rises(_)) => Failure::Limit(
                "the values rise for ever, so they never repeat\n  hint: add --saltus".into(),
            ),
            Some(Shortfall::NoTheorem) if self.table.misere => Failure::Limit(
                "no known theorem proves a period from these heaps\n  \
                 hint: for an octal game, a quotient may: add --outcomes, or a large --limit"
                    .into(),
            ),
            Some(Shortfall::NoTheorem) => {
                Failure::Limit("no known theorem can prove a period of this table".into())
            }
        })
    }
}

fn row(proof: &Proof) -> Row {
    Row::default()
        .cell("proven", proof.proven)
        .cell("checked_to", proof.checked_to)
        .or_empty("preperiod", proof.preperiod)
        .or_empty("period", proof.period)
}

fn text(out: &mut Output, title: &str, answer: &PeriodAnswer) -> Result {
    let checked_to = answer.proof.checked_to;
    writeln!(out, "{title}")?;
    if let Some(Shortfall::Rises(found)) = answer.shortfall {
        return Ok(writeln!(out, "There is no plain period. {}", sentence(found))?);
    }
    let Some(found) = answer.proof.found() else {
        writeln!(out, "No period is proven. Heaps 0 to {checked_to} were checked.")?;
        if let Some(Apparent { preperiod, period, saltus, .. }) = answer.apparent {
            let seen = phrase(preperiod, period, saltus);
            writeln!(
                out,
                "So far the table appears to repeat with {seen}, but that may not last."
            )?;
        }
        return Ok(());
    };
    let pattern = Pattern::new(found.preperiod, found.period, answer.saltus.unwrap_or(0));
    writeln!(out, "{}", sentence(pattern))?;
    writeln!(out, "This is proven by the values of heaps 0 to {checked_to}.")?;
    if let Some(values) = &answer.values {
        writeln!(out, "The pattern: {}", join(values, " "))?;
    }
    Ok(())
}
