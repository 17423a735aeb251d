//! Partizan values, which all share one store while any is alive.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, Weak},
};

use grundy_catalogue::value::compare;
use grundy_core::{Error, Result};
use grundy_partizan::{OwnedValue, Side, Store, Value};
use grundy_read::items::expression_in;
use pyo3::prelude::*;

use crate::{
    convert::{Ratio, dyadic, ratio, side},
    errors::{catching, exception, in_python},
    run::{Run, lock},
};

static SHARED: Mutex<Weak<Store>> = Mutex::new(Weak::new());

fn shared_store() -> Arc<Store> {
    let mut shared = lock(&SHARED);
    shared.upgrade().unwrap_or_else(|| {
        // Arithmetic is done on the caller's thread, so it looks for signals by itself.
        let store = Store::new().threads(1).progress(|_| in_python(|py| py.check_signals()));
        let store = Arc::new(store);
        *shared = Arc::downgrade(&store);
        store
    })
}

/// Calculates without the interpreter's lock.
fn calculate<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| catching(work))?.map_err(|error| {
        // A full store is left to the values that it has, and new ones get another.
        if matches!(error, Error::Memory { .. }) {
            *lock(&SHARED) = Weak::new();
        }
        exception(error)
    })
}

/// Makes a value in the shared store.
fn make(py: Python, work: impl FnOnce(&Store) -> Result<Value> + Send) -> PyResult<Form> {
    let store = shared_store();
    calculate(py, || store.keep(work(&store)?)).map(Form)
}

/// A canonical form.
#[pyclass(frozen, module = "grundy._native")]
pub struct Form(pub OwnedValue);

/// A line of a form's list: the text of a number or a nimber, or the earlier lines that are the
/// options of each side.
#[derive(FromPyObject, IntoPyObject)]
enum Line {
    Text(String),
    Options(Vec<usize>, Vec<usize>),
}

impl Form {
    /// Copies a value of any store.
    pub fn copy_of(py: Python, value: Value) -> PyResult<Self> {
        make(py, |store| store.import(value))
    }
}

#[pymethods]
impl Form {
    /// An expression is worked out in a store of its own, within the limits, and only its value is kept.
    #[staticmethod]
    fn read(py: Python, run: &Run, expression: &str) -> PyResult<Self> {
        let read = run.job(py, false, |limits| {
            OwnedValue::new(Store::new().limits(limits).read(&expression_in(expression))?)
        })?;
        Self::copy_of(py, read.value())
    }

    #[staticmethod]
    fn of_number(py: Python, number: Ratio) -> PyResult<Self> {
        let number = dyadic(number)?;
        make(py, |store| store.number(number))
    }

    #[staticmethod]
    fn of_options(py: Python, left: Vec<Py<Self>>, right: Vec<Py<Self>>) -> PyResult<Self> {
        make(py, |store| {
            let import = |options: &[Py<Self>]| {
                options
                    .iter()
                    .map(|it| store.import(it.get().0.value()))
                    .collect::<Result<Vec<_>>>()
            };
            store.game(&import(&left)?, &import(&right)?)
        })
    }

    /// The form that [`lines`](Self::lines) listed.
    #[staticmethod]
    fn of_lines(py: Python, lines: Vec<Line>) -> PyResult<Self> {
        make(py, |store| {
            let damaged = || Error::input("the pickled value is damaged");
            let mut values: Vec<Value> = Vec::new();
            for line in &lines {
                let earlier = |places: &[usize]| {
                    let options = places.iter().map(|&place| values.get(place).copied());
                    options.collect::<Option<Vec<_>>>().ok_or_else(damaged)
                };
                values.push(match line {
                    Line::Text(text) => store.read(text)?,
                    Line::Options(left, right) => store.game(&earlier(left)?, &earlier(right)?)?,
                });
            }
            values.pop().ok_or_else(damaged)
        })
    }

