//! Computing a table in a buffer of fixed size, from any landmark on.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use grundy_core::{Error, Result, engine::Budget};

use super::{recurrence::Recurrence, tally::Tally};
use crate::engine::{Kernel, Values};

/// A reel takes up to so many heaps between cuts, in this part of the memory. But it takes at least so
/// many windows, since each cut moves one.
const LONGEST_STRIDE: usize = 1 << 21;
const STRIDE_PART: usize = 32;
const WINDOWS_A_STRIDE: usize = 4;

/// The part of the memory that a reel's kernel may use.
const KERNEL_PART: usize = 4;

/// How long a reel works before it lets the caller save.
const TURN: Duration = Duration::from_millis(500);

/// Everything from which values are computed again.
pub(crate) struct Source {
    pub recurrence: Recurrence,
    /// The values before the recurrence holds.
    pub head: Values,
    /// In rising order. The first is at the end of the head, and the last at the end of the table.
    pub landmarks: Vec<Landmark>,
}

pub(crate) struct Landmark {
    /// The heap before which it stands.
    pub end: u64,
    /// The values just before that: a window, and the block more that a kernel needs.
    pub window: Values,
    /// The heaps since the landmark before.
    pub tally: Tally,
}

impl Landmark {
    pub fn bytes(&self) -> usize {
        self.window.bytes() + self.tally.bytes()
    }
}

impl Source {
    /// With only the first landmark.
    pub fn new(recurrence: Recurrence, head: Values) -> Self {
        let mut tally = Tally::default();
        tally.count(&head, 0..head.len(), 0);
        let window = head.part(head.len() - recurrence.history()..head.len());
        let landmarks = vec![Landmark { end: head.len() as u64, window, tally }];
        Self { recurrence, head, landmarks }
    }

    pub fn history(&self) -> usize {
        self.recurrence.history()
    }

    pub fn last(&self) -> &Landmark {
        &self.landmarks[self.landmarks.len() - 1]
    }
}

/// The latest values of a table, after some of its first ones. What lies between is cut out, in even
/// numbers, so that a place has the parity of its heap.
pub(crate) struct Reel {
    pub values: Values,
    kernel: Box<dyn Kernel>,
    /// How many of the first values it keeps in order to certify heaps, if it does that.
    depth: Option<usize>,
    /// How many of the latest it keeps.
    tail: usize,
    /// The latest heaps, which are the last of `values`.
    pub heaps: Range<u64>,
}

impl Reel {
    /// One that goes on from a landmark, and takes every heap to obey the recurrence.
    pub fn at(source: &Source, landmark: &Landmark) -> Self {
        let tail = source.history();
        let heaps = landmark.end - tail as u64..landmark.end;
        let mut values = Values::new(source.head.width() == 1);
        if heaps.start % 2 == 1 {
            values.push(0);
        }
        values.append(&landmark.window, 0..tail);
        let kernel = source.recurrence.kernel(&source.head, None);
        Self { values, kernel, depth: None, tail, heaps }
    }

    /// One that goes on from the end of the table, and certifies the heaps of an octal game.
    pub fn live(source: &Source, depth: usize, budget: &Budget) -> Result<Self> {
        if source.recurrence.mask().is_none() {
            return Ok(Self::at(source, source.last()));
        }
        // A window is longer than any take.
        let tail = depth + source.history();
        let end = source.last().end;
        let heaps = (end - tail as u64) / 2 * 2..end;
        debug_assert!(depth.is_multiple_of(2) && depth as u64 <= heaps.start);
        let mut values = Values::new(false);
        let mut replay = Replay::default();
        for part in [0..depth as u64, heaps.clone()] {
            replay.append_to(&mut values, source, part, budget)?;
        }
        let kernel = source.recurrence.kernel(&source.head, Some(depth));
        Ok(Self { values, kernel, depth: Some(depth), tail, heaps })
    }

    /// The places of some of its latest heaps.
    pub fn places(&self, heaps: Range<u64>) -> Range<usize> {
        let place = |heap| self.values.len() - (self.heaps.end - heap) as usize;
        place(heaps.start)..place(heaps.end)
    }

