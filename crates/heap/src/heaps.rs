//! A position of a heap game.

use std::{fmt, ops::Deref};

use smallvec::SmallVec;

/// Some heaps, as a slice of their sizes in rising order. Empty heaps are left out.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heaps(SmallVec<[u64; 3]>);

impl Heaps {
    /// These heaps, with one of size `heap` replaced by `leaves`.
    pub(crate) fn replacing(&self, heap: u64, leaves: &Self) -> Self {
        let at = self.partition_point(|&other| other < heap);
        let others = self.iter().enumerate().filter(|&(index, _)| index != at);
        others.map(|(_, &other)| other).chain(leaves.iter().copied()).collect()
    }

    pub(crate) fn owned_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() * size_of::<u64>() } else { 0 }
    }
}

impl FromIterator<u64> for Heaps {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        let mut heaps = SmallVec::<[u64; 3]>::new();
        sizes.into_iter().filter(|&size| size > 0).for_each(|size| heaps.push(size));
        if !heaps.is_sorted() {
            heaps.sort_unstable();
        }
        Self(heaps)
    }
}

impl<const N: usize> From<[u64; N]> for Heaps {
    #[inline]
    fn from(sizes: [u64; N]) -> Self {
        sizes.into_iter().collect()
    }
}

impl Deref for Heaps {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
