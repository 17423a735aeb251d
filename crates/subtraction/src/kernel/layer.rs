//! The sieve for one value.
//!
//! Among the heaps that no smaller value has claimed, a heap has this value exactly when no move
//! leads to a heap that has it. With those heaps kept as bits, one vector OR applies a move to 512.

use fearless_simd::Simd;
use grundy_heap::engine::or_windows;

use super::moves::{Moves, TILE, TILE_VECTORS, TILE_WORDS};

/// A bit for each heap of a tile.
pub(super) type Tile = [u64; TILE_WORDS];

/// The heaps known to have one value. Places count from an origin, and the first tile is empty.
pub(super) struct Layer<'a> {
    moves: &'a Moves,
    pub plane: Vec<u64>,
    /// The set bits of `plane`, while they are fewer than the moves. It is then cheaper to shift
    /// the moves by each member than the members by each move.
    members: Option<Vec<usize>>,
}

impl<'a> Layer<'a> {
    pub fn new(moves: &'a Moves, words: usize) -> Self {
        Self { moves, plane: vec![0; words + 1], members: None }
    }

    /// Begins a sieve, once the first `words` of the plane hold the history.
    #[inline(always)]
    pub fn begin(&mut self, words: usize) {
        self.plane[words..].fill(0);
        self.members = None;
        let history = &self.plane[..words];
        if !self.moves.bits.is_empty()
            && history.iter().map(|word| word.count_ones() as usize).sum::<usize>()
                < self.moves.tile.len()
        {
            self.members = Some(places(history, 0).collect());
        }
    }

    pub fn is_sparse(&self) -> bool {
        self.members.is_some()
    }

    /// The heaps of the tile at `place` that reach a member by a long move of one of these sizes.
    /// A sparse layer applies the moves of all sizes.
    #[inline(always)]
    pub fn cover<S: Simd>(&self, simd: S, place: usize, sizes: std::ops::Range<usize>) -> Tile {
        let covered: [_; TILE_VECTORS] = if let Some(members) = &self.members {
            let first = members.partition_point(|member| member + self.moves.largest < place);
            or_windows(simd, &self.moves.bits, members[first..].iter().map(|member| place - member))
        } else {
            let count_below = |size| self.moves.tile.partition_point(|&other| other < size);
            let end = count_below(sizes.end.min(place));
            let sizes = &self.moves.tile[count_below(sizes.start).min(end)..end];
            or_windows(simd, &self.plane, sizes.iter().map(|size| place - size))
        };
        std::array::from_fn(|word| covered[word / 8][word % 8])
    }

    /// Finds the members among `open`, the heaps of the tile at `place` that no long move rules out.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, place: usize, open: &Tile) -> &[u64] {
        let Moves { within_word, word: word_moves, vector: vector_moves, .. } = self.moves;
        let first = place / 64;
        let reach = |member: u32| u128::from(*within_word) << member;
        let mut carry = places(&self.plane[first - 1..first], 0)
            .fold(0, |carry, member| carry | (reach(member as u32) >> 64) as u64);
        for (vector, open) in open.as_chunks::<8>().0.iter().enumerate() {
            let starts = vector_moves.iter().map(|size| place + 512 * vector - size);
            let [covered] = or_windows(simd, &self.plane, starts);
            for offset in 0..8 {
                let word = first + 8 * vector + offset;
                let mut free = open[offset] & !covered[offset] & !std::mem::take(&mut carry);
                if free == 0 {
                    continue;
                }
                for size in word_moves {
                    let start = 64 * word - size;
                    let pair = &self.plane[start / 64..][..2];
                    free &= !(((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (start % 64))
                        as u64);
                }
                let mut members = if *within_word == 0 { std::mem::take(&mut free) } else { 0 };
                while free != 0 {
                    let member = free.trailing_zeros();
                    members |= 1 << member;
                    carry |= (reach(member) >> 64) as u64;
                    free &= (free - 1) & !(within_word << member);
                }
                self.plane[word] = members;
            }
        }
        let found = &self.plane[first..first + TILE / 64];
        if let Some(members) = &mut self.members {
            members.extend(places(found, place));
        }
        self.members.take_if(|members| members.len() > 2 * self.moves.tile.len());
        found
    }
}

/// The places of the set bits of `words`, counted from `first`.
#[inline(always)]
pub(super) fn places(words: &[u64], first: usize) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(move |(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| first + 64 * index + rest.trailing_zeros() as usize)
    })
}
