//! The kernel for single vectors.
//!
//! A move such as (0,1) makes each position of a row wait for the one before, but no move stays on
//! an antidiagonal. So a band of rows is laid out with its antidiagonals as lines, and a lane for
//! each row. Line `d` has in lane `l` the position of column `d - l`:
//!
//! ```text
//!   rows         lines
//!   A B C        A . .
//!   D E F   ->   B D .
//!   G H I        C E G
//!                . F H
//!                . . I
//! ```
//!
//! The options of a whole line by the vector (p, q) are then the line `p + q` before it, moved along
//! by `p` lanes. Byte shuffles turn those into bits, eight values at a time, and count to the first
//! that is missing. The first lanes are a margin, which holds the finished rows above the band.

use std::{collections::TryReserveError, ops::Range};

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};
use grundy_core::{Result, engine::Budget};

use super::{Kernel, Moves, filled};
use crate::{cells::Cells, erased::AnyRule, shape::Shape};

/// Stands for a position outside the table.
const OUTSIDE: u8 = u8::MAX;

/// With no more vectors than this, [`OUTSIDE`] is not among any eight values that are looked for.
const MOST_VECTORS: usize = 240;

/// The side of the squares that are transposed.
const SQUARE: usize = 16;

/// The lanes of the widest vector register.
const REGISTER: usize = 64;

/// The rows in a band. More hide the wait for the line before, and take more of the cache.
const HEIGHT: usize = 128;

/// A table with fewer rows would leave nearly all lanes idle.
const FEWEST_ROWS: usize = 8;

#[derive(Clone, Copy)]
struct Layout {
    /// The lanes for the rows above the band.
    margin: usize,
    /// The lanes in a line, with the margin.
    lanes: usize,
    lines: usize,
}

impl Layout {
    fn new(moves: &Moves, shape: Shape) -> Self {
        let reach = moves.singles.iter().map(|&(p, _)| p).max().unwrap_or(0);
        let margin = reach.next_multiple_of(SQUARE);
        // A band is as high as its margin, so that copying the margin is never most of the work.
        let height = HEIGHT.max(margin).min(shape.rows).next_multiple_of(REGISTER);
        let lanes = margin + height;
        Self { margin, lanes, lines: (shape.width + lanes).next_multiple_of(SQUARE) }
    }

    /// The squares of lines that the sixteen lanes from `lane` on have cells in.
    fn squares(self, lane: usize, width: usize) -> impl Iterator<Item = usize> {
        (lane..lane + width + SQUARE - 1).step_by(SQUARE)
    }
}

/// The memory that the kernel takes, if it suits these moves.
pub fn bytes(moves: &Moves, shape: Shape) -> Option<usize> {
    let suits =
        moves.rays.is_empty() && moves.singles.len() <= MOST_VECTORS && shape.rows >= FEWEST_ROWS;
    let Layout { lanes, lines, .. } = Layout::new(moves, shape);
    suits.then(|| (lanes + SQUARE).saturating_mul(lines))
}

pub struct Bands {
    shape: Shape,
    level: Level,
    layout: Layout,
    /// For each vector, how many lines back its options are, and how many bytes. Nearest first.
    vectors: Vec<(usize, usize)>,
    /// The lines, one after another.
    band: Vec<u8>,
    /// Sixteen rows on their way to or from the band, each moved along by its lane.
    strip: Vec<u8>,
}

impl Bands {
    pub fn new(moves: &Moves, shape: Shape, level: Level) -> Result<Self, TryReserveError> {
        let layout = Layout::new(moves, shape);
        let back = |&(p, q): &(usize, usize)| (p + q, (p + q) * layout.lanes + p);
        let mut vectors = Vec::from_iter(moves.singles.iter().map(back));
        vectors.sort();
        let band = filled(OUTSIDE, layout.lines * layout.lanes)?;
        let strip = filled(OUTSIDE, layout.lines * SQUARE)?;
        Ok(Self { shape, level, layout, vectors, band, strip })
    }

    /// Appends these rows to `cells`.
    #[inline(always)]
    fn add_rows<S: Simd>(&mut self, simd: S, rows: Range<usize>, cells: &mut Vec<u8>) {
        let Layout { margin, lanes, lines } = self.layout;
        let width = self.shape.width;
        for lane in (0..margin).step_by(SQUARE) {
            for (lane, row) in (lane..).zip(self.strip.chunks_exact_mut(lines)) {
                row.fill(OUTSIDE);
                if let Some(a) = (rows.start + lane).checked_sub(margin) {
                    row[lane..][..width].copy_from_slice(&cells[a * width..][..width]);
                }
            }
            for line in self.layout.squares(lane, width) {
                let to = &mut self.band[line * lanes + lane..];
                transpose(simd, (&self.strip[line..], lines), (to, lanes));
            }
        }
        let used = margin + rows.len();
        for line in margin..used + width - 1 {
            self.compute_line(simd, line, used);
        }
        for lane in (margin..used).step_by(SQUARE) {
            for line in self.layout.squares(lane, width) {
                let from = &self.band[line * lanes + lane..];
                transpose(simd, (from, lanes), (&mut self.strip[line..], lines));
            }
            for (lane, row) in (lane..used).zip(self.strip.chunks_exact(lines)) {
                cells.extend_from_slice(&row[lane..][..width]);
            }
        }
    }

