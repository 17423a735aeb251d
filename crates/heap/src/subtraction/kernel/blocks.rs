//! Values, for a block of 64 heaps at a time.
//!
//! **The idea.** A move that is at least as long as a stretch of heaps leads out of it, to heaps
//! that are known, so it can be applied to the whole stretch before any of it is valued. So while
//! one thread values a batch, the others apply the long moves to the next.
//!
//! | Moves | Size | Applied |
//! |---|---|---|
//! | long | two batches or more | a batch ahead, on any thread |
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

use fearless_simd::{Level, dispatch};
use grundy_core::{Result, engine::Budget};

use crate::engine::{BLOCK, Moves, Narrow, Octet, Row, into_rows};

/// The bounds on the heaps in a batch. Within them it is as long as leaves short a little less than
/// one thread's share of the moves, since one thread applies those.
const SHORTEST_BATCH: usize = 1024;
const LONGEST_BATCH: usize = 8192;
const SHORT_SHARE: f64 = 0.8;

/// The heaps in one thread's task.
const TASK: usize = 512;

/// The moves applied to all blocks of a task in turn, so that what they read is still in the cache.
const BAND: usize = 96;

/// With fewer pairs of a heap and a long move in a batch, handing it to another thread does not pay.
const SHARED_FROM: usize = 1 << 16;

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

/// What the long moves show about a batch.
#[derive(Default)]
struct Prepared {
    heaps: Range<usize>,
    /// The octets that each block has in `seen`.
    octets: usize,
    seen: Vec<Octet>,
}

/// The heaps that are being valued, and the ones before them that the short moves reach.
struct Recent<'a, T> {
    cells: &'a mut [T],
    /// The heap of the first cell.
    origin: usize,
    /// The heaps before `origin`, and perhaps more.
    earlier: &'a [T],
    largest: usize,
}

/// A heap whose value is too wide for the cells, and that value.
type Wide = (usize, usize);

impl Blocks<'_> {
    /// Extends `cells` to `len`, or up to a value that does not fit them, which it returns.
    pub fn extend<T: Narrow>(&mut self, cells: &mut Vec<T>, len: usize) -> Result<Option<usize>> {
        let open = &self.moves[..self.count_below(len)];
        let short = open.len() as f64 * SHORT_SHARE / self.budget.threads().max(2) as f64;
        let aim = open.get(short as usize).map_or(0, |size| size / 2);
        let batch = aim.clamp(SHORTEST_BATCH, LONGEST_BATCH).next_multiple_of(TASK);
        let long = open.len() - self.count_below(2 * batch).min(open.len());
        let fits = 2 * batch * Octet::count_for(self.largest + BLOCK) <= self.spare;
        let has_help = self.budget.threads() > 1 && long * batch >= SHARED_FROM;
        if fits && (has_help || long > BAND) {
            self.budget.install(|| self.in_batches(cells, len, batch))
        } else {
            self.in_place(cells, len)
        }
    }

    fn count_below(&self, size: usize) -> usize {
        self.moves.partition_point(|&other| other < size)
    }

    /// Treats every move as short.
    fn in_place<T: Narrow>(&mut self, cells: &mut Vec<T>, len: usize) -> Result<Option<usize>> {
        while cells.len() < len {
            let heaps = cells.len()..len.min(cells.len() + LONGEST_BATCH);
            cells.resize(heaps.end, T::default());
            let mut recent = Recent { cells, origin: 0, earlier: &[], largest: self.largest };
            let wide =
                self.finish(&mut recent, self.moves, &Prepared { heaps, ..Default::default() });
            self.largest = recent.largest;
            if let Some((heap, value)) = wide {
                cells.truncate(heap);
                return Ok(Some(value));
            }
            self.budget.check()?;
        }
        Ok(None)
    }

    fn in_batches<T: Narrow>(
        &mut self,
        cells: &mut Vec<T>,
        len: usize,
        batch: usize,
    ) -> Result<Option<usize>> {
        let (short, long) = self.moves.split_at(self.count_below(2 * batch));
        let batch_at = |start: usize| start..len.min(start + batch);
        let mut current = Prepared::default();
        let mut next = Prepared::default();
        let mut copy = Vec::new();
        self.prepare(cells, long, batch_at(cells.len()), &mut current)?;
        while cells.len() < len {
            let origin = cells.len().saturating_sub(2 * batch);
            copy.clear();
            copy.extend_from_slice(&cells[origin..]);
            copy.resize(current.heaps.end - origin, T::default());
            let mut recent =
                Recent { cells: &mut copy, origin, earlier: cells, largest: self.largest };
            let (wide, prepared) = self.budget.join(
                || self.finish(&mut recent, short, &current),
                || self.prepare(cells, long, batch_at(current.heaps.end), &mut next),
            )?;
            self.largest = recent.largest;
            let end = wide.map_or(current.heaps.end, |(heap, _)| heap);
            cells.extend_from_slice(&copy[cells.len() - origin..end - origin]);
            if let Some((_, value)) = wide {
                return Ok(Some(value));
            }
            prepared?;
            std::mem::swap(&mut current, &mut next);
        }
        Ok(None)
    }

    /// Records the long moves that are open to whole blocks of some heaps.
    fn prepare<T: Narrow>(
        &self,
        cells: &[T],
        long: &[usize],
        heaps: Range<usize>,
        out: &mut Prepared,
    ) -> Result<()> {
        let octets = Octet::count_for(self.largest);
        out.seen.resize(heaps.len().div_ceil(BLOCK) * octets, Octet::EMPTY);
        let long = &long[..long.partition_point(|&size| size < heaps.end)];
        let tasks = (heaps.start..).step_by(TASK).zip(out.seen.chunks_mut(TASK / BLOCK * octets));
        (out.heaps, out.octets) = (heaps, octets);
        self.budget.share_out(tasks, |(start, seen)| {
            seen.fill(Octet::EMPTY);
            for band in long.chunks(BAND) {
                for (first, seen) in (start..).step_by(BLOCK).zip(seen.chunks_mut(octets)) {
                    let open = match band[band.len() - 1] <= first {
                        true => band,
                        false => &band[..band.partition_point(|&size| size <= first)],
                    };
                    T::record(self.level, cells, first, Moves::Takes(open), self.largest + 1, seen);
                }
            }
            self.budget.check()
        })
    }

    /// Applies the `short` moves to the heaps that are `prepared`, and takes each mex.
    fn finish<T: Narrow>(
        &self,
        recent: &mut Recent<T>,
        short: &[usize],
        prepared: &Prepared,
    ) -> Option<Wide> {
        let Prepared { heaps, octets, .. } = prepared;
        let near_count = self.count_below(BLOCK);
        let mut seen = Vec::new();
        let mut rows = Vec::new();
        // How many moves are open to the whole of the present block.
        let mut open = self.count_below(heaps.start + 1);
        for (block, first) in heaps.clone().step_by(BLOCK).enumerate() {
            let open_short = &short[..open.min(short.len())];
            let (near, middle) = open_short.split_at(near_count.min(open_short.len()));
            seen.clear();
            seen.extend_from_slice(&prepared.seen[block * octets..][..*octets]);
            seen.resize(Octet::count_for(recent.largest), Octet::EMPTY);
            let (place, limit) = (first - recent.origin, recent.largest + 1);
            T::record(self.level, recent.cells, place, Moves::Takes(middle), limit, &mut seen);
            // The largest value can grow by one with each heap, so there is a row to spare.
            rows.resize(seen.len() / 8 + 1, [0; BLOCK]);
            rows[seen.len() / 8].fill(0);
            into_rows(self.level, &seen, &mut rows);

            let later = &self.moves[open..];
            let opening = &later[..later.iter().take_while(|&&size| size <= first + BLOCK).count()];
            open += opening.len();
            let heaps = first..heaps.end.min(first + BLOCK);
            let is_ordinary = opening.is_empty() && first >= self.ends;
            // This has no vectors, but gains from the bit instructions that come with them.
            let wide = dispatch!(self.level, _ => {
                let done = if is_ordinary { recent.settle_small(&heaps, near, &rows[0]) } else { 0 };
                recent.settle(heaps, done, (near, opening, self.ends), &mut rows)
            });
            if wide.is_some() {
                return wide;
            }
        }
        None
    }
}

