//! Where forms are kept, each once. Any thread can add one, and reading takes no lock.
//!
//! Forms sit in a list that only grows and never moves them, and an [`Id`] is a place in it. An
//! index finds a form from its contents. The index is cut into shards by hash, each with a lock,
//! which is held from the search for a form until it is added. Two threads with the same form need
//! the same lock, so they get the same `Id`. This is known as interning, or hash consing.

use std::{
    array,
    hash::{BuildHasher, Hash},
    sync::{Mutex, MutexGuard, PoisonError},
};

use grundy_core::{
    Error, Result,
    engine::{Budget, Memo},
};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Form, Id, Nus, Options, ThreadCache, form::OptionList, memory::Ledger};
use crate::{Dyadic, Side};

/// The shards of the index, and the caches for threads. With more, threads would wait less for each
/// other, and an empty store would be larger.
const SHARDS: usize = 64;

/// The flag that says a place in the list of forms is filled, with its padding.
const FLAG_BYTES: usize = 8;

/// An entry of 9 bytes, in an index that has just doubled and so is 7/16 full.
const INDEX_BYTES: usize = 21;

/// The list of forms doubles too, but the system gives it memory only as it fills.
const FORM_BYTES: usize = size_of::<Form>() + FLAG_BYTES + INDEX_BYTES;

/// A lock on cache lines of its own, so that taking it does not slow its neighbours.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(Mutex<T>);

impl<T> Padded<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_if_free(&self) -> Option<MutexGuard<'_, T>> {
        self.0.try_lock().ok()
    }
}

/// The low half of a form's hash. With it, the index can grow without reading any form.
#[derive(Clone, Copy, PartialEq)]
struct Tag(u32);

impl Tag {
    /// The table uses both the lowest and the highest bits of a hash.
    fn as_hash(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

type Shard = HashTable<(Id, Tag)>;

pub(crate) struct Arena {
    forms: boxcar::Vec<Form>,
    /// Every form but 0.
    index: [Padded<Shard>; SHARDS],
    hasher: DefaultHashBuilder,
    pub ledger: Ledger,
    pub(super) sums: Memo<(Id, Id), Id>,
    caches: [Padded<ThreadCache>; SHARDS],
}

impl Arena {
    pub fn new() -> Self {
        Self {
            forms: boxcar::vec![Form::of_nus(Nus::default())],
            index: array::from_fn(|_| Padded::default()),
            hasher: Default::default(),
            ledger: Ledger::default(),
            sums: Memo::forgetful(),
            caches: array::from_fn(|_| Padded::default()),
        }
    }

    pub fn len(&self) -> usize {
        self.forms.count()
    }

    #[inline]
    pub fn form(&self, id: Id) -> &Form {
        &self.forms[id.0 as usize]
    }

    /// This thread's usual cache, or any that is free.
    pub(super) fn cache(&self) -> MutexGuard<'_, ThreadCache> {
        let usual = rayon::current_thread_index().unwrap_or(0);
        let free =
            (usual..usual + SHARDS).find_map(|slot| self.caches[slot % SHARDS].lock_if_free());
        free.unwrap_or_else(|| self.caches[usual % SHARDS].lock())
    }

    /// The caches that no thread is using.
    pub(super) fn idle_caches(&self) -> impl Iterator<Item = MutexGuard<'_, ThreadCache>> {
        self.caches.iter().filter_map(Padded::lock_if_free)
    }

    /// Gives the form of a `Nus` its options, and returns those of `side`.
    pub fn list_options<'a>(
        &self,
        form: &'a Form,
        options: &[Options; 2],
        side: Side,
        budget: &Budget,
    ) -> Result<&'a [Id]> {
        let list = OptionList::new(options);
        self.pay(list.owned_bytes(), budget)?;
        Ok(form.list.get_or_init(|| list).of(side))
    }

    pub fn intern_nus(&self, nus: Nus, budget: &Budget) -> Result<Id> {
        if nus == Nus::default() {
            return Ok(Id::ZERO);
        }
        self.intern(&nus, |form| form.nus == Some(nus), || Form::of_nus(nus), budget)
    }

    /// The form with these sorted options, which are canonical and are not those of a `Nus`.
    pub fn intern_options(
        &self,
        options: &[Options; 2],
        stops: [Dyadic; 2],
        budget: &Budget,
    ) -> Result<Id> {
        let make = || Form::of_options(options, stops);
        self.intern(options, |form| form.has_options(options), make, budget)
    }

    /// The form of `nus`, if it is stored.
    pub fn find_nus(&self, nus: Nus) -> Option<Id> {
        if nus == Nus::default() {
            return Some(Id::ZERO);
        }
        let (shard, tag) = self.lock_shard(&nus);
        self.find_in(&shard, tag, |form| form.nus == Some(nus))
    }

    /// The form with these sorted options, if it is stored and is not a `Nus`.
    pub fn find(&self, options: &[Options; 2]) -> Option<Id> {
        let (shard, tag) = self.lock_shard(options);
        self.find_in(&shard, tag, |form| form.has_options(options))
    }

    /// The high half of the hash chooses the shard, and the low half is the tag.
    fn lock_shard(&self, key: &impl Hash) -> (MutexGuard<'_, Shard>, Tag) {
        let hash = self.hasher.hash_one(key);
        (self.index[(hash >> 32) as usize % SHARDS].lock(), Tag(hash as u32))
    }

    #[inline]
    fn find_in(&self, shard: &Shard, tag: Tag, is_it: impl Fn(&Form) -> bool) -> Option<Id> {
        let matches = |&(id, stored): &(Id, Tag)| stored == tag && is_it(self.form(id));
        shard.find(tag.as_hash(), matches).map(|&(id, _)| id)
    }

    /// The stored form that `is_it` accepts, or else a new one from `make`.
    fn intern(
        &self,
        key: &impl Hash,
        is_it: impl Fn(&Form) -> bool,
        make: impl FnOnce() -> Form,
        budget: &Budget,
    ) -> Result<Id> {
        let (mut shard, tag) = self.lock_shard(key);
        if let Some(id) = self.find_in(&shard, tag, is_it) {
            return Ok(id);
        }
        let form = make();
        self.pay(FORM_BYTES + form.list.get().map_or(0, OptionList::owned_bytes), budget)?;
        let place = self.forms.push(form);
        let id = Id(u32::try_from(place).map_err(|_| Error::overflow("the number of values"))?);
        shard.insert_unique(tag.as_hash(), (id, tag), |(_, tag)| tag.as_hash());
        Ok(id)
    }

    fn pay(&self, bytes: usize, budget: &Budget) -> Result<()> {
        self.ledger.take(bytes, budget, || format!("the store already holds {} values", self.len()))
    }
}
