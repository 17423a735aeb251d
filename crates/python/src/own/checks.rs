//! The conformance checks. They see the user's own objects, since interning would hide a faulty `==`.

use grundy_core::{Coverage, Result};
use pyo3::prelude::*;

use super::{calls::Calls, object::Object};
use crate::errors::{catching, exception};

/// How many positions were solved, and how many were not.
fn counts(check: impl FnOnce() -> Result<Coverage>) -> PyResult<(usize, usize)> {
    let coverage = catching(check)?.map_err(exception)?;
    Ok((coverage.solved, coverage.unsolved))
}

#[pyfunction]
pub fn check_game(calls: Calls, start: Object) -> PyResult<(usize, usize)> {
    counts(|| grundy_core::check_game(&calls, &start))
}

#[pyfunction]
pub fn check_impartial(calls: Calls, start: Object) -> PyResult<(usize, usize)> {
    counts(|| grundy_core::check_impartial(&calls, &start))
}

#[pyfunction]
pub fn check_partizan(calls: Calls, start: Object) -> PyResult<(usize, usize)> {
    counts(|| grundy_partizan::check_partizan(&calls, &start))
}
