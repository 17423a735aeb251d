//! Extends a table by sieving out one value after another, on all threads.
//!
//! Only one plane of bits for each thread exists at a time, so the table stays a byte a heap.

use std::sync::atomic::{
    AtomicBool, AtomicU64, AtomicUsize,
    Ordering::{Acquire, Relaxed, Release},
};

use fearless_simd::{Level, Simd, dispatch};
use grundy_core::{Result, engine::Budget};
use grundy_heap::{
    by_width,
    engine::{Bits, Cell, Values},
};
use rayon::prelude::*;

use super::{
    layer::{Layer, Tile, places},
    moves::{Moves, TILE, TILE_WORDS},
};

/// Tiles that one layer hands to the next at a time.
const SPAN: usize = 8;

/// Extends `values` to `len`. The heaps below `ends` are kept from the value 0.
pub(super) fn extend(
    level: Level,
    moves: &Moves,
    ends: usize,
    values: &mut Values,
    len: usize,
    budget: &Budget,
) -> Result<()> {
    // Starting at a whole word recomputes a few heaps, and keeps every plane aligned.
    let start = values.len() / 64 * 64;
    let origin = start.saturating_sub(moves.largest) / 64 * 64;
    let large = (len - start) * (64 + moves.tile.len()) > 1 << 22;
    let threads = if large { budget.threads() } else { 1 };
    let stretch = Stretch { level, moves, ends, origin, start, len, threads, budget };
    while !by_width!(values, bits => stretch.outcomes(bits)?, cells => stretch.values(cells)?) {
        values.widen_for(1 << values.width());
    }
    Ok(())
}

/// The heaps `start..len`, whose options all lie from `origin` on.
struct Stretch<'a> {
    level: Level,
    moves: &'a Moves,
    ends: usize,
    origin: usize,
    start: usize,
    len: usize,
    threads: usize,
    budget: &'a Budget,
}

/// The heaps that have no value yet, passed from layer to layer as down an assembly line.
struct Span {
    /// The value whose turn it is, or `usize::MAX` once no heap is open.
    turn: AtomicUsize,
    open: [[AtomicU64; TILE_WORDS]; SPAN],
}

/// What the threads that sieve a stretch share.
struct Line {
    spans: Vec<Span>,
    next_value: AtomicUsize,
    abandoned: AtomicBool,
}

