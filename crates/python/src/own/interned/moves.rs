//! Listing a position's moves, and playing them.
//!
//! A search mostly plays every move of a position, from the first on. So they are played together, by
//! a loop in Python, from which a call costs less than it does from here.

use std::sync::{Arc, OnceLock, atomic::Ordering::Relaxed};

use grundy_core::{Game, Score};
use grundy_partizan::Side;
use pyo3::{prelude::*, types::PyTuple};

use super::{
    node::{List, Move, Played, Position},
    table::Interned,
};
use crate::{errors::in_python, own::object::Object, run::lock};

/// Which of a position's two lists is meant, in a game with no sides.
pub const MOVES: usize = 0;
pub const CANDIDATES: usize = 1;

/// About what a move takes in a list: its object, if that is not shared, and what it does.
const MOVE_BYTES: usize = 56 + size_of::<Played>();

/// A search may try this many moves out of order, in the hope of needing no others.
const PLAYED_SINGLY: u8 = 2;

impl Interned {
    /// One of a position's two lists of moves.
    #[inline]
    pub(super) fn list(
        &self,
        position: &Position,
        which: usize,
        ask: &dyn Fn(&Object) -> Py<PyTuple>,
    ) -> impl ExactSizeIterator<Item = Move> + use<> {
        let list_moves = |object: &Object| {
            let objects = ask(object);
            let count = Python::attach(|py| objects.bind(py).len());
            self.count(size_of::<List>() + count * MOVE_BYTES);
            let (played, played_singly) = (OnceLock::new(), 0.into());
            Arc::new(List { objects, count, which, played, played_singly })
        };
        let list = self.note(position, |notes| &mut notes.lists[which], list_moves);
        let requests = &mut lock(&position.0.notes).requests[which];
        *requests = requests.saturating_add(1);
        (0..list.count).map(move |place| Move { list: list.clone(), place })
    }

    #[inline]
    pub(super) fn next(&self, from: &Position, side: Option<Side>, mv: &Move) -> Position {
        if let Some(played) = mv.list.played.get() {
            played[mv.place].next.clone()
        } else if mv.place > 0 && mv.list.played_singly.fetch_add(1, Relaxed) < PLAYED_SINGLY {
            let next = self.calls.play_one(from.object(), side, &mv.object());
            in_python(|py| {
                self.after(py, from, mv.list.objects.bind(py), |intern| intern(mv.place, next))
            })
        } else {
            let all = mv.list.played.get_or_init(|| self.play_all(from, side, &mv.list));
            all[mv.place].next.clone()
        }
    }

    #[inline]
    pub(super) fn reward_of(&self, from: &Position, mv: &Move) -> Score {
        match mv.list.played.get() {
            Some(played) => played[mv.place].reward,
            None => self.calls.reward(from.object(), &mv.object()),
        }
    }

    #[inline]
    pub(super) fn gives_another_move(&self, from: &Position, mv: &Move) -> bool {
        match mv.list.played.get() {
            Some(played) => played[mv.place].moves_again,
            None => self.calls.moves_again(from.object(), &mv.object()),
        }
    }

    fn play_all(&self, from: &Position, side: Option<Side>, list: &List) -> Box<[Played]> {
        let calls = &self.calls;
        let mut all = Vec::with_capacity(list.count);
        in_python(|py| {
            let moves = list.objects.bind(py);
            let positions = calls.play_all(py, from.object(), side, moves)?;
            self.after(py, from, moves, |intern| -> PyResult<()> {
                for (place, next) in positions.iter().enumerate() {
                    let next = intern(place, next.into())?;
                    all.push(Played { next, reward: 0, moves_again: false });
                }
                Ok(())
            })?;
            if calls.reward.is_some() || calls.moves_again.is_some() {
                for (played, mv) in all.iter_mut().zip(moves.iter().map(Object::from)) {
                    played.reward = calls.reward(from.object(), &mv);
                    played.moves_again = calls.moves_again(from.object(), &mv);
                }
            }
            Ok(())
        });
        // A search that plays moves at first sight is a full-width one, and will not be back. To keep
        // its lists would only crowd the processor's caches.
        let mut notes = lock(&from.0.notes);
        if notes.requests[list.which] == 1 && (side.is_some() || list.which == MOVES) {
            notes.lists[list.which] = None;
        }
        all.into()
    }
}
