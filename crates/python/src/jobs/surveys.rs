//! Surveys: whole, one shard of one, or merged from the command's files.

use std::path::PathBuf;

use grundy_catalogue::survey::{self as catalogue, Row, Selection, SurveySummary};
use grundy_core::{Error, Result};
use grundy_rules::Rule;
use grundy_survey::{Shard, Survey};
use pyo3::prelude::*;

use crate::{convert::fields, errors::exception, run::Run};

/// About what a row takes, here and as a Python object together.
const ROW_BYTES: usize = 500;

/// The rules of a survey.
#[derive(FromPyObject)]
pub struct Family {
    max_move: Option<u32>,
    size: Option<u32>,
    digits: Option<u32>,
    rules: Vec<String>,
}

impl Family {
    fn with_survey<T>(&self, work: impl FnOnce(Survey) -> Result<T>) -> Result<T> {
        let rules = self.rules.iter().map(|text| text.parse()).collect::<Result<Vec<Rule>>>()?;
        work(match (self.max_move, self.size, self.digits) {
            (Some(max_move), None, _) => Survey::subtraction(max_move)?,
            (Some(max_move), Some(size), _) => Survey::subtraction_of_size(max_move, size)?,
            (_, _, Some(digits)) => Survey::octal(digits)?,
            _ => Survey::of(&rules),
        })
    }
}

fn selection(records: bool, summary: bool) -> Selection {
    match (summary, records) {
        (true, _) => Selection::Summary,
        (_, true) => Selection::Records,
        _ => Selection::All,
    }
}

/// The place in the family, the rule, whether it is proven, the last heap, the preperiod, the period.
type RowFields = (u64, String, bool, u64, Option<u64>, Option<u64>);

fn row_fields(Row { index, rule, proof, .. }: &Row) -> RowFields {
    (*index, rule.clone(), proof.proven, proof.checked_to, proof.preperiod, proof.period)
}

fn admit(rules: u64, selection: Selection, memory: usize) -> Result<()> {
    if selection == Selection::All && rules > (memory / ROW_BYTES) as u64 {
        let reason = format!("{rules} rows do not fit\n  hint: ask for the records or a summary");
        return Err(Error::memory(memory, reason));
    }
    Ok(())
}

/// How many rules a family has. It fails if the rows that are asked for cannot fit.
#[pyfunction]
pub fn rule_count(run: &Run, family: Family, records: bool, summary: bool) -> PyResult<u64> {
    let count = |survey: Survey| {
        admit(survey.rule_count(), selection(records, summary), run.memory())?;
        Ok(survey.rule_count())
    };
    family.with_survey(count).map_err(exception)
}

type Found<'py> = (Vec<RowFields>, Bound<'py, PyAny>);

fn found(py: Python, (rows, summary): (Vec<RowFields>, SurveySummary)) -> PyResult<Found> {
    Ok((rows, fields(py, &summary)?))
}

/// What is wanted of a survey.
#[derive(FromPyObject)]
pub struct Request {
    family: Family,
    limit: Option<u64>,
    records: bool,
    summary: bool,
}

/// The selected rows, and the summary of all.
#[pyfunction]
pub fn survey<'py>(
    py: Python<'py>,
    run: &Run,
    request: Request,
    shard: Option<(u64, u64)>,
    checkpoint: Option<PathBuf>,
) -> PyResult<Found<'py>> {
    let Request { family, limit, records, summary } = request;
    let answer = run.job(py, false, |limits| {
        let shard = shard.map(|(number, count)| Shard::new(number, count)).transpose()?;
        family.with_survey(|survey| {
            let survey = limit.into_iter().fold(survey.limits(limits), Survey::up_to);
            let survey = checkpoint.into_iter().fold(survey, Survey::checkpoint);
            let mut rows = Vec::new();
            let summary = catalogue::run(survey, shard, selection(records, summary), |row| {
                rows.push(row_fields(row));
                Result::<()>::Ok(())
            })?;
            Ok((rows, summary))
        })
    })?;
    found(py, answer)
}

/// As [`survey()`], from the files that `grundy survey --shard` wrote.
#[pyfunction]
pub fn merge<'py>(
    py: Python<'py>,
    run: &Run,
    paths: Vec<PathBuf>,
    records: bool,
    summary: bool,
) -> PyResult<Found<'py>> {
    let selection = selection(records, summary);
    let answer = run.job(py, false, |limits| {
        let mut rows = Vec::new();
        let summary = catalogue::merge(&paths, selection, limits, |row| {
            rows.push(row_fields(row));
            admit(rows.len() as u64, selection, run.memory())
        })?;
        Ok((rows, summary))
    })?;
    found(py, answer)
}
