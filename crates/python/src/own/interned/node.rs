//! A position's node, with what is known of it.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::{Arc, Mutex, OnceLock, atomic::AtomicU8},
};

use grundy_core::Score;
use pyo3::{prelude::*, types::PyTuple};

use crate::{errors::in_python, own::object::Object};

pub struct Node {
    pub(super) object: Object,
    /// Python's hash of the object, spread.
    pub(super) hash: u64,
    /// The XOR of the hashes of the moves by which it was first reached.
    pub(super) path: u32,
    pub(super) notes: Mutex<Notes>,
}

/// What the user's methods have said of a position. Any of it may be dropped, and asked again.
#[derive(Default)]
pub(super) struct Notes {
    /// Its moves and its candidates, or Left's moves and Right's.
    pub lists: [Option<Arc<List>>; 2],
    /// How often the solver has asked for each list.
    pub requests: [u8; 2],
    pub payoff: Option<Score>,
    hints: Option<Box<Hints>>,
}

/// The notes that few games need.
#[derive(Default)]
pub(super) struct Hints {
    pub canonical: Option<Position>,
    pub parts: Option<Arc<[Position]>>,
    pub bounds: Option<RangeInclusive<Score>>,
    pub number: Option<Option<usize>>,
    pub difficulty: Option<f32>,
}

impl Notes {
    pub fn hints(&mut self) -> &mut Hints {
        self.hints.get_or_insert_default()
    }
}

/// A position's moves.
pub(super) struct List {
    pub objects: Py<PyTuple>,
    pub count: usize,
    /// Which of the position's two lists this is.
    pub which: usize,
    /// What each move does, once they have all been played.
    pub played: OnceLock<Box<[Played]>>,
    /// How many were played singly before that.
    pub played_singly: AtomicU8,
}

/// What a move does.
pub(super) struct Played {
    pub next: Position,
    pub reward: Score,
    pub moves_again: bool,
}

/// Equal positions share a node.
#[derive(Clone)]
pub struct Position(pub(super) Arc<Node>);

impl Position {
    #[inline]
    pub fn object(&self) -> &Object {
        &self.0.object
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Position {}

impl Hash for Position {
    /// `Negamax` knows a move again by what it changes in the XOR of the words that are written here.
    /// That XOR is the path, so in a game of placing pieces a move is known by its own hash.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
        state.write_u64(self.0.hash ^ u64::from(self.0.path));
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object().fmt(f)
    }
}

/// A place in a position's list of moves.
#[derive(Clone)]
pub struct Move {
    pub(super) list: Arc<List>,
    pub(super) place: usize,
}

impl Move {
    pub fn object(&self) -> Object {
        in_python(|py| Ok(self.list.objects.bind(py).get_item(self.place)?.into()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object().fmt(f)
    }
}
