//! The kernel for rays.
//!
//! A ray (p, q) cuts the table into chains: positions that differ by its multiples. For Wythoff's
//! game they are the rows, the columns and the diagonals. The options along the ray are just the
//! earlier positions of the chain, so one bit set of the values met on each chain stands for all of
//! them. A position's value is the first bit that is clear in the sets of its chains, 64 values at a
//! time, and that no single vector reaches. It is then added to those sets.
//!
//! Each set knows its first word that is not full, and the search starts at the furthest of those.
//!
//! Only the chains that cross the last `p` rows are alive, and each has a slot. A chain moves `q`
//! columns in `p` rows, so its slot is its column less the distance that it has moved, modulo the
//! width. The slots of the chains that leave on the right then pass to those that enter on the left.

use std::{collections::TryReserveError, ops::Range};

use grundy_core::{Result, engine::Budget};

use super::{Kernel, Moves, filled};
use crate::{cells::Cells, erased::AnyRule, shape::Shape};

/// The positions of a row for which the options of single vectors are fetched together.
const PIECE: usize = 256;

/// The positions in a step, and between looks at the clock in a longer row.
const STEP: usize = 1 << 14;

/// Stands for the option of a vector that is too large. It is in no word that is searched.
const NO_OPTION: u32 = u32::MAX;

/// The slots of one ray.
fn slots_of((p, q): (usize, usize), width: usize) -> usize {
    if p == 0 { q } else { p.saturating_mul(width) }
}

fn all_slots(moves: &Moves, width: usize) -> usize {
    moves.rays.iter().map(|&ray| slots_of(ray, width)).fold(0, usize::saturating_add)
}

/// The words in a set, of which the last is never full.
fn words(moves: &Moves) -> usize {
    (moves.largest as usize + 1) / 64 + 1
}

/// The memory that the kernel takes.
pub fn bytes(moves: &Moves, shape: Shape) -> usize {
    let sets = all_slots(moves, shape.width).saturating_mul(8 * words(moves) + 4);
    sets.saturating_add(4 * (shape.width + PIECE * moves.singles.len()))
}

/// A bit set of values in each slot.
struct Sets {
    /// Word 0 of every slot, then word 1, and so on. Neighbouring positions have neighbouring slots
    /// and much the same values, so they share cache lines.
    words: Vec<u64>,
    /// For each slot, its first word that is not full.
    open: Vec<u32>,
}

impl Sets {
    fn clear(&mut self, slot: usize) {
        self.words[slot..].iter_mut().step_by(self.open.len()).for_each(|word| *word = 0);
        self.open[slot] = 0;
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, value: u32) {
        let slots = self.open.len();
        let word = &mut self.words[value as usize / 64 * slots + slot];
        *word |= 1 << (value % 64);
        if *word == u64::MAX {
            let open = &mut self.open[slot];
            while self.words[*open as usize * slots + slot] == u64::MAX {
                *open += 1;
            }
        }
    }
}

/// The slot of one ray's chain through the current position. Along a row it goes round a ring.
#[derive(Clone, Copy)]
struct Cursor {
    slot: usize,
    start: usize,
    end: usize,
}

impl Cursor {
    #[inline(always)]
    fn advance(&mut self) {
        self.slot = if self.slot + 1 == self.end { self.start } else { self.slot + 1 };
    }
}

pub struct Chains {
    moves: Moves,
    shape: Shape,
    sets: Sets,
    /// The rows whose values are in the sets.
    absorbed: usize,
    /// The values of the current row.
    row: Vec<u32>,
    /// What each single vector that stays in its row takes from the second heap.
    sideways: Vec<usize>,
    /// For each of the others, the values that it reaches from the current piece.
    above: Vec<[u32; PIECE]>,
}

impl Chains {
    pub fn new(moves: &Moves, shape: Shape) -> Result<Self, TryReserveError> {
        let slots = all_slots(moves, shape.width);
        let sideways = Vec::from_iter(moves.singles.iter().filter(|it| it.0 == 0).map(|it| it.1));
        Ok(Self {
            moves: moves.clone(),
            shape,
            sets: Sets { words: filled(0, slots * words(moves))?, open: filled(0, slots)? },
            absorbed: 0,
            row: filled(0, shape.width)?,
            above: filled([NO_OPTION; PIECE], moves.singles.len() - sideways.len())?,
            sideways,
        })
    }

    /// Empties the sets of the chains that begin in row `a`, and finds those of its first position.
    fn start_row(&mut self, a: usize) -> Vec<Cursor> {
        let width = self.shape.width;
        let mut cursors = Vec::new();
        let mut first_slot = 0;
        for &(p, q) in &self.moves.rays {
            let cursor = match a.checked_div(p) {
                None => Cursor { slot: first_slot, start: first_slot, end: first_slot + q },
                Some(steps) => {
                    let start = first_slot + a % p * width;
                    let moved = (steps as u64 * q as u64 % width as u64) as usize;
                    Cursor { slot: start + (width - moved) % width, start, end: start + width }
                }
            };
            let mut entering = cursor;
            for _ in 0..q {
                self.sets.clear(entering.slot);
                entering.advance();
            }
            cursors.push(cursor);
            first_slot += slots_of((p, q), width);
        }
        cursors
    }

