//! The rows of a survey, or its record holders, or its summary.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use grundy::heap::{Shard, Survey};
use serde_json::json;

use crate::{
    args::Format,
    failure::Result,
    json,
    output::{Output, csv_text, integer},
};

#[derive(Clone, Copy)]
pub struct Row {
    pub index: u64,
    /// The preperiod and the period.
    pub period: Option<(u64, u64)>,
    pub checked_to: u64,
}

pub struct Report<'a> {
    out: Output<'a>,
    format: Format,
    records_only: bool,
    summary_only: bool,
    /// The keys by which `survey merge` knows a shard's rows.
    label: Option<String>,
    flushed: Instant,
    printed: u64,
    rules: u64,
    proven: u64,
    longest: (u64, String),
    periods: u128,
    preperiods: u128,
}

/// One more key of a JSON object.
fn keyed(key: &str, integer: u64) -> String {
    match json::is_inexact(integer.into()) {
        true => format!(r#","{key}":{integer},"{key}_text":"{integer}""#),
        false => format!(r#","{key}":{integer}"#),
    }
}

impl<'a> Report<'a> {
    pub fn new(out: Output<'a>, format: Format, records_only: bool, summary_only: bool) -> Self {
        let (label, flushed, longest) = (None, Instant::now(), (0, String::new()));
        Self {
            out,
            format,
            records_only,
            summary_only,
            label,
            flushed,
            printed: 0,
            rules: 0,
            proven: 0,
            longest,
            periods: 0,
            preperiods: 0,
        }
    }

    pub fn label_as(&mut self, survey: &Survey, shard: Shard) {
        let label = format!(
            r#","survey":"{}"{},"shard":"{shard}""#,
            survey.name(),
            keyed("rules", survey.rule_count())
        );
        self.label = Some(label).filter(|_| !self.records_only);
    }

    #[inline]
    pub fn add(&mut self, row: Row, rule: impl Fn() -> String) -> Result {
        let (preperiod, period) = row.period.unwrap_or_default();
        self.rules += 1;
        self.proven += u64::from(row.period.is_some());
        self.periods += u128::from(period);
        self.preperiods += u128::from(preperiod);
        let is_record = period > self.longest.0;
        if is_record {
            self.longest = (period, rule());
        }
        if self.summary_only || self.records_only && !is_record {
            Ok(())
        } else {
            self.print(row, &rule())
        }
    }

    fn print(&mut self, Row { index, period, checked_to }: Row, rule: &str) -> Result {
        let out = &mut self.out;
        if self.printed == 0 && self.format == Format::Csv {
            out.text("rule,proven,checked_to,preperiod,period\n");
        }
        match (self.format, period) {
            (Format::Text, Some((preperiod, period))) => {
                writeln!(out, "{rule}: period {period} from heap {preperiod}")?
            }
            (Format::Text, None) => writeln!(out, "{rule}: no proof by heap {checked_to}")?,
            (Format::Csv, Some((preperiod, period))) => {
                writeln!(out, "{},true,{checked_to},{preperiod},{period}", csv_text(rule))?
            }
            (Format::Csv, None) => writeln!(out, "{},false,{checked_to},,", csv_text(rule))?,
            _ => {
                write!(out, r#"{{"rule":{},"proven":{}"#, json!(rule), period.is_some())?;
                out.text(&keyed("checked_to", checked_to));
                if let Some((preperiod, period)) = period {
                    out.text(&keyed("preperiod", preperiod));
                    out.text(&keyed("period", period));
                }
                if let Some(label) = &self.label {
                    out.text(label);
                    out.text(&keyed("index", index));
                }
                out.text("}\n");
            }
        }
        self.printed += 1;
        if self.records_only || self.flushed.elapsed() > Duration::from_millis(100) {
            self.flushed = Instant::now();
            out.flush()?;
        }
        out.spill()
    }

    /// After a failure, the rows that were finished are still written.
    pub fn finish(mut self, result: Result) -> Result {
        self.out.flush()?;
        result?;
        let Self {
            mut out,
            format,
            summary_only,
            rules,
            proven,
            periods,
            preperiods,
            longest: (longest, holder),
            ..
        } = self;
        if summary_only && format == Format::Text {
            writeln!(out, "{proven} of {rules} rules have a proven period.")?;
            if proven > 0 {
                writeln!(
                    out,
                    "The longest is {longest}, first for {holder}.\nThe periods sum to {periods} and the preperiods to {preperiods}."
                )?;
            }
        } else if summary_only {
            let record = json!({"rules": rules, "proven": proven, "longest": longest, "periods": integer(periods), "preperiods": integer(preperiods)});
            out.record(format, &record, true)?;
        }
        out.finish()
    }
}