impl Stretch<'_> {
    fn tiles(&self) -> usize {
        (self.len - self.start).div_ceil(TILE)
    }

    /// Where a tile begins in a plane.
    fn place(&self, tile: usize) -> usize {
        TILE + self.start - self.origin + tile * TILE
    }

    fn layer(&self) -> Layer<'_> {
        Layer::new(self.moves, self.place(self.tiles()) / 64)
    }

    /// The heaps of a tile that are below `heap`.
    #[inline(always)]
    fn below(&self, tile: usize, heap: usize) -> Tile {
        std::array::from_fn(|word| {
            let count = heap.saturating_sub(self.start + tile * TILE + 64 * word);
            if count >= 64 { !0 } else { (1 << count) - 1 }
        })
    }

    /// One layer is all there is, so the threads share the moves that reach back past the stretch.
    fn outcomes(&self, won: &mut Bits) -> Result<bool> {
        let mut layer = self.layer();
        let history = &won.words()[self.origin / 64..self.start / 64];
        layer.plane[TILE_WORDS..].iter_mut().zip(history).for_each(|(lost, won)| *lost = !won);
        dispatch!(self.level, _ => layer.begin(self.place(0) / 64));

        let mut open: Vec<_> =
            (0..self.tiles()).map(|tile| self.below(tile, self.ends).map(|end| !end)).collect();
        let mut longest = usize::MAX;
        if self.threads > 1 && !layer.is_sparse() && self.moves.largest > self.tiles() * TILE {
            longest = self.tiles() * TILE;
            let rule_out = |(tile, open)| {
                dispatch!(self.level, simd => remove(open, &layer.cover(simd, self.place(tile), longest..usize::MAX)));
                self.budget.check()
            };
            self.budget.install(|| open.par_iter_mut().enumerate().try_for_each(rule_out))?;
        }
        for (tile, open) in open.iter_mut().enumerate() {
            dispatch!(self.level, simd => {
                remove(open, &layer.cover(simd, self.place(tile), 0..longest));
                layer.settle(simd, self.place(tile), open);
            });
            if tile % SPAN == 0 {
                self.budget.check()?;
            }
        }
        won.extend_words(layer.plane[self.place(0) / 64..].iter().map(|lost| !lost), self.len);
        Ok(true)
    }

    /// Returns false, and changes nothing, if a value does not fit the cells.
    fn values<T: Cell>(&self, cells: &mut Vec<T>) -> Result<bool> {
        let span = |span| Span {
            turn: 0.into(),
            open: std::array::from_fn(|tile| {
                self.below(span * SPAN + tile, self.len).map(AtomicU64::new)
            }),
        };
        let spans = (0..self.tiles().div_ceil(SPAN)).map(span).collect();
        let line = Line { spans, next_value: 0.into(), abandoned: false.into() };
        let history = &cells[self.origin..self.start];
        let work = |_| {
            let found = dispatch!(self.level, simd => self.work(simd, &line, history));
            if !matches!(found, Ok(Some(_))) {
                line.abandoned.store(true, Relaxed);
            }
            found
        };
        let found: Vec<_> = if self.threads > 1 {
            self.budget.install(|| (0..self.threads).into_par_iter().map(work).collect())?
        } else {
            vec![work(0)?]
        };
        if line.abandoned.into_inner() {
            return Ok(false);
        }
        cells.truncate(self.start);
        cells.resize(self.len, T::default());
        for found in found.iter().flatten() {
            cells[self.start..].iter_mut().zip(found).for_each(|(cell, &found)| *cell ^= found);
        }
        Ok(true)
    }

    /// Takes the next value until no heap is open. Returns the values that it found, and 0 for the
    /// other heaps, or `None` if the stretch was abandoned.
    ///
    /// A layer waits only for the one before it, which a running thread has already taken.
    #[inline(always)]
    fn work<S: Simd, T: Cell>(
        &self,
        simd: S,
        line: &Line,
        history: &[T],
    ) -> Result<Option<Vec<T>>> {
        let (mut layer, mut found) = (self.layer(), vec![T::default(); self.len - self.start]);
        loop {
            let value = line.next_value.fetch_add(1, Relaxed);
            let mut begun = false;
            for (number, span) in line.spans.iter().enumerate() {
                match line.wait(span, value) {
                    None => return Ok(None),
                    Some(usize::MAX) => continue,
                    Some(_) if value > T::MOST as usize => return Ok(None),
                    Some(_) => {}
                }
                let cell = T::narrow(value as u32);
                if !std::mem::replace(&mut begun, true) {
                    for (word, cells) in
                        layer.plane[TILE_WORDS..].iter_mut().zip(history.as_chunks().0)
                    {
                        *word = T::matches(simd, cells, cell);
                    }
                    layer.begin(self.place(0) / 64);
                }
                let mut still_open = 0;
                for (tile, shared) in (number * SPAN..).zip(&span.open) {
                    let open: Tile = std::array::from_fn(|word| shared[word].load(Relaxed));
                    if open == [0; TILE_WORDS] {
                        continue;
                    }
                    let mut free = open;
                    remove(&mut free, &layer.cover(simd, self.place(tile), 0..usize::MAX));
                    if value == 0 && self.ends > self.start {
                        remove(&mut free, &self.below(tile, self.ends));
                    }
                    let members = layer.settle(simd, self.place(tile), &free);
                    places(members, tile * TILE).for_each(|heap| found[heap] = cell);
                    for ((shared, open), members) in shared.iter().zip(open).zip(members) {
                        shared.store(open & !members, Relaxed);
                        still_open |= open & !members;
                    }
                }
                span.turn.store(if still_open == 0 { usize::MAX } else { value + 1 }, Release);
            }
            if !begun {
                return Ok(Some(found));
            }
            self.budget.check()?;
        }
    }
}

impl Line {
    /// The turn of `span`, once it has reached `value`; `None` if it never will.
    fn wait(&self, span: &Span, value: usize) -> Option<usize> {
        let mut tries = 0_u32;
        loop {
            let turn = span.turn.load(Acquire);
            if turn >= value {
                return Some(turn);
            } else if self.abandoned.load(Relaxed) {
                return None;
            }
            tries = tries.saturating_add(1);
            if tries < 256 { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
    }
}

#[inline(always)]
fn remove(heaps: &mut Tile, others: &Tile) {
    heaps.iter_mut().zip(others).for_each(|(heaps, others)| *heaps &= !others);
}
