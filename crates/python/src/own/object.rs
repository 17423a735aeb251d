//! A Python object as a position or a move.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use pyo3::prelude::*;

use crate::errors::{in_python, noted};

/// Its traits are Python's `==`, `hash` and `repr`, any of which may raise an exception.
#[derive(FromPyObject, IntoPyObject, IntoPyObjectRef)]
pub struct Object(pub Py<PyAny>);

impl Object {
    #[inline]
    pub fn hash_of_position(&self, py: Python) -> PyResult<isize> {
        const HINT: &str = "A position must be hashable, as a tuple or a frozenset is.";
        self.0.bind(py).hash().map_err(|raised| noted(py, raised, HINT))
    }

    #[inline]
    pub fn equals(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.0.is(&other.0) || self.0.bind(py).eq(&other.0)?)
    }
}

impl From<Bound<'_, PyAny>> for Object {
    #[inline]
    fn from(object: Bound<PyAny>) -> Self {
        Self(object.unbind())
    }
}

impl Clone for Object {
    fn clone(&self) -> Self {
        Self(Python::attach(|py| self.0.clone_ref(py)))
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        in_python(|py| self.equals(py, other))
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        in_python(|py| self.hash_of_position(py)).hash(state);
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_python(|py| Ok(self.0.bind(py).repr()?.to_string())))
    }
}
