//! The engine's errors as Python exceptions, and Python exceptions on their way through the engine.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
};

use grundy_core::Error;
use pyo3::{
    exceptions::{PyMemoryError, PyOverflowError, PyTimeoutError, PyValueError},
    prelude::*,
};

/// What a hint may say to a user of the command or of Rust, and what that is here.
const IN_PYTHON: [(&str, &str); 4] = [
    ("--to 100", "to=100"),
    ("--to 20x30", "to=(20, 30)"),
    ("give --counted", "give counted=True"),
    ("`Game::position_bytes`", "`position_bytes`"),
];

/// A message of the engine's, for a reader who calls it from Python.
pub fn reworded(message: String) -> String {
    if let Some((cause, _)) = message.split_once("try grundy heaps") {
        return format!("{cause}use grundy.heaps()");
    }
    IN_PYTHON.iter().fold(message, |message, (theirs, ours)| message.replace(theirs, ours))
}

/// The built-in exception that stands for an error.
pub fn exception(error: Error) -> PyErr {
    let message = reworded(error.to_string());
    match error {
        Error::Memory { .. } => PyMemoryError::new_err(message),
        Error::Time { .. } => PyTimeoutError::new_err(message),
        Error::Overflow { .. } => PyOverflowError::new_err(message),
        Error::System { kind, .. } => io::Error::new(kind, message).into(),
        _ => PyValueError::new_err(message),
    }
}

/// Runs Python code for a trait method that has no way to fail.
///
/// To make up an answer after an exception would let a solver remember something false. So the
/// exception unwinds the search, up to [`catching`]. A solver holds only finished facts between
/// calls, and so can be used again.
#[inline]
pub fn in_python<T>(call: impl FnOnce(Python) -> PyResult<T>) -> T {
    // Unlike a panic, this prints nothing.
    Python::attach(call).unwrap_or_else(|raised| panic::resume_unwind(Box::new(raised)))
}

/// Runs `work`, and returns any exception from [`in_python`] as it was raised.
pub fn catching<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast() {
        Ok(raised) => *raised,
        Err(other) => panic::resume_unwind(other),
    })
}

/// Adds a line under an exception that is about what a user's method returned.
#[cold]
pub fn noted(py: Python, raised: PyErr, note: &str) -> PyErr {
    // The exception is of more use than a failure to annotate it.
    let _ = raised.add_note(py, note);
    raised
}
