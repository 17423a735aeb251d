//! A set's moves, sorted by how many heaps can be sieved at once with them.

use crate::amounts::Run;

/// The vectors in a tile, and its words and heaps.
pub(super) const TILE_VECTORS: usize = 4;
pub(super) const TILE_WORDS: usize = 8 * TILE_VECTORS;
pub(super) const TILE: usize = 64 * TILE_WORDS;

/// A move serves a block of heaps at once if it is at least as long as the block.
pub(super) struct Moves {
    /// The moves below 64, a bit each.
    pub within_word: u64,
    /// The moves that span a word but not a vector.
    pub word: Vec<usize>,
    /// The moves that span a vector but not a tile.
    pub vector: Vec<usize>,
    /// The moves that span a tile.
    pub tile: Vec<usize>,
    pub largest: usize,
    /// Every move as a bit, with a tile to spare; empty unless there are many.
    pub bits: Vec<u64>,
}

impl Moves {
    pub fn new(runs: &[Run]) -> Self {
        let all = runs.iter().flat_map(|&(low, high)| low as usize..=high as usize);
        let between = |low, high| -> Vec<_> {
            all.clone().take_while(|&size| size < high).filter(|&size| size >= low).collect()
        };
        let (largest, tile) =
            (runs.last().map_or(0, |run| run.1 as usize), between(TILE, usize::MAX));
        let mut bits = Vec::new();
        if tile.len() > 256 {
            bits.resize(largest / 64 + TILE_WORDS + 2, 0);
            all.clone().for_each(|size| bits[size / 64] |= 1 << (size % 64));
        }
        let within_word = between(0, 64).iter().map(|size| 1 << size).sum();
        Self {
            within_word,
            word: between(64, 512),
            vector: between(512, TILE),
            tile,
            largest,
            bits,
        }
    }
}
