//! Finding the first missing value that no split in two has.
//!
//! **The idea.** The splits with the smallest parts are marked: a sample that grows while it leaves
//! too many values missing. The other splits of all the totals are joined in a circle, and a scan goes
//! round it with the eight least missing values. When one is found, the next takes its slot and the
//! scan goes on from where it is. So the long lap that shows a value to be absent is made only once.
//!
//! **Why it is right.** Values get their slots in rising order. So the first to stay for a whole lap
//! is the least in any slot, and every missing value below it has been found.

use std::ops::Range;

use grundy_core::Result;

use super::planes::{Planes, Sought, WIDEST};
use crate::mixed::{
    marks::Marks,
    part::{Guard, Job, Method, Step},
    stamps::Stamps,
};

/// Seeking this many values in a split costs about as much as stamping it.
const VALUES_A_STAMP: usize = 64;

/// About how many splits a scan of one plane passes in a cycle.
const SPLITS_A_CYCLE: usize = 16;

#[derive(Default)]
pub(in crate::mixed) struct Search {
    takes: Vec<Take>,
    planes: Planes,
    /// How many splits of each total to mark.
    sample: usize,
    /// The splits that were not marked: some totals, each with its smaller parts.
    circle: Vec<(usize, Range<usize>)>,
    stamps: Stamps,
    words: Vec<u64>,
}

/// An amount to take before splitting.
struct Take {
    amount: u64,
    unequal: bool,
    guard: Guard,
}

/// The values that a scan is carrying.
#[derive(Default)]
struct Slots {
    sought: Sought,
    /// A bit for each slot in use.
    used: u8,
    values: [usize; 8],
    /// How far the scan had gone when each value came.
    since: [usize; 8],
}

impl Search {
    pub fn add(&mut self, amount: u64, unequal: bool, guard: Guard) {
        self.takes.push(Take { amount, unequal, guard });
    }

    pub fn bytes(&self, step: Step) -> usize {
        Planes::bytes(step) + step.top + 8 * step.words()
    }

    /// Turns to the next heap, and marks the sample.
    pub fn enter(&mut self, job: &Job, marks: &mut Marks) {
        self.planes.update(job);
        self.circle.clear();
        let sample_end = (self.sample + 1).next_multiple_of(WIDEST);
        let stamped = Stamps::pay(sample_end * self.takes.len(), job.step.top);
        if stamped {
            job.settings.note(Method::StampedSample);
            self.stamps.cover(job.step.top);
        }
        for take in self.takes.iter().filter(|take| job.allows(take.guard)) {
            let total = (job.heap as u64).saturating_sub(take.amount) as usize;
            let end = if take.unequal { total.div_ceil(2) } else { total / 2 + 1 };
            let sample = 1..end.min(sample_end);
            if stamped {
                self.stamps.splits(job.values, total, sample);
            } else {
                sample.for_each(|part| marks.insert(job.value(part) ^ job.value(total - part)));
            }
            if sample_end < end {
                self.circle.push((total, sample_end..end));
            }
        }
        if stamped {
            self.stamps.read(job.settings.level, Stamps::ONCE, &mut self.words);
            self.stamps.clear();
            self.words.iter().enumerate().for_each(|(index, &word)| marks.insert_word(index, word));
        }
    }

    /// The first value that no split has, of those that `missing` gives in rising order.
    pub fn first_absent(&mut self, job: &Job, missing: &mut dyn FnMut() -> usize) -> Result<usize> {
        let Some((_, parts)) = self.circle.first() else {
            self.sample -= self.sample / 64;
            return Ok(missing());
        };
        let lap: usize = self.circle.iter().map(|(_, parts)| parts.len()).sum();
        let mut slots = Slots::default();
        let mut next = missing();
        let mut arc = 0;
        let mut part = parts.start;
        let mut gone = 0;
        let mut hits = 0;
        let (absent, delay) = loop {
            while slots.used != !0 && next < job.step.top {
                slots.fill(next, gone);
                next = missing();
            }
            let Some((least, since)) = slots.least() else { break (next, gone) };
            if gone - since == lap {
                break (least, since);
            }
            let (total, parts) = &self.circle[arc];
            let end = parts.end.min(part + since + lap - gone);
            let (found, stop) = self.scan(job, *total, part..end, &slots.sought)?;
            slots.empty(found);
            hits += found.count_ones() as usize;
            gone += stop - part;
            part = stop;
            if part == parts.end {
                arc = (arc + 1) % self.circle.len();
                part = self.circle[arc].1.start;
            }
        };
        self.adapt(hits, delay, lap);
        Ok(absent)
    }

    /// As [`Planes::scan`], on all threads once a long way has shown nothing.
    fn scan(
        &self,
        job: &Job,
        total: usize,
        parts: Range<usize>,
        sought: &Sought,
    ) -> Result<(u8, usize)> {
        job.settings.note(Method::Search);
        let scan = |parts| self.planes.scan(job.settings.level, total, parts, sought);
        if !job.shares(parts.len() * Planes::count(job.step) / SPLITS_A_CYCLE) {
            return Ok(scan(parts));
        }
        let (found, stop) = scan(parts.start..parts.start + parts.len() / 16 / WIDEST * WIDEST);
        if found != 0 {
            return Ok((found, stop));
        }
        job.settings.note(Method::SharedSearch);
        let share = (parts.end - stop).div_ceil(job.step.threads).next_multiple_of(WIDEST);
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

    /// Resizes the sample, after a search that found `hits` values, and that had gone past `delay`
    /// splits before it took up the absent one.
    fn adapt(&mut self, hits: usize, delay: usize, lap: usize) {
        // Few values and many laps mean that only splits near the sample's end have those values.
        let laps_wasted = delay > 2 * lap && delay > 4 * SPLITS_A_CYCLE * self.sample;
        if hits > VALUES_A_STAMP || laps_wasted {
            self.sample += self.sample / 16 + WIDEST / 4;
        } else {
            self.sample -= self.sample.div_ceil(16);
        }
    }
}

impl Slots {
    fn fill(&mut self, value: usize, gone: usize) {
        let slot = self.used.trailing_ones() as usize;
        self.used |= 1 << slot;
        self.values[slot] = value;
        self.since[slot] = gone;
        self.sought.toggle(slot, value);
    }

    fn empty(&mut self, mut slots: u8) {
        self.used &= !slots;
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize;
            self.sought.toggle(slot, self.values[slot]);
            slots &= slots - 1;
        }
    }

    /// The least value, and how far the scan had gone when it came.
    fn least(&self) -> Option<(usize, usize)> {
        let used = (0..8).filter(|slot| self.used >> slot & 1 == 1);
        used.min_by_key(|&slot| self.values[slot]).map(|slot| (self.values[slot], self.since[slot]))
    }
}
