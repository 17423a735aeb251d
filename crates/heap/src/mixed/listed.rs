//! Moves that can only be listed, and the last resort for any family when memory is short.
//!
//! Threads list the heaps of a batch side by side. Each marks the options that leave only old heaps,
//! and puts aside the few that need a value from the batch itself.

use std::ops::Range;

use grundy_core::{Error, Result};

use super::{
    marks::Marks,
    part::{Job, Method, Part, Step},
};
use crate::{Families, Heaps, engine::Stamps};

/// More heaps for each thread make fewer hand-overs, but more options to put aside.
const HEAPS_A_THREAD: usize = 8;

/// A heap with more options than this to put aside, for each heap of the batch, is listed again.
const MOST_ASIDE: usize = 16;

/// About what it costs to list one option.
const CYCLES_AN_OPTION: usize = 30;

/// Stamps are quicker to set than marks, but must all be wiped and read. That takes about as long as
/// an option saves, for this many of them.
const STAMPS_AN_OPTION: usize = 32;

pub(super) struct Listed {
    families: Families,
    /// Whether there is memory for batches.
    in_batches: bool,
    /// The heaps that `drafts` are for.
    batch: Range<usize>,
    drafts: Vec<Draft>,
    /// About how many options a heap has had of late.
    options: usize,
}

/// What could be done for a heap before the values just below it were known.
#[derive(Default)]
struct Draft {
    marks: Marks,
    aside: Vec<Heaps>,
    /// How many options there are, if the list came to its end and all that it needs is here.
    options: Option<usize>,
}

impl Listed {
    pub fn new(families: Families, in_batches: bool) -> Self {
        Self { families, in_batches, batch: 0..0, drafts: Vec::new(), options: 0 }
    }

    /// The quicker way to list the heaps of late. Stamps would make misère play's empty heap worth 0.
    fn method(&self, job: &Job) -> List {
        let repays = self.options.saturating_mul(STAMPS_AN_OPTION) > job.step.top;
        if self.in_batches && repays && job.value(0) == 0 { list_by_stamps } else { list }
    }

    fn draft(&mut self, job: &Job) -> Result<()> {
        job.settings.note(Method::SharedLists);
        let size = HEAPS_A_THREAD * job.step.threads;
        let batch = job.heap..job.step.end.min(job.heap + size);
        self.drafts.resize_with(size, Draft::default);
        let list = self.method(job);
        job.budget.share_out(batch.clone().zip(&mut self.drafts), |(heap, draft)| {
            draft.marks.reset(job.step.words());
            draft.aside.clear();
            let mut complete = true;
            let listed = list(&self.families, heap, job, &mut draft.marks, &mut |option| {
                complete = draft.aside.len() < MOST_ASIDE * size;
                if complete {
                    draft.aside.push(option);
                }
            });
            // An error must wait for its heap's turn, when the list is made again.
            draft.options = listed.ok().filter(|_| complete);
            job.budget.check()
        })?;
        self.batch = batch;
        Ok(())
    }
}

/// Marks the options of a heap whose values are known, hands the others to a function, and counts all.
type List = fn(&Families, usize, &Job, &mut Marks, &mut dyn FnMut(Heaps)) -> Result<usize>;

/// A [`List`] that marks each option as it comes.
fn list(
    families: &Families,
    heap: usize,
    job: &Job,
    marks: &mut Marks,
    put_aside: &mut dyn FnMut(Heaps),
) -> Result<usize> {
    families.try_options(heap as u64).try_fold(0, |count, option| {
        let option = option?;
        match option.last().copied().unwrap_or(0) {
            largest if largest < job.heap as u64 => marks.insert(worth(&option, job)),
            largest if largest < heap as u64 => put_aside(option),
            _ => return Err(Error::rules("a move must leave only smaller heaps", &heap)),
        }
        job.tick(count)?;
        Ok(count + 1)
    })
}

/// A [`List`] that runs the families' own tight loops. With too many options to put aside, it fails.
fn list_by_stamps(
    families: &Families,
    heap: usize,
    job: &Job,
    marks: &mut Marks,
    put_aside: &mut dyn FnMut(Heaps),
) -> Result<usize> {
    job.settings.note(Method::StampedLists);
    let mut stamps = Stamps::new(job.step.top, job.budget);
    stamps.most_late = MOST_ASIDE * HEAPS_A_THREAD * job.step.threads;
    families.stamp_options(heap as u64, job.values, &mut stamps)?;
    stamps.words().enumerate().for_each(|(index, word)| marks.insert_word(index, word));
    stamps.late.drain(..).for_each(put_aside);
    Ok(stamps.examined() as usize)
}

#[inline]
fn worth(option: &[u64], job: &Job) -> usize {
    match *option {
        // In misère play, nothing is worth 1.
        [] => job.value(0),
        _ => option.iter().fold(0, |sum, &part| sum ^ job.value(part as usize)),
    }
}

impl Part for Listed {
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()> {
        let cycles = self.options.saturating_mul(CYCLES_AN_OPTION * HEAPS_A_THREAD);
        if self.in_batches && job.heap >= self.batch.end && job.shares(cycles) {
            self.draft(job)?;
        }
        let draft =
            self.batch.contains(&job.heap).then(|| &self.drafts[job.heap - self.batch.start]);
        let options = match draft {
            Some(&Draft { marks: ref old, ref aside, options: Some(options) }) => {
                marks.insert_all(old);
                aside.iter().for_each(|option| marks.insert(worth(option, job)));
                options
            }
            _ => self.method(job)(&self.families, job.heap, job, marks, &mut drop)?,
        };
        self.options = self.options.midpoint(options);
        Ok(())
    }

    fn bytes(&self, step: Step) -> usize {
        let size = HEAPS_A_THREAD * step.threads;
        let draft = Marks::bytes(step.words()) + 2 * MOST_ASIDE * size * size_of::<Heaps>();
        let drafts = if step.threads > 1 { size * draft } else { 0 };
        // While stamps grow, the old and the new are both held.
        if self.in_batches { drafts + 2 * step.threads * step.top } else { 0 }
    }
}
