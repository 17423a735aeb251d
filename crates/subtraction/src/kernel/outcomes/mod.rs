//! Wins and losses, a bit for each heap.
//!
//! A heap is lost exactly when no move leads to a lost heap. With the lost heaps kept as bits, one
//! vector OR applies a move to 512 heaps.

mod moves;
mod windows;

use std::iter::Peekable;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::Bits;
pub(super) use moves::Moves;
use moves::{Band, SPAN, TILE, TILE_VECTORS, TILE_WORDS};
use windows::Windows;

use super::LONGEST_STEP;

/// A bit for each heap of a tile.
type Tile = [u64; TILE_WORDS];

/// Moves that are not kept are listed again for each step, and applied this many bytes at a time.
const LISTED_AT_ONCE: usize = 1 << 16;

const _: () = assert!(Bits::MARGIN == TILE, "a window may begin up to a tile before heap 0");

/// Extends `won` to `len`, which is at most a step away, by `moves` and the `others` that those
/// leave out. The heaps below `ends` are won.
pub(super) fn extend(
    level: Level,
    moves: &Moves,
    others: impl Iterator<Item = usize>,
    ends: usize,
    won: &mut Bits,
    len: usize,
    budget: &Budget,
) -> Result<()> {
    debug_assert!(len - won.len() <= LONGEST_STEP);
    // Starting at a whole word recomputes a few heaps, and keeps every tile aligned.
    let start = won.len() / 64 * 64;
    let first = Bits::MARGIN + start;
    let tiles = (len - start).div_ceil(TILE);
    let mut open = vec![[!0; TILE_WORDS]; tiles];
    for (word, heap) in open.as_flattened_mut().iter_mut().zip((start..ends).step_by(64)) {
        *word = if ends - heap >= 64 { 0 } else { !0 << (ends - heap) };
    }
    let (within, beyond) =
        moves.bands.split_at(moves.bands.partition_point(|band| band.least < tiles * TILE));
    won.sieve(len, |lost| {
        lost.resize((first + tiles * TILE) / 64 + 1, 0);
        let mut sieve = Sieve { lost };
        sieve.share_out(level, first, beyond, &mut open, budget)?;
        let mut others = others.peekable();
        while others.peek().is_some() {
            sieve.share_out(level, first, &some_bands(&mut others), &mut open, budget)?;
        }
        for (place, open) in (first..).step_by(SPAN * TILE).zip(open.chunks_mut(SPAN)) {
            dispatch!(level, simd => {
                sieve.rule_out(simd, place, within, open);
                for (tile, open) in open.iter_mut().enumerate() {
                    sieve.settle(simd, moves, place + tile * TILE, open);
                }
            });
            budget.check()?;
        }
        Ok(())
    })
}

fn some_bands(sizes: &mut Peekable<impl Iterator<Item = usize>>) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut bytes = 0;
    while bytes < LISTED_AT_ONCE
        && let Some(band) = Band::next(sizes)
    {
        bytes += band.bytes();
        bands.push(band);
    }
    bands
}

/// The lost heaps, after one empty tile that stands for the heaps below 0.
struct Sieve<'a> {
    lost: &'a mut [u64],
}

impl Sieve<'_> {
    /// As [`rule_out`](Self::rule_out), on all threads, for moves that reach back past all the tiles.
    fn share_out(
        &self,
        level: Level,
        place: usize,
        bands: &[Band],
        tiles: &mut [Tile],
        budget: &Budget,
    ) -> Result<()> {
        if bands.is_empty() {
            return Ok(());
        }
        budget.share_out(tiles.chunks_mut(SPAN).enumerate(), |(span, open)| {
            dispatch!(level, simd => self.rule_out(simd, place + span * SPAN * TILE, bands, open));
            budget.check()
        })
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
                        self.lost,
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
            won.add(self.lost, place - size);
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
