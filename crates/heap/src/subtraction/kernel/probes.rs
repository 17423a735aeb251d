//! Values, where the moves are very many and the values few.
//!
//! **The idea.** A few hundred of the moves show most values, and each of the others is looked for
//! by itself, only until it is found. To show that one is absent would still take every move, but a
//! value can be absent among so many only if its heaps and the moves miss each other by their
//! remainders. So both are sorted into classes by remainder, and for each pair of classes that add up
//! to the heap's, the search goes through whichever is the shorter.
//!
//! **A case.** When the moves are the primes, nearly all heaps worth 0 are odd. An odd heap reaches
//! those only by the move 2, and the five even ones are each tested for lying a prime below it.
//!
//! **Why it is right.** Any move to a heap of the value is in one of those pairs of classes, and one
//! side of each pair is gone through in full.

use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};

use crate::engine::{BLOCK, Moves, Narrow, Octet, into_rows};

/// Sets that avoid the multiples of 2 or 3 are the ones that are met with.
const MODULUS: usize = 6;

/// The moves that are applied to every heap.
const SAMPLE: usize = 192;

/// For each value and remainder, one heap is listed for every so many moves.
const MOVES_A_LISTED: usize = 64;

/// The heaps between looks at the budget and at the cost.
const STINT: usize = 16 * BLOCK;

pub(super) struct Probes {
    level: Level,
    sample: Vec<usize>,
    /// The moves of each remainder, in rising order, and all of them as a set.
    moves: [Vec<usize>; MODULUS],
    is_move: Vec<u64>,
    /// For each value, its first heaps of each remainder. A list that is not full has them all.
    heaps: Vec<[Vec<usize>; MODULUS]>,
    /// The length of a full list.
    listed: usize,
    /// The moves and heaps that have been tried.
    tried: u64,
}

impl Probes {
    /// About the bytes that it takes for this many moves up to `most`, and values up to `largest`.
    pub fn bytes(moves: u64, most: usize, largest: usize) -> u64 {
        let listed = moves * ((largest + 1) * MODULUS) as u64 / MOVES_A_LISTED as u64;
        // A list that grows may have room for twice its length.
        2 * (moves + listed) * size_of::<usize>() as u64 + most as u64 / 8
    }

    /// For a table that begins with `cells` and goes up to `most`, with these moves in rising order.
    pub fn new(
        level: Level,
        sizes: impl Iterator<Item = usize>,
        most: usize,
        cells: &[u8],
    ) -> Self {
        let (sample, moves, heaps) = Default::default();
        let mut new = Self {
            level,
            sample,
            moves,
            is_move: vec![0; most / 64 + 1],
            heaps,
            listed: 0,
            tried: 0,
        };
        for size in sizes {
            new.moves[size % MODULUS].push(size);
            new.is_move[size / 64] |= 1 << (size % 64);
            if (BLOCK..cells.len()).contains(&size) && new.sample.len() < SAMPLE {
                new.sample.push(size);
            }
        }
        new.listed = new.moves.iter().map(Vec::len).sum::<usize>() / MOVES_A_LISTED;
        cells.iter().enumerate().for_each(|(heap, &cell)| new.list(heap, cell.into()));
        new
    }

    fn list(&mut self, heap: usize, value: usize) {
        if value >= self.heaps.len() {
            self.heaps.resize_with(value + 1, Default::default);
        }
        let heaps = &mut self.heaps[value][heap % MODULUS];
        if heaps.len() < self.listed {
            heaps.push(heap);
        }
    }

    /// Extends `cells`, in which every heap to come has a move, to `len`. It gives up, and returns
    /// false, at a value of 64 or once it has made more than `affordable` tries for each heap.
    pub fn extend(
        &mut self,
        cells: &mut Vec<u8>,
        len: usize,
        affordable: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let start = cells.len();
        self.tried = 0;
        for first in (start..len).step_by(BLOCK) {
            let mut seen = [Octet::EMPTY; 8];
            let mut rows = [[0; BLOCK]];
            let limit = self.heaps.len().min(64);
            u8::record(self.level, cells, first, Moves::Takes(&self.sample), limit, &mut seen);
            into_rows(self.level, &seen, &mut rows);
            for (heap, sampled) in (first..len).zip(rows[0]) {
                let mut missing = !sampled;
                while missing != 0 && self.is_option(cells, missing.trailing_zeros() as usize) {
                    missing &= missing - 1;
                }
                if missing == 0 {
                    return Ok(false);
                }
                cells.push(missing.trailing_zeros() as u8);
                self.list(heap, missing.trailing_zeros() as usize);
            }
            if self.tried > affordable * (first - start + STINT) as u64 {
                return Ok(false);
            }
            if (first - start).is_multiple_of(STINT) {
                budget.check()?;
            }
        }
        Ok(true)
    }

    /// Whether the heap after `cells` has a move to one worth `value`.
    fn is_option(&mut self, cells: &[u8], value: usize) -> bool {
        let heap = cells.len();
        let Some(classes) = self.heaps.get(value) else { return false };
        let mut tried = 1;
        let found = classes.iter().enumerate().any(|(remainder, heaps)| {
            let moves = &self.moves[(heap + MODULUS - remainder) % MODULUS];
            if heaps.len() < moves.len() {
                let is_in_reach = |other: &usize| {
                    tried += 1;
                    self.is_move[(heap - other) / 64] >> ((heap - other) % 64) & 1 == 1
                };
                let found = heaps.iter().any(is_in_reach);
                if found || heaps.len() < self.listed {
                    return found;
                }
            }
            moves.iter().take_while(|&&size| size <= heap).any(|size| {
                tried += 1;
                usize::from(cells[heap - size]) == value
            })
        });
        self.tried += tried;
        found
    }
}
