//! Leaving landmarks and prints along a table as it grows.

use std::ops::Range;

use grundy_core::{Result, engine::Budget};

use super::{
    recurrence::Recurrence,
    reel::{Landmark, Replay, Source},
    repeat::{Prints, find_repeat},
    tally::Tally,
};
use crate::{
    engine::{Theorem, Values},
    period::Period,
};

/// The landmarks are as many as fit so many bytes, within these bounds. More make a replay shorter
/// and a checkpoint larger.
const LANDMARK_BYTES: usize = 1 << 19;
const FEWEST_LANDMARKS: usize = 4;
const MOST_LANDMARKS: usize = 48;

pub(crate) struct Trail {
    pub source: Source,
    pub(super) prints: Prints,
    /// In an octal game, the heaps from `certified_from` on are certified within this depth. The
    /// earlier ones were computed from the whole table.
    pub depth: usize,
    pub certified_from: u64,
    /// The least period of the values that the recurrence gives. It is [`proven`](Self::proven) to be
    /// the table's only once the table is long enough.
    pub repeat: Option<Period>,
}

impl Trail {
    /// The trail of a table that is longer than the head of its `recurrence`.
    pub fn new(recurrence: Recurrence, values: &Values, depth: usize) -> Self {
        let head = values.part(0..recurrence.head_len());
        let prints = Prints::new(&recurrence);
        let certified_from = values.len() as u64;
        let source = Source::new(recurrence, head);
        let mut trail = Self { source, prints, depth, certified_from, repeat: None };
        let piece = values.len().div_ceil(MOST_LANDMARKS).max(trail.source.history());
        for first in (trail.source.head.len()..values.len()).step_by(piece) {
            trail.append(values, first..values.len().min(first + piece));
        }
        trail
    }

    /// How many heaps it covers.
    pub fn len(&self) -> u64 {
        self.source.last().end
    }

    /// Adds the next heaps. They are at `places` in `values`, with a kernel's history before them.
    pub fn append(&mut self, values: &Values, places: Range<usize>) {
        if places.is_empty() {
            return;
        }
        let first = self.len();
        let end = first + places.len() as u64;
        let window = values.part(places.end - self.source.history()..places.end);
        self.prints.append(values, places.clone(), first);
        let bytes = self.source.last().bytes();
        let most = (LANDMARK_BYTES / bytes).clamp(FEWEST_LANDMARKS, MOST_LANDMARKS);
        let landmarks = &mut self.source.landmarks;
        // The last landmark moves on with the table until it is far enough from the one before.
        let mut tally = match landmarks[..] {
            [.., ref before, _] if first - before.end < end / most as u64 => {
                landmarks.pop().map(|last| last.tally).unwrap_or_default()
            }
            _ => Tally::default(),
        };
        tally.count(values, places, first);
        landmarks.push(Landmark { end, window, tally });
        while landmarks.len() > most {
            let gap = |&index: &usize| landmarks[index + 1].end - landmarks[index - 1].end;
            let index = (1..landmarks.len() - 1).min_by_key(gap).unwrap_or(1);
            let mut tally = landmarks.remove(index).tally;
            tally.add(&landmarks[index].tally);
            landmarks[index].tally = tally;
        }
    }

    /// The tally of some of its heaps. Those that lie between whole landmarks are not replayed.
    pub fn tally(&self, heaps: Range<u64>, replay: &mut Replay, budget: &Budget) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut start = 0;
        for landmark in &self.source.landmarks {
            let shared = start.max(heaps.start)..landmark.end.min(heaps.end);
            if shared == (start..landmark.end) {
                tally.add(&landmark.tally);
            } else {
                replay.visit(&self.source, shared, budget, &mut |first, values, places| {
                    tally.count(values, places, first);
                    Ok(())
                })?;
            }
            start = landmark.end;
        }
        Ok(tally)
    }

    /// The length of table that proves the repeat.
    ///
    /// Besides the theorem there is a shorter proof for an octal game. Say that the recurrence has
    /// period p from heap e on, that a move takes at most t, and that the table is certified up to a
    /// heap n ≥ e + p + depth + t whose twin n - p was certified too. Each split that certified the twin
    /// has a part below the depth and a part from e on, so it serves n as well. Thus n is certified
    /// without being looked at, and so in turn is each later heap.
    pub fn proof_length(&self, theorem: Theorem) -> Option<u64> {
        let repeat = self.repeat?;
        let by_twins = match theorem {
            Theorem::GuySmith(take) => {
                let first_twin = repeat.preperiod + self.depth as u64 + take;
                first_twin.max(self.certified_from) + repeat.period
            }
            Theorem::Window(_) => u64::MAX,
        };
        Some(theorem.length_needed(repeat).min(by_twins))
    }

    /// The least period of the table, if that is proven.
    pub fn proven(&self, theorem: Option<Theorem>) -> Option<Period> {
        let needed = self.proof_length(theorem?)?;
        self.repeat.filter(|_| needed <= self.len())
    }

    /// How far apart the windows are whose hashes it keeps. A look for a repeat computes so many heaps.
    pub fn spacing(&self) -> u64 {
        self.prints.spacing
    }

    /// Looks for a repeat that has begun and come round by now.
    pub fn look(&mut self, budget: &Budget) -> Result<()> {
        if self.repeat.is_none() {
            self.repeat = find_repeat(&self.source, &self.prints, budget)?;
        }
        Ok(())
    }
}
