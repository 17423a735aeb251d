//! What one thread remembers of comparisons and negatives, and forgets when memory is short.

use std::{mem, sync::atomic::Ordering::Relaxed};

use hashbrown::HashMap;

use super::{
    Calculator, Id, Stars,
    memory::{NOTES_SHARE, growth},
};

/// A thread keeps this much however small the limit is, or comparisons would take exponential time.
const LEAST_BYTES: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Notes {
    pub at_most: HashMap<(Id, Id), bool>,
    pub stars: HashMap<(Id, Id), Stars>,
    pub negatives: HashMap<Id, Id>,
    /// Values with many options that are known to be an older and simpler one, and a star.
    pub starred: HashMap<Id, (Id, u32)>,
    /// All that the tables have allocated, counting those that they have outgrown.
    bytes: usize,
}

impl Calculator<'_> {
    #[inline]
    pub(super) fn note_order(&mut self, a: Id, b: Id, at_most: bool) {
        self.make_room(growth(&self.notes.at_most));
        self.notes.at_most.insert((a, b), at_most);
    }

    pub(super) fn note_stars(&mut self, a: Id, b: Id, stars: Stars) {
        self.make_room(growth(&self.notes.stars) + stars.owned_bytes());
        self.notes.stars.insert((a, b), stars);
    }

    pub(super) fn note_starred(&mut self, sum: Id, game: Id, star: u32) {
        self.make_room(growth(&self.notes.starred));
        self.notes.starred.insert(sum, (game, star));
    }

    pub(super) fn note_negative(&mut self, id: Id, negative: Id) {
        self.make_room(growth(&self.notes.negatives));
        self.notes.negatives.insert(id, negative);
    }

    /// Counts `bytes` more. If they do not fit, it forgets the notes of idle threads, and then its own.
    #[inline]
    fn make_room(&mut self, bytes: usize) {
        if bytes == 0 {
            return;
        }
        let total = &self.arena.ledger.notes;
        let share = self.budget.memory() / NOTES_SHARE;
        let forget = |notes: &mut Notes| _ = total.fetch_sub(mem::take(notes).bytes, Relaxed);
        self.notes.bytes += bytes;
        if total.fetch_add(bytes, Relaxed) + bytes > share && self.notes.bytes > LEAST_BYTES {
            self.arena.idle_notes().for_each(|mut notes| forget(&mut notes));
            if total.load(Relaxed) > share {
                forget(&mut self.notes);
            }
        }
    }
}
