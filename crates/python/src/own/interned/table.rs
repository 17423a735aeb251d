//! One node for each position, with what is known of it.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use grundy_core::Score;
use hashbrown::HashTable;
use pyo3::prelude::*;

use crate::{
    errors::in_python,
    own::{calls::Calls, object::Object},
    run::lock,
};

/// Notes, and the nodes that only they hold, may take one part in this many of the memory.
const NOTES_SHARE: usize = 4;

/// The least that they may take before a sweep, if the memory allows. A game that needs more has
/// outgrown the processor's caches, where a note is little quicker than asking again.
const ROOM_FOR_NOTES: usize = 256 << 20;

/// What a node takes beside its object: itself, the counts of its `Arc`, and its place in the table.
const NODE_BYTES: usize = size_of::<Node>() + 4 * size_of::<usize>();

/// About what a move's object takes, if it is not shared.
const MOVE_BYTES: usize = 48;

/// One new position in this many is measured.
const MEASURE_EVERY: u32 = 64;

/// 2^64 over the golden ratio. Python's hash of an integer is that integer, which a table cannot use.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct Node {
    object: Object,
    /// Python's hash of the object, spread.
    hash: u64,
    /// The XOR of the hashes of the moves by which it was first reached.
    path: u32,
    notes: Mutex<Notes>,
}

/// What the user's methods have said of a position. Any of it may be dropped, and asked again.
#[derive(Default)]
pub(super) struct Notes {
    /// Its moves and its candidates, or Left's moves and Right's.
    lists: [Option<List>; 2],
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

type List = Arc<[Edge]>;

struct Edge {
    mv: Object,
    played: OnceLock<Played>,
}

/// What a move does.
pub(super) struct Played {
    pub next: Position,
    pub reward: Score,
    pub moves_again: bool,
}

/// Equal positions share a node.
#[derive(Clone)]
pub struct Position(Arc<Node>);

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
    list: List,
    place: usize,
}

impl Move {
    #[inline]
    pub fn object(&self) -> &Object {
        &self.list[self.place].mv
    }

    /// What it does, which `play` finds the first time.
    #[inline]
    pub(super) fn played(&self, play: impl FnOnce() -> Played) -> &Played {
        self.list[self.place].played.get_or_init(play)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object().fmt(f)
    }
}

/// A user's game, and the table of its positions.
pub struct Interned {
    pub(super) calls: Calls,
    table: Mutex<Table>,
    /// What a position takes, as far as the sample shows.
    position_bytes: AtomicUsize,
    /// The bytes of the notes and nodes that have been made since the last sweep.
    unswept: AtomicUsize,
    sweep_at: AtomicUsize,
    room: usize,
}

#[derive(Default)]
struct Table {
    nodes: HashTable<Arc<Node>>,
    /// How many have ever been made, and the objects' bytes in all of those that were measured.
    made: u32,
    measured: usize,
}

impl Interned {
    /// The game, and what it leaves of `memory` for its solver.
    pub fn new(calls: Calls, memory: usize) -> (Arc<Self>, usize) {
        let room = memory / NOTES_SHARE;
        let game = Self {
            calls,
            table: Mutex::default(),
            position_bytes: NODE_BYTES.into(),
            unswept: 0.into(),
            sweep_at: room.min(ROOM_FOR_NOTES).into(),
            room,
        };
        (game.into(), memory - room)
    }

    pub fn position(&self, object: Object) -> Position {
        self.intern(object, |_| 0)
    }

    /// The position that `mv` gives, whose object is `next`.
    #[inline]
    pub(super) fn after(&self, from: &Position, mv: &Move, next: Object) -> Position {
        self.intern(next, |py| {
            // A move need not be hashable. Without a name, it is only ordered less well.
            let name = mv.object().0.bind(py).hash().unwrap_or(mv.place as isize);
            from.0.path ^ ((name as u64).wrapping_add(1).wrapping_mul(SPREAD) >> 32) as u32
        })
    }

