//! The facts that are held in memory. Short of room, those that took least work are left out.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Fact, Known};

/// Most positions are this short, and need no allocation.
type Key = SmallVec<[u8; 16]>;

/// The bytes of the table for each entry: it may be under half full, beside the one that it replaces.
const BYTES_AN_ENTRY: usize = 3 * size_of::<(Key, (Known, u8))>();

#[derive(Default)]
pub(super) struct Facts {
    /// What is known of each position, and the most work that any of it took.
    entries: HashMap<Key, (Known, u8)>,
    /// The least work for which a new position is taken in.
    floor: u16,
    bytes: usize,
    limit: usize,
}

fn bytes_of(key: &[u8]) -> usize {
    BYTES_AN_ENTRY + key.len()
}

impl Facts {
    pub fn get(&self, key: &[u8]) -> Known {
        self.entries.get(key).map_or(Known::NOTHING, |&(known, _)| known)
    }

    /// Takes in a fact. Returns `None` if it contradicts what is known.
    pub fn add(&mut self, key: &[u8], fact: Fact, work: u8) -> Option<()> {
        if let Some((known, most_work)) = self.entries.get_mut(key) {
            *known = known.and(fact)?;
            *most_work = work.max(*most_work);
            return Some(());
        }
        let known = Known::NOTHING.and(fact)?;
        if u16::from(work) >= self.floor {
            self.entries.insert(Key::from_slice(key), (known, work));
            self.bytes += bytes_of(key);
            self.keep_within(self.limit);
        }
        Some(())
    }

    /// Sets the limit, and drops the cheapest entries until the rest fit.
    pub fn keep_within(&mut self, limit: usize) {
        self.limit = limit;
        while self.bytes > limit {
            let least = self.entries.values().map(|&(_, work)| work).min().unwrap_or(u8::MAX);
            self.floor = u16::from(least) + 1;
            self.entries.retain(|_, &mut (_, work)| work > least);
            self.entries.shrink_to_fit();
            self.bytes = self.entries.keys().map(|key| bytes_of(key)).sum();
        }
    }
}
