//! Wins and losses, a bit for each heap.
//!
//! A heap is lost exactly when no move leads to a lost heap. With the lost heaps kept as bits, one
//! vector OR applies a move to 512 heaps.

mod moves;
mod windows;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::Bits;
pub(super) use moves::Moves;
use moves::{Band, SPAN, TILE, TILE_VECTORS, TILE_WORDS};
use windows::Windows;

/// A bit for each heap of a tile.
type Tile = [u64; TILE_WORDS];

/// The lost heaps, after one empty tile that stands for the heaps below 0.
#[derive(Default)]
pub(super) struct Sieve {
    lost: Vec<u64>,
    /// The heap at which `lost` begins. Earlier ones are out of reach.
    origin: usize,
    /// The heaps below this are in `lost`.
    known: usize,
}

impl Sieve {
    /// Extends `won` to `len`. The heaps below `ends` are won.
    pub fn extend(
        &mut self,
        level: Level,
        moves: &Moves,
        ends: usize,
        won: &mut Bits,
        len: usize,
        budget: &Budget,
    ) -> Result<()> {
        // Starting at a whole word recomputes a few heaps, and keeps every tile aligned.
        let start = won.len() / 64 * 64;
        let (first, tiles) = (self.recall(won, start, moves.largest), (len - start).div_ceil(TILE));
        self.lost.resize((first + tiles * TILE) / 64 + 1, 0);
        let mut open = vec![[!0; TILE_WORDS]; tiles];
        for (word, heap) in open.as_flattened_mut().iter_mut().zip((start..ends).step_by(64)) {
            *word = if ends - heap >= 64 { 0 } else { !0 << (ends - heap) };
        }

        // The moves that reach back past all of these heaps are shared among the threads.
        let (within, beyond) =
            moves.bands.split_at(moves.bands.partition_point(|band| band.least < tiles * TILE));
        if !beyond.is_empty() {
            let task = |(span, open)| {
                dispatch!(level, simd => self.rule_out(simd, first + span * SPAN * TILE, beyond, open));
                budget.check()
            };
            budget.share_out(open.chunks_mut(SPAN).enumerate(), task)?;
        }
        for (place, open) in (first..).step_by(SPAN * TILE).zip(open.chunks_mut(SPAN)) {
            dispatch!(level, simd => {
                self.rule_out(simd, place, within, open);
                for (tile, open) in open.iter_mut().enumerate() {
                    self.settle(simd, moves, place + tile * TILE, open);
                }
            });
            budget.check()?;
        }
        won.extend_words(self.lost[first / 64..].iter().map(|lost| !lost), len);
        Ok(())
    }

    /// Makes `lost` hold just the `reach` or more heaps before `start`, and returns the place of `start`.
    fn recall(&mut self, won: &Bits, start: usize, reach: usize) -> usize {
        let origin = start.saturating_sub(reach) / 64 * 64;
        if origin != self.origin || self.known > start {
            (self.origin, self.known) = (origin, origin);
        }
        self.lost.resize(TILE_WORDS + (self.known - origin) / 64, 0);
        self.lost.extend(won.words()[self.known / 64..start / 64].iter().map(|won| !won));
        self.known = start;
        TILE + start - origin
    }

    /// Takes from the tiles at `place` the heaps that reach a lost one by a move of these bands.
    #[inline(always)]
    fn rule_out<S: Simd>(&self, simd: S, place: usize, bands: &[Band], tiles: &mut [Tile]) {
        for band in bands.iter().take_while(|band| band.least < place + SPAN * TILE) {
            for (tile, open) in tiles.iter_mut().enumerate() {
                let byte = (place + tile * TILE) / 8;
                let mut won = Windows::<S, TILE_VECTORS>::new(simd);
                for (shift, group) in &band.groups {
                    won.add_alike(
                        &self.lost,
                        *shift,
                        group.iter().map_while(|&back| byte.checked_sub(back)),
                    );
                }
                let won = won.finish();
                for (word, open) in open.iter_mut().enumerate() {
                    *open &= !won.as_flattened()[word];
                }
            }
        }
    }

    /// The 512 heaps from `place` on that reach a heap known to be lost by one of these moves.
    #[inline(always)]
    fn won_by<S: Simd>(&self, simd: S, place: usize, sizes: &[usize]) -> u64x8<S> {
        let mut won = Windows::new(simd);
        for size in sizes {
            won.add(&self.lost, place - size);
        }
        let [won] = won.finish();
        won.simd_into(simd)
    }

    /// Finds the lost heaps among `open`, those of the tile at `place` that no band rules out.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, moves: &Moves, place: usize, open: &mut Tile) {
        self.rule_out(simd, place, std::slice::from_ref(&moves.tile), std::slice::from_mut(open));
        // What short moves win in the next eight words.
        let mut ahead = self.won_by(simd, place, &moves.short);
        for (vector, open) in open.as_chunks::<8>().0.iter().enumerate() {
            ahead |= self.won_by(simd, place + 512 * vector, &moves.vector);
            for (word, lost) in self.lost[place / 64 + 8 * vector..][..8].iter_mut().enumerate() {
                let mut free = open[word] & !ahead[0];
                ahead = ahead.slide::<1>(0);
                while free != 0 {
                    let heap = free.trailing_zeros();
                    *lost |= 1 << heap;
                    ahead |= u64x8::load_array_ref(simd, &moves.reach[heap as usize]);
                    free &= (free - 1) & !(moves.within_word << heap);
                }
            }
        }
    }
}
