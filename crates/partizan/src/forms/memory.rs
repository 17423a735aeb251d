//! How a store divides its memory limit.
//!
//! What can be forgotten has a fixed share: an eighth for sums, and an eighth for the caches of all
//! threads. Everything else draws on the other three quarters as it needs them: the forms, the
//! memos of evaluators, and the stack and tables of each call.

use std::{
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use grundy_core::{Error, Result, engine::Budget};
use hashbrown::HashMap;

use crate::Thermograph;

/// The limit is divided by these.
pub(super) const SUMS_SHARE: usize = 8;
pub(super) const CACHES_SHARE: usize = 8;

/// The frames of one level of a sum, which has the largest.
pub(super) const STACK_BYTES_PER_LEVEL: usize = 1536;

/// The bytes that a store has in use.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Ledger {
    /// What cannot be forgotten.
    needed: AtomicUsize,
    /// What the caches of all threads hold.
    pub(super) cached: AtomicUsize,
}

/// The bytes for what cannot be forgotten.
fn allowance(budget: &Budget) -> usize {
    let limit = budget.memory();
    limit - limit / SUMS_SHARE - limit / CACHES_SHARE
}

impl Ledger {
    /// Takes bytes for good, or fails with this reason.
    pub fn take(
        &self,
        bytes: usize,
        budget: &Budget,
        reason: impl FnOnce() -> String,
    ) -> Result<()> {
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= allowance(budget));
        if bytes == 0 || self.needed.try_update(Relaxed, Relaxed, add).is_ok() {
            Ok(())
        } else {
            Err(Error::memory(budget.memory(), reason()))
        }
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease { ledger: self, bytes: 0 }
    }
}

/// Bytes that go back to their [`Ledger`] when this is dropped.
pub(crate) struct Lease<'a> {
    ledger: &'a Ledger,
    bytes: usize,
}

impl Lease<'_> {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Takes more bytes, or fails with this reason.
    pub fn grow(
        &mut self,
        bytes: usize,
        budget: &Budget,
        reason: impl FnOnce() -> String,
    ) -> Result<()> {
        self.ledger.take(bytes, budget, reason)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Takes so many sixteenths of the bytes that nothing has taken.
    pub fn grow_by_sixteenths(&mut self, sixteenths: usize, budget: &Budget) {
        let part = |used| allowance(budget).saturating_sub(used) / 16 * sixteenths;
        self.bytes += part(self.ledger.needed.update(Relaxed, Relaxed, |used| used + part(used)));
    }

    /// Gives back all that is above `bytes`.
    #[inline]
    pub fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            self.ledger.needed.fetch_sub(self.bytes - bytes, Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Lease<'_> {
    #[inline]
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// What an allocation takes, with the allocator's header and rounding.
pub(super) fn heap_bytes(asked: usize) -> usize {
    (asked + 8).next_multiple_of(16)
}

/// The size of the new table, if one more entry makes `map` move to one.
#[inline]
pub(super) fn growth<K, V>(map: &HashMap<K, V>) -> usize
where
    K: Eq + std::hash::Hash,
{
    if map.len() == map.capacity() { 2 * map.allocation_size() } else { 0 }
}

/// Something that a call remembers for each position of a value.
pub(super) trait Owner {
    /// What it keeps on the heap.
    fn owned_bytes(&self) -> usize {
        0
    }
}

impl Owner for u32 {}
impl Owner for u64 {}
impl Owner for (usize, usize) {}

impl Owner for Rc<Thermograph> {
    fn owned_bytes(&self) -> usize {
        let [left, right] = self.wall_bytes().map(heap_bytes);
        heap_bytes(size_of::<(usize, usize, Thermograph)>()) + left + right
    }
}
