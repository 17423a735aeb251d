//! Heap rules from Python: text, or a function that lists what each move leaves.
//!
//! After an exception, a function's rule has the one move that leaves its heaps whole. Every table
//! refuses that move, so it stops with nothing false in it, and saves its checkpoint.

use std::{iter, sync::Arc};

use grundy_catalogue::grid::{one_heap_rule, two_heap_rule};
use grundy_grid::{AnyRule, TwoHeapRule};
use grundy_heap::{HeapRule, Heaps};
use grundy_rules::Rule;
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyInt, PyIterator, PyList},
};

use crate::{
    errors::{exception, noted},
    run::{Run, Watch},
};

/// A rule as it is given: its text, or a name and a function.
#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Function(String, Py<PyAny>),
}

impl Given {
    pub fn calls_python(&self) -> bool {
        matches!(self, Self::Function(..))
    }

    pub fn for_one_heap(self, run: &Run) -> PyResult<Rule> {
        match self {
            Self::Text(text) => one_heap_rule(&text).map_err(exception),
            Self::Function(name, list) => {
                Ok(Rule::new(Function { name, list, watch: run.watch() }))
            }
        }
    }

    pub fn for_two_heaps(self, run: &Run) -> PyResult<AnyRule<'static>> {
        match self {
            Self::Text(text) => two_heap_rule(&text).map_err(exception),
            Self::Function(name, list) => {
                Ok(AnyRule::new(Function { name, list, watch: run.watch() }))
            }
        }
    }
}

struct Function {
    name: String,
    list: Py<PyAny>,
    watch: Arc<Watch>,
}

impl Function {
    /// The options of these heaps, each as `read` makes it. They are read as they are asked for,
    /// since a generator may have no end.
    fn options<T>(
        &self,
        heaps: &[u64],
        read: fn(&Bound<PyAny>) -> PyResult<T>,
        whole: T,
    ) -> impl Iterator<Item = T> + use<'_, T> {
        let (first, second) = (heaps[0], heaps.get(1).copied());
        let misread = move |py: Python, raised| {
            let second = second.map(|heap| format!(", {heap}")).unwrap_or_default();
            let call = format!("{}({first}{second})", self.name);
            noted(py, raised, &format!("The {call} must list what each move leaves."))
        };
        let list = |py: Python| {
            let list = self.list.bind(py);
            let options = match second {
                Some(second) => list.call1((first, second)),
                None => list.call1((first,)),
            };
            options?.try_iter().map(Bound::unbind).map_err(|raised| misread(py, raised))
        };
        let mut options: Option<Py<PyIterator>> = None;
        if !self.watch.has_failed() {
            options = Python::attach(list).map_err(|raised| self.watch.fail(raised)).ok();
        }
        let mut whole = Some(whole);
        iter::from_fn(move || {
            let Some(listed) = &options else { return whole.take() };
            let next = Python::attach(|py| {
                let option = listed.bind(py).clone().next()?;
                Some(option.and_then(|option| read(&option).map_err(|raised| misread(py, raised))))
            })?;
            next.map_err(|raised| self.watch.fail(raised)).ok().or_else(|| {
                options = None;
                whole.take()
            })
        })
    }
}

#[inline]
fn size(heap: &Bound<PyAny>) -> PyResult<u64> {
    heap.extract().map_err(|_| {
        PyValueError::new_err(format!("a move leaves {heap:?}, which is not the size of a heap"))
    })
}

/// Some heaps, or a bare number for one.
fn heaps_left(option: &Bound<PyAny>) -> PyResult<Heaps> {
    if let Ok(list) = option.cast_exact::<PyList>() {
        list.iter().map(|heap| size(&heap)).collect()
    } else if option.is_exact_instance_of::<PyInt>() {
        Ok([size(option)?].into())
    } else if let Ok(heaps) = option.try_iter() {
        heaps.map(|heap| size(&heap?)).collect()
    } else {
        Ok([size(option)?].into())
    }
}

fn pair_left(option: &Bound<PyAny>) -> PyResult<(u64, u64)> {
    let pair: [Bound<PyAny>; 2] = option.extract().map_err(|_| {
        PyValueError::new_err(format!("a move leaves {option:?}, which is not a pair of heaps"))
    })?;
    Ok((size(&pair[0])?, size(&pair[1])?))
}

impl HeapRule for Function {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.options(&[heap], heaps_left, [heap].into())
    }
}

impl TwoHeapRule for Function {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        self.options(&[a, b], pair_left, (a, b))
    }
}