    /// Its text or, if that is too long, each of its positions once, with itself last.
    fn lines(&self, py: Python) -> PyResult<Vec<Line>> {
        calculate(py, || match self.0.value().text() {
            Err(Error::Overflow { .. }) => list_positions(self.0.value()),
            text => Ok(vec![Line::Text(text?)]),
        })
    }

    fn plus(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.plus(store.import(other.0.value())?))
    }

    fn minus(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.minus(store.import(other.0.value())?))
    }

    fn heated(&self, py: Python, by: &Self) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.heated(store.import(by.0.value())?))
    }

    fn cooled(&self, py: Python, by: Ratio) -> PyResult<Self> {
        let by = dyadic(by)?;
        make(py, |store| store.import(self.0.value())?.cooled(by))
    }

    fn negative(&self, py: Python) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.negative())
    }

    fn reduced(&self, py: Python) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.reduced())
    }

    fn atomic_weight(&self, py: Python) -> PyResult<Self> {
        make(py, |store| store.import(self.0.value())?.atomic_weight())
    }

    /// `less`, `equal`, `greater` or `confused`.
    fn order(&self, py: Python, other: &Self) -> PyResult<String> {
        let store = shared_store();
        let order = || compare(store.import(self.0.value())?, store.import(other.0.value())?);
        Ok(calculate(py, order)?.order.to_string())
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn options(&self, py: Python, of: &str) -> PyResult<Vec<Self>> {
        let side = side(of)?;
        let keep = |option| self.0.store().keep(option).map(Self);
        calculate(py, || self.0.value().options(side)?.into_iter().map(keep).collect())
    }

    fn text(&self, py: Python) -> PyResult<String> {
        calculate(py, || Ok(self.0.to_string()))
    }

    fn winner(&self, py: Python) -> PyResult<String> {
        calculate(py, || Ok(self.0.value().winner()?.to_string()))
    }

    fn birthday(&self, py: Python) -> PyResult<u64> {
        calculate(py, || self.0.value().birthday())
    }

    fn number(&self) -> Option<Ratio> {
        self.0.value().as_number().map(ratio)
    }

    fn stop(&self, of: &str) -> PyResult<Ratio> {
        Ok(ratio(self.0.value().stop(side(of)?)))
    }

    /// The mean, the temperature, and the corners of each wall.
    fn thermograph(&self, py: Python) -> PyResult<(Ratio, Ratio, [Wall; 2])> {
        let found = calculate(py, || self.0.value().thermograph())?;
        let wall = |side| found.wall(side).map(|(heat, stop)| (ratio(heat), ratio(stop))).collect();
        Ok((ratio(found.mean()), ratio(found.temperature()), [Side::Left, Side::Right].map(wall)))
    }

    fn draw(&self, py: Python) -> PyResult<String> {
        let value = self.0.value();
        calculate(py, || grundy_plot::thermograph(&value.to_string(), &value.thermograph()?))
    }
}

/// The temperature and the stop at each corner.
type Wall = Vec<(Ratio, Ratio)>;

/// Lists each position of a form after its options.
fn list_positions(root: Value) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    // A value hashes by its number in the store, which never changes.
    #[allow(clippy::mutable_key_type)]
    let mut places = HashMap::new();
    let mut waiting = vec![root];
    while let Some(value) = waiting.pop() {
        if places.contains_key(&value) {
            continue;
        }
        let line = if value.as_number().is_some() || value.as_nimber().is_some() {
            Line::Text(value.text()?)
        } else {
            let options = [value.options(Side::Left)?, value.options(Side::Right)?];
            let unlisted = options.iter().flatten().filter(|it| !places.contains_key(*it));
            let unlisted = Vec::from_iter(unlisted.copied());
            if !unlisted.is_empty() {
                waiting.push(value);
                waiting.extend(unlisted);
                continue;
            }
            let [left, right] = options.map(|side| side.iter().map(|it| places[it]).collect());
            Line::Options(left, right)
        };
        places.insert(value, lines.len());
        lines.push(line);
    }
    Ok(lines)
}