    /// Computes a line, in the lanes from the margin up to `used`. Lanes to the right of the table
    /// may get any value, since no position inside it reads them.
    #[inline(always)]
    fn compute_line<S: Simd>(&mut self, simd: S, line: usize, used: usize) {
        let Layout { margin, lanes, .. } = self.layout;
        let usable = match self.vectors.last() {
            Some(&(back, _)) if back > line => self.vectors.partition_point(|it| it.0 <= line),
            _ => self.vectors.len(),
        };
        let passed = (line + 1).saturating_sub(margin + self.shape.width);
        let first = margin + passed / REGISTER * REGISTER;
        let cap = S::u8s::splat(simd, self.shape.cap().min(OUTSIDE.into()) as u8);
        let at_the_end = S::u8s::splat(simd, self.shape.at_the_end() as u8);
        for lane in (first..used.min(line + 1)).step_by(S::u8s::LEN) {
            let (before, rest) = self.band.split_at_mut(line * lanes + lane);
            let (mex, ended) = mex(simd, before, &self.vectors[..usable]);
            ended.select(at_the_end, mex.min(cap)).store_slice(&mut rest[..S::u8s::LEN]);
        }
        if line + 1 < lanes {
            self.band[line * lanes..][line + 1..lanes].fill(OUTSIDE);
        }
    }
}

/// For the register of lanes that follows `before`: the mex of the options, and where there are none.
#[inline(always)]
fn mex<S: Simd>(simd: S, before: &[u8], vectors: &[(usize, usize)]) -> (S::u8s, S::mask8s) {
    let bit_of = lookup(simd, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
    let trailing_ones = lookup(simd, [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 4]);
    let zero = S::u8s::splat(simd, 0);
    let eight = S::u8s::splat(simd, 8);
    let outside = S::u8s::splat(simd, OUTSIDE);
    let mut mex = zero;
    // This pass looks for the eight values from `base` on, in the lanes that have all below it.
    let mut base = zero;
    loop {
        let mut seen = zero;
        let mut least = outside;
        for &(_, back) in vectors {
            let options = S::u8s::from_slice(simd, &before[before.len() - back..][..S::u8s::LEN]);
            seen |= bit_of.swizzle_dyn_within_blocks((options - base).min(eight));
            least = least.min(options);
        }
        let low = trailing_ones.swizzle_dyn_within_blocks(seen & 15);
        let high = trailing_ones.swizzle_dyn_within_blocks(seen >> 4);
        let count = low + low.simd_eq(S::u8s::splat(simd, 4)).select(high, zero);
        mex += mex.simd_eq(base).select(count, zero);
        base += eight;
        if !mex.simd_eq(base).any_true() {
            return (mex, least.simd_eq(outside));
        }
    }
}

/// Sixteen bytes as a table for a shuffle.
#[inline(always)]
fn lookup<S: Simd>(simd: S, bytes: [u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array(simd, bytes))
}

/// Transposes a square of bytes. Each side is a slice and the distance between its rows.
///
/// Interleaving rows `i` and `i + 8` rotates the eight bits of a byte's row and column by one, so
/// four rounds of it swap the two.
#[inline(always)]
fn transpose<S: Simd>(simd: S, from: (&[u8], usize), to: (&mut [u8], usize)) {
    let mut rows = [u8x16::splat(simd, 0); SQUARE];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u8x16::from_slice(simd, &from.0[index * from.1..][..SQUARE]);
    }
    for _ in 0..SQUARE.ilog2() {
        let old = rows;
        for index in 0..SQUARE / 2 {
            (rows[2 * index], rows[2 * index + 1]) = old[index].interleave(old[index + SQUARE / 2]);
        }
    }
    for (index, row) in rows.iter().enumerate() {
        row.store_slice(&mut to.0[index * to.1..][..SQUARE]);
    }
}

impl Kernel for Bands {
    fn extend(&mut self, _: &AnyRule, cells: &mut Cells, _: &Budget) -> Result<()> {
        let Cells::Bytes(cells) = cells else { unreachable!("few vectors give small values") };
        let first = cells.len() / self.shape.width;
        let rows = first..self.shape.rows.min(first + self.layout.lanes - self.layout.margin);
        dispatch!(self.level, simd => self.add_rows(simd, rows, cells));
        Ok(())
    }
}