    /// Computes some more heaps, below `end`. A window before them stays too, even after an error.
    /// It computes none only if the next cannot be certified.
    pub fn advance(&mut self, source: &Source, end: u64, budget: &Budget) -> Result<()> {
        let affordable = budget.memory() / STRIDE_PART / self.values.width() * 8;
        let stride = affordable.min(LONGEST_STRIDE).max(WINDOWS_A_STRIDE * source.history());
        let kept = self.depth.unwrap_or(0);
        let full = kept + self.tail + stride;
        if self.values.len() >= full {
            self.cut(source, kept);
        }
        let before = self.values.len();
        let wanted = usize::try_from(end - self.heaps.end).unwrap_or(usize::MAX);
        let reserved = self.values.reserve(full);
        reserved.map_err(|_| Error::memory(budget.memory(), "the system has no more to give"))?;
        let result = self.compute(source, full.min(before.saturating_add(wanted)), budget);
        self.heaps.end += (self.values.len() - before) as u64;
        result
    }

    fn cut(&mut self, source: &Source, kept: usize) {
        let count = (self.values.len() - kept - self.tail) / 64 * 64;
        self.values.cut(kept..kept + count);
        self.heaps.start = self.heaps.end - self.tail as u64;
        // The kernel of an octal game keeps its witnesses, which refer to no place.
        if source.recurrence.mask().is_none() {
            self.renew_kernel(source);
        }
    }

    fn renew_kernel(&mut self, source: &Source) {
        self.kernel = source.recurrence.kernel(&source.head, self.depth);
    }

    fn compute(&mut self, source: &Source, len: usize, budget: &Budget) -> Result<()> {
        let start = Instant::now();
        while self.values.len() < len {
            budget.check()?;
            let before = self.values.len();
            let spare = budget.memory() / KERNEL_PART;
            if let Some(wide) = self.kernel.extend(&mut self.values, len, spare, budget)? {
                self.values.push(wide.try_into().map_err(|_| Error::overflow("a value of 2^32"))?);
                self.renew_kernel(source);
            }
            let is_stuck = self.values.len() == before && source.recurrence.mask().is_some();
            if is_stuck && self.depth.is_none() {
                return Err(Error::overflow("a value of a streamed table"));
            }
            if is_stuck || (start.elapsed() >= TURN && self.values.len() > before) {
                break;
            }
        }
        Ok(())
    }
}

/// What is given the first of some heaps, and their places among some values.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(u64, &Values, Range<usize>) -> Result<()>;

/// Reads any values that the recurrence gives. It is quickest when it reads on from where it was.
#[derive(Default)]
pub(crate) struct Replay(Option<Reel>);

impl Replay {
    /// Some values, and the places among them of at least the first of `heaps`.
    pub fn read<'a>(
        &'a mut self,
        source: &'a Source,
        heaps: Range<u64>,
        budget: &Budget,
    ) -> Result<(&'a Values, Range<usize>)> {
        let passed = source.landmarks.partition_point(|landmark| landmark.end <= heaps.start);
        let Some(landmark) = source.landmarks[..passed].last() else {
            let end = heaps.end.min(source.head.len() as u64);
            return Ok((&source.head, heaps.start as usize..end as usize));
        };
        self.0.take_if(|reel| heaps.start < reel.heaps.start || reel.heaps.end < landmark.end);
        let reel = self.0.get_or_insert_with(|| Reel::at(source, landmark));
        while reel.heaps.end <= heaps.start {
            reel.advance(source, heaps.end, budget)?;
        }
        Ok((&reel.values, reel.places(heaps.start..heaps.end.min(reel.heaps.end))))
    }

    /// Shows `visitor` all of `heaps`, in order.
    pub fn visit(
        &mut self,
        source: &Source,
        mut heaps: Range<u64>,
        budget: &Budget,
        visitor: Visitor,
    ) -> Result<()> {
        while !heaps.is_empty() {
            let (values, places) = self.read(source, heaps.clone(), budget)?;
            visitor(heaps.start, values, places.clone())?;
            heaps.start += places.len() as u64;
        }
        Ok(())
    }

    pub fn append_to(
        &mut self,
        list: &mut Values,
        source: &Source,
        heaps: Range<u64>,
        budget: &Budget,
    ) -> Result<()> {
        self.visit(source, heaps, budget, &mut |_, values, places| {
            list.append(values, places);
            Ok(())
        })
    }
}
