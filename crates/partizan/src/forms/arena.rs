//! Where forms are kept. Any thread can add one, and reading takes no lock.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use grundy_core::{
    Error, Result,
    engine::{Budget, Memo},
};
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::{Notes, Nus};
use crate::{Dyadic, Side};

const SHARDS: usize = 64;

/// A canonical form, so two are the same value exactly when they are equal. The default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub const ZERO: Self = Self(0);
}

pub(crate) type Options = SmallVec<[Id; 16]>;

pub(crate) struct Form {
    /// The left stop and the right stop.
    pub stops: [Dyadic; 2],
    pub nus: Option<Nus>,
    /// How many options are Left's, and all of them. A `Nus` gets them when they are first needed.
    options: OnceLock<(usize, SmallVec<[Id; 4]>)>,
}

fn joined([left, right]: &[Options; 2]) -> (usize, SmallVec<[Id; 4]>) {
    (left.len(), left.iter().chain(right).copied().collect())
}

fn of_side((lefts, all): &(usize, SmallVec<[Id; 4]>), side: Side) -> &[Id] {
    if side == Side::Left { &all[..*lefts] } else { &all[*lefts..] }
}

impl Form {
    #[inline]
    pub fn options(&self, side: Side) -> Option<&[Id]> {
        self.options.get().map(|options| of_side(options, side))
    }

    #[inline]
    pub fn as_number(&self) -> Option<Dyadic> {
        self.nus.filter(|nus| nus.is_number()).map(|nus| nus.number)
    }
}

#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(Mutex<T>);

impl<T> Padded<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Arena {
    forms: boxcar::Vec<Form>,
    /// Each form with the low half of its hash.
    index: [Padded<HashTable<(Id, u32)>>; SHARDS],
    hasher: DefaultHashBuilder,
    bytes: AtomicUsize,
    pub(super) sums: Memo<(Id, Id), Id>,
    notes: [Padded<Notes>; SHARDS],
}

fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Arena {
    pub fn new() -> Self {
        let (index, notes) = (
            std::array::from_fn(|_| Padded::default()),
            std::array::from_fn(|_| Padded::default()),
        );
        let zero =
            Form { stops: [Dyadic::ZERO; 2], nus: Some(Nus::default()), options: OnceLock::new() };
        Self {
            forms: boxcar::vec![zero],
            index,
            hasher: Default::default(),
            bytes: 0.into(),
            sums: Memo::forgetful(),
            notes,
        }
    }

    pub fn len(&self) -> usize {
        self.forms.count()
    }

    #[inline]
    pub fn form(&self, id: Id) -> &Form {
        &self.forms[id.0 as usize]
    }

    /// This thread's usual notes, or any that are free.
    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        let usual = rayon::current_thread_index().unwrap_or(0);
        let free =
            (usual..usual + SHARDS).find_map(|slot| self.notes[slot % SHARDS].0.try_lock().ok());
        free.unwrap_or_else(|| self.notes[usual % SHARDS].lock())
    }

    pub fn list_options<'a>(&self, form: &'a Form, options: &[Options; 2], side: Side) -> &'a [Id] {
        self.bytes.fetch_add(size_of::<Id>() * (options[0].len() + options[1].len()), Relaxed);
        of_side(form.options.get_or_init(|| joined(options)), side)
    }

    pub fn intern_nus(&self, nus: Nus, budget: &Budget) -> Result<Id> {
        if nus == Nus::default() {
            return Ok(Id::ZERO);
        }
        let make = || Form { stops: [nus.number; 2], nus: Some(nus), options: OnceLock::new() };
        self.intern(&nus, |form| form.nus == Some(nus), make, budget)
    }

    /// The form with these sorted options, which are canonical and are not those of a `Nus`.
    pub fn intern_options(
        &self,
        options: &[Options; 2],
        stops: [Dyadic; 2],
        budget: &Budget,
    ) -> Result<Id> {
        let make = || Form { stops, nus: None, options: joined(options).into() };
        self.intern(options, |form| has_options(form, options), make, budget)
    }

    /// The form with these sorted options, if it is stored and is not a `Nus`.
    pub fn find(&self, options: &[Options; 2]) -> Option<Id> {
        let (shard, tag) = self.place(options);
        shard
            .find(spread(tag), |entry| entry.1 == tag && has_options(self.form(entry.0), options))
            .map(|entry| entry.0)
    }

    fn place(&self, key: &impl Hash) -> (MutexGuard<'_, HashTable<(Id, u32)>>, u32) {
        let hash = self.hasher.hash_one(key);
        (self.index[(hash >> 32) as usize % SHARDS].lock(), hash as u32)
    }

    fn intern(
        &self,
        key: &impl Hash,
        is_it: impl Fn(&Form) -> bool,
        make: impl FnOnce() -> Form,
        budget: &Budget,
    ) -> Result<Id> {
        let (mut shard, tag) = self.place(key);
        if let Some(entry) =
            shard.find(spread(tag), |entry| entry.1 == tag && is_it(self.form(entry.0)))
        {
            return Ok(entry.0);
        }
        let form = make();
        let bytes = size_of::<Form>()
            + 32
            + form.options.get().map_or(0, |options| size_of_val(&options.1[..]));
        if self.bytes.fetch_add(bytes, Relaxed) > budget.memory() / 2 {
            self.bytes.fetch_sub(bytes, Relaxed);
            return Err(Error::memory(
                budget.memory(),
                format!("the store already holds {} values", self.len()),
            ));
        }
        let id = u32::try_from(self.forms.push(form))
            .map(Id)
            .map_err(|_| Error::overflow("the number of values"))?;
        shard.insert_unique(spread(tag), (id, tag), |entry| spread(entry.1));
        Ok(id)
    }
}

fn has_options(form: &Form, options: &[Options; 2]) -> bool {
    form.nus.is_none()
        && Side::BOTH.iter().all(|&side| form.options(side) == Some(&options[side as usize]))
}
