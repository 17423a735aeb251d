//! `grundy period`.

use std::io::Write;

use grundy::heap::{HeapRule, Period, Table};
use serde_json::{Value, json};

use super::table::KindArgs;
use crate::{
    args::{Format, size},
    failure::{Failure, Result},
    output::Output,
    rule::{self, Rule},
    run::Run,
};

/// How far to go by default where no theorem applies, and so no length would give a proof.
/// Misère values may need a search of whole positions.
const UNPROVABLE_LIMIT: u64 = 1 << 12;
const UNPROVABLE_MISERE_LIMIT: u64 = 16;

/// Find the least period of a heap game's table, and prove it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy period 2,4,7
  grundy period 0.354 --checkpoint 354.ckpt
  grundy period 2,16,61,75,77 --outcomes
  grundy period 1,8,31,38,39 --limit 1000      exits with 3: no proof by then")]
pub struct Args {
    #[arg(help = rule::HELP)]
    rule: String,
    /// The last heap to compute [default: as far as 60 seconds reach; no limit with --checkpoint]
    #[arg(long, value_name = "N", value_parser = size)]
    limit: Option<u64>,
    #[command(flatten)]
    kind: KindArgs,
}

/// The keys that say whether there is a period, and what it is.
pub fn record(period: Option<Period>, checked_to: u64, format: Format) -> Value {
    let mut record = json!({"proven": period.is_some(), "checked_to": checked_to});
    if period.is_some() || format == Format::Csv {
        record["preperiod"] = period.map(|found| found.preperiod).into();
        record["period"] = period.map(|found| found.period).into();
    }
    record
}

pub fn sentence(Period { preperiod, period, .. }: Period) -> String {
    format!("The table repeats with period {period} from heap {preperiod} on, for ever.")
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let format = run.format()?;
        let rule = Rule::parse(&self.rule)?;
        let title = rule.title();
        let mut table = self.kind.table(rule, run)?;
        if self.limit.is_none() && self.kind.checkpoint.is_none() {
            run.open_ended();
        }
        let provable = table.can_prove_period();
        let token = if self.kind.misere { UNPROVABLE_MISERE_LIMIT } else { UNPROVABLE_LIMIT };
        let limit = self.limit.unwrap_or(if provable { u64::MAX } else { token });
        let (period, failure) = match table.find_period(limit).map_err(Failure::from) {
            Ok(period) => (period, None),
            Err(failure @ (Failure::Limit(_) | Failure::Memory(_))) => {
                (table.period(), Some(failure))
            }
            Err(Failure::Stopped) if run.out_of_time() => (table.period(), Some(Failure::Stopped)),
            Err(failure) => return Err(failure),
        };
        let checked_to = table.len().saturating_sub(1);
        let mut out = Output::stdout(run);
        if format == Format::Text {
            writeln!(out, "{} of {title}", self.kind.title())?;
            text(&mut out, &table, period, checked_to)?;
        } else {
            out.record(format, &record(period, checked_to, format), true)?;
        }
        out.finish()?;
        match (period, failure) {
            (Some(_), _) => Ok(()),
            (None, Some(failure)) => Err(failure),
            _ if provable => {
                Err(Failure::Limit(format!("no proof by heap {checked_to}\n  hint: raise --limit")))
            }
            _ => Err(Failure::Limit("no known theorem can prove a period of this table".into())),
        }
    }
}

fn text(
    out: &mut Output,
    table: &Table<impl HeapRule>,
    period: Option<Period>,
    checked_to: u64,
) -> Result {
    let Some(found) = period else {
        return Ok(writeln!(out, "No period is proven. Heaps 0 to {checked_to} were checked.")?);
    };
    writeln!(out, "{}\nThis is proven by the values of heaps 0 to {checked_to}.", sentence(found))?;
    if found.period <= 60 {
        let pattern = table.iter().skip(found.preperiod as usize).take(found.period as usize);
        writeln!(out, "The pattern: {}", crate::output::join(pattern, " "))?;
    }
    Ok(())
}
