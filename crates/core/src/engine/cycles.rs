//! Finds a cycle on a search's stack at no cost to an ordinary step.
//!
//! A search that enters a cycle goes deeper for ever. So it is enough to look for a repeated
//! position each time the stack is twice as deep as at the last look, and all the looks together
//! cost no more than two passes over the deepest stack.

use std::{fmt::Debug, hash::Hash};

use hashbrown::{HashTable, hash_table::Entry};

use super::hash;
use crate::{Error, Result};

/// Most games are shallower than this, and never pay for a look.
const FIRST_LOOK: usize = 64;

pub(super) struct CycleWatch {
    next_look: usize,
}

impl CycleWatch {
    /// What a look takes: a hash table of depths that may be only half full.
    pub const BYTES_A_FRAME: usize = 2 * (size_of::<usize>() + 1);

    pub fn new() -> Self {
        Self { next_look: FIRST_LOOK }
    }

    /// Fails if a look is due, and finds a position twice among those at the depths below `depth`.
    #[inline]
    pub fn check<'a, K: Eq + Hash + Debug + 'a>(
        &mut self,
        depth: usize,
        at: impl Fn(usize) -> &'a K,
    ) -> Result<()> {
        if depth < self.next_look {
            return Ok(());
        }
        self.next_look *= 2;
        match first_repeat(depth, &|place| hash(at(place)), &|a, b| at(a) == at(b)) {
            Some(place) => Err(Error::cycle(at(place))),
            None => Ok(()),
        }
    }
}

/// The first place below `len` that is the `same` as an earlier one.
#[cold]
fn first_repeat(
    len: usize,
    hash_at: &dyn Fn(usize) -> u64,
    same: &dyn Fn(usize, usize) -> bool,
) -> Option<usize> {
    let mut seen = HashTable::with_capacity(len);
    for place in 0..len {
        match seen.entry(hash_at(place), |&other| same(place, other), |&other| hash_at(other)) {
            Entry::Occupied(_) => return Some(place),
            Entry::Vacant(entry) => entry.insert(place),
        };
    }
    None
}
