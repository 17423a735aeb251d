//! Values, a block of 64 heaps at a time.
//!
//! A move of 64 or more serves a whole block with a few vector instructions, and only the shorter
//! ones are taken heap by heap. Moves that cross a whole batch of blocks are shared among threads.

use fearless_simd::{Level, Simd, dispatch};
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::{BLOCK, Narrow, Octet, into_rows, record};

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
            let (start, end) = (cells.len(), len.min(cells.len() + BATCH));
            let long = &self.moves[self.count_below(BATCH.min(end))..self.count_below(end)];
            let fits = BATCH * Octet::count_for(self.largest) <= self.spare;
            let long = if long.len() > BAND && fits { long } else { &[] };
            let short = &self.moves[..self.count_below(end) - long.len()];
            let octets = if long.is_empty() { 0 } else { Octet::count_for(self.largest) };
            seen.clear();
            seen.resize((end - start).div_ceil(BLOCK) * octets, Octet::EMPTY);
            if !long.is_empty() {
                let task = |(task, seen)| {
                    dispatch!(self.level, simd => self.apply(simd, cells, long, start + task * TASK, seen));
                    self.budget.check()
                };
                let size = TASK / BLOCK * octets;
                self.budget.share_out(seen.chunks_mut(size).enumerate(), task)?;
            }
            let wide =
                dispatch!(self.level, simd => self.finish(simd, cells, end, short, &seen, octets));
            if wide.is_some() {
                return Ok(wide);
            }
            self.budget.check()?;
        }
        Ok(None)
    }

    fn count_below(&self, size: usize) -> usize {
        self.moves.partition_point(|&other| other < size)
    }

    /// Records the long moves that are open to whole blocks from `start` on.
    #[inline(always)]
    fn apply<S: Simd, T: Narrow>(
        &self,
        simd: S,
        cells: &[T],
        long: &[usize],
        start: usize,
        seen: &mut [Octet],
    ) {
        for band in long.chunks(BAND) {
            for (block, seen) in seen.chunks_mut(Octet::count_for(self.largest)).enumerate() {
                let heap = start + block * BLOCK;
                let band = &band[..band.partition_point(|&size| size <= heap)];
                record(
                    simd,
                    cells,
                    band.iter().map(|size| (heap - size, 0)),
                    self.largest + 1,
                    seen,
                );
            }
        }
    }

    /// Applies the other moves and takes each mex, given `octets` for each block in `long_seen`.
    #[inline(always)]
    fn finish<S: Simd, T: Narrow>(
        &mut self,
        simd: S,
        cells: &mut Vec<T>,
        end: usize,
        short: &[usize],
        long_seen: &[Octet],
        octets: usize,
    ) -> Option<usize> {
        let start = cells.len();
        let (near, middle) = short.split_at(self.count_below(BLOCK).min(short.len()));
        let (mut seen, mut rows) = (Vec::new(), Vec::new());
        let mut open = self.count_below(start + 1);
        cells.resize(end, T::default());
        for (block, first) in (start..end).step_by(BLOCK).enumerate() {
            open += self.moves[open..].iter().take_while(|&&size| size <= first).count();
            let middle = &middle[..open.saturating_sub(near.len()).min(middle.len())];
            seen.clear();
            seen.extend_from_slice(&long_seen[block * octets..][..octets]);
            seen.resize(Octet::count_for(self.largest), Octet::EMPTY);
            record(
                simd,
                cells,
                middle.iter().map(|size| (first - size, 0)),
                self.largest + 1,
                &mut seen,
            );
            // The largest value can grow by one with each heap, so there is a row to spare.
            rows.resize(seen.len() / 8 + 1, [0; BLOCK]);
            rows[seen.len() / 8].fill(0);
            into_rows(simd, &seen, &mut rows);

            let (near, opening) = (&near[..open.min(near.len())], &self.moves[open..]);
            let opening =
                &opening[..opening.iter().take_while(|&&size| size < first + BLOCK).count()];
            let one_word = self.largest < 63 && opening.is_empty() && first >= self.ends;
            let mut largest = self.largest;
            for (lane, heap) in (first..end).take(BLOCK).enumerate() {
                let option = |size: &usize| -> usize { cells[heap - size].into() };
                let value = if one_word && largest < 63 {
                    near.iter()
                        .fold(rows[0][lane], |row, size| row | 1 << option(size))
                        .trailing_ones() as usize
                } else if heap < self.ends {
                    1
                } else {
                    for option in
                        near.iter().chain(opening.iter().filter(|&&size| size <= heap)).map(option)
                    {
                        rows[option / 64][lane] |= 1 << (option % 64);
                    }
                    let word = rows.iter().take_while(|row| row[lane] == !0).count();
                    64 * word + rows[word][lane].trailing_ones() as usize
                };
                largest = largest.max(value);
                let Ok(cell) = T::try_from(value) else {
                    cells.truncate(heap);
                    return Some(value);
                };
                cells[heap] = cell;
            }
            self.largest = largest;
        }
        None
    }
}
