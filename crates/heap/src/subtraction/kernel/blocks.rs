//! Values, for a block of 64 heaps at a time.
//!
//! **The idea.** A move that is at least as long as a stretch of heaps leads out of it, to heaps
//! that are known, so it can be applied to the whole stretch before any of it is valued.
//!
//! | Moves | Size | Applied |
//! |---|---|---|
//! | long | a batch or more | to a batch, on all threads |
//! | middle | a block or more | to a block, with a few vector instructions |
//! | near | less than a block | heap by heap |
//! | opening | too large for only the first heaps of a block | heap by heap |
//!
//! **A case.** With the moves 3, 100, 20,000 and 64,010, take the block from heap 64,000. The move
//! 20,000 is long, 100 is middle and 3 is near. The move 64,010 is opening: ten of the heaps lack it.
//!
//! **Why it is right.** Each move that a heap has is of one of these kinds for its block, and reads
//! only heaps that are already valued.

use std::ops::Range;

use crate::engine::{BLOCK, Moves, Narrow, Octet, Row, into_rows};
use fearless_simd::{Level, dispatch};
use grundy_core::{Result, engine::Budget};

/// The heaps in a batch, and in one thread's task.
const BATCH: usize = 8192;
const TASK: usize = 512;

/// The moves applied to all blocks of a task in turn, so that what they read is still in the cache.
const BAND: usize = 96;

pub(super) struct Blocks<'a> {
    pub level: Level,
    /// In rising order.
    pub moves: &'a [usize],
    /// The heaps below this are worth 1.
    pub ends: usize,
    /// The largest value in the table.
    pub largest: usize,
    /// The bytes that it may use.
    pub spare: usize,
    pub budget: &'a Budget,
}

impl Blocks<'_> {
    /// Extends `cells` to `len`, or up to a value that does not fit them, which it returns.
    pub fn extend<T: Narrow>(&mut self, cells: &mut Vec<T>, len: usize) -> Result<Option<usize>> {
        let mut seen = Vec::new();
        while cells.len() < len {
            let batch = cells.len()..len.min(cells.len() + BATCH);
            let open = &self.moves[..self.count_below(batch.end)];
            let (short, long) = open.split_at(open.len() - self.count_long(open));
            let octets = if long.is_empty() { 0 } else { Octet::count_for(self.largest) };
            seen.clear();
            seen.resize(batch.len().div_ceil(BLOCK) * octets, Octet::EMPTY);
            if !long.is_empty() {
                let tasks = seen.chunks_mut(TASK / BLOCK * octets).enumerate();
                self.budget.share_out(tasks, |(task, seen)| {
                    self.record_long(cells, long, batch.start + task * TASK, seen);
                    self.budget.check()
                })?;
            }
            if let Some(wide) = self.finish(cells, batch, short, &seen, octets) {
                return Ok(Some(wide));
            }
            self.budget.check()?;
        }
        Ok(None)
    }

    fn count_below(&self, size: usize) -> usize {
        self.moves.partition_point(|&other| other < size)
    }

    /// How many of these moves to treat as long: none if they are few, or their sets would not fit.
    fn count_long(&self, moves: &[usize]) -> usize {
        let count = moves.len().saturating_sub(self.count_below(BATCH));
        let fits = BATCH * Octet::count_for(self.largest) <= self.spare;
        if count > BAND && fits { count } else { 0 }
    }

    /// Records the long moves that are open to whole blocks from `start` on.
    fn record_long<T: Narrow>(
        &self,
        cells: &[T],
        long: &[usize],
        start: usize,
        seen: &mut [Octet],
    ) {
        for band in long.chunks(BAND) {
            for (block, seen) in seen.chunks_mut(Octet::count_for(self.largest)).enumerate() {
                let first = start + block * BLOCK;
                let open = &band[..band.partition_point(|&size| size <= first)];
                T::record(self.level, cells, first, Moves::Takes(open), self.largest + 1, seen);
            }
        }
    }

    /// Applies the other moves and takes each mex, given `octets` for each block in `long_seen`.
    fn finish<T: Narrow>(
        &mut self,
        cells: &mut Vec<T>,
        batch: Range<usize>,
        short: &[usize],
        long_seen: &[Octet],
        octets: usize,
    ) -> Option<usize> {
        let near_count = self.count_below(BLOCK);
        let mut seen = Vec::new();
        let mut rows = Vec::new();
        // How many moves are open to the whole of the present block.
        let mut open = self.count_below(batch.start + 1);
        cells.resize(batch.end, T::default());
        for (block, first) in batch.clone().step_by(BLOCK).enumerate() {
            let open_short = &short[..open.min(short.len())];
            let (near, middle) = open_short.split_at(near_count.min(open_short.len()));
            seen.clear();
            seen.extend_from_slice(&long_seen[block * octets..][..octets]);
            seen.resize(Octet::count_for(self.largest), Octet::EMPTY);
            T::record(self.level, cells, first, Moves::Takes(middle), self.largest + 1, &mut seen);
            // The largest value can grow by one with each heap, so there is a row to spare.
            rows.resize(seen.len() / 8 + 1, [0; BLOCK]);
            rows[seen.len() / 8].fill(0);
            into_rows(self.level, &seen, &mut rows);

            let later = &self.moves[open..];
            let opening = &later[..later.iter().take_while(|&&size| size <= first + BLOCK).count()];
            open += opening.len();
            let heaps = first..batch.end.min(first + BLOCK);
            // This has no vectors, but gains from the bit instructions that come with them.
            let wide =
                dispatch!(self.level, _ => self.settle(cells, heaps, near, opening, &mut rows));
            if wide.is_some() {
                return wide;
            }
        }
        None
    }

    /// Values the heaps of a block, whose other options are in `rows`, up to one that is too wide.
    #[inline(always)]
    fn settle<T: Narrow>(
        &mut self,
        cells: &mut Vec<T>,
        heaps: Range<usize>,
        near: &[usize],
        opening: &[usize],
        rows: &mut [Row],
    ) -> Option<usize> {
        let ordinary = opening.is_empty() && heaps.start >= self.ends;
        let mut largest = self.largest;
        let table = &mut cells[..];
        for (lane, heap) in (0..BLOCK).zip(heaps) {
            let option = |size: &usize| -> usize { table[heap - size].into() };
            let value = if ordinary && largest < 63 {
                // The options and their mex all fit one word, which stays in a register.
                let options = near.iter().fold(rows[0][lane], |set, size| set | 1 << option(size));
                options.trailing_ones() as usize
            } else if heap < self.ends {
                1
            } else {
                let opened = opening.iter().filter(|&&size| size <= heap);
                mex_with(rows, lane, near.iter().chain(opened).map(option))
            };
            debug_assert!(value <= largest + 1);
            largest = largest.max(value);
            let Ok(cell) = T::try_from(value) else {
                cells.truncate(heap);
                return Some(value);
            };
            table[heap] = cell;
        }
        self.largest = largest;
        None
    }
}

/// Adds `options` to the set at `lane` of `rows`, and returns its mex.
#[inline(always)]
fn mex_with(rows: &mut [Row], lane: usize, options: impl Iterator<Item = usize>) -> usize {
    for option in options {
        rows[option / 64][lane] |= 1 << (option % 64);
    }
    let word = rows.iter().take_while(|row| row[lane] == !0).count();
    64 * word + rows[word][lane].trailing_ones() as usize
}
