//! The partizan solvers, each on a Python game and with a store of its own.

use std::{path::PathBuf, sync::Arc};

use grundy_core::Result;
use grundy_partizan::{Store, Value};
use pyo3::prelude::*;
use self_cell::self_cell;

use super::{
    calls::Calls,
    interned::{Interned, Position},
    object::Object,
    solvers::{Session, counts, object, objects, results},
};
use crate::{convert::side, run::Run, values::Form};

type Evaluating<'s> = grundy_partizan::Evaluator<'s, Arc<Interned>>;
type Deciding<'s> = grundy_partizan::Decider<'s, Arc<Interned>>;

self_cell!(
    struct EvaluatorInStore {
        owner: Store,
        #[not_covariant]
        dependent: Evaluating,
    }
);

self_cell!(
    struct DeciderInStore {
        owner: Store,
        #[not_covariant]
        dependent: Deciding,
    }
);

#[pyclass(module = "grundy._native")]
pub struct Evaluator {
    solver: EvaluatorInStore,
    session: Session,
}

#[pymethods]
impl Evaluator {
    #[new]
    fn new(run: Py<Run>, calls: Calls) -> Self {
        let session = Session::new(run, calls);
        let store = Store::new().limits(&session.limits);
        let solver = EvaluatorInStore::new(store, |it| Evaluating::new(session.game.clone(), it));
        Self { solver, session }
    }

    fn value(&mut self, py: Python, position: Object) -> PyResult<Form> {
        self.solver.with_dependent_mut(|_, solver| {
            Form::copy_of(py, self.session.ask(py, position, |it| solver.value(it))?)
        })
    }

    fn winning_moves(
        &mut self,
        py: Python,
        position: Object,
        mover: &str,
        others: &Form,
    ) -> PyResult<Vec<Object>> {
        let mover = side(mover)?;
        self.solver.with_dependent_mut(|store, solver| {
            self.session.ask(py, position, |position| {
                solver.winning_moves(position, mover, store.import(others.0.value())?).map(objects)
            })
        })
    }

    fn work(&self) -> (u64, u64) {
        counts(self.solver.with_dependent(|_, solver| solver.work()))
    }
}

#[pyclass(module = "grundy._native")]
pub struct Decider {
    solver: DeciderInStore,
    session: Session,
}

impl Decider {
    /// Makes one call about the sum of a position and other games.
    fn ask<T>(
        &mut self,
        py: Python,
        position: Object,
        others: &Form,
        question: impl FnOnce(&mut Deciding, &Position, Value) -> Result<T>,
    ) -> PyResult<T> {
        self.solver.with_dependent_mut(|store, solver| {
            self.session
                .ask(py, position, |it| question(solver, it, store.import(others.0.value())?))
        })
    }
}

#[pymethods]
impl Decider {
    #[new]
    fn new(run: Py<Run>, calls: Calls) -> Self {
        let session = Session::new(run, calls);
        let store = Store::new().limits(&session.limits);
        let solver = DeciderInStore::new(store, |it| Deciding::new(session.game.clone(), it));
        Self { solver, session }
    }

    fn winner(&mut self, py: Python, position: Object, others: &Form) -> PyResult<String> {
        Ok(self
            .ask(py, position, others, |solver, it, others| solver.winner(it, others))?
            .to_string())
    }

    fn wins(&mut self, py: Python, position: Object, mover: &str, others: &Form) -> PyResult<bool> {
        let mover = side(mover)?;
        self.ask(py, position, others, |solver, it, others| solver.wins(it, mover, others))
    }

    fn winning_move(
        &mut self,
        py: Python,
        position: Object,
        mover: &str,
        others: &Form,
    ) -> PyResult<Option<Object>> {
        let mover = side(mover)?;
        self.ask(py, position, others, |solver, position, others| {
            Ok(solver.winning_move(position, mover, others)?.map(object))
        })
    }

    fn winning_moves(
        &mut self,
        py: Python,
        position: Object,
        mover: &str,
        others: &Form,
    ) -> PyResult<Vec<Object>> {
        let mover = side(mover)?;
        self.ask(py, position, others, |solver, position, others| {
            solver.winning_moves(position, mover, others).map(objects)
        })
    }

    fn checkpoint(&mut self, py: Python, path: PathBuf, start: Object) -> PyResult<u64> {
        self.solver.with_dependent_mut(|_, solver| {
            self.session.ask(py, start, |it| solver.checkpoint(path, it)).map(results)
        })
    }

    fn close_checkpoint(&mut self) {
        self.solver.with_dependent_mut(|_, solver| solver.close_checkpoint());
    }

    fn work(&self) -> (u64, u64) {
        counts(self.solver.with_dependent(|_, solver| solver.work()))
    }
}
