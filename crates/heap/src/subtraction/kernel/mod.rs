//! The tuned kernel, which picks the cheapest method that fits for each stretch of a table.

mod blocks;
mod outcomes;
mod probes;
mod runs;

use std::ops::RangeInclusive;

use crate::engine::{Kernel, Values};
use blocks::Blocks;
use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
use outcomes::Moves;
use probes::Probes;
use runs::SlidingCounts;

use crate::families::{Run, Set};

/// The heaps in one step: enough to be worth starting, and few enough to keep their bits in cache.
const SHORTEST_STEP: u64 = 1 << 13;
const LONGEST_STEP: usize = 1 << 18;

/// The product of heaps, moves and values that a step may cover, which takes a second or so.
const STEP_WORK: u64 = 1 << 42;

/// The bytes that a list takes for each amount.
const SIZE_BYTES: u64 = size_of::<usize>() as u64;

/// With fewer moves open, applying them all is about as quick as probing.
const PROBED_FROM: u64 = 4096;

/// Probes that did not pay are tried again once the table has grown by this factor.
const PROBES_REST: usize = 4;

/// Rough costs, in cycles for each heap. They decide only how fast a table is.
mod cycles {
    /// One move in the sieve, where a vector serves 512 heaps.
    pub const SIEVED_MOVE: f64 = 0.003;
    /// One move in a block of values: a load, and a little for each value up to the largest.
    pub const RECORDED_MOVE: f64 = 0.03;
    pub const RECORDED_VALUE: f64 = 0.001;
    /// The mex of a sliding count, and one run's change to it.
    pub const COUNTED_MEX: f64 = 12.0;
    pub const RUN: f64 = 8.0;
    /// Trying one move or heap by itself, on one thread while the others wait.
    pub const PROBE: f64 = 6.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    /// The formula of a single range.
    Formula,
    /// A sliding count of the options in each run.
    Runs,
    /// Vector instructions for each move: [`Blocks`] for values, and a sieve for outcomes.
    Moves,
    /// A search for each value that a few moves leave missing.
    Probes,
}

/// What the method in use keeps from one step to the next.
enum Kept {
    Nothing,
    Counts(Box<SlidingCounts>),
    Sizes(Vec<usize>),
    Moves(Moves),
    Probes(Box<Probes>),
}

pub(crate) struct Tuned {
    amounts: Set,
    misere: bool,
    level: Level,
    /// How many amounts there are up to `listed_to`, and in how many runs.
    count: u64,
    run_count: u64,
    listed_to: usize,
    kept: Kept,
    /// The largest of the first `examined` values.
    largest: usize,
    examined: usize,
    /// No probes are tried in a table shorter than this.
    probes_from: usize,
}

impl Tuned {
    pub fn new(amounts: Set, misere: bool) -> Self {
        Self {
            amounts,
            misere,
            level: crate::engine::instruction_set(),
            count: 0,
            run_count: 0,
            listed_to: 0,
            kept: Kept::Nothing,
            largest: 0,
            examined: 0,
            probes_from: 0,
        }
    }

    /// Counts the amounts up to `len`, and further if their list has room, so that it lasts.
    fn list_moves(&mut self, values: &Values, len: usize, spare: usize) {
        let roomy = |count: u64| values.width() == 1 || count <= spare as u64 / SIZE_BYTES / 2;
        if len <= self.listed_to && roomy(self.count) {
            return;
        }
        let ahead = len + len / 2;
        self.listed_to = if roomy(self.amounts.most_up_to(ahead as u64)) { ahead } else { len };
        let before = self.count;
        let tally = |(runs, count), (low, high): Run| (runs + 1, count + (high - low + 1));
        (self.run_count, self.count) = self.amounts.runs(self.listed_to as u64).fold((0, 0), tally);
        match self.kept {
            Kept::Counts(_) => {}
            Kept::Sizes(_) | Kept::Moves(_) if self.count == before => {}
            _ => self.kept = Kept::Nothing,
        }
    }

    /// The cheapest method, unless a list of the moves would not fit or the cells are too wide for it.
    fn method(&self, values: &Values, spare: usize) -> Method {
        let by_runs = cycles::COUNTED_MEX + cycles::RUN * self.run_count as f64;
        let cheaper = by_runs < self.cost_of_moves(values);
        let finite = matches!(self.amounts, Set::Runs(_));
        let crowded = values.width() > 1 && finite && self.count > spare as u64 / SIZE_BYTES;
        match (cheaper || crowded || values.width() == 32, self.amounts.range()) {
            (true, Some(_)) => Method::Formula,
            (true, None) => Method::Runs,
            (false, _) if self.may_probe(values, spare) => Method::Probes,
            (false, _) => Method::Moves,
        }
    }

    fn cost_of_moves(&self, values: &Values) -> f64 {
        let per_move = match values {
            Values::Bits(_) => cycles::SIEVED_MOVE,
            _ => cycles::RECORDED_MOVE + cycles::RECORDED_VALUE * self.largest as f64,
        };
        per_move * self.count as f64
    }

    fn may_probe(&self, values: &Values, spare: usize) -> bool {
        let is_small = values.width() == 8 && self.largest < 63;
        let fits = Probes::bytes(self.count, self.listed_to, self.largest) <= spare as u64;
        let has_begun =
            values.len() >= self.probes_from.max(self.amounts.first_run().0.low as usize);
        self.count >= PROBED_FROM && is_small && fits && has_begun
    }

