//! The splits that the sparse method examines for every heap.
//!
//! A split that takes `t` and leaves a part `p` gives heap `n` the option `G(p) ^ G(n - t - p)`. With
//! `p` fixed, that is one constant XOR the table at one distance: an [`Anchor`]. In Officers, where
//! a split takes 1, heap 3 is worth 2, so as a part it is the anchor of distance 4 and value 2.

use crate::engine::{Anchor, BLOCK, Mask, Narrow};

use crate::octal::takes::Takes;

/// Every single take, every split with a rare part, and the witnesses: other splits, kept because
/// they have shown a value that was hard to find.
pub(super) struct Anchors {
    pub mask: Mask,
    /// In rising order of distance, without repeats.
    all: Vec<Anchor>,
    pub witnesses: usize,
}

impl Anchors {
    /// The anchors that `mask` calls for in a table that begins with `cells`, and no witnesses.
    pub fn new<T: Narrow>(takes: &Takes, mask: Mask, cells: &[T]) -> Self {
        debug_assert!(mask.flipped.is_none() || mask.flipped == Mask::flippable_at(&takes.split));
        let mut all: Vec<_> =
            takes.single.iter().map(|&take| Anchor { distance: take, value: 0 }).collect();
        // Heap 0 is no part of a split.
        for (heap, &cell) in cells.iter().enumerate().skip(1) {
            if mask.is_rare(cell.into(), heap as u64) {
                all.extend(Self::of_part(takes, heap, cell.into()));
            }
        }
        all.sort_unstable();
        all.dedup();
        Self { mask, all, witnesses: 0 }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The splits that leave `part`.
    pub fn of_part(takes: &Takes, part: usize, value: usize) -> impl Iterator<Item = Anchor> {
        takes.split.iter().map(move |take| Anchor { distance: part + take, value: value as u16 })
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, anchor: Anchor) -> bool {
        let Err(place) = self.all.binary_search(&anchor) else { return false };
        self.all.insert(place, anchor);
        true
    }

    /// Those whose distance is from `least` and below `end`.
    pub fn between(&self, least: usize, end: usize) -> &[Anchor] {
        let count_below = |distance| self.all.partition_point(|anchor| anchor.distance < distance);
        &self.all[count_below(least)..count_below(end.max(least))]
    }

    /// Those that reach into a heap's own block, farthest first, each as a place among the 64
    /// heaps before it.
    pub fn near<T: Narrow>(&self) -> Vec<(u8, T)> {
        let compact = |&Anchor { distance, value }: &Anchor| {
            Some(((BLOCK - distance) as u8, T::try_from(value.into()).ok()?))
        };
        self.between(0, BLOCK).iter().rev().filter_map(compact).collect()
    }
}
