//! The generic solvers, each on a Python game.

use std::{path::PathBuf, sync::Arc};

use grundy_core::{Fate, Kept, Limits, Result, Retrograde, Score, Work};
use pyo3::prelude::*;

use super::{
    calls::Calls,
    interned::{Interned, Move, Position},
    object::Object,
};
use crate::run::Run;

/// What every solver of a Python game has: the game, and the limits of each call.
pub struct Session {
    pub game: Arc<Interned>,
    pub limits: Limits,
    run: Py<Run>,
}

impl Session {
    pub fn new(run: Py<Run>, calls: Calls) -> Self {
        let (game, memory) = Interned::new(calls, run.get().memory());
        Self { game, limits: run.get().limits_here().memory(memory), run }
    }

    /// Makes one call about a position.
    pub fn ask<T>(
        &self,
        py: Python,
        position: Object,
        question: impl FnOnce(&Position) -> Result<T>,
    ) -> PyResult<T> {
        self.run.get().here(py, || question(&self.game.position(position)))
    }

    fn ask_of_all<T>(
        &self,
        py: Python,
        positions: Vec<Object>,
        question: impl FnOnce(&[Position]) -> Result<T>,
    ) -> PyResult<T> {
        let interned = positions.into_iter().map(|position| self.game.position(position));
        self.run.get().here(py, || question(&Vec::from_iter(interned)))
    }
}

pub fn object(mv: Move) -> Object {
    mv.object()
}

pub fn objects(moves: Vec<Move>) -> Vec<Object> {
    moves.into_iter().map(object).collect()
}

pub fn counts(Work { nodes, stored, .. }: Work) -> (u64, u64) {
    (nodes, stored)
}

pub fn results(kept: Kept) -> u64 {
    kept.results
}

#[pyclass(module = "grundy._native")]
pub struct Negamax {
    solver: grundy_core::Negamax<Arc<Interned>>,
    session: Session,
}

#[pyclass(module = "grundy._native")]
pub struct SpragueGrundy {
    solver: grundy_core::SpragueGrundy<Arc<Interned>>,
    session: Session,
}

/// The methods that both searches have, and then those of one.
macro_rules! search_methods {
    ($name:ident { $($own:tt)* }) => {
        #[pymethods]
        impl $name {
            #[new]
            fn new(run: Py<Run>, calls: Calls) -> Self {
                let session = Session::new(run, calls);
                let solver = grundy_core::$name::new(session.game.clone()).limits(&session.limits);
                Self { solver, session }
            }

            fn outcome(&mut self, py: Python, position: Object) -> PyResult<String> {
                Ok(self.session.ask(py, position, |it| self.solver.outcome(it))?.to_string())
            }

            fn best_move(&mut self, py: Python, position: Object) -> PyResult<Option<Object>> {
                Ok(self.session.ask(py, position, |it| self.solver.best_move(it))?.map(object))
            }

            fn line(&mut self, py: Python, position: Object) -> PyResult<Vec<Object>> {
                self.session.ask(py, position, |it| self.solver.line(it)).map(objects)
            }

            fn distance(&mut self, py: Python, position: Object) -> PyResult<Option<u32>> {
                self.session.ask(py, position, |it| self.solver.distance(it)).map(Into::into)
            }

            fn quickest_line(&mut self, py: Python, position: Object) -> PyResult<Vec<Object>> {
                self.session.ask(py, position, |it| self.solver.quickest_line(it)).map(objects)
            }

            fn checkpoint(&mut self, py: Python, path: PathBuf, start: Object) -> PyResult<u64> {
                self.session.ask(py, start, |it| self.solver.checkpoint(path, it)).map(results)
            }

            fn close_checkpoint(&mut self) {
                self.solver.close_checkpoint();
            }

            fn work(&self) -> (u64, u64) {
                counts(self.solver.work())
            }

            $($own)*
        }
    };
}

search_methods!(Negamax {
    fn value(&mut self, py: Python, position: Object) -> PyResult<Score> {
        self.session.ask(py, position, |it| self.solver.value(it))
    }

    fn values(&mut self, py: Python, positions: Vec<Object>) -> PyResult<Vec<Score>> {
        self.session.ask_of_all(py, positions, |all| self.solver.values(all))
    }

    fn move_values(&mut self, py: Python, position: Object) -> PyResult<Vec<(Object, Score)>> {
        let values = self.session.ask(py, position, |it| self.solver.move_values(it))?;
        Ok(values.into_iter().map(|(mv, value)| (object(mv), value)).collect())
    }
});

search_methods!(SpragueGrundy {
    fn nimber(&mut self, py: Python, position: Object) -> PyResult<u32> {
        self.session.ask(py, position, |it| self.solver.nimber(it)).map(Into::into)
    }

    fn nimbers(&mut self, py: Python, positions: Vec<Object>) -> PyResult<Vec<u32>> {
        let nimbers = self.session.ask_of_all(py, positions, |all| self.solver.nimbers(all))?;
        Ok(nimbers.into_iter().map(Into::into).collect())
    }

    fn winning_moves(&mut self, py: Python, sum: Vec<Object>) -> PyResult<Vec<(usize, Object)>> {
        let moves = self.session.ask_of_all(py, sum, |all| self.solver.winning_moves(all))?;
        Ok(moves.into_iter().map(|(place, mv)| (place, object(mv))).collect())
    }
});

/// A finished retrograde analysis.
#[pyclass(module = "grundy._native")]
pub struct Analysis {
    analysis: grundy_core::Analysis<Arc<Interned>>,
    session: Session,
}

fn fate(Fate { outcome, distance, .. }: Fate) -> (String, Option<u32>) {
    (outcome.to_string(), distance)
}

// These take `&mut self` so that Python's threads cannot be inside the game's table together.
#[pymethods]
impl Analysis {
    #[new]
    fn new(py: Python, run: Py<Run>, calls: Calls, starts: Vec<Object>) -> PyResult<Self> {
        let session = Session::new(run, calls);
        let solver = Retrograde::new(session.game.clone()).limits(&session.limits);
        let analysis = session.ask_of_all(py, starts, |all| solver.analyse(all.iter().cloned()))?;
        Ok(Self { analysis, session })
    }

    fn count(&self) -> usize {
        self.analysis.len()
    }

    fn positions(&self) -> Vec<Object> {
        self.analysis.iter().map(|(position, _)| position.object().clone()).collect()
    }

    fn fate(&mut self, py: Python, position: Object) -> PyResult<Option<(String, Option<u32>)>> {
        self.session.ask(py, position, |it| Ok(self.analysis.get(it).map(fate)))
    }

    fn best_move(&mut self, py: Python, position: Object) -> PyResult<Option<Object>> {
        self.session.ask(py, position, |it| Ok(self.analysis.best_move(it).map(object)))
    }
}
