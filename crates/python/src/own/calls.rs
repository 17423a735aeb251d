//! The engine's traits, by calls to a user's methods.

use std::ops::RangeInclusive;

use grundy_core::{Game, Impartial, Result, Score};
use grundy_partizan::{Dyadic, Partizan, Side, Store, Value};
use pyo3::{
    call::PyCallArgs,
    prelude::*,
    types::{PyBytes, PyList, PyTuple},
};

use super::object::Object;
use crate::{
    convert::{Ratio, dyadic},
    errors::{in_python, noted},
    values::Form,
};

/// A bound method, with its name for messages.
#[derive(FromPyObject)]
pub struct Method(String, Py<PyAny>);

impl Method {
    #[inline]
    pub fn object<A: for<'py> PyCallArgs<'py>>(&self, arguments: A) -> Object {
        in_python(|py| Ok(self.1.bind(py).call1(arguments)?.into()))
    }

    /// Calls it, and reads what it returns. A failure to read says which method was at fault.
    #[inline]
    fn read<A: for<'py> PyCallArgs<'py>, T>(
        &self,
        arguments: A,
        read: impl FnOnce(&Bound<PyAny>) -> PyResult<T>,
    ) -> T {
        in_python(|py| {
            let returned = self.1.bind(py).call1(arguments)?;
            read(&returned).map_err(|raised| self.misread(&returned, raised))
        })
    }

    /// Calls it, and reads all of the iterable that it returns.
    #[inline]
    pub fn tuple<A: for<'py> PyCallArgs<'py>>(&self, arguments: A) -> Py<PyTuple> {
        in_python(|py| {
            let returned = self.1.bind(py).call1(arguments)?;
            if let Ok(list) = returned.cast_exact::<PyList>() {
                return Ok(list.to_tuple().unbind());
            }
            let items = returned.try_iter().map_err(|raised| self.misread(&returned, raised))?;
            let mut list = Vec::new();
            for item in items {
                list.push(item?);
                // An iterator that is written in C may go on for ever, and never look for Ctrl-C.
                if list.len() % (1 << 20) == 0 {
                    py.check_signals()?;
                }
            }
            Ok(PyTuple::new(py, list)?.unbind())
        })
    }

    fn list<A: for<'py> PyCallArgs<'py>>(&self, arguments: A) -> Vec<Object> {
        Python::attach(|py| self.tuple(arguments).bind(py).iter().map(Object::from).collect())
    }

    #[cold]
    fn misread(&self, returned: &Bound<PyAny>, raised: PyErr) -> PyErr {
        let shown = format!("{returned:?}");
        noted(returned.py(), raised, &format!("`{}` returned {shown:.200}.", self.0))
    }
}

/// The methods of a `grundy.Game` or a `grundy.Partizan`. One that is left at its default is `None`,
/// and is never called.
#[derive(FromPyObject)]
pub struct Calls {
    pub moves: Method,
    play: Method,
    /// Takes what `play` takes, but a tuple of moves for the move, and returns a list.
    play_all: Py<PyAny>,
    /// What every finished game pays, unless there is a method for it.
    fixed_payoff: Score,
    pub payoff: Option<Method>,
    pub reward: Option<Method>,
    pub moves_again: Option<Method>,
    position_bytes: Option<Method>,
    pub canonical: Option<Method>,
    pub bounds: Option<Method>,
    pub candidates: Option<Method>,
    moves_left: Option<Method>,
    /// It is asked once, beforehand.
    position_count: Option<usize>,
    position_number: Option<Method>,
    pub owned_bytes: Option<Method>,
    pub split: Option<Method>,
    pub difficulty: Option<Method>,
    estimate: Option<Method>,
    known_value: Option<Method>,
    /// The objects that stand for Left and Right.
    sides: [Py<PyAny>; 2],
}

impl Calls {
    pub fn moves_of(&self, position: &Object, side: Side) -> Py<PyTuple> {
        self.moves.tuple((position, &self.sides[side as usize]))
    }

    pub fn play_one(&self, position: &Object, side: Option<Side>, mv: &Object) -> Object {
        match side {
            Some(side) => Partizan::play(self, position, side, mv),
            None => Game::play(self, position, mv),
        }
    }

    pub fn play_all<'py>(
        &self,
        py: Python<'py>,
        position: &Object,
        side: Option<Side>,
        moves: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyList>> {
        let positions = match side {
            Some(side) => {
                self.play_all.bind(py).call1((position, &self.sides[side as usize], moves))
            }
            None => self.play_all.bind(py).call1((position, moves)),
        };
        Ok(positions?.cast_into()?)
    }

    /// The bounds of a game that gives none. With no payoff or reward of its own, it is won or lost by 1.
    #[inline]
    pub fn evident_bounds(&self) -> RangeInclusive<Score> {
        let most = if self.payoff.is_none() && self.reward.is_none() { 1 } else { Score::MAX };
        -most..=most
    }

