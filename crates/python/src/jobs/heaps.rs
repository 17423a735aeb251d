//! Periods, sums of heaps, misère quotients, and pots of gold.

use std::path::PathBuf;

use grundy_catalogue::{
    heaps::{SumSolver, may_not_end},
    misere::QuotientSearch,
    period::{Shortfall, search},
    pots::{Rules, Turn, end_name},
};
use grundy_core::Error;
use grundy_pots::Pots;
use numpy::PyReadonlyArray1;
use pyo3::{prelude::*, types::PyInt};

use super::tables::Which;
use crate::{
    convert::{fields, integer, natural},
    rules::Given,
    run::Run,
};

/// Why there is no proof, in words.
fn reason(shortfall: Shortfall, run: &Run) -> String {
    match shortfall {
        Shortfall::NoTheorem => "no known theorem can prove a period of these heaps".into(),
        Shortfall::Rises(_) => "the values rise for ever; ask for a saltus".into(),
        Shortfall::TooFewHeaps => "the heaps up to the limit were not enough".into(),
        Shortfall::Stopped(Error::Cancelled) => run.out_of_time(),
        Shortfall::Stopped(error) => error.to_string(),
    }
}

#[pyfunction]
pub fn period<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    which: Which,
    limit: Option<u64>,
    saltus: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    if limit.is_none() && which.checkpoint.is_none() {
        run.open_ended();
    }
    let answer =
        run.job(py, calls_python, |limits| search(&mut which.open(rule, limits)?, limit, saltus))?;
    let found = fields(py, &answer)?;
    found.set_item("reason", answer.shortfall.map(|shortfall| reason(shortfall, run)))?;
    Ok(found)
}

#[pyfunction]
pub fn misere<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    limit: Option<u64>,
    checkpoint: Option<PathBuf>,
) -> PyResult<Bound<'py, PyAny>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    if limit.is_none() && checkpoint.is_none() {
        run.open_ended();
    }
    let answer = run.job(py, calls_python, |limits| {
        let mut search = QuotientSearch::new(rule, limits);
        checkpoint.map(|path| search.checkpoint(&path)).transpose()?;
        search.run(limit)
    })?;
    let found = fields(py, &answer)?;
    found.set_item("reason", answer.shortfall.map(|shortfall| reason(shortfall, run)))?;
    Ok(found)
}

/// The outcome, the nimber, each winning move's heap and what it leaves, and whether there are more.
type SumFields<'py> =
    (String, Option<Bound<'py, PyAny>>, Vec<(usize, Vec<Bound<'py, PyAny>>)>, bool);

#[pyfunction]
pub fn heaps<'py>(
    py: Python<'py>,
    run: &Run,
    rule: Given,
    sizes: Vec<Bound<PyInt>>,
    misere: bool,
) -> PyResult<SumFields<'py>> {
    let calls_python = rule.calls_python();
    let rule = rule.for_one_heap(run)?;
    let sizes = sizes.iter().map(natural).collect::<PyResult<Vec<_>>>()?;
    if may_not_end(&sizes, misere) {
        run.open_ended();
    }
    let answer =
        run.job(py, calls_python, |limits| SumSolver::new(rule, misere, limits).solve(&sizes))?;
    let mut moves = Vec::new();
    for mv in &answer.winning_moves {
        let leaves = mv.leaves.iter().map(|size| integer(py, size));
        moves.push((mv.heap, leaves.collect::<PyResult<_>>()?));
    }
    let nimber = answer.grundy.as_ref().map(|nimber| integer(py, nimber)).transpose()?;
    Ok((answer.outcome.to_string(), nimber, moves, answer.more_moves))
}

/// The player, the end, the index, the count and the coins.
type TurnFields = (u8, &'static str, usize, usize, i128);

/// Both totals, and the line if it is wanted.
#[pyfunction]
pub fn pots(
    py: Python,
    run: &Run,
    coins: PyReadonlyArray1<i64>,
    take: u64,
    one_end: bool,
    circle: bool,
    line: bool,
) -> PyResult<(i128, i128, Option<Vec<TurnFields>>)> {
    // Other threads may change the array once the interpreter's lock is released, so it is copied.
    let pots = Pots::new(coins.as_slice()?);
    run.job(py, false, |limits| {
        let pots = Rules { take, one_end, circle }.apply(pots)?.limits(limits);
        let answer = grundy_catalogue::pots::solve(&pots, line)?;
        let turn = |it: Turn| (it.player, end_name(it.end), it.index, it.count, it.coins);
        Ok((answer.first, answer.second, answer.line.map(|line| line.turns().map(turn).collect())))
    })
}