    /// Adds a row that is already known to the sets.
    fn absorb(&mut self, a: usize, cells: &Cells) {
        cells.read(a * self.shape.width, &mut self.row);
        for mut cursor in self.start_row(a) {
            for &value in &self.row {
                self.sets.insert(cursor.slot, value);
                cursor.advance();
            }
        }
    }

    fn fetch_above(&mut self, a: usize, piece: &Range<usize>, cells: &Cells) {
        let downwards = self.moves.singles.iter().filter(|&&(p, _)| p > 0);
        for (&(p, q), values) in downwards.zip(&mut self.above) {
            let first = if p > a { piece.end } else { q.clamp(piece.start, piece.end) };
            let (absent, present) = values[..piece.len()].split_at_mut(first - piece.start);
            absent.fill(NO_OPTION);
            if !present.is_empty() {
                cells.read((a - p) * self.shape.width + first - q, present);
            }
        }
    }

    fn compute_row(&mut self, a: usize, cells: &Cells, budget: &Budget) -> Result<()> {
        let mut cursors = self.start_row(a);
        let ended = self.moves.ended_in_row(a);
        for start in (0..self.shape.width).step_by(PIECE) {
            if start % STEP == STEP - PIECE {
                budget.check()?;
            }
            let piece = start..self.shape.width.min(start + PIECE);
            self.fetch_above(a, &piece, cells);
            match cursors.len() {
                1 => self.with_few::<1>(&mut cursors, piece, ended),
                2 => self.with_few::<2>(&mut cursors, piece, ended),
                3 => self.with_few::<3>(&mut cursors, piece, ended),
                4 => self.with_few::<4>(&mut cursors, piece, ended),
                _ => self.compute_piece(&mut cursors, piece, ended),
            }
        }
        Ok(())
    }

    /// With the number of rays known, their loops unroll and their slots stay in registers.
    #[inline(never)]
    fn with_few<const N: usize>(&mut self, all: &mut [Cursor], piece: Range<usize>, ended: usize) {
        let mut cursors: [Cursor; N] = std::array::from_fn(|ray| all[ray]);
        self.compute_piece(&mut cursors, piece, ended);
        all.copy_from_slice(&cursors);
    }

    /// The first `ended` positions of the row have no move.
    #[inline(always)]
    fn compute_piece(&mut self, cursors: &mut [Cursor], piece: Range<usize>, ended: usize) {
        let cap = self.shape.cap();
        let at_the_end = self.shape.at_the_end();
        for b in piece {
            let value = if b < ended { at_the_end } else { self.mex(cursors, b).min(cap) };
            self.row[b] = value;
            for cursor in &mut *cursors {
                self.sets.insert(cursor.slot, value);
                cursor.advance();
            }
        }
    }

    #[inline(always)]
    fn mex(&self, cursors: &[Cursor], b: usize) -> u32 {
        let Sets { words, open } = &self.sets;
        let mut word = cursors.iter().fold(0, |furthest, it| open[it.slot].max(furthest));
        loop {
            let plane = &words[word as usize * open.len()..][..open.len()];
            let mut seen = cursors.iter().fold(0, |seen, it| seen | plane[it.slot]);
            if seen != u64::MAX {
                seen |= self.reached_by_singles(b, word);
                if seen != u64::MAX {
                    return 64 * word + seen.trailing_ones();
                }
            }
            word += 1;
        }
    }

    /// One word of the set of values that single vectors reach from column `b`.
    #[inline(always)]
    fn reached_by_singles(&self, b: usize, word: u32) -> u64 {
        let bit = |value: u32| u64::from(value / 64 == word) << (value % 64);
        let mut seen = 0;
        for values in &self.above {
            seen |= bit(values[b % PIECE]);
        }
        for &q in &self.sideways {
            seen |= self.row.get(b.wrapping_sub(q)).map_or(0, |&value| bit(value));
        }
        seen
    }
}

impl Kernel for Chains {
    fn extend(&mut self, _: &AnyRule, cells: &mut Cells, budget: &Budget) -> Result<()> {
        let first = cells.len() / self.shape.width;
        for a in self.absorbed..first {
            budget.check()?;
            self.absorb(a, cells);
        }
        self.absorbed = self.shape.rows.min(first + STEP.div_ceil(self.shape.width));
        for a in first..self.absorbed {
            self.compute_row(a, cells, budget)?;
            cells.extend(&self.row);
        }
        Ok(())
    }
}
