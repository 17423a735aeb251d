//! A set's moves, sorted by how many heaps can be sieved at once with them.

use super::windows::GRAIN;

/// The vectors in a tile, and its words and heaps.
pub(super) const TILE_VECTORS: usize = 8;
pub(super) const TILE_WORDS: usize = 8 * TILE_VECTORS;
pub(super) const TILE: usize = 64 * TILE_WORDS;

/// The tiles in a span.
pub(super) const SPAN: usize = 8;

/// The moves of a band differ by less than this, so that all they read for a span stays in the
/// first-level cache.
const BAND: usize = 160_000;

/// A move serves a block of heaps at once if it is at least as long as the block.
pub(in crate::kernel) struct Moves {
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
    pub largest: usize,
}

/// Some moves of similar size.
pub(in crate::kernel) struct Band {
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
        Self { least: sizes.first().copied().unwrap_or(0), groups }
    }
}

impl Moves {
    /// Sorts moves that are given in rising order.
    pub fn new(sizes: &[usize]) -> Self {
        let count_below = |size| sizes.partition_point(|&other| other < size);
        let between = |low, high| &sizes[count_below(low)..count_below(high)];
        let (mut bands, mut rest) = (Vec::new(), between(SPAN * TILE, usize::MAX));
        while let Some(least) = rest.first() {
            let count = rest.partition_point(|size| size - least < BAND).max(16).min(rest.len());
            bands.push(Band::new(&rest[..count]));
            rest = &rest[count..];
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
            largest: sizes.last().copied().unwrap_or(0),
        }
    }
}
