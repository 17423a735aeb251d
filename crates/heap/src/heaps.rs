//! A position of a heap game.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    hint::cold_path,
    ops::Deref,
};

use grundy_core::{Error, Result};
use smallvec::SmallVec;

/// Some heaps, as a slice of their sizes in rising order. Empty heaps are left out.
#[derive(Clone, PartialEq, Eq)]
pub struct Heaps(Sizes);

/// A table makes one of these for every option of every heap. Where the compiler sees that there
/// are few heaps, it keeps them in registers, and has nothing to drop.
#[derive(Clone, PartialEq, Eq)]
enum Sizes {
    /// In rising order, with a 0 for each heap short of three.
    Few([u64; 3]),
    /// More than three, in rising order, and none of them 0.
    Many(Box<[u64]>),
}

impl Heaps {
    /// The three sizes, with zeros first for heaps that are missing, unless there are more.
    #[inline(always)]
    pub(crate) fn padded(&self) -> Option<[u64; 3]> {
        match self.0 {
            Sizes::Few(sizes) => Some(sizes),
            Sizes::Many(_) => None,
        }
    }

    /// The size of the largest heap, or 0 if there is none.
    #[inline]
    pub(crate) fn largest(&self) -> u64 {
        match &self.0 {
            Sizes::Few([.., largest]) => *largest,
            Sizes::Many(sizes) => sizes.last().copied().unwrap_or(0),
        }
    }

    /// Fails unless a move may leave these of `heap`.
    #[inline]
    pub(crate) fn check_smaller_than(&self, heap: u64) -> Result<()> {
        if self.largest() < heap { Ok(()) } else { Err(not_smaller(self.largest(), heap)) }
    }

    /// These heaps, with one of size `heap` replaced by `leaves`.
    pub(crate) fn replacing(&self, heap: u64, leaves: &Self) -> Self {
        let at = self.partition_point(|&other| other < heap);
        let others = self.iter().enumerate().filter(|&(index, _)| index != at);
        others.map(|(_, &other)| other).chain(leaves.iter().copied()).collect()
    }

    pub(crate) fn owned_bytes(&self) -> usize {
        match &self.0 {
            Sizes::Few(_) => 0,
            Sizes::Many(sizes) => size_of_val(&**sizes),
        }
    }

    #[inline(always)]
    fn one(size: u64) -> Self {
        Self(Sizes::Few([0, 0, size]))
    }

    #[inline(always)]
    fn two(first: u64, second: u64) -> Self {
        Self(Sizes::Few([0, first.min(second), first.max(second)]))
    }

    #[inline(always)]
    fn three(first: u64, second: u64, third: u64) -> Self {
        // Most rules list the parts in order, and a branch then costs less than a sort.
        if first <= second && second <= third {
            return Self(Sizes::Few([first, second, third]));
        }
        cold_path();
        let low = first.min(second);
        let high = first.max(second);
        Self(Sizes::Few([low.min(third), low.max(third).min(high), high.max(third)]))
    }

    /// Any number of heaps in any order, any of which may be empty.
    #[inline(never)]
    fn any(sizes: impl Iterator<Item = u64>) -> Self {
        let mut sizes: SmallVec<[u64; 8]> = sizes.filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        Self(match sizes[..] {
            [] => Sizes::Few([0; 3]),
            [only] => Sizes::Few([0, 0, only]),
            [low, high] => Sizes::Few([0, low, high]),
            [low, middle, high] => Sizes::Few([low, middle, high]),
            _ => Sizes::Many(sizes[..].into()),
        })
    }
}

#[cold]
fn not_smaller(part: u64, heap: u64) -> Error {
    Error::rules(format!("a move leaves {part}, which is not a smaller heap"), &heap)
}

impl Default for Heaps {
    #[inline]
    fn default() -> Self {
        Self(Sizes::Few([0; 3]))
    }
}

impl FromIterator<u64> for Heaps {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        let mut sizes = sizes.into_iter();
        let Some(first) = sizes.next() else { return Self::default() };
        let Some(second) = sizes.next() else { return Self::one(first) };
        let Some(third) = sizes.next() else { return Self::two(first, second) };
        let Some(fourth) = sizes.next() else { return Self::three(first, second, third) };
        Self::any([first, second, third, fourth].into_iter().chain(sizes))
    }
}

impl<const N: usize> From<[u64; N]> for Heaps {
    #[inline(always)]
    fn from(sizes: [u64; N]) -> Self {
        match *sizes.as_slice() {
            [] => Self::default(),
            [only] => Self::one(only),
            [first, second] => Self::two(first, second),
            [first, second, third] => Self::three(first, second, third),
            _ if sizes.is_sorted() && sizes.first() != Some(&0) => {
                Self(Sizes::Many(Box::new(sizes)))
            }
            _ => Self::any(sizes.into_iter()),
        }
    }
}

impl Deref for Heaps {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match &self.0 {
            Sizes::Few(sizes) => &sizes[sizes.iter().filter(|&&size| size == 0).count()..],
            Sizes::Many(sizes) => sizes,
        }
    }
}

impl PartialOrd for Heaps {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Heaps {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

// Each list of sizes has one form, so equal heaps are equal slices.
impl Hash for Heaps {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, RandomState};

    use super::*;

    #[test]
    fn heaps_behave_as_the_sorted_list_of_their_sizes() {
        let mut random = fastrand::Rng::with_seed(1);
        let hasher = RandomState::new();
        let mut last = (Heaps::default(), Vec::new());
        for _ in 0..5_000 {
            let mut sizes: Vec<_> = (0..random.usize(..7)).map(|_| random.u64(..4)).collect();
            let heaps: Heaps = sizes.iter().copied().collect();
            match sizes[..] {
                [a] => assert_eq!(heaps, [a].into()),
                [a, b] => assert_eq!(heaps, [a, b].into()),
                [a, b, c] => assert_eq!(heaps, [a, b, c].into()),
                [a, b, c, d] => assert_eq!(heaps, [a, b, c, d].into()),
                _ => {}
            }
            sizes.retain(|&size| size > 0);
            sizes.sort_unstable();
            assert_eq!(*heaps, sizes);
            assert_eq!(heaps.largest(), sizes.last().copied().unwrap_or(0));
            assert_eq!(format!("{heaps:#?}"), format!("{sizes:#?}"));
            assert_eq!(hasher.hash_one(&heaps), hasher.hash_one(&sizes));
            assert_eq!(heaps.cmp(&last.0), sizes.cmp(&last.1));
            assert_eq!(heaps == last.0, sizes == last.1);
            last = (heaps, sizes);
        }
        assert_eq!(size_of::<Heaps>(), 32);
    }
}
