//! The table in which a pruning search keeps what it has learned of positions.
//!
//! A position's hash picks a bucket of two entries. A new entry replaces the one that is worth less:
//! the one that took fewer nodes to find, or has lain there longer. Keys are stored whole, so two
//! positions are never confused, and losing an entry costs time and never changes an answer.
//!
//! A search that looks up every child of a position finds few of them, and would wait for memory
//! each time. So a byte of each entry's hash, its tag, is also kept in an array of its own, which is
//! small enough to stay in a cache and is read without a lock. It shows most absent keys at once.
//!
//! Unlike a [`Memo`](super::Memo) it can be prefetched, is locked a bucket at a time, and never has
//! to grow.

use std::{
    hash::{BuildHasher, Hash},
    mem,
    num::NonZeroU8,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use foldhash::quality::FixedState;
use spin::mutex::SpinMutex;

use super::{Budget, hardware};
use crate::{Limits, Result};

/// Up to this many positions, the table needs a bucket for each. Past it, the table would leave the
/// processor's caches, and a miss there costs more than the few cheap nodes that an entry saves.
const CACHED_POSITIONS: u64 = 1 << 15;

/// A larger search needs a bucket for this many moves: positions with many are dearer to lose. It
/// never needs more than a slot for each position.
const MOVES_A_BUCKET: u64 = 50;

/// The table grows to this many times its need. More wastes memory, and less moves entries oftener.
const HEADROOM: usize = 3;

/// The buckets that a thread moves at a time when the table grows.
const BUCKETS_A_TASK: usize = 1 << 12;

/// The same in every run, so that work counts are too.
#[inline(always)]
pub(crate) fn hash<K: Hash>(key: &K) -> u64 {
    FixedState::default().hash_one(key)
}

/// The bucket of a hash. A product in place of a remainder allows any number of buckets.
#[inline(always)]
fn index(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

/// The tags of a bucket's two slots, or 0 for an empty one. They are written under the bucket's lock.
#[derive(Default)]
struct Tags(AtomicU16);

impl Tags {
    #[inline(always)]
    fn tag(hash: u64) -> u8 {
        (hash as u8).max(1)
    }

    #[inline(always)]
    fn contains(&self, hash: u64) -> bool {
        let [first, second] = self.0.load(Relaxed).to_le_bytes();
        (first == Self::tag(hash)) | (second == Self::tag(hash))
    }

    #[inline(always)]
    fn set(&self, slot: usize, hash: u64) {
        let mut tags = self.0.load(Relaxed).to_le_bytes();
        tags[slot] = Self::tag(hash);
        self.0.store(u16::from_le_bytes(tags), Relaxed);
    }
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the nodes that it took to find.
    work: NonZeroU8,
    /// When it was stored, in turnovers of the whole table.
    epoch: u8,
}

/// What it would cost to lose the entry in a slot. Each epoch of age halves that.
#[inline(always)]
fn worth<K, V>(slot: &Option<Entry<K, V>>, now: u8) -> i16 {
    let Some(entry) = slot else { return i16::MIN };
    // Another thread's clock may be a little ahead, so the difference is signed.
    let age = (now.wrapping_sub(entry.epoch) as i8).unsigned_abs();
    i16::from(entry.work.get()) - i16::from(age)
}

type Slots<K, V> = [Option<Entry<K, V>>; 2];

#[repr(align(64))]
struct Bucket<K, V>(SpinMutex<Slots<K, V>>);

/// The size of a search so far, and the room for its table.
pub(crate) struct Demand {
    pub positions: u64,
    pub moves: u64,
    /// The bytes that each key owns.
    pub owned_bytes: usize,
    /// The bytes that the old and the new buckets may take together.
    pub limit: usize,
}

impl Demand {
    /// The buckets to grow to from `old`, if more are needed and at least half as many again fit.
    fn buckets(&self, old: usize, bucket_bytes: usize) -> Option<usize> {
        let large = (self.moves / MOVES_A_BUCKET).min(self.positions / 2);
        let needed = self.positions.min(CACHED_POSITIONS).max(large) as usize;
        let room = (self.limit / (bucket_bytes + 2 * self.owned_bytes)).saturating_sub(old);
        let new = needed.saturating_mul(HEADROOM).min(room.max(1));
        (old < needed && 2 * new >= 3 * old).then_some(new)
    }
}

pub(crate) struct TranspositionTable<K, V> {
    buckets: Vec<Bucket<K, V>>,
    tags: Vec<Tags>,
}

impl<K: Eq + Hash + Send, V: Copy + Send> TranspositionTable<K, V> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), tags: Vec::new() }
    }

    pub fn slots(&self) -> usize {
        2 * self.buckets.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..]) + size_of_val(&self.tags[..])
    }

    pub fn stored(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.0.lock().iter().flatten().count() as u64).sum()
    }

    /// Grows to meet `demand` if the system has the memory, on the threads of `helpers` if given.
    pub(super) fn fit(&mut self, demand: &Demand, helpers: Option<&Budget>) -> Result<()> {
        let bucket_bytes = size_of::<Bucket<K, V>>() + size_of::<Tags>();
        let Some(len) = demand.buckets(self.buckets.len(), bucket_bytes) else {
            return Ok(());
        };
        on_threads_of(helpers, &mut |budget| self.grow(len, budget))
    }

    fn grow(&mut self, len: usize, budget: &Budget) -> Result<()> {
        let empty = || Bucket([None, None].into());
        let Some(new) = hardware::random_access_array(len, empty, budget)? else { return Ok(()) };
        let Some(tags) = hardware::random_access_array(len, Tags::default, budget)? else {
            return Ok(());
        };
        self.tags = tags;
        let mut old = mem::replace(&mut self.buckets, new);
        budget.share_out(old.chunks_mut(BUCKETS_A_TASK), |buckets| {
            for Bucket(slots) in buckets {
                for slot in slots.get_mut() {
                    let Some(entry) = slot.take() else { continue };
                    let hash = hash(&entry.key);
                    let mut home = self.buckets[index(hash, len)].0.lock();
                    let free = usize::from(home[0].is_some());
                    home[free] = Some(entry);
                    self.tags[index(hash, len)].set(free, hash);
                }
            }
            Ok(())
        })
    }

    /// Access for one thread, which takes no locks.
    pub(super) fn exclusive(&mut self, epoch: u8) -> TableView<'_, K, V> {
        debug_assert!(!self.buckets.is_empty());
        TableView { buckets: Buckets::Exclusive(&mut self.buckets), tags: &self.tags, epoch }
    }

    /// Access for one of several threads.
    pub(super) fn shared(&self, epoch: u8) -> TableView<'_, K, V> {
        debug_assert!(!self.buckets.is_empty());
        TableView { buckets: Buckets::Shared(&self.buckets), tags: &self.tags, epoch }
    }
}

