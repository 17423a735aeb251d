//! The sets of values that the anchors give the latest heaps.

use fearless_simd::Level;

use super::plan::Plan;
use crate::engine::{BLOCK, Octet, into_rows};

/// A set of values for each heap of a block, and for the `lead` heaps before it. A split that takes
/// more than the least reads the set of an earlier heap.
pub(super) struct Rows {
    pub lead: usize,
    /// For each 64 values, a word for each of those heaps.
    pub words: Vec<Vec<u64>>,
    /// For each eight values, the octet of their codes, and for each heap of a block which are common.
    sources: Vec<(usize, Octet)>,
    octets: Vec<Octet>,
}

impl Rows {
    /// Empty sets, for blocks that begin at heaps of the same parity as `first`.
    pub fn new(plan: &Plan, lead: usize, first: usize) -> Self {
        let source = |value: usize| {
            let is_common = |bit: &usize, heap| !plan.mask.is_rare(value + bit, heap as u64);
            let common = |heap| (0..8).filter(|bit| is_common(bit, heap)).map(|bit| 1 << bit).sum();
            let bytes: [u8; 2] = [common(first), common(first + 1)];
            (plan.codes.of(value) / 8, Octet(std::array::from_fn(|lane| bytes[lane % 2])))
        };
        Self {
            lead,
            words: vec![vec![0; lead + BLOCK]; plan.span.div_ceil(64)],
            sources: (0..plan.span).step_by(8).map(source).collect(),
            octets: vec![Octet::EMPTY; Octet::count_for(plan.span - 1)],
        }
    }

    /// Adds a value to the set at a place, if the sets go that far.
    #[inline(always)]
    pub fn insert(&mut self, place: usize, value: usize) {
        if let Some(word) = self.words.get_mut(value / 64) {
            word[place] |= 1 << (value % 64);
        }
    }

    /// Moves on to the next block, which has `seen` these common codes and then these rare ones.
    #[inline(always)]
    pub fn enter(&mut self, level: Level, seen: &[Octet]) {
        let (common, rare) = seen.split_at(seen.len() / 2);
        for (octet, (source, is_common)) in self.octets.iter_mut().zip(&self.sources) {
            let (common, rare) = (common[*source].0, rare[*source].0);
            octet.0 = std::array::from_fn(|lane| {
                common[lane] & is_common.0[lane] | rare[lane] & !is_common.0[lane]
            });
        }
        for (word, octets) in self.words.iter_mut().zip(self.octets.chunks(8)) {
            if self.lead > 0 {
                word.copy_within(BLOCK.., 0);
            }
            into_rows(level, octets, word[self.lead..].as_chunks_mut().0);
        }
    }
}