    /// Extends `values` towards `len`, and returns a value that is too wide for them if it meets one.
    fn step(
        &mut self,
        values: &mut Values,
        len: usize,
        method: Method,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        // Heaps below this have no move, and in misère play they are worth 1.
        let first_move = || self.amounts.runs(len as u64).next().map_or(len, |run| run.0 as usize);
        let ends = if self.misere { first_move() } else { 0 };
        match (method, self.amounts.range()) {
            (Method::Formula, Some(range)) => {
                self.kept = Kept::Nothing;
                Ok(range.extend(self.misere, values, len))
            }
            (Method::Probes, _) => self.by_probes(values, len, budget).map(|()| None),
            (Method::Moves, _) if values.width() < 32 => {
                self.by_moves(values, len, ends, spare, budget)
            }
            _ => self.by_runs(values, len, ends, budget),
        }
    }

    fn by_runs(
        &mut self,
        values: &mut Values,
        len: usize,
        ends: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let runs = self.amounts.list_of_runs(len as u64);
        let new = || SlidingCounts::new(&runs, values, budget).map(Box::new);
        let mut counts = self.kept.take().counts().map_or_else(new, Ok)?;
        let result = counts.extend(&runs, ends, values, len, budget);
        self.kept = Kept::Counts(counts);
        result
    }

    fn by_probes(&mut self, values: &mut Values, len: usize, budget: &Budget) -> Result<()> {
        let affordable = (self.cost_of_moves(values) / cycles::PROBE) as u64;
        let Values::U8(cells) = values else { unreachable!("only bytes are probed") };
        let mut probes = self.kept.take().probes().unwrap_or_else(|| {
            let sizes = self.amounts.sizes(0, self.listed_to);
            Box::new(Probes::new(self.level, sizes, self.listed_to, cells))
        });
        if !probes.extend(cells, len, affordable, budget)? {
            self.probes_from = cells.len().saturating_mul(PROBES_REST);
        }
        self.kept = Kept::Probes(probes);
        Ok(())
    }

    fn by_moves(
        &mut self,
        values: &mut Values,
        len: usize,
        ends: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let Self { ref amounts, level, listed_to, .. } = *self;
        if let Values::Bits(won) = values {
            let kept = self.kept.take().moves_within(spare);
            let moves = kept.unwrap_or_else(|| Moves::new(amounts.sizes(0, listed_to), spare));
            let others = moves.left_out_from.into_iter().flat_map(|from| amounts.sizes(from, len));
            let result = outcomes::extend(level, &moves, others, ends, won, len, budget);
            self.kept = Kept::Moves(moves);
            return result.map(|()| None);
        }
        let sizes = self.kept.take().sizes().unwrap_or_else(|| {
            let mut sizes = Vec::with_capacity(self.count as usize);
            sizes.extend(amounts.sizes(0, listed_to));
            sizes
        });
        let spare = spare.saturating_sub(size_of_val(&sizes[..]));
        let mut blocks =
            Blocks { level, moves: &sizes, ends, largest: self.largest, spare, budget };
        let result = match values {
            Values::U8(cells) => blocks.extend(cells, len),
            Values::U16(cells) => blocks.extend(cells, len),
            _ => unreachable!("bits are sieved, and the widest cells go by runs"),
        };
        (self.largest, self.examined) = (blocks.largest, values.len());
        self.kept = Kept::Sizes(sizes);
        result
    }

    fn examine(&mut self, values: &Values) {
        if values.width() > 1 {
            self.largest = self.largest.max(values.largest_from(self.examined) as usize);
            self.examined = values.len();
        }
    }
}

impl Kept {
    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Nothing)
    }

    fn counts(self) -> Option<Box<SlidingCounts>> {
        if let Self::Counts(counts) = self { Some(counts) } else { None }
    }

    fn probes(self) -> Option<Box<Probes>> {
        if let Self::Probes(probes) = self { Some(probes) } else { None }
    }

    fn sizes(self) -> Option<Vec<usize>> {
        if let Self::Sizes(sizes) = self { Some(sizes) } else { None }
    }

    fn moves_within(self, spare: usize) -> Option<Moves> {
        if let Self::Moves(moves) = self {
            (moves.far_bytes <= spare).then_some(moves)
        } else {
            None
        }
    }
}

impl Kernel for Tuned {
    fn extend(
        &mut self,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        self.examine(values);
        // Steps begin short, while the costs are still changing, and never take many seconds.
        let affordable = STEP_WORK / self.count.max(1) / (self.largest as u64 + 32);
        let step = affordable.clamp(SHORTEST_STEP, LONGEST_STEP as u64) as usize;
        let len = len.min(values.len() + step.min(values.len() + 256));
        // A user's sequence may fail, and everywhere else that only ends it.
        if let Set::Rising(_) = self.amounts {
            self.amounts.try_runs(len as u64).try_for_each(|run| run.map(drop))?;
        }
        self.list_moves(values, len, spare);
        self.step(values, len, self.method(values, spare), spare, budget)
    }

    fn largest_value(&self, len: u64) -> RangeInclusive<u64> {
        // Until the second run opens, the table is that of the first alone.
        let (first, second) = self.amounts.first_run();
        let least = first.largest_below(len.min(second));
        // A misère heap with no move is worth 1.
        let most = if len <= second { least.max(1) } else { self.amounts.most_up_to(len) };
        least..=most
    }

    fn least_memory(&self, len: u64, width: usize) -> u64 {
        if width == 1 || self.amounts.range().is_some() {
            return 0;
        }
        let moves = self.amounts.most_up_to(len);
        let counts = runs::memory(moves.min(1 << width));
        match self.amounts {
            Set::Runs(_) => counts,
            _ if width == 32 => {
                moves.saturating_mul(size_of::<Run>() as u64).saturating_add(counts)
            }
            _ => moves.saturating_mul(SIZE_BYTES),
        }
    }
}

#[cfg(test)]
mod tests;
