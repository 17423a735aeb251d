//! A block of new heaps, with their options listed on several threads.
//!
//! Most options of a heap leave only heaps below its block, whose values are known. A thread stamps
//! those, and keeps the others, which are *late*. With k late options it also notes the first k + 1
//! gaps in the stamps. The late options can fill at most k of them, so the heap's value is the
//! first one that they leave open. That is found for each heap in order, on one thread.
//!
//! For example, let the stamps be 0, 1, 3 and 6, with two late options. The gaps noted are 2, 4
//! and 5. If the late options prove to be worth 2 and 7, the value is 4.
//!
//! A thread that meets an error, or far more options than expected, just stops. The block then ends
//! before that heap, which is taken alone. So errors come in the order of the heaps.

use std::{ops::Range, time::Instant};

use grundy_core::{Result, engine::Budget};

use super::work::work_since;
use crate::{
    Heaps,
    engine::{Gaps, Stamps, Values, worth},
    erased::AnyRule,
};

/// The work in one thread's piece of a block. More hides the cost of handing it over, and less
/// makes fewer options late.
const PIECE_WORK: u64 = 1 << 17;

/// A piece with less work is not worth handing over.
const LEAST_PIECE_WORK: u64 = 1 << 15;

/// With less work in a heap, noting its gaps costs more than threads save.
const LEAST_HEAP_WORK: u64 = 64;

/// A late option costs about this many usual ones.
const LATE_COST: u64 = 12;

/// A piece stops once it has this many times the work that was expected of it.
const PATIENCE: u64 = 16;

/// More threads would make a block so long that finishing it takes most of the time.
const MOST_PIECES: usize = 16;

/// What a late option takes, with a gap of its own, in lists that grow by doubling.
const BYTES_PER_LATE: usize = 2 * (size_of::<Heaps>() + size_of::<Gaps>());

/// What each heap of a piece takes besides, in the same way.
const BYTES_PER_HEAP: usize = 2 * (size_of::<(usize, usize)>() + size_of::<Gaps>());

/// The threads' lists, and the size of the next block.
pub(super) struct Blocks<'a> {
    budget: &'a Budget,
    pieces: Vec<Piece<'a>>,
    /// For the late options of one heap.
    stamps: Stamps<'a>,
    /// The bytes for each list.
    room: usize,
    work_a_heap: u64,
    /// The work to give each piece, or 0 once one has stopped short or too many options are late.
    piece_work: u64,
}

/// One thread's run of heaps in a block. It is aligned so that no two share a cache line.
#[repr(align(128))]
struct Piece<'a> {
    heaps: Range<usize>,
    stamps: Stamps<'a>,
    /// For each heap, as far as the piece got, where its late options and its gaps end.
    ends: Vec<(usize, usize)>,
    /// The first gaps of each heap, which outnumber its late options.
    gaps: Vec<Gaps>,
    work: u64,
}

impl<'a> Blocks<'a> {
    /// Lists that take `spare` bytes in all, if there are threads and a heap is worth sharing out.
    pub fn new(work_a_heap: u64, spare: usize, budget: &'a Budget) -> Option<Self> {
        let count = budget.threads().min(MOST_PIECES);
        // A piece has its stamps, its late options and its heaps, and finishing has stamps too.
        let room = spare / (3 * count + 1);
        let piece = |_| Piece {
            heaps: 0..0,
            stamps: Stamps::new(room, budget),
            ends: Vec::new(),
            gaps: Vec::new(),
            work: 0,
        };
        (count > 1 && work_a_heap >= LEAST_HEAP_WORK).then(|| Self {
            budget,
            pieces: (0..count).map(piece).collect(),
            stamps: Stamps::new(room, budget),
            room,
            work_a_heap,
            piece_work: PIECE_WORK,
        })
    }

    /// Whether another block is likely to be quicker than one thread.
    pub fn pay(&self) -> bool {
        self.piece_work > 0 && self.work_a_heap >= LEAST_HEAP_WORK
    }

    /// Lists the options of the next block, which ends by `len`. Returns the work that it took.
    pub fn gather(&mut self, rule: &dyn AnyRule, values: &Values, len: usize) -> Result<u64> {
        let piece_len = (self.piece_work / self.work_a_heap) as usize;
        let piece_len = piece_len.min(self.room / BYTES_PER_HEAP).max(1);
        let most_work = PATIENCE.saturating_mul(self.piece_work.max(self.work_a_heap));
        let mut end = values.len();
        for piece in &mut self.pieces {
            piece.heaps = end..len.min(end + piece_len);
            piece.stamps.most_late = self.room / BYTES_PER_LATE;
            piece.stamps.most_examined = piece.stamps.examined().saturating_add(most_work);
            end = piece.heaps.end;
        }
        self.budget.share_out(self.pieces.iter_mut(), |piece| {
            piece.gather(rule, values);
            Ok(())
        })?;
        let work: u64 = self.pieces.iter().map(|piece| piece.work).sum();
        let late: usize = self.pieces.iter().map(|piece| piece.stamps.late.len()).sum();
        self.work_a_heap = work / (end - values.len()) as u64;
        let late_work = LATE_COST * late as u64;
        if late_work > work && self.piece_work == LEAST_PIECE_WORK {
            self.piece_work = 0;
        } else if late_work > work / 4 {
            self.piece_work = LEAST_PIECE_WORK.max(self.piece_work / 2);
        }
        Ok(work)
    }

    /// Appends the values of the block. It stops at one that is too wide, and returns it.
    pub fn finish(&mut self, values: &mut Values) -> Result<Option<usize>> {
        for piece in &self.pieces {
            let mut starts = (0, 0);
            for &ends in &piece.ends {
                self.stamps.clear();
                for leaves in &piece.stamps.late[starts.0..ends.0] {
                    self.stamps.insert(worth(leaves, values))?;
                }
                let mut gaps = piece.gaps[starts.1..ends.1].iter().copied().flatten();
                let mex = gaps.find(|&gap| !self.stamps.contains(gap));
                let mex = mex.expect("a heap has more gaps than late options");
                if !values.try_push(mex) {
                    return Ok(Some(mex));
                }
                starts = ends;
            }
            if values.len() < piece.heaps.end {
                self.piece_work = 0;
                break;
            }
        }
        Ok(None)
    }
}

impl Piece<'_> {
    fn gather(&mut self, rule: &dyn AnyRule, values: &Values) {
        let start = Instant::now();
        let stamps = &mut self.stamps;
        let examined = stamps.examined();
        stamps.late.clear();
        self.ends.clear();
        self.gaps.clear();
        for heap in self.heaps.clone() {
            let earlier = stamps.late.len();
            stamps.clear();
            if rule.stamp(heap as u64, values, stamps).is_err() {
                break;
            }
            let late = stamps.late.len() - earlier;
            let mut noted = 0;
            for gaps in stamps.gaps().filter(|gaps| gaps.count() > 0) {
                self.gaps.push(gaps);
                noted += gaps.count();
                if noted > late {
                    break;
                }
            }
            self.ends.push((stamps.late.len(), self.gaps.len()));
        }
        self.work = work_since(start, stamps.examined() - examined + self.ends.len() as u64);
    }
}