    pub fn bytes_of(&self, position: &Object) -> Option<Vec<u8>> {
        self.position_bytes.as_ref()?.read((position,), |returned| {
            let bytes: Option<Bound<PyBytes>> = returned.extract()?;
            Ok(bytes.map(|bytes| bytes.as_bytes().to_vec()))
        })
    }

    pub fn owned_by(&self, position: &Object) -> usize {
        let ask = |method: &Method| method.read((position,), |bytes| bytes.extract());
        self.owned_bytes.as_ref().map_or(0, ask)
    }

    pub fn canonical_of(&self, position: Object) -> Object {
        self.canonical.as_ref().map(|method| method.object((&position,))).unwrap_or(position)
    }

    pub fn parts_of(&self, position: Object) -> Vec<Object> {
        let parts = self.split.as_ref().map(|method| method.list((&position,)));
        parts.unwrap_or_else(|| vec![position])
    }
}

impl Game for Calls {
    type Position = Object;
    type Move = Object;

    #[inline]
    fn moves(&self, position: &Object) -> impl IntoIterator<Item = Object> {
        self.moves.list((position,))
    }
    #[inline]
    fn play(&self, position: &Object, mv: &Object) -> Object {
        self.play.object((position, mv))
    }
    fn payoff(&self, position: &Object) -> Score {
        let ask = |method: &Method| method.read((position,), |score| score.extract());
        self.payoff.as_ref().map_or(self.fixed_payoff, ask)
    }
    #[inline]
    fn reward(&self, position: &Object, mv: &Object) -> Score {
        self.reward.as_ref().map_or(0, |it| it.read((position, mv), |score| score.extract()))
    }
    #[inline]
    fn moves_again(&self, position: &Object, mv: &Object) -> bool {
        self.moves_again.as_ref().is_some_and(|it| it.read((position, mv), |it| it.is_truthy()))
    }
    fn position_bytes(&self, position: &Object) -> Option<Vec<u8>> {
        self.bytes_of(position)
    }
    fn canonical(&self, position: Object) -> Object {
        self.canonical_of(position)
    }
    fn bounds(&self, position: &Object) -> RangeInclusive<Score> {
        let ask = |method: &Method| method.read((position,), |pair| pair.extract());
        let [least, most] = self.bounds.as_ref().map_or([-Score::MAX, Score::MAX], ask);
        least..=most
    }
    fn candidates(&self, position: &Object) -> impl IntoIterator<Item = Object> {
        self.candidates.as_ref().map(|method| method.list((position,))).unwrap_or_default()
    }
    fn moves_left(&self, position: &Object, margin: Score) -> Option<u32> {
        self.moves_left.as_ref()?.read((position, margin), |moves| moves.extract())
    }
    fn position_count(&self) -> Option<usize> {
        self.position_count
    }
    fn position_number(&self, position: &Object) -> Option<usize> {
        self.position_number.as_ref()?.read((position,), |number| number.extract())
    }
}

impl Impartial for Calls {
    fn split(&self, position: Object) -> impl IntoIterator<Item = Object> {
        self.parts_of(position)
    }
    fn difficulty(&self, part: &Object) -> f32 {
        match &self.difficulty {
            Some(method) => method.read((part,), |difficulty| difficulty.extract()),
            None => self.moves.list((part,)).len() as f32,
        }
    }
}

impl Partizan for Calls {
    type Position = Object;
    type Move = Object;

    fn moves(&self, position: &Object, side: Side) -> impl IntoIterator<Item = Object> {
        self.moves.list((position, &self.sides[side as usize]))
    }
    fn play(&self, position: &Object, side: Side, mv: &Object) -> Object {
        self.play.object((position, &self.sides[side as usize], mv))
    }
    fn position_bytes(&self, position: &Object) -> Option<Vec<u8>> {
        self.bytes_of(position)
    }
    fn canonical(&self, position: Object) -> Object {
        self.canonical_of(position)
    }
    fn split(&self, position: Object) -> impl IntoIterator<Item = Object> {
        self.parts_of(position)
    }
    fn bounds(&self, position: &Object) -> Option<RangeInclusive<Dyadic>> {
        self.bounds.as_ref()?.read((position,), |pair| {
            let Some([least, most]) = pair.extract::<Option<[Ratio; 2]>>()? else {
                return Ok(None);
            };
            Ok(Some(dyadic(least)?..=dyadic(most)?))
        })
    }
    fn estimate(&self, position: &Object) -> Option<f64> {
        self.estimate.as_ref()?.read((position,), |lead| lead.extract())
    }
    fn known_value<'s>(&self, part: &Object, store: &'s Store) -> Result<Option<Value<'s>>> {
        let ask = |method: &Method| method.read((part,), |form| Ok(form.extract()?));
        let known: Option<Py<Form>> = self.known_value.as_ref().and_then(ask);
        known.map(|form| store.import(form.get().0.value())).transpose()
    }
}
