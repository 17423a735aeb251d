//! The values in a range whose ends may both be anywhere.
//!
//! The table is cut into blocks, and a set of values is kept for each block, each pair of blocks, each
//! pair of those, and so on. A range is at most two sets of each size, and a few heaps at its ends.

use std::ops::Range;

use grundy_core::Result;

use crate::mixed::{
    marks::Marks,
    part::{Job, Method, Step},
};

/// A block has as many heaps as a set has words, and at least this many. So the sets take at most 16
/// bytes for each heap, and the ends of a range cost about as much as a set does.
const LEAST_BLOCK: usize = 16;

#[derive(Default)]
pub(super) struct Pyramid {
    /// The sets of each size, one after another, as far as they are complete.
    levels: Vec<Vec<u64>>,
    /// The words in a set.
    words: usize,
    union: Vec<u64>,
}

impl Pyramid {
    /// This allows for vectors that double.
    pub fn bytes(step: Step) -> usize {
        (step.end / step.words().max(LEAST_BLOCK) + 1).saturating_mul(32 * step.words())
    }

    /// About what it costs to mark a range, as a number of heaps marked singly.
    pub fn cost(range: &Range<usize>, step: Step) -> usize {
        range.len().min(2 * step.words().max(LEAST_BLOCK) + LEAST_BLOCK)
    }

    pub fn mark(&mut self, range: Range<usize>, job: &Job, marks: &mut Marks) -> Result<()> {
        let words = job.step.words();
        let block = words.max(LEAST_BLOCK);
        let mut nodes = range.start.div_ceil(block)..range.end / block;
        if nodes.is_empty() {
            return mark_singly(range, job, marks);
        }
        job.settings.note(Method::Pyramid);
        mark_singly(range.start..nodes.start * block, job, marks)?;
        mark_singly(nodes.end * block..range.end, job, marks)?;
        self.build(nodes.end, block, job)?;
        self.union.clear();
        self.union.resize(words, 0);
        for level in &self.levels {
            if nodes.is_empty() {
                break;
            }
            // The outermost sets may also lie within the next size, which does no harm.
            for node in [nodes.start, nodes.end - 1] {
                let set = &level[node * words..][..words];
                self.union.iter_mut().zip(set).for_each(|(word, more)| *word |= more);
            }
            nodes = nodes.start.div_ceil(2)..nodes.end / 2;
        }
        self.union.iter().enumerate().for_each(|(index, &word)| marks.insert_word(index, word));
        Ok(())
    }

    /// Makes the sets that lie within the first `blocks`.
    fn build(&mut self, blocks: usize, block: usize, job: &Job) -> Result<()> {
        let words = job.step.words();
        if self.words != words {
            self.levels = vec![Vec::new(); usize::BITS as usize];
            self.words = words;
        }
        for node in self.levels[0].len() / words..blocks {
            job.budget.check()?;
            self.levels[0].resize((node + 1) * words, 0);
            let set = &mut self.levels[0][node * words..];
            for value in (node * block..(node + 1) * block).map(|heap| job.value(heap)) {
                set[value / 64] |= 1 << (value % 64);
            }
            for height in 1..=node.trailing_ones() as usize {
                let (lower, upper) = self.levels.split_at_mut(height);
                let below = &lower[height - 1];
                let (left, right) = below[below.len() - 2 * words..].split_at(words);
                upper[0].extend(left.iter().zip(right).map(|(left, right)| left | right));
            }
        }
        Ok(())
    }
}

pub(super) fn mark_singly(range: Range<usize>, job: &Job, marks: &mut Marks) -> Result<()> {
    range.into_iter().try_for_each(|heap| {
        marks.insert(job.value(heap));
        job.tick(heap)
    })
}
