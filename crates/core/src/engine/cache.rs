//! The memo of the pruning searches: whole keys in two-way buckets that keep the costlier entry.
//!
//! Unlike a hashbrown table it can be prefetched, is locked a bucket at a time, and never has to
//! grow. Losing an entry costs time and never changes an answer.

use std::{
    hash::{BuildHasher, Hash},
    num::NonZeroU8,
};

use foldhash::quality::FixedState;
use rayon::prelude::*;
use spin::mutex::SpinMutex;

use super::{Budget, hardware};
use crate::Result;

/// The same in every run, so that work counts are too.
#[inline(always)]
pub(crate) fn hash<K: Hash>(key: &K) -> u64 {
    FixedState::default().hash_one(key)
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the nodes that it took to find.
    work: NonZeroU8,
    /// When it was stored, in turnovers of the whole cache. Each one takes 1 from its worth.
    epoch: u8,
}

type Ways<K, V> = [Option<Entry<K, V>>; 2];

#[repr(align(64))]
struct Bucket<K, V>(SpinMutex<Ways<K, V>>);

pub(crate) struct Cache<K, V> {
    buckets: Vec<Bucket<K, V>>,
}

#[inline(always)]
fn index(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

impl<K: Eq + Hash + Send, V: Copy + Send> Cache<K, V> {
    pub fn new() -> Self {
        Self { buckets: Vec::new() }
    }

    pub fn slots(&self) -> usize {
        2 * self.buckets.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    pub fn stored(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.0.lock().iter().flatten().count() as u64).sum()
    }

    /// The buckets to grow to, if a search of this many positions and moves needs more. The old and
    /// the new ones fit `limit` together, if each key owns `owned` bytes.
    pub fn wanted(&self, positions: u64, moves: u64, owned: usize, limit: usize) -> Option<usize> {
        // A cache far smaller than its search costs few nodes, since it keeps the costly ones, and
        // it spares the processor's own caches. Positions with many moves are dearer to lose.
        let (old, needed) = (self.buckets.len(), positions.min(1 << 15).max(moves / 50) as usize);
        let most = (limit / (size_of::<Bucket<K, V>>() + 2 * owned)).saturating_sub(old).max(1);
        Some(needed.saturating_mul(3).min(most)).filter(|&len| old < needed && 2 * len >= 3 * old)
    }

    /// Moves into `len` buckets if the system has them, on the threads of `helpers` if it is given.
    pub fn grow(&mut self, len: usize, helpers: Option<&Budget>) -> Result<()> {
        let mut buckets = Vec::new();
        if buckets.try_reserve_exact(len).is_err() {
            return Ok(());
        }
        hardware::prefer_large_pages(buckets.spare_capacity_mut());
        let (old, empty) = (std::mem::take(&mut self.buckets), |_| Bucket([None, None].into()));
        let rehome = |buckets: &[Bucket<K, V>], Bucket(ways): Bucket<K, V>| {
            for entry in ways.into_inner().into_iter().flatten() {
                let mut ways = buckets[index(hash(&entry.key), len)].0.lock();
                let way = usize::from(ways[0].is_some());
                ways[way] = Some(entry);
            }
        };
        if let Some(budget) = helpers {
            budget.install(|| {
                buckets.par_extend((0..len).into_par_iter().map(empty));
                old.into_par_iter().for_each(|bucket| rehome(&buckets, bucket));
                Ok(())
            })?;
        } else {
            buckets.extend((0..len).map(empty));
            old.into_iter().for_each(|bucket| rehome(&buckets, bucket));
        }
        self.buckets = buckets;
        Ok(())
    }

    /// Access for one thread, which takes no locks. The cache must have been grown.
    pub fn exclusive(&mut self) -> CacheView<'_, K, V> {
        CacheView { buckets: Buckets::Exclusive(&mut self.buckets), epoch: 0 }
    }

    /// Access for one of several threads.
    pub fn shared(&self) -> CacheView<'_, K, V> {
        CacheView { buckets: Buckets::Shared(&self.buckets), epoch: 0 }
    }
}

enum Buckets<'a, K, V> {
    Exclusive(&'a mut [Bucket<K, V>]),
    Shared(&'a [Bucket<K, V>]),
}

pub(crate) struct CacheView<'a, K, V> {
    buckets: Buckets<'a, K, V>,
    pub epoch: u8,
}

impl<K: Eq, V: Copy> CacheView<'_, K, V> {
    /// A bucket that another thread holds is passed over, so nobody ever waits.
    #[inline(always)]
    fn with_ways<T>(
        &mut self,
        hash: u64,
        work: impl FnOnce(&mut Ways<K, V>) -> Option<T>,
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
        hardware::prefetch(&buckets[index(hash, buckets.len())]);
    }

    #[inline(always)]
    pub fn get(&mut self, hash: u64, key: &K) -> Option<V> {
        self.with_ways(hash, |ways| {
            ways.iter().flatten().find(|entry| entry.key == *key).map(|entry| entry.value)
        })
    }

    /// Stores what `nodes` nodes have found: `value`, or `merge` of what is already there.
    #[inline(always)]
    pub fn put(&mut self, hash: u64, key: K, nodes: u64, value: V, merge: impl FnOnce(V) -> V) {
        let (work, epoch) = (NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8), self.epoch);
        self.with_ways(hash, |ways| {
            if let Some(entry) = ways.iter_mut().flatten().find(|entry| entry.key == key) {
                (entry.value, entry.work, entry.epoch) =
                    (merge(entry.value), work.max(entry.work), epoch);
                return Some(());
            }
            let worth = |way: &Option<Entry<K, V>>| {
                // Another thread's clock may be a little ahead, hence the signed age.
                way.as_ref().map_or(i16::MIN, |it| {
                    i16::from(it.work.get())
                        - i16::from((epoch.wrapping_sub(it.epoch) as i8).unsigned_abs())
                })
            };
            ways[usize::from(worth(&ways[1]) < worth(&ways[0]))] =
                Some(Entry { key, value, work, epoch });
            Some(())
        });
    }
}
