//! The values that full-width searches saved, as they lie in the file, under an index.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::record::Reader;

/// The bytes of the index for each entry: a place and a control byte, in a table that may be
/// under half full.
const INDEX_BYTES: usize = 21;

/// How many values there are, and the length of their entries.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub count: usize,
    pub len: usize,
}

impl Extent {
    /// The memory that they take once they are loaded.
    pub fn bytes(self) -> usize {
        self.len + self.count * INDEX_BYTES
    }

    /// As much of it as fits in `limit` bytes.
    pub fn within(self, limit: usize) -> Self {
        let share = (limit as f64 / self.bytes().max(1) as f64).min(1.0);
        let part = |whole: usize| (whole as f64 * share) as usize;
        Self { count: part(self.count), len: part(self.len) }
    }
}

pub(super) struct Values {
    entries: Vec<u8>,
    /// Where each entry begins.
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
    room: Extent,
}

fn entry_at(entries: &[u8], place: usize) -> (&[u8], i64) {
    Reader(&entries[place..]).value().expect("only whole entries are indexed")
}

impl Values {
    pub fn with_room(room: Extent) -> Self {
        let places = HashTable::with_capacity(room.count);
        Self { entries: Vec::with_capacity(room.len), places, hasher: Default::default(), room }
    }

    /// Takes in the entries of a record. Returns false once there is no more room.
    pub fn extend(&mut self, mut record: Reader) -> bool {
        let Self { entries, places, hasher, room } = self;
        loop {
            let rest = record.0;
            let Some((key, _)) = record.value() else { return true };
            let entry = &rest[..rest.len() - record.0.len()];
            if places.len() == room.count || entries.len() + entry.len() > room.len {
                return false;
            }
            let key_at = |&place: &usize| entry_at(entries, place).0;
            let rehash = |place: &usize| hasher.hash_one(key_at(place));
            places
                .entry(hasher.hash_one(key), |it| key_at(it) == key, rehash)
                .insert(entries.len());
            entries.extend_from_slice(entry);
        }
    }

    pub fn get(&self, key: &[u8]) -> Option<i64> {
        let entry = |&place: &usize| entry_at(&self.entries, place);
        let place = self.places.find(self.hasher.hash_one(key), |place| entry(place).0 == key)?;
        Some(entry(place).1)
    }
}
