//! Amounts with no pattern, that leave one heap.
//!
//! An amount at least as large as a batch of new heaps takes each of them to an old heap. So those
//! moves are gathered beforehand, for a block of heaps at once and for the blocks side by side. Only
//! the smallest amounts, and those too large for the first heap of the batch, are left to each heap.

use std::ops::Range;

use grundy_core::Result;

use super::{
    listing::Listing,
    marks::Marks,
    part::{Guard, Job, Method, Part, Step},
    stamps::Stamps,
};
use crate::{
    engine::{BLOCK, Moves, Narrow, Octet, Row, Values, into_rows},
    families::Set,
};

/// Recording takes a pass for each page of values, so from here on stamps are quicker.
const MOST_RECORDED: usize = 512;

/// More blocks for each thread make fewer hand-overs, but leave more amounts to single heaps.
const BLOCKS_A_THREAD: usize = 2;

pub(super) struct Scattered {
    guard: Guard,
    listing: Listing,
    /// The heaps that `blocks` are for.
    batch: Range<usize>,
    /// The places in the listing of the amounts that `blocks` account for.
    gathered: Range<usize>,
    blocks: Vec<Block>,
}

/// The values that some amounts give to neighbouring heaps.
#[derive(Default)]
struct Block {
    rows: Vec<Row>,
    octets: Vec<Octet>,
    stamps: Stamps,
    words: Vec<u64>,
}

impl Scattered {
    pub fn new(amounts: Set, guard: Guard) -> Self {
        let listing = Listing::new(amounts, 1);
        Self { guard, listing, batch: 0..0, gathered: 0..0, blocks: Vec::new() }
    }

    /// Starts a batch at the heap of `job`.
    fn gather(&mut self, job: &Job) -> Result<()> {
        let amounts = self.listing.amounts();
        // A recorded move takes a block about as long as a stamp takes eight heaps.
        let shared = job.shares(amounts.len() * BLOCKS_A_THREAD * BLOCK / 8);
        let count = if shared { BLOCKS_A_THREAD * job.step.threads } else { 1 };
        let below = |end: usize| amounts.partition_point(|&amount| amount < end);
        let far = below(count * BLOCK)..below(job.heap);
        self.gathered = 0..0;
        if Stamps::pay(far.len(), job.step.top) {
            if shared {
                job.settings.note(Method::SharedBlocks);
            }
            self.blocks.resize_with(count, Block::default);
            job.budget.share_out(self.blocks.iter_mut().enumerate(), |(index, block)| {
                block.fill(job, job.heap + index * BLOCK, &amounts[far.clone()]);
                job.budget.check()
            })?;
            self.gathered = far;
        }
        self.batch = job.heap..job.heap + count * BLOCK;
        Ok(())
    }
}

impl Block {
    /// Gathers the values that `amounts` give the heaps from `first` on.
    fn fill(&mut self, job: &Job, first: usize, amounts: &[usize]) {
        let level = job.settings.level;
        let bound = job.step.bound;
        self.rows.resize(job.step.words(), [0; BLOCK]);
        self.octets.clear();
        if bound <= MOST_RECORDED && job.values.width() <= 16 {
            job.settings.note(Method::RecordedBlocks);
            self.octets.resize(8 * self.rows.len(), Octet::EMPTY);
            let moves = Moves::Takes(amounts);
            match job.values {
                Values::U8(cells) => {
                    u8::record(level, cells, first, moves, bound, &mut self.octets)
                }
                Values::U16(cells) => {
                    u16::record(level, cells, first, moves, bound, &mut self.octets)
                }
                _ => unreachable!("the cells are narrow, and hold nimbers"),
            }
            return into_rows(level, &self.octets, &mut self.rows);
        }
        job.settings.note(Method::StampedBlocks);
        self.stamps.cover(job.step.top);
        for lane in 0..BLOCK {
            self.stamps.rests(job.values, first + lane, amounts);
            self.stamps.read(level, Stamps::ONCE, &mut self.words);
            self.stamps.clear();
            self.rows.iter_mut().zip(&self.words).for_each(|(row, &word)| row[lane] = word);
        }
    }
}

impl Part for Scattered {
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()> {
        if !job.allows(self.guard) {
            return Ok(());
        }
        self.listing.enter(job)?;
        if !self.batch.contains(&job.heap) {
            self.gather(job)?;
        }
        if !self.gathered.is_empty() {
            let place = job.heap - self.batch.start;
            for (index, row) in self.blocks[place / BLOCK].rows.iter().enumerate() {
                marks.insert_word(index, row[place % BLOCK]);
            }
        }
        let amounts = self.listing.amounts();
        for others in [&amounts[..self.gathered.start], &amounts[self.gathered.end..]] {
            for &amount in others.iter().filter(|&&amount| amount < job.heap) {
                marks.insert(job.value(job.heap - amount));
            }
        }
        Ok(())
    }

    fn bytes(&self, step: Step) -> usize {
        let used =
            !self.blocks.is_empty() || Stamps::pay(self.listing.count_below(step.end), step.top);
        let blocks = if step.threads > 1 { BLOCKS_A_THREAD * step.threads } else { 1 };
        let block = step.words() * (size_of::<Row>() + 8) + step.top + 8 * MOST_RECORDED;
        self.listing.bytes(step) + usize::from(used) * blocks * block
    }
}