    #[inline]
    fn intern(&self, object: Object, path: impl FnOnce(Python) -> u32) -> Position {
        in_python(|py| {
            let hash = (object.hash_of_position(py)? as u64).wrapping_mul(SPREAD).rotate_left(26);
            let mut table = lock(&self.table);
            for node in table.nodes.iter_hash(hash) {
                if node.hash == hash && node.object.equals(py, &object)? {
                    return Ok(Position(node.clone()));
                }
            }
            Ok(self.add(&mut table, Node { object, hash, path: path(py), notes: Mutex::default() }))
        })
    }

    fn add(&self, table: &mut Table, node: Node) -> Position {
        if table.made.is_multiple_of(MEASURE_EVERY) {
            table.measured = table.measured.saturating_add(self.calls.owned_by(&node.object));
            let mean = table.measured / (1 + table.made / MEASURE_EVERY) as usize;
            self.position_bytes.store(NODE_BYTES.saturating_add(mean), Relaxed);
        }
        table.made = table.made.wrapping_add(1);
        self.count(self.position_bytes());
        let node = Arc::new(node);
        table.nodes.insert_unique(node.hash, node.clone(), |node| node.hash);
        Position(node)
    }

    /// What a solver is charged for each position that it keeps.
    #[inline]
    pub(super) fn position_bytes(&self) -> usize {
        self.position_bytes.load(Relaxed)
    }

    /// One of a position's notes, which `ask` gives if it is not there.
    #[inline]
    pub(super) fn note<T: Clone>(
        &self,
        position: &Position,
        slot: impl Fn(&mut Notes) -> &mut Option<T>,
        ask: impl FnOnce(&Object) -> T,
    ) -> T {
        if let Some(known) = slot(&mut lock(&position.0.notes)) {
            return known.clone();
        }
        let answer = ask(position.object());
        self.count(size_of::<Hints>());
        if self.unswept.load(Relaxed) > self.sweep_at.load(Relaxed) {
            self.sweep();
        }
        slot(&mut lock(&position.0.notes)).insert(answer).clone()
    }

    /// One of a position's two lists of moves.
    #[inline]
    pub(super) fn list<'a, I: IntoIterator<Item = Object>>(
        &self,
        position: &'a Position,
        which: usize,
        ask: impl FnOnce(&'a Object) -> I,
    ) -> impl ExactSizeIterator<Item = Move> {
        let list_moves = |_: &Object| {
            let moves = ask(position.object()).into_iter();
            let list = List::from_iter(moves.map(|mv| Edge { mv, played: OnceLock::new() }));
            self.count(list.len() * (size_of::<Edge>() + MOVE_BYTES));
            list
        };
        let list = self.note(position, |notes| &mut notes.lists[which], list_moves);
        (0..list.len()).map(move |place| Move { list: list.clone(), place })
    }

    /// Only one thread is ever here, so this needs no atomic addition.
    #[inline]
    fn count(&self, bytes: usize) {
        self.unswept.store(self.unswept.load(Relaxed).saturating_add(bytes), Relaxed);
    }

    /// Drops every note, and then the nodes that the solver does not hold.
    #[cold]
    fn sweep(&self) {
        let mut table = lock(&self.table);
        table.drop_notes();
        table.nodes.retain(|node| Arc::strong_count(node) > 1);
        // A sweep visits every node, so the next one waits until as much has been made again.
        let held = table.nodes.len().saturating_mul(self.position_bytes());
        self.sweep_at.store(held.max(ROOM_FOR_NOTES).min(self.room), Relaxed);
        self.unswept.store(0, Relaxed);
    }
}

impl Table {
    fn drop_notes(&mut self) {
        self.nodes.iter().for_each(|node| *lock(&node.notes) = Notes::default());
    }
}

impl Drop for Table {
    /// Notes join nodes in cycles, which would never be freed, and in chains too long to free by recursion.
    fn drop(&mut self) {
        self.drop_notes();
    }
}
