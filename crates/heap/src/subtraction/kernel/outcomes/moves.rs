//! A set's moves, sorted by how many heaps can be sieved at once with them.

use std::iter::{Peekable, from_fn};

use super::{super::LONGEST_STEP, windows::GRAIN};

/// The vectors in a tile, and its heaps. A longer tile would not stay in registers.
pub(super) const TILE_VECTORS: usize = 8;
pub(super) const TILE: usize = 512 * TILE_VECTORS;

/// The tiles in a span.
pub(super) const SPAN: usize = 8;

/// The moves of a band differ by less than this, so that all they read for a span stays in the
/// first-level cache.
const BAND: usize = 160_000;

/// The moves that a band takes even if they are far apart, and the most that it takes.
const SMALLEST_BAND: usize = 16;
const LARGEST_BAND: usize = 1 << 14;

/// A move of this size reaches back past all the heaps of a step.
const FAR: usize = LONGEST_STEP + TILE;

/// A move serves a block of heaps at once if it is at least as long as the block.
pub(in crate::subtraction::kernel) struct Moves {
    /// The moves below 64, a bit each.
    pub within_word: u64,
    /// The moves that cross no vector, and for each place in a word, what they reach from there
    /// in the next eight words.
    pub short: Vec<usize>,
    pub reach: Vec<[u64; 8]>,
    /// The moves that cross a vector but not a tile.
    pub vector: Vec<usize>,
    /// The moves that cross a tile but not a span.
    pub tile: Band,
    /// The moves that cross a span.
    pub bands: Vec<Band>,
    /// The memory that the bands of far moves take.
    pub far_bytes: usize,
    /// The first far move that there was no room to keep.
    pub left_out_from: Option<usize>,
}

/// Some moves of similar size.
pub(in crate::subtraction::kernel) struct Band {
    pub least: usize,
    /// For each shift that they need, the bytes that those moves reach back, least first.
    pub groups: Vec<(u32, Vec<usize>)>,
}

impl Band {
    fn new(sizes: &[usize]) -> Self {
        let mut groups: Vec<_> = (0..GRAIN as u32).map(|shift| (shift, Vec::new())).collect();
        for size in sizes {
            groups[size.wrapping_neg() % GRAIN].1.push(size.next_multiple_of(GRAIN) / 8);
        }
        groups.retain(|(_, group)| !group.is_empty());
        groups.iter_mut().for_each(|(_, group)| group.shrink_to_fit());
        Self { least: sizes.first().copied().unwrap_or(0), groups }
    }

    /// Takes the next band from moves that come in rising order.
    pub fn next(sizes: &mut Peekable<impl Iterator<Item = usize>>) -> Option<Self> {
        let least = *sizes.peek()?;
        let belongs = |count, size: &usize| count < SMALLEST_BAND || size - least < BAND;
        let band = (0..LARGEST_BAND).map_while(|count| sizes.next_if(|size| belongs(count, size)));
        Some(Self::new(&Vec::from_iter(band)))
    }

    pub fn bytes(&self) -> usize {
        let lists: usize = self.groups.iter().map(|(_, group)| size_of_val(&group[..])).sum();
        // An allocator's own bytes for a list are fewer than those of its entry.
        size_of::<Self>() + 2 * GRAIN * size_of::<(u32, Vec<usize>)>() + lists
    }
}

impl Moves {
    /// Sorts moves that are given in rising order, and keeps the far ones that fit `spare` bytes.
    pub fn new(sizes: impl Iterator<Item = usize>, spare: usize) -> Self {
        let mut rest = sizes.peekable();
        let sizes = Vec::from_iter(from_fn(|| rest.next_if(|&size| size < SPAN * TILE)));
        let count_below = |size| sizes.partition_point(|&other| other < size);
        let between = |low, high| &sizes[count_below(low)..count_below(high)];
        let mut bands = Vec::new();
        let mut far_bytes = 0;
        let mut left_out_from = None;
        while let Some(band) = Band::next(&mut rest) {
            let bytes = if band.least < FAR { 0 } else { band.bytes() };
            if far_bytes + bytes > spare {
                left_out_from = Some(band.least);
                break;
            }
            far_bytes += bytes;
            bands.push(band);
        }
        let short = between(0, 512);
        let reach = |place: usize| {
            let mut words = [0; 9];
            short.iter().for_each(|size| words[(place + size) / 64] |= 1 << ((place + size) % 64));
            std::array::from_fn(|word| words[word + 1])
        };
        Self {
            within_word: between(0, 64).iter().map(|size| 1 << size).sum(),
            reach: (0..64).map(reach).collect(),
            short: short.into(),
            vector: between(512, TILE).into(),
            tile: Band::new(between(TILE, SPAN * TILE)),
            bands,
            far_bytes,
            left_out_from,
        }
    }
}
