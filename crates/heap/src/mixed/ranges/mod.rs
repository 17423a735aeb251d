//! Ranges of heaps to leave.
//!
//! A range whose ends creep is a window that slides over the table, and a [`Tally`] counts the values
//! in it. All such windows share one tally, so their union is at hand however their values interleave.
//! A range that proves to jump about, or to vanish often, leaves them and becomes a [`Loner`].

mod loner;
mod places;
mod pyramid;
mod tally;

use std::{mem, ops::Range, sync::Arc};

use grundy_core::Result;
use loner::Loner;
use pyramid::Pyramid;
use tally::Tally;

use super::{
    marks::Marks,
    part::{Guard, Job, Method, Part, Step},
};
use crate::families::Run;

/// The heaps that each heap may leave.
type Varying = Arc<dyn Fn(u64) -> Result<Range<u64>> + Send + Sync>;

/// Some ranges, of which a heap has all or none.
#[derive(Default)]
pub(super) struct Ranges {
    pub guard: Guard,
    /// Runs of amounts, each with the heaps that the tally counts for it.
    runs: Vec<(Run, Range<usize>)>,
    windows: Vec<Window>,
    tally: Tally,
    loners: Vec<(Varying, Loner)>,
    /// For the loners to share, if there is memory for it.
    pyramid: Option<Pyramid>,
    /// Whether the present heap has these moves.
    allowed: bool,
}

/// A varying range that has crept so far.
struct Window {
    range: Varying,
    /// The heaps that the tally counts for it.
    held: Range<usize>,
    /// How much further its ends have moved than its drift allows.
    excess: usize,
}

impl Ranges {
    pub fn new(guard: Guard, with_pyramid: bool) -> Self {
        Self { guard, pyramid: with_pyramid.then(Pyramid::default), ..Self::default() }
    }

    /// Adds the moves that take a run of amounts, and leave one heap.
    pub fn add_run(&mut self, run: Run) {
        self.runs.push((run, 0..0));
    }

    pub fn add_varying(&mut self, range: Varying) {
        self.windows.push(Window { range, held: 0..0, excess: 0 });
    }

    /// Makes a loner of a window.
    #[cold]
    fn expel(&mut self, index: usize, job: &Job) -> Result<()> {
        if self.runs.is_empty() && self.windows.len() == 1 {
            mem::take(&mut self.tally);
        } else {
            self.tally.slide(&mut self.windows[index].held, 0..0, job)?;
        }
        self.loners.push((self.windows.swap_remove(index).range, Loner::default()));
        Ok(())
    }
}

/// The heaps that the heap of `job` may leave, and `0..0` if there are none.
#[inline]
fn evaluate(range: &Varying, job: &Job) -> Result<Range<usize>> {
    let Range { start, end } = range(job.heap as u64)?;
    let end = end.min(job.heap as u64);
    Ok(if start < end { start as usize..end as usize } else { 0..0 })
}

impl Part for Ranges {
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()> {
        self.allowed = job.allows(self.guard);
        if !self.allowed {
            return Ok(());
        }
        let heap = job.heap as u64;
        for &mut ((low, high), ref mut held) in &mut self.runs {
            let start = heap.saturating_sub(high).max(1);
            let end = (heap + 1).saturating_sub(low.max(1)).max(1);
            self.tally.slide(held, start as usize..end as usize, job)?;
            marks.note_move(start < end);
        }
        for index in (0..self.windows.len()).rev() {
            let window = &mut self.windows[index];
            let range = evaluate(&window.range, job)?;
            window.excess += Tally::distance(&window.held, &range);
            window.excess = window.excess.saturating_sub(job.settings.drift);
            // A window may be filled, emptied and filled again before it counts as jumping.
            if window.excess > 3 * job.heap {
                self.expel(index, job)?;
            } else {
                job.settings.note(Method::SharedTally);
                marks.note_move(!range.is_empty());
                self.tally.slide(&mut window.held, range, job)?;
            }
        }
        for (range, loner) in &mut self.loners {
            loner.enter(evaluate(range, job)?, self.pyramid.as_mut(), job, marks)?;
        }
        Ok(())
    }

    fn word(&self, _: &Job, index: usize, _: u64) -> u64 {
        let shared = if self.allowed { self.tally.present.word(index) } else { return 0 };
        self.loners.iter().fold(shared, |word, (_, loner)| word | loner.word(index))
    }

    fn skip(&self, index: usize) -> usize {
        let shared = if self.allowed { self.tally.present.skip(index) } else { return index };
        self.loners.iter().fold(shared, |index, (_, loner)| loner.skip(index))
    }

    /// Each varying range may come to need a tally, or last places, which take less.
    fn bytes(&self, step: Step) -> usize {
        let varying = self.windows.len() + self.loners.len();
        let tallies =
            (varying + usize::from(!self.runs.is_empty())).saturating_mul(Tally::bytes(step.bound));
        let pyramid = if self.pyramid.is_some() && varying > 0 { Pyramid::bytes(step) } else { 0 };
        tallies.saturating_add(pyramid)
    }
}
