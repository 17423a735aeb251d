//! A table that has stopped keeping its values.

use std::ops::Range;

use grundy_core::{Result, engine::Budget};

use crate::{
    engine::Theorem,
    period::Period,
    trail::{Reel, Replay, Tally, Trail, Visitor},
};

/// A look for a repeat comes once the table has grown by this part, and by this many times the heaps
/// that a look computes.
const LOOK_PART: u64 = 32;
const HEAPS_A_LOOKED: u64 = 16;

pub(super) struct Rolling {
    pub trail: Trail,
    pub theorem: Option<Theorem>,
    /// It is made when the first new heap is wanted.
    live: Option<Reel>,
    replay: Replay,
    next_look: u64,
    /// The tally of the first period, once it has been needed.
    lap: Option<Tally>,
}

impl Rolling {
    pub fn new(trail: Trail, theorem: Option<Theorem>) -> Self {
        Self { trail, theorem, live: None, replay: Replay::default(), next_look: 0, lap: None }
    }

    /// The period of the stored values, if it is proven.
    pub fn period(&self) -> Option<Period> {
        self.trail.proven(self.theorem)
    }

    /// Looks for a repeat, if one could be proven.
    pub fn look(&mut self, budget: &Budget) -> Result<()> {
        if self.theorem.is_some() {
            self.trail.look(budget)?;
        }
        let len = self.trail.len();
        self.next_look = len + (len / LOOK_PART).max(HEAPS_A_LOOKED * self.trail.spacing());
        Ok(())
    }

    /// Certifies heaps within another depth from now on, which is no smaller.
    pub fn deepen(&mut self, depth: usize) {
        self.trail.depth = depth;
        self.rest();
    }

    /// Gives back the memory of its buffers.
    pub fn rest(&mut self) {
        self.live = None;
        self.replay = Replay::default();
    }

    /// Comes nearer to `len` heaps or to a proof. Returns false if the next heap cannot be certified.
    pub fn step(&mut self, len: u64, budget: &Budget) -> Result<bool> {
        let first = self.trail.len();
        if first >= self.next_look {
            return self.look(budget).map(|()| true);
        }
        let proof = self.theorem.and_then(|theorem| self.trail.proof_length(theorem));
        let end = len.min(self.next_look).min(proof.unwrap_or(u64::MAX));
        let Trail { source, depth, .. } = &self.trail;
        let live = match self.live.take() {
            Some(live) => live,
            None => Reel::live(source, *depth, budget)?,
        };
        let live = self.live.insert(live);
        let result = live.advance(source, end, budget);
        self.trail.append(&live.values, live.places(first..live.heaps.end));
        result.map(|()| live.heaps.end > first)
    }

    /// Shows `visitor` some heaps that are known, in order.
    pub fn visit(&mut self, heaps: Range<u64>, budget: &Budget, visitor: Visitor) -> Result<()> {
        let source = &self.trail.source;
        let laps = match self.period() {
            Some(found) if heaps.start >= self.trail.len() => {
                heaps.start - found.reduce(heaps.start)
            }
            _ => 0,
        };
        let live = self.live.as_ref().filter(|live| heaps.end <= live.heaps.end);
        let replayed =
            live.map_or(heaps.end, |live| live.heaps.start.clamp(heaps.start, heaps.end));
        let mut shifted = |first: u64, values: &_, places| visitor(first + laps, values, places);
        self.replay.visit(source, heaps.start - laps..replayed - laps, budget, &mut shifted)?;
        match live {
            Some(live) if replayed < heaps.end => {
                visitor(replayed, &live.values, live.places(replayed..heaps.end))
            }
            _ => Ok(()),
        }
    }

    /// The tally of some heaps that are known. Past a proof, its time does not grow with their number.
    pub fn tally(&mut self, heaps: Range<u64>, budget: &Budget) -> Result<Tally> {
        let found = self.period().filter(|_| heaps.end > self.trail.len());
        let mut tally_of = |heaps| self.trail.tally(heaps, &mut self.replay, budget);
        let Some(found @ Period { preperiod, period }) = found else { return tally_of(heaps) };
        let start = heaps.start.max(preperiod);
        let mut tally = tally_of(heaps.start..start)?;

        // The rest of one lap of the period, some whole laps, and the start of one more.
        let place = found.reduce(start);
        let rest = (preperiod + period - place).min(heaps.end - start);
        tally.add_copies(&tally_of(place..place + rest)?, start - place, 1, 0);
        let laps = (heaps.end - start - rest) / period;
        if laps > 0 {
            let lap =
                self.lap.take().map_or_else(|| tally_of(preperiod..preperiod + period), Ok)?;
            tally.add_copies(self.lap.insert(lap), start + rest - preperiod, laps, period);
        }
        let last_lap = start + rest + laps * period;
        let begun = tally_of(preperiod..preperiod + (heaps.end - last_lap))?;
        tally.add_copies(&begun, last_lap - preperiod, 1, 0);
        Ok(tally)
    }
}
