//! Finding the first missing value that no split in two has.
//!
//! **The idea.** The splits with the smallest parts are stamped: a sample that grows while it leaves
//! too many values missing. The other splits of all the totals are joined in a circle, and a scan goes
//! round it with the eight least missing values. When one is found, the next takes its slot and the
//! scan goes on from where it is. So the long lap that shows a value to be absent is made only once.
//!
//! **Why it is right.** Values get their slots in rising order. So the first to stay for a whole lap
//! is the least in any slot, and every missing value below it has been found.

use std::ops::Range;

use grundy_core::Result;

use super::{
    first_known,
    planes::{Planes, STRIDE, Sought},
    slots::{Candidates, Slots},
};
use crate::mixed::{
    missing::Word,
    part::{Guard, Job, Method, Step},
    stamps::Stamps,
};

/// Seeking this many values in a split costs about as much as stamping it.
const VALUES_A_STAMP: usize = 64;

/// About how many splits a scan of one plane passes in a cycle.
const SPLITS_A_CYCLE: usize = 16;

/// About what it costs to give a slot a new value.
const CYCLES_A_VALUE: usize = 40;

/// An amount to take before splitting.
pub(super) struct Take {
    pub amount: u64,
    pub unequal: bool,
    pub guard: Guard,
}

impl Take {
    /// The total that it leaves of `heap`, and the end of the range of its smaller parts.
    pub fn splits(&self, heap: usize) -> (usize, usize) {
        let total = (heap as u64).saturating_sub(self.amount) as usize;
        (total, if self.unequal { total.div_ceil(2) } else { total / 2 + 1 })
    }
}

/// The splits to look through: those of `heap` into heaps that the table has.
pub(super) struct Question<'a> {
    pub job: &'a Job<'a>,
    pub planes: &'a Planes,
    pub takes: &'a [Take],
    pub heap: usize,
    /// The first missing value from here on is known to be absent.
    pub limit: usize,
}

/// One thread's scratch space, and what it has learned. It shares no cache line with another.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Seeker {
    /// About how many splits of each total to stamp.
    sample: usize,
    stamps: Stamps,
    /// The values that they have.
    sampled: Vec<u64>,
    /// The other splits: some totals, each with its smaller parts.
    circle: Vec<(usize, Range<usize>)>,
    /// An estimate of the work that it has done.
    pub cycles: usize,
}

impl Seeker {
    pub fn bytes(step: Step) -> usize {
        step.top + 8 * step.words()
    }

    /// The least missing value that no split has. Given an index, `missing` returns a word from there
    /// on, and passes over no missing value.
    pub fn first_absent(
        &mut self,
        question: &Question,
        missing: &mut dyn FnMut(usize) -> Word,
    ) -> Result<usize> {
        self.stamp_sample(question);
        let mut values = Candidates::new(missing, &self.sampled);
        let Some((_, parts)) = self.circle.first() else {
            self.sample -= self.sample / 64;
            return Ok(values.take());
        };
        let lap: usize = self.circle.iter().map(|(_, parts)| parts.len()).sum();
        let mut slots = Slots::new(question.limit, question.job.step.top, &mut values);
        let mut arc = 0;
        let mut part = parts.start;
        let mut gone = 0;
        let mut hits = 0;
        let (absent, delay) = loop {
            let (least, since) = slots.least();
            if gone - since == lap || least >= question.limit {
                break (least, since);
            }
            let (total, parts) = &self.circle[arc];
            let end = parts.end.min(part + since + lap - gone);
            let (found, stop) = question.scan(*total, part..end, &slots.sought)?;
            hits += found.count_ones() as usize;
            gone += stop - part;
            part = stop;
            slots.replace(found, gone, &mut values);
            if part == parts.end {
                arc = (arc + 1) % self.circle.len();
                part = self.circle[arc].1.start;
            }
        };
        self.add_cycles(question.scan_cycles(gone) + hits * CYCLES_A_VALUE);
        self.adapt(hits, delay, lap);
        Ok(absent)
    }

    /// Stamps the sample, and puts the other splits in the circle.
    fn stamp_sample(&mut self, question: &Question) {
        let job = question.job;
        let mut stamped = 0;
        self.circle.clear();
        for take in question.takes.iter().filter(|take| job.allows(take.guard)) {
            let (total, end) = take.splits(question.heap);
            let first = first_known(total, job.heap);
            let mut sample = first..end;
            let scanned = first.max(1 + self.sample / STRIDE * STRIDE)..end;
            if scanned.len() >= STRIDE {
                sample.end = scanned.start;
                self.circle.push((total, scanned));
            }
            if !sample.is_empty() {
                stamped += sample.len();
                self.stamps.cover(job.step.top);
                self.stamps.splits(job.values, total, sample);
            }
        }
        self.sampled.clear();
        if stamped > 0 {
            job.settings.note(Method::StampedSample);
            self.stamps.read(job.settings.level, Stamps::ONCE, &mut self.sampled);
            self.stamps.clear();
            self.add_cycles(stamped);
        }
    }

    fn add_cycles(&mut self, cycles: usize) {
        self.cycles = self.cycles.saturating_add(cycles);
    }

    /// Resizes the sample, after a search that found `hits` values, and that had gone past `delay`
    /// splits before it took up the absent one.
    fn adapt(&mut self, hits: usize, delay: usize, lap: usize) {
        // Few values and many laps mean that only splits near the sample's end have those values.
        let laps_wasted = delay > 2 * lap && delay > 4 * SPLITS_A_CYCLE * self.sample;
        if hits > VALUES_A_STAMP || laps_wasted {
            self.sample += (self.sample + STRIDE) / 16;
        } else {
            self.sample -= self.sample.div_ceil(16);
        }
    }
}

impl Question<'_> {
    fn scan_cycles(&self, splits: usize) -> usize {
        splits * Planes::count(self.job.step) / SPLITS_A_CYCLE
    }

    /// As [`Planes::scan`], on all threads once a long way has shown nothing.
    fn scan(&self, total: usize, parts: Range<usize>, sought: &Sought) -> Result<(u8, usize)> {
        let job = self.job;
        job.settings.note(Method::Search);
        let scan = |parts| self.planes.scan(job.settings.level, total, parts, sought);
        if !job.shares(self.scan_cycles(parts.len())) {
            return Ok(scan(parts));
        }
        let (found, stop) = scan(parts.start..parts.start + parts.len() / 16 / STRIDE * STRIDE);
        if found != 0 {
            return Ok((found, stop));
        }
        job.settings.note(Method::SharedSearch);
        let share = (parts.end - stop).div_ceil(job.step.threads).next_multiple_of(STRIDE);
        let found = job.budget.on_each_thread(|thread| {
            let mut start = stop + thread * share;
            let end = parts.end.min(start + share);
            let mut found = 0;
            while start < end {
                let (more, stop) = scan(start..end);
                found |= more;
                start = stop;
            }
            Ok(found)
        })?;
        Ok((found.into_iter().fold(0, |all, found| all | found), parts.end))
    }
}
