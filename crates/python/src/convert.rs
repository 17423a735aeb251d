//! Numbers and answers, to and from Python.

use grundy_heap::Natural;
use grundy_partizan::{Dyadic, Side};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyBytes, PyInt},
};
use serde::Serialize;

use crate::errors::exception;

/// An answer as dictionaries and lists, with the keys of the command's JSON.
pub fn fields<'py>(py: Python<'py>, answer: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, answer)?)
}

/// An integer that is not negative. It goes by its bytes, since Python limits the digits of text.
pub fn natural(integer: &Bound<PyInt>) -> PyResult<Natural> {
    if let Ok(small) = integer.extract::<u64>() {
        return Ok(small.into());
    }
    let bits: usize = integer.call_method0("bit_length")?.extract()?;
    let bytes = integer.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
    Ok(Natural::from_bytes(bytes.cast::<PyBytes>()?.as_bytes()))
}

pub fn integer<'py>(py: Python<'py>, natural: &Natural) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyBytes::new(py, &natural.to_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

/// A numerator, and the exponent of the power of two that it is over.
pub type Ratio = (i128, u32);

pub fn ratio(number: Dyadic) -> Ratio {
    (number.numerator(), number.exponent())
}

pub fn dyadic((numerator, exponent): Ratio) -> PyResult<Dyadic> {
    Dyadic::new(numerator, exponent).map_err(exception)
}

pub fn side(name: &str) -> PyResult<Side> {
    match name {
        "left" => Ok(Side::Left),
        "right" => Ok(Side::Right),
        _ => Err(PyValueError::new_err(format!("a side is 'left' or 'right', not {name:?}"))),
    }
}
