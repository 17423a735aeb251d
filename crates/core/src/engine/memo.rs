//! An exact memo: whole keys in hashbrown tables, for one thread or many.
//!
//! The full-width searches keep their values here. A memo loses nothing, and fails at its memory
//! limit, unless it is forgetful. Then each shard has two generations: new entries go into the young
//! one, and when that is full it becomes the old one, whose entries are dropped.

use std::{
    hash::{BuildHasher, Hash},
    mem,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use super::StackUse;
use crate::Result;

/// Shards let threads work side by side, and let the memo grow a small piece at a time.
const SHARDS: usize = 64;

/// The most that one thread spends on copies. More would fall out of the processor's caches.
const COPY_BYTES: usize = 8 << 20;

/// The copies of all threads take at most one part in this many of the limit.
const COPIES_SHARE: usize = 32;

/// The first room for copies, and the factor by which it grows. A short search pays for little.
const FIRST_COPIES: usize = 64;
const COPIES_GROWTH: usize = 4;

/// About what an allocator adds to each block that it hands out.
const BLOCK_OVERHEAD: usize = 16;

#[repr(align(128))]
struct Locked<K, V>(Mutex<Shard<K, V>>);

struct Shard<K, V> {
    young: Generation<K, V>,
    /// Empty until a forgetful memo has met its limit.
    old: Generation<K, V>,
}

struct Generation<K, V> {
    entries: HashTable<(K, V)>,
    /// The table's allocation, and what its keys own.
    bytes: usize,
}

impl<K, V> Default for Generation<K, V> {
    fn default() -> Self {
        Self { entries: HashTable::new(), bytes: 0 }
    }
}

/// A map from positions to what is known of them, which counts its own memory.
pub struct Memo<K, V> {
    shards: Box<[Locked<K, V>]>,
    common: Common,
}

struct Common {
    hasher: DefaultHashBuilder,
    bytes: AtomicUsize,
    forgetful: bool,
}

impl Common {
    /// The hash of an entry, for a table that grows.
    fn rehash<K: Hash, V>(&self) -> impl Fn(&(K, V)) -> u64 {
        |(key, _)| self.hasher.hash_one(key)
    }
}

impl<K, V> Default for Memo<K, V> {
    /// A memo that fails at its memory limit.
    fn default() -> Self {
        let shard = || Shard { young: Generation::default(), old: Generation::default() };
        Self {
            shards: (0..SHARDS).map(|_| Locked(Mutex::new(shard()))).collect(),
            common: Common { hasher: Default::default(), bytes: 0.into(), forgetful: false },
        }
    }
}

impl<K, V> Memo<K, V> {
    /// A memo that drops its older half at its memory limit.
    pub fn forgetful() -> Self {
        let mut memo = Self::default();
        memo.common.forgetful = true;
        memo
    }

    /// How many entries it holds.
    pub fn stored(&self) -> u64 {
        let count = |Locked(shard): &Locked<K, V>| {
            let shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            (shard.young.entries.len() + shard.old.entries.len()) as u64
        };
        self.shards.iter().map(count).sum()
    }

    /// The work of a solver that has this memo and has searched `nodes`.
    pub fn work(&self, nodes: u64) -> crate::Work {
        crate::Work { nodes, stored: self.stored() }
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        self.common.bytes.load(Relaxed)
    }

    /// Access for one thread, which takes no locks.
    pub fn exclusive(&mut self, limit: usize) -> View<'_, K, V> {
        View::new(Shards::Exclusive(&mut self.shards), &self.common, limit)
    }

    /// Access for one of several threads.
    pub fn shared(&self, limit: usize) -> View<'_, K, V> {
        View::new(Shards::Shared(&self.shards), &self.common, limit)
    }
}

enum Shards<'a, K, V> {
    Exclusive(&'a mut [Locked<K, V>]),
    Shared(&'a [Locked<K, V>]),
}

/// One thread's access to a [`Memo`], which may grow to `limit` bytes through it.
pub struct View<'a, K, V> {
    shards: Shards<'a, K, V>,
    common: &'a Common,
    limit: usize,
    /// The part of the limit that the searches' stacks have taken.
    stacks: StackUse,
    /// This thread's copies of entries that it has read from a shared memo, which save it a lock.
    copies: Vec<Option<(K, V)>>,
    /// The bytes that the copies may grow to.
    copy_bytes: usize,
    /// How often the copies have missed since they last grew.
    misses: usize,
}

impl<'a, K, V> View<'a, K, V> {
    fn new(shards: Shards<'a, K, V>, common: &'a Common, limit: usize) -> Self {
        let stacks = StackUse::default();
        Self { shards, common, limit, stacks, copies: Vec::new(), copy_bytes: 0, misses: 0 }
    }

    /// Lets this view, as one of `threads`, keep copies of what it reads.
    pub(crate) fn with_copies(self, threads: usize) -> Self {
        Self { copy_bytes: COPY_BYTES.min(self.limit / COPIES_SHARE / threads), ..self }
    }
}