/// Runs `work` with the budget of `helpers`, or else with one of a single thread.
fn on_threads_of(
    helpers: Option<&Budget>,
    work: &mut (dyn FnMut(&Budget) -> Result<()> + Send),
) -> Result<()> {
    match helpers {
        Some(budget) => budget.install(|| work(budget)),
        None => work(&Budget::new(&Limits::new().threads(1))),
    }
}

enum Buckets<'a, K, V> {
    Exclusive(&'a mut [Bucket<K, V>]),
    Shared(&'a [Bucket<K, V>]),
}

/// One thread's access to a [`TranspositionTable`].
pub(crate) struct TableView<'a, K, V> {
    buckets: Buckets<'a, K, V>,
    /// Empty if this thread does without them.
    tags: &'a [Tags],
    pub epoch: u8,
}

impl<'a, K: Eq, V: Copy> TableView<'a, K, V> {
    /// For a search that stores nearly all that it looks up, to which tags are only more to load.
    #[inline(always)]
    pub fn do_without_tags(&mut self) {
        self.tags = &[];
    }

    #[inline(always)]
    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    #[inline(always)]
    fn tags_of(&self, hash: u64) -> Option<&'a Tags> {
        self.tags.get(index(hash, self.tags.len()))
    }

    /// A bucket that another thread holds is passed over, so nobody ever waits.
    #[inline(always)]
    fn with_slots<T>(
        &mut self,
        hash: u64,
        work: impl FnOnce(&mut Slots<K, V>) -> Option<T>,
    ) -> Option<T> {
        let mut guard;
        work(match &mut self.buckets {
            Buckets::Exclusive(buckets) => buckets[index(hash, buckets.len())].0.get_mut(),
            Buckets::Shared(buckets) => {
                guard = buckets[index(hash, buckets.len())].0.try_lock()?;
                &mut guard
            }
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let buckets: &[_] = match &self.buckets {
            Buckets::Exclusive(buckets) => buckets,
            Buckets::Shared(buckets) => buckets,
        };
        hardware::prefetch_to_write(&buckets[index(hash, buckets.len())]);
    }

    #[inline(always)]
    pub fn prefetch_tags(&self, hash: u64) {
        if let Some(tags) = self.tags_of(hash) {
            hardware::prefetch(tags);
        }
    }

    /// False only if no key with this hash is stored, or one was stored without a tag.
    #[inline(always)]
    pub fn may_hold(&self, hash: u64) -> bool {
        self.tags_of(hash).is_none_or(|tags| tags.contains(hash))
    }

    #[inline(always)]
    pub fn get(&mut self, hash: u64, key: &K) -> Option<V> {
        self.with_slots(hash, |slots| match slots {
            [Some(entry), _] | [_, Some(entry)] if entry.key == *key => Some(entry.value),
            _ => None,
        })
    }

    /// Stores what `nodes` nodes have found: `value`, or `merge` of what is already there.
    #[inline(always)]
    pub fn put(&mut self, hash: u64, key: K, nodes: u64, value: V, merge: impl FnOnce(V) -> V) {
        let work = NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8);
        let epoch = self.epoch;
        let tags = self.tags_of(hash);
        self.with_slots(hash, |slots| {
            match slots {
                [Some(entry), _] | [_, Some(entry)] if entry.key == key => {
                    entry.value = merge(entry.value);
                    entry.work = work.max(entry.work);
                    entry.epoch = epoch;
                }
                _ => {
                    let cheaper = usize::from(worth(&slots[1], epoch) < worth(&slots[0], epoch));
                    slots[cheaper] = Some(Entry { key, value, work, epoch });
                    if let Some(tags) = tags {
                        tags.set(cheaper, hash);
                    }
                }
            }
            Some(())
        });
    }
}
