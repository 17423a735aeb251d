//! What one thread remembers of comparisons and negatives, and forgets when memory is short.

use std::{mem, sync::atomic::Ordering::Relaxed};

use hashbrown::HashMap;

use super::{
    Calculator, Id, Stars,
    memory::{CACHES_SHARE, growth},
};

/// A thread keeps this much however small the limit is, or comparisons would take exponential time.
const LEAST_BYTES: usize = 32 << 10;

/// Answers that can be found again. One call has it to itself, so using it takes no lock.
#[derive(Default)]
pub(super) struct ThreadCache {
    /// Whether the first is at most the second.
    pub at_most: HashMap<(Id, Id), bool>,
    /// The stars that can be added to the first and leave it at most the second.
    pub stars: HashMap<(Id, Id), Stars>,
    pub negatives: HashMap<Id, Id>,
    /// Values with many options that are known to be an older and simpler one, and a star.
    pub starred: HashMap<Id, (Id, u32)>,
    /// All that the tables have allocated, counting those that they have outgrown.
    bytes: usize,
}

impl Calculator<'_> {
    #[inline]
    pub(super) fn remember_order(&mut self, a: Id, b: Id, at_most: bool) {
        self.make_room(growth(&self.cache.at_most));
        self.cache.at_most.insert((a, b), at_most);
    }

    pub(super) fn remember_stars(&mut self, a: Id, b: Id, stars: Stars) {
        self.make_room(growth(&self.cache.stars) + stars.owned_bytes());
        self.cache.stars.insert((a, b), stars);
    }

    pub(super) fn remember_starred(&mut self, sum: Id, game: Id, star: u32) {
        self.make_room(growth(&self.cache.starred));
        self.cache.starred.insert(sum, (game, star));
    }

    pub(super) fn remember_negative(&mut self, id: Id, negative: Id) {
        self.make_room(growth(&self.cache.negatives));
        self.cache.negatives.insert(id, negative);
    }

    /// Counts `bytes` more. If they do not fit, it forgets the caches of idle threads, and then its own.
    #[inline]
    fn make_room(&mut self, bytes: usize) {
        if bytes == 0 {
            return;
        }
        let total = &self.arena.ledger.cached;
        let share = self.budget.memory() / CACHES_SHARE;
        let forget = |cache: &mut ThreadCache| _ = total.fetch_sub(mem::take(cache).bytes, Relaxed);
        self.cache.bytes += bytes;
        if total.fetch_add(bytes, Relaxed) + bytes > share && self.cache.bytes > LEAST_BYTES {
            self.arena.idle_caches().for_each(|mut cache| forget(&mut cache));
            if total.load(Relaxed) > share {
                forget(&mut self.cache);
            }
        }
    }
}
