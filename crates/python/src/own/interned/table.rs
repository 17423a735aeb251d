//! The table that gives each position one node, and keeps the nodes' notes within the memory.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use hashbrown::HashTable;
use pyo3::{prelude::*, types::PyTuple};

use super::node::{Hints, Node, Notes, Position};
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

/// One new position in this many is measured.
const MEASURE_EVERY: u32 = 64;

/// 2^64 over the golden ratio. Python's hash of an integer is that integer, which a table cannot use.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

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
        in_python(|py| self.intern(py, &mut lock(&self.table), object, || 0))
    }

    /// Gives `work` the means to intern the positions that follow `from`, each with its move.
    #[inline]
    pub(super) fn after<T>(
        &self,
        py: Python,
        from: &Position,
        moves: &Bound<PyTuple>,
        work: impl FnOnce(&mut dyn FnMut(usize, Object) -> PyResult<Position>) -> T,
    ) -> T {
        let mut table = lock(&self.table);
        work(&mut |place, next| {
            self.intern(py, &mut table, next, || {
                // A move need not be hashable. Without a name, it is only ordered less well.
                let name = moves.get_item(place).and_then(|mv| mv.hash()).unwrap_or(place as isize);
                from.0.path ^ ((name as u64).wrapping_add(1).wrapping_mul(SPREAD) >> 32) as u32
            })
        })
    }

    #[inline]
    fn intern(
        &self,
        py: Python,
        table: &mut Table,
        object: Object,
        path: impl FnOnce() -> u32,
    ) -> PyResult<Position> {
        let hash = (object.hash_of_position(py)? as u64).wrapping_mul(SPREAD).rotate_left(26);
        for node in table.nodes.iter_hash(hash) {
            if node.hash == hash && node.object.equals(py, &object)? {
                return Ok(Position(node.clone()));
            }
        }
        Ok(self.add(table, Node { object, hash, path: path(), notes: Mutex::default() }))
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

    /// Adds to what the notes take. Only one thread is ever here, so this needs no atomic addition.
    #[inline]
    pub(super) fn count(&self, bytes: usize) {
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
