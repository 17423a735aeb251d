//! Tables of one heap and of two, as NumPy arrays, summaries and pictures.

use std::{num::NonZeroUsize, ops::RangeInclusive, path::PathBuf};

use grundy_catalogue::{
    grid::GridTabulator,
    misere::genera,
    table::{Tabulator, kind},
};
use grundy_core::{Error, Limits, Result};
use grundy_grid::AnyRule;
use grundy_heap::Pattern;
use grundy_rules::Rule;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{convert::fields, errors::exception, rules::Given, run::Run};

/// Which table of a rule is meant, and where it is kept.
#[derive(FromPyObject)]
pub struct Which {
    misere: bool,
    outcomes: bool,
    pub checkpoint: Option<PathBuf>,
}

impl Which {
    pub fn open(&self, rule: Rule, limits: &Limits) -> Result<Tabulator> {
        let mut tabulator = Tabulator::new(rule, kind(self.misere, self.outcomes), limits);
        self.checkpoint.as_ref().map(|path| tabulator.checkpoint(path)).transpose()?;
        Ok(tabulator)
    }

    fn open_grid(
        &self,
        rule: AnyRule<'static>,
        corner: (u64, u64),
        limits: &Limits,
    ) -> Result<GridTabulator> {
        let mut tabulator =
            GridTabulator::new(rule, kind(self.misere, self.outcomes), corner, limits)?;
        self.checkpoint.as_ref().map(|path| tabulator.checkpoint(path)).transpose()?;
        Ok(tabulator)
    }
}

/// A preperiod, a period and a saltus.
type Repeats = (u64, u64, u64);

/// The values so far, in the narrower of two widths that holds them.
enum Values {
    /// Each is below 2^31, so that the array can be signed.
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// An empty list with room for `count` values, if those fit in `memory`.
fn with_room<T>(count: u128, memory: usize) -> Result<Vec<T>> {
    let most = memory / size_of::<T>();
    let mut values = Vec::new();
    if count > most as u128 || values.try_reserve_exact(count as usize).is_err() {
        let reason = format!(
            "an array of {count} values does not fit\n  \
             hint: ask for fewer heaps, or for a summary"
        );
        return Err(Error::memory(memory, reason));
    }
    Ok(values)
}

impl Values {
    fn extend(&mut self, more: &[u64], memory: usize) -> Result<()> {
        if let Self::Narrow(narrow) = self
            && more.iter().fold(0, |bits, value| bits | value) > i32::MAX as u64
        {
            let mut wide = with_room(narrow.capacity() as u128, memory)?;
            wide.extend(narrow.iter().map(|&value| u64::from(value)));
            *self = Self::Wide(wide);
        }
        match self {
            Self::Narrow(values) => values.extend(more.iter().map(|&value| value as u32)),
            Self::Wide(values) => values.extend(more),
        }
        Ok(())
    }

    /// NumPy takes over the memory, with no copy.
    fn into_array(self, py: Python) -> Bound<PyAny> {
        match self {
            Self::Narrow(values) => values.into_pyarray(py).into_any(),
            Self::Wide(values) => values.into_pyarray(py).into_any(),
        }
    }
}

fn count(heaps: &RangeInclusive<u64>) -> u128 {
    (u128::from(*heaps.end()) + 1).saturating_sub((*heaps.start()).into())
}

/// The title, the values, and the pattern if one was proven on the way.
#[pyfunction]
pub fn table<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    which: Which,
    first: u64,
    last: u64,
) -> PyResult<(String, Bound<'py, PyAny>, Option<Repeats>)> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    run.expect(last);
    let (title, values, pattern) = run.job(py, calls_python, |limits| {
        let heaps = first..=last;
        let mut values = Values::Narrow(with_room(count(&heaps), run.memory())?);
        let mut tabulator = which.open(rule, limits)?;
        tabulator.admit(&heaps)?;
        tabulator.list(&heaps, |block, _| values.extend(&block.values, run.memory()))?;
        Ok((tabulator.title(), values, tabulator.stream().pattern()))
    })?;
    Ok((title, values.into_array(py), pattern.map(|it| (it.preperiod, it.period, it.saltus))))
}

#[pyfunction]
pub fn summary<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    which: Which,
    first: u64,
    last: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    run.expect(last);
    let summary = run.job(py, calls_python, |limits| {
        let mut tabulator = which.open(rule, limits)?;
        tabulator.admit(&(first..=last))?;
        tabulator.summary(&(first..=last))
    })?;
    fields(py, &summary)
}

/// The nimber, the misère values and the text of each heap's genus.
#[pyfunction]
pub fn genus(
    py: Python,
    run: &Run,
    rule: Given,
    first: u64,
    last: u64,
) -> PyResult<Vec<(u32, Vec<u32>, String)>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    run.job(py, calls_python, |limits| {
        let mut found = with_room(count(&(first..=last)), run.memory())?;
        for genus in genera(rule, first..=last, limits) {
            found.push(genus.map(|it| (it.nimber, it.misere, it.text))?);
        }
        Ok(found)
    })
}

/// The title, and the values row after row.
#[pyfunction]
pub fn grid<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    which: Which,
    corner: (u64, u64),
) -> PyResult<(String, Bound<'py, PyAny>)> {
    let calls_python = rule.calls_python();
    let rule = rule.for_two_heaps(run)?;
    let (title, values) = run.job(py, calls_python, |limits| {
        let cells = count(&(0..=corner.0)).saturating_mul(count(&(0..=corner.1)));
        let mut values: Vec<u32> = with_room(cells, run.memory())?;
        let mut tabulator = which.open_grid(rule, corner, limits)?;
        tabulator.list(|rows, table| {
            rows.filter_map(|a| table.row(a)).for_each(|row| values.extend(row));
            Result::<()>::Ok(())
        })?;
        Ok((tabulator.title(), values))
    })?;
    Ok((title, values.into_pyarray(py).into_any()))
}

#[pyfunction]
pub fn grid_summary<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    which: Which,
    corner: (u64, u64),
) -> PyResult<Bound<'py, PyAny>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_two_heaps(run)?;
    let summarize = |limits: &Limits| which.open_grid(rule, corner, limits)?.summary();
    fields(py, &run.job(py, calls_python, summarize)?)
}

#[derive(FromPyObject)]
pub enum Array<'py> {
    Narrow(PyReadonlyArray1<'py, u32>),
    Wide(PyReadonlyArray1<'py, u64>),
}

#[pyfunction]
pub fn draw_table(
    title: &str,
    first: u64,
    values: Array,
    repeats: Option<Repeats>,
) -> PyResult<String> {
    let pattern =
        repeats.map(|(preperiod, period, saltus)| Pattern::new(preperiod, period, saltus));
    let svg = match values {
        Array::Narrow(it) => grundy_plot::table_of_values(title, first, it.as_slice()?, pattern),
        Array::Wide(it) => grundy_plot::table_of_values(title, first, it.as_slice()?, pattern),
    };
    svg.map_err(exception)
}

#[pyfunction]
pub fn draw_grid(
    title: &str,
    values: PyReadonlyArray1<u32>,
    width: NonZeroUsize,
    outcomes: bool,
) -> PyResult<String> {
    grundy_plot::grid_of_values(title, values.as_slice()?, width, outcomes).map_err(exception)
}
