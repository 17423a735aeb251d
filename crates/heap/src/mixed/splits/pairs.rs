//! The values of the splits of each total into two unequal parts.
//!
//! Threads stamp a batch of totals side by side, as far as the table allows. A total that lies past
//! the table then lacks only its few splits with a new heap, which are added when its turn comes.

use std::ops::Range;

use grundy_core::Result;

use super::first_known;
use crate::mixed::{
    part::{Job, Method, Step},
    stamps::Stamps,
};

/// More totals for each thread make fewer hand-overs, but more splits to add singly.
const TOTALS_A_THREAD: usize = 16;

#[derive(Default)]
pub(super) struct Pairs {
    /// Whether [`PairValues::twice`] is wanted.
    pub counted: bool,
    /// The totals that `drafts` are for.
    batch: Range<usize>,
    /// The length of the table when they were made.
    known: usize,
    drafts: Vec<PairValues>,
    /// One for each thread.
    stamps: Vec<Stamps>,
}

#[derive(Default)]
pub(super) struct PairValues {
    /// The values that some split has.
    pub once: Vec<u64>,
    /// The values that two or more have.
    pub twice: Vec<u64>,
}

impl Pairs {
    pub fn bytes(step: Step) -> usize {
        step.threads * (step.top + TOTALS_A_THREAD * (16 * step.words() + size_of::<PairValues>()))
    }

    /// The values of a total up to the heap of `job`. Each total may be asked for only once.
    pub fn of(&mut self, total: usize, job: &Job) -> Result<&PairValues> {
        if !self.batch.contains(&total) {
            self.draft(total, job)?;
        }
        let values = &mut self.drafts[total - self.batch.start];
        values.once.resize(job.step.words(), 0);
        values.twice.resize(job.step.words(), 0);
        for part in 1..first_known(total, self.known).min(total.div_ceil(2)) {
            let value = job.value(part) ^ job.value(total - part);
            values.twice[value / 64] |= values.once[value / 64] & 1 << (value % 64);
            values.once[value / 64] |= 1 << (value % 64);
        }
        Ok(values)
    }

    fn draft(&mut self, first: usize, job: &Job) -> Result<()> {
        let shared = job.shares(TOTALS_A_THREAD * first / 2);
        job.settings.note(if shared { Method::SharedSplitSets } else { Method::SplitSets });
        let (threads, each) = if shared { (job.step.threads, TOTALS_A_THREAD) } else { (1, 1) };
        self.batch = 0..0;
        self.drafts.resize_with(threads * each, PairValues::default);
        self.stamps.resize_with(threads, Stamps::default);
        let shares = self.drafts.chunks_mut(each).zip(&mut self.stamps).enumerate();
        job.budget.share_out(shares, |(index, (drafts, stamps))| {
            stamps.cover(job.step.top);
            for (total, draft) in (first + index * each..).zip(drafts) {
                let parts = first_known(total, job.heap)..total.div_ceil(2);
                if self.counted {
                    stamps.count_splits(job.values, total, parts);
                    stamps.read(job.settings.level, Stamps::TWICE, &mut draft.twice);
                } else {
                    stamps.splits(job.values, total, parts);
                }
                stamps.read(job.settings.level, Stamps::ONCE, &mut draft.once);
                stamps.clear();
            }
            Ok(())
        })?;
        self.batch = first..first + threads * each;
        self.known = job.heap;
        Ok(())
    }
}
