//! `misere`.

use std::{io::Write, path::PathBuf};

use grundy_catalogue::{
    misere::{QuotientAnswer, QuotientSearch},
    period::Shortfall,
};
use grundy_core::Error;
use grundy_heap::Resumed;
use grundy_rules::Rule;

use super::kept::note_resumed;
use crate::{
    args::{Format, size},
    csv::Row,
    failure::{Failure, Result},
    output::{Output, counted},
    run::Run,
};

pub const ABOUT: &str = "Find the misère quotient of a heap game, and prove its period";

/// The width to which lists are wrapped.
const WIDTH: usize = 100;

/// The heaps in a row, unless the period is longer than the first and no longer than the second.
const COLUMNS: (u64, u64) = (10, 16);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The last heap to take in [default: as far as 60 seconds reach; no limit with --checkpoint]
    #[arg(long, value_name = "N", value_parser = size)]
    limit: Option<u64>,
    /// Save the quotient in this file every few seconds, and resume from it if it exists
    #[arg(long, value_name = "F")]
    checkpoint: Option<PathBuf>,
}

impl Args {
    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let format = run.format()?;
        let mut search = QuotientSearch::new(rule.clone(), &run.limits);
        if let Some(path) = &self.checkpoint {
            run.exit_tidily();
            let Resumed { heaps, dropped_bytes, .. } = search.checkpoint(path)?;
            note_resumed(run, path, dropped_bytes, heaps, "heap");
        } else if self.limit.is_none() {
            run.open_ended();
        }
        let answer = search.run(self.limit)?;
        if answer.shortfall == Some(Shortfall::Stopped(Error::Cancelled)) && !run.out_of_time() {
            return Err(Failure::Stopped);
        }
        let mut out = Output::stdout(run);
        match format {
            Format::Json => out.json(&answer)?,
            Format::Csv => rows(&mut out, &answer)?,
            _ => text(&mut out, rule.title(), &answer)?,
        }
        out.finish()?;
        Err(match answer.shortfall {
            None => return Ok(()),
            Some(Shortfall::Stopped(error)) => error.into(),
            Some(Shortfall::TooFewHeaps) => Failure::Limit(format!(
                "no proof by heap {}\n  hint: raise --limit",
                answer.proof.checked_to
            )),
            Some(_) => {
                Failure::Limit("no known theorem can prove a period of this quotient".into())
            }
        })
    }
}

fn rows(out: &mut Output, answer: &QuotientAnswer) -> Result {
    for (heap, element) in answer.heaps.iter().enumerate() {
        let row = Row::default().cell("heap", heap).cell("element", element);
        row.cell("losing", answer.losing.contains(element)).write(out, heap == 0)?;
    }
    Ok(())
}

/// A label and some items, in lines of a bounded width.
fn list(out: &mut Output, label: &str, items: &[String]) -> Result {
    let mut line = format!("{label}:{}", if items.is_empty() { " none" } else { "" });
    for (number, item) in (1..).zip(items) {
        if line.len() + item.len() + 2 > WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line += &format!(" {item}{}", if number < items.len() { "," } else { "" });
    }
    Ok(writeln!(out, "{line}")?)
}

fn text(out: &mut Output, title: &str, answer: &QuotientAnswer) -> Result {
    let (found, checked_to) = (answer.proof.found(), answer.proof.checked_to);
    let size =
        format!("{}, {} of them losing", counted(answer.order as u64, "element"), answer.p_order);
    match found {
        Some(found) => writeln!(
            out,
            "The misère quotient of {title} has {size}.\n\
             The heaps repeat with period {} from heap {} on, as heaps 0 to {checked_to} prove.",
            found.period, found.preperiod
        )?,
        None => writeln!(
            out,
            "The partial misère quotient of {title} has {size}.\nIt holds for sums of heaps up to {checked_to}."
        )?,
    }
    writeln!(out)?;
    list(out, "Generators", &answer.generators)?;
    list(out, "Relations", &answer.relations)?;
    list(out, "Losing", &answer.losing)?;
    let growth = answer.growth.iter().map(|it| format!("{} at heap {}", it.order, it.heap));
    list(out, "It grew to", &Vec::from_iter(growth))?;

    let shown =
        &answer.heaps[..found.map_or(answer.heaps.len(), |it| (it.preperiod + it.period) as usize)];
    let columns = found
        .map(|it| it.period)
        .filter(|it| (COLUMNS.0..=COLUMNS.1).contains(it))
        .unwrap_or(COLUMNS.0);
    let width = shown.iter().map(String::len).max().unwrap_or(0);
    let label_width = (shown.len() - 1).to_string().len();
    writeln!(out, "\nThe element of each heap:")?;
    for (first, row) in (0_u64..).step_by(columns as usize).zip(shown.chunks(columns as usize)) {
        let cells = String::from_iter(row.iter().map(|element| format!(" {element:width$}")));
        writeln!(out, "{first:>label_width$}:{}", cells.trim_end())?;
        out.spill()?;
    }
    Ok(())
}