impl<K: Clone + Eq + Hash, V: Copy> View<'_, K, V> {
    #[inline(always)]
    fn with_shard<T>(&mut self, hash: u64, work: impl FnOnce(&mut Shard<K, V>) -> T) -> T {
        // hashbrown reads the low bits and the top seven, so the shard comes from the middle.
        let index = (hash >> 48) as usize % SHARDS;
        let mut guard;
        work(match &mut self.shards {
            Shards::Exclusive(shards) => {
                shards[index].0.get_mut().unwrap_or_else(PoisonError::into_inner)
            }
            Shards::Shared(shards) => {
                guard = shards[index].0.lock().unwrap_or_else(PoisonError::into_inner);
                &mut guard
            }
        })
    }

    /// For a view that reads each entry too seldom to gain from copies.
    pub fn without_copies(self) -> Self {
        Self { copy_bytes: 0, ..self }
    }

    /// What is stored for `key`.
    #[inline]
    pub fn get(&mut self, key: &K) -> Option<V> {
        let hash = self.common.hasher.hash_one(key);
        let copy = hash as usize & self.copies.len().wrapping_sub(1);
        if let Some(Some((copied, value))) = self.copies.get(copy)
            && copied == key
        {
            return Some(*value);
        }
        let value = self.with_shard(hash, |Shard { young, old }| {
            let find = |generation: &Generation<K, V>| {
                generation.entries.find(hash, |entry| entry.0 == *key).map(|entry| entry.1)
            };
            find(young).or_else(|| if old.entries.is_empty() { None } else { find(old) })
        })?;
        if self.copy_bytes > 0 {
            self.keep_copy(hash, key, value);
        }
        Some(value)
    }

    /// The copies start small, and grow while they keep missing.
    #[inline(never)]
    fn keep_copy(&mut self, hash: u64, key: &K, value: V) {
        self.misses += 1;
        let larger = (COPIES_GROWTH * self.copies.len()).max(FIRST_COPIES);
        if self.misses > larger && larger * size_of::<Option<(K, V)>>() <= self.copy_bytes {
            self.copies = vec![None; larger];
            self.misses = 0;
        }
        let copy = hash as usize & self.copies.len().wrapping_sub(1);
        if let Some(copy) = self.copies.get_mut(copy) {
            *copy = Some((key.clone(), value));
        }
    }

    /// Stores `value` for a key that owns `owned` bytes.
    #[inline]
    pub fn insert(&mut self, key: K, owned: usize, value: V) -> Result<()> {
        let Self { common, limit, stacks, .. } = *self;
        let owned = if owned > 0 { owned + BLOCK_OVERHEAD } else { 0 };
        let hash = common.hasher.hash_one(&key);
        self.with_shard(hash, |shard| {
            if owned > 0 || shard.young.entries.len() == shard.young.entries.capacity() {
                let full = || stacks.out_of_memory(limit, common.bytes.load(Relaxed));
                shard
                    .make_room(common, limit.saturating_sub(stacks.bytes), owned)
                    .ok_or_else(full)?;
            }
            if let Entry::Vacant(entry) =
                shard.young.entries.entry(hash, |entry| entry.0 == key, common.rehash())
            {
                entry.insert((key, value));
                shard.young.charge(common, owned);
            }
            Ok(())
        })
    }

    /// Leaves part of the limit to the stacks, and fails unless they fit beside the memo. A
    /// forgetful memo gives way to them.
    pub(super) fn leave_room_for_stacks(&mut self, stacks: StackUse) -> Result<()> {
        self.stacks = stacks;
        let memo = if self.common.forgetful { 0 } else { self.common.bytes.load(Relaxed) };
        if memo + stacks.bytes > self.limit {
            return Err(stacks.out_of_memory(self.limit, memo));
        }
        Ok(())
    }
}

impl<K, V> Generation<K, V> {
    #[inline]
    fn charge(&mut self, common: &Common, bytes: usize) {
        if bytes > 0 {
            self.bytes += bytes;
            common.bytes.fetch_add(bytes, Relaxed);
        }
    }
}

impl<K: Hash, V> Shard<K, V> {
    /// Leaves the young generation with room for one more entry, if that fits.
    #[inline(never)]
    fn make_room(&mut self, common: &Common, limit: usize, owned: usize) -> Option<()> {
        let entries = &self.young.entries;
        let growth =
            if entries.len() == entries.capacity() { entries.allocation_size() } else { 0 };
        if !common.forgetful {
            if common.bytes.load(Relaxed) + growth + owned > limit {
                return None;
            }
        } else if self.young.bytes + growth + owned > limit / (2 * SHARDS) {
            let dropped = mem::replace(&mut self.old, mem::take(&mut self.young));
            common.bytes.fetch_sub(dropped.bytes, Relaxed);
        }
        let entries = &mut self.young.entries;
        let before = entries.allocation_size();
        entries.try_reserve(1, common.rehash()).ok()?;
        let grown = entries.allocation_size() - before;
        self.young.charge(common, grown);
        Some(())
    }
}
