//! The splits that the sparse method examines for every heap.
//!
//! A split that takes `t` and leaves a part `p` gives heap `n` the option `G(p) ^ G(n - t - p)`. With
//! `p` fixed, that is one constant XOR the table at one distance: an [`Anchor`]. In Officers, where
//! a split takes 1, heap 3 is worth 2, so as a part it is the anchor of distance 4 and value 2.
//!
//! Anchors are for the least take. One that takes `s` more gives a heap just the options that the
//! least gave the heap `s` before it, so it needs none of its own.

use crate::{
    engine::{Anchor, Mask, SparseSpace, Values},
    octal::takes::Takes,
};

/// Every split with a rare part, and the witnesses.
#[derive(Clone)]
pub(super) struct Anchors {
    pub mask: Mask,
    /// In rising order of distance.
    pub rare: Vec<Anchor>,
    pub witnesses: Vec<Witness>,
    /// The largest smaller part that a search has needed.
    pub deepest: usize,
}

/// A split with a common part, kept because it has shown a rare value that was hard to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Witness {
    pub anchor: Anchor,
    pub shown: usize,
}

impl Anchors {
    /// The anchors that `mask` calls for in a table that begins with `values`, and no witnesses.
    pub fn new(takes: &Takes, mask: Mask, values: &Values) -> Self {
        debug_assert!(mask.flipped.is_none() || mask.flipped == Mask::flippable_at(&takes.split));
        let mut anchors = Self { mask, rare: Vec::new(), witnesses: Vec::new(), deepest: 0 };
        // Heap 0 is no part of a split.
        for heap in 1..values.len() {
            let value = values.get(heap) as usize;
            if mask.is_rare(value, heap as u64) {
                anchors.rare.push(Self::of_part(takes, heap, value));
            }
        }
        anchors
    }

    pub fn count(&self) -> usize {
        self.rare.len() + self.witnesses.len()
    }

    /// The split that leaves `part`.
    pub fn of_part(takes: &Takes, part: usize, value: usize) -> Anchor {
        Anchor { distance: part + takes.least_split(), value: value as u16 }
    }

    pub fn all(&self) -> impl Iterator<Item = Anchor> {
        self.rare.iter().copied().chain(self.witnesses.iter().map(|witness| witness.anchor))
    }

    pub fn space(&self, takes: &Takes) -> SparseSpace {
        let last_rare = self.rare.last().map_or(0, |last| last.distance - takes.least_split());
        SparseSpace { mask: self.mask, rare: self.rare.len(), last_rare, deepest: self.deepest }
    }
}
