//! A Python game as an [`AnyGame`], for the jobs that built-in games have.
//!
//! Those jobs know moves and positions by name. Here a name is the place of the object in a list,
//! from which the package takes it again.

use std::sync::Arc;

use grundy_boards::Shown;
use grundy_catalogue::games::AnyGame;
use grundy_core::{Limits, engine::Budget};
use grundy_partizan::{Alternating, Side};
use pyo3::{prelude::*, types::PyList};

use super::{calls::Calls, interned::Interned, object::Object};
use crate::errors::in_python;

/// A game, and the position to be solved.
#[derive(FromPyObject)]
pub struct OwnBoard {
    calls: Calls,
    start: Object,
    is_impartial: bool,
    is_partizan: bool,
    named: Py<PyList>,
}

impl OwnBoard {
    /// The game, whose position is the empty text. It takes its share of the memory from `limits`.
    pub fn open(self, limits: &mut Limits) -> AnyGame<'static> {
        let (game, memory) = Interned::new(self.calls, Budget::new(limits).memory());
        *limits = limits.clone().memory(memory);
        let start = game.position(self.start);
        let named = Arc::new(self.named);
        let name = move |object: &Object| {
            in_python(|py| named.bind(py).append(object).map(|()| named.bind(py).len() - 1))
                .to_string()
        };
        let draw = name.clone();
        if self.is_partizan {
            let read = move |_: &str| Ok((start.clone(), Side::Left));
            let board = Shown::read_by(Alternating::new(game.clone()), read)
                .drawn_by(move |(position, _)| draw(position.object()))
                .moves_named_by(move |_, mv| name(&mv.object()));
            return AnyGame::partizan_without_values(game, board);
        }
        let board = Shown::read_by(game, move |_| Ok(start.clone()))
            .drawn_by(move |position| draw(position.object()))
            .moves_named_by(move |_, mv| name(&mv.object()));
        if self.is_impartial { AnyGame::impartial(board) } else { AnyGame::board(board) }
    }
}