impl<T: Narrow> Recent<'_, T> {
    /// Values the first heaps of a block for as long as their options and their mex all fit one word,
    /// which stays in a register. Returns how many those are.
    #[inline(always)]
    fn settle_small(&mut self, heaps: &Range<usize>, near: &[usize], row: &Row) -> usize {
        if self.largest >= 63 {
            return 0;
        }
        let places = heaps.start - self.origin..heaps.end - self.origin;
        let cell = |options: u64| T::try_from(options.trailing_ones() as usize).unwrap_or_default();
        let mut done = heaps.len();
        if near.is_empty() {
            let cells = self.cells[places.clone()].iter_mut();
            cells.zip(row).for_each(|(place, &options)| *place = cell(options));
        } else {
            for (lane, place) in (0..BLOCK).zip(places.clone()) {
                let option = |size: &usize| -> usize { self.cells[place - size].into() };
                let options = near.iter().fold(row[lane], |set, size| set | 1 << option(size));
                if options << 1 == !1 {
                    done = lane;
                    break;
                }
                self.cells[place] = cell(options);
            }
        }
        let largest = self.cells[places].iter().copied().fold(T::default(), Ord::max);
        self.largest = self.largest.max(largest.into());
        done
    }

    /// Values the heaps of a block after the first `done`, up to one that is too wide. Their options
    /// are in `rows`, but for those of the near and opening moves.
    #[inline(always)]
    fn settle(
        &mut self,
        heaps: Range<usize>,
        done: usize,
        (near, opening, ends): (&[usize], &[usize], usize),
        rows: &mut [Row],
    ) -> Option<Wide> {
        for (lane, heap) in (0..BLOCK).zip(heaps).skip(done) {
            let option = |size: &usize| -> usize {
                let place = (heap - size).checked_sub(self.origin);
                place.map_or_else(|| self.earlier[heap - size], |place| self.cells[place]).into()
            };
            let opened = opening.iter().filter(|&&size| size <= heap);
            let value = if heap < ends {
                1
            } else {
                mex_with(rows, lane, near.iter().chain(opened).map(option))
            };
            debug_assert!(value <= self.largest + 1);
            let Ok(cell) = T::try_from(value) else { return Some((heap, value)) };
            self.largest = self.largest.max(value);
            self.cells[heap - self.origin] = cell;
        }
        None
    }
}

/// Adds `options` to the set at `lane` of `rows`, and returns its mex.
#[inline(always)]
fn mex_with(rows: &mut [Row], lane: usize, options: impl Iterator<Item = usize>) -> usize {
    options.for_each(|option| rows[option / 64][lane] |= 1 << (option % 64));
    let word = rows.iter().take_while(|row| row[lane] == !0).count();
    64 * word + rows[word][lane].trailing_ones() as usize
}
