//! Wins and losses, a bit for each heap.
//!
//! **The idea.** A heap is lost exactly when no move leads to a lost heap. With the lost heaps kept
//! as bits, the heaps that a move wins are those bits shifted by its size, so one vector OR applies
//! a move to 512 heaps. A move can serve a stretch of heaps at once only if it reaches back past all
//! of it, so the stretches are nested, and each move is applied to the largest that it crosses:
//!
//! | Stretch | Heaps | Its moves are applied |
//! |---|---|---|
//! | step | up to 2^18 | by [`Sieve::rule_out`], on all threads |
//! | span | 32,768 | by [`Sieve::rule_out`] |
//! | tile | 4,096 | by [`Sieve::rule_out`] |
//! | vector | 512 | by [`Sieve::won_by`] |
//!
//! Moves below 512 work the other way round, as in the sieve of Eratosthenes. The first heap that
//! is still open is lost, and it closes the heaps that can move to it, by a pattern made beforehand.
//!
//! **A case.** With the moves 1 and 4, heap 0 is lost and closes 1 and 4. Then 2 is lost and closes 3
//! and 6, and then 5 is lost.
//!
//! **Why it is right.** By the time that a heap is reached, every move from it has been applied after
//! the heap to which it leads was settled. So it is still open only if none leads to a lost heap.

mod moves;
mod windows;

use std::{iter::Peekable, slice};

use crate::engine::Bits;
use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};
use grundy_core::{Result, engine::Budget};
pub(super) use moves::Moves;
use moves::{Band, SPAN, TILE, TILE_VECTORS};
use windows::Windows;

use super::LONGEST_STEP;

/// A bit for each heap of a tile.
type Tile = [[u64; 8]; TILE_VECTORS];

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
    let mut open = vec![[[!0; 8]; TILE_VECTORS]; tiles];
    for (word, heap) in open.iter_mut().flatten().flatten().zip((start..ends).step_by(64)) {
        *word = if ends - heap >= 64 { 0 } else { !0 << (ends - heap) };
    }
    let (within, beyond) =
        moves.bands.split_at(moves.bands.partition_point(|band| band.least < tiles * TILE));
    won.sieve(len, |lost| {
        lost.resize((first + tiles * TILE) / 64 + 1, 0);
        let mut sieve = Sieve { level, lost };
        sieve.share_out(first, beyond, &mut open, budget)?;
        let mut others = others.peekable();
        while others.peek().is_some() {
            sieve.share_out(first, &some_bands(&mut others), &mut open, budget)?;
        }
        for (place, open) in (first..).step_by(SPAN * TILE).zip(open.chunks_mut(SPAN)) {
            sieve.rule_out(place, within, open);
            for (place, open) in (place..).step_by(TILE).zip(open) {
                sieve.rule_out(place, slice::from_ref(&moves.tile), slice::from_mut(open));
                dispatch!(level, simd => sieve.settle(simd, moves, place, open));
            }
            budget.check()?;
        }
        Ok(())
    })
}

/// The next bands of `sizes`, up to [`LISTED_AT_ONCE`] bytes of them.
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
    level: Level,
    lost: &'a mut [u64],
}

impl Sieve<'_> {
    /// As [`rule_out`](Self::rule_out), on all threads, for moves that reach back past all the tiles.
    fn share_out(
        &self,
        place: usize,
        bands: &[Band],
        tiles: &mut [Tile],
        budget: &Budget,
    ) -> Result<()> {
        if bands.is_empty() {
            return Ok(());
        }
        budget.share_out(tiles.chunks_mut(SPAN).enumerate(), |(span, open)| {
            self.rule_out(place + span * SPAN * TILE, bands, open);
            budget.check()
        })
    }

    /// Takes from the tiles at `place` the heaps that reach a lost one by a move of these bands.
    #[inline(never)]
    fn rule_out(&self, place: usize, bands: &[Band], tiles: &mut [Tile]) {
        debug_assert!(place.is_multiple_of(64) && tiles.len() <= SPAN);
        dispatch!(self.level, simd => {
            for band in bands.iter().take_while(|band| band.least < place + SPAN * TILE) {
                for (tile, open) in tiles.iter_mut().enumerate() {
                    self.rule_out_in_tile(simd, place + tile * TILE, band, open);
                }
            }
        });
    }

    #[inline(always)]
    fn rule_out_in_tile<S: Simd>(&self, simd: S, place: usize, band: &Band, open: &mut Tile) {
        let mut won = Windows::<S, TILE_VECTORS>::new(simd);
        for (shift, group) in &band.groups {
            let starts = group.iter().map_while(|&back| (place / 8).checked_sub(back));
            won.add_alike(self.lost, *shift, starts);
        }
        let won = won.finish();
        for vector in 0..TILE_VECTORS {
            let won = u64x8::load_array_ref(simd, &won[vector]);
            open[vector] = (u64x8::load_array_ref(simd, &open[vector]) & !won).into();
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
    fn settle<S: Simd>(&mut self, simd: S, moves: &Moves, place: usize, open: &Tile) {
        // What short moves win in the next eight words.
        let mut ahead = self.won_by(simd, place, &moves.short);
        for (vector, open) in open.iter().enumerate() {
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
