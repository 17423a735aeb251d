//! The tuned kernel, which picks the cheaper of two methods for each stretch of a table.

mod layer;
mod moves;
mod sieve;
mod window;

use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::{Kernel, Values};
use moves::Moves;

use crate::{Amounts, amounts::Run};

pub(crate) struct Tuned {
    amounts: Amounts,
    misere: bool,
    level: Level,
    /// The amounts up to `listed_to`, and how many they are.
    runs: Vec<Run>,
    count: u64,
    listed_to: usize,
    /// The same amounts, arranged for the sieve when it first needs them.
    moves: Option<Moves>,
    /// The largest of the first `examined` values.
    largest: u32,
    examined: usize,
}

impl Tuned {
    pub fn new(amounts: Amounts, misere: bool) -> Self {
        let (level, runs, moves) = (Level::new(), Vec::new(), None);
        Self {
            amounts,
            misere,
            level,
            runs,
            count: 0,
            listed_to: 0,
            moves,
            largest: 0,
            examined: 0,
        }
    }

    /// Heaps below this have no move. In misère play they are worth 1.
    fn misere_ends(&self) -> usize {
        if self.misere { self.runs.first().map_or(usize::MAX, |run| run.0 as usize) } else { 0 }
    }

    fn list_moves(&mut self, len: usize) {
        if len > self.listed_to {
            self.listed_to = len + len / 2;
            self.runs = self.amounts.runs(self.listed_to as u64).collect();
            let count = self.runs.iter().map(|(low, high)| high - low + 1).sum();
            self.moves = self.moves.take().filter(|_| count == self.count);
            self.count = count;
        }
    }

    /// Compares rough costs in cycles for each heap.
    fn window_is_cheaper(&mut self, values: &Values) -> bool {
        // A sample is enough, since the choice never changes a value.
        let recent = (self.examined..values.len()).rev().take(4096);
        self.largest = recent.map(|heap| values.get(heap)).fold(self.largest, u32::max);
        self.examined = values.len();
        let layers = if values.width() == 1 { 1.0 } else { f64::from(self.largest) + 1.0 };
        12.0 + 8.0 * (self.runs.len() as f64) < layers * (0.3 + self.count as f64 / 300.0)
    }
}

impl Kernel for Tuned {
    fn extend(&mut self, values: &mut Values, len: usize, budget: &Budget) -> Result<()> {
        // A step reads the history afresh, so it is long enough to make that a small part.
        let history = self.runs.last().map_or(0, |run| values.len().min(run.1 as usize));
        let step = (32 * history / self.count.max(1) as usize).clamp(1 << 18, 1 << 24);
        let len = len.min(values.len() + step.min(values.len() + 256));
        self.list_moves(len);
        let ends = self.misere_ends();
        if self.window_is_cheaper(values) {
            return window::extend(&self.runs, ends, values, len, budget);
        }
        let moves = self.moves.get_or_insert_with(|| Moves::new(&self.runs));
        sieve::extend(self.level, moves, ends, values, len, budget)
    }
}

#[cfg(test)]
mod tests;
