//! Where forms are kept. Any thread can add one, and reading takes no lock.

use std::{
    hash::{BuildHasher, Hash},
    iter::zip,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use grundy_core::{
    Error, Result,
    engine::{Budget, Memo},
};
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::{
    Notes, Nus,
    memory::{Ledger, heap_bytes},
};
use crate::{Dyadic, Side};

const SHARDS: usize = 64;

/// A form, its flag in the list of forms, and its entry in an index that has just doubled. The
/// list doubles too, but the system gives it memory only as it fills.
const FORM_BYTES: usize = size_of::<Form>() + 8 + 21;

/// A canonical form, so two are the same value exactly when they are equal. The default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub const ZERO: Self = Self(0);
}

pub(crate) type Options = SmallVec<[Id; 16]>;

/// How many options two lists begin with in common.
pub(super) fn shared_start(a: &[Id], b: &[Id]) -> usize {
    /// So many are compared without a branch, which lets the compiler use vector instructions.
    const CHUNK: usize = 32;
    let same = |(a, b): &(&[Id; CHUNK], &[Id; CHUNK])| {
        (0..CHUNK).fold(0, |differences, place| differences | (a[place].0 ^ b[place].0)) == 0
    };
    let whole = CHUNK * zip(a.as_chunks().0, b.as_chunks().0).take_while(same).count();
    whole + zip(&a[whole..], &b[whole..]).take_while(|(a, b)| a == b).count()
}

pub(crate) struct Form {
    /// The left stop and the right stop.
    pub stops: [Dyadic; 2],
    pub nus: Option<Nus>,
    /// How many options are Left's, and all of them. A `Nus` gets them when they are first needed.
    options: OnceLock<(usize, SmallVec<[Id; 4]>)>,
}

fn joined([left, right]: &[Options; 2]) -> (usize, SmallVec<[Id; 4]>) {
    let mut all = SmallVec::with_capacity(left.len() + right.len());
    all.extend_from_slice(left);
    all.extend_from_slice(right);
    (left.len(), all)
}

/// What a list of options takes outside its form.
fn spilled_bytes((_, all): &(usize, SmallVec<[Id; 4]>)) -> usize {
    if all.spilled() { heap_bytes(size_of_val(&all[..])) } else { 0 }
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
    pub ledger: Ledger,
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
            ledger: Ledger::default(),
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
    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        let usual = rayon::current_thread_index().unwrap_or(0);
        let free =
            (usual..usual + SHARDS).find_map(|slot| self.notes[slot % SHARDS].0.try_lock().ok());
        free.unwrap_or_else(|| self.notes[usual % SHARDS].lock())
    }

    /// The notes that no thread is using.
    pub(super) fn idle_notes(&self) -> impl Iterator<Item = MutexGuard<'_, Notes>> {
        self.notes.iter().filter_map(|notes| notes.0.try_lock().ok())
    }

    pub fn list_options<'a>(
        &self,
        form: &'a Form,
        options: &[Options; 2],
        side: Side,
        budget: &Budget,
    ) -> Result<&'a [Id]> {
        let options = joined(options);
        self.pay(spilled_bytes(&options), budget)?;
        Ok(of_side(form.options.get_or_init(|| options), side))
    }

    fn pay(&self, bytes: usize, budget: &Budget) -> Result<()> {
        self.ledger.take(bytes, budget, || format!("the store already holds {} values", self.len()))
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
        self.pay(FORM_BYTES + form.options.get().map_or(0, spilled_bytes), budget)?;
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
