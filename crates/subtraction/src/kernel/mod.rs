//! The tuned kernel, which picks the cheapest of three methods for each stretch of a table.

mod blocks;
mod outcomes;
mod runs;

use blocks::Blocks;
use fearless_simd::Level;
use grundy_core::{Result, engine::Budget};
use grundy_heap::engine::{Kernel, Values};
use outcomes::{Moves, Sieve};

use crate::{Amounts, amounts::Run};

pub(crate) struct Tuned {
    amounts: Amounts,
    misere: bool,
    level: Level,
    /// The amounts up to `listed_to`, and how many they are.
    runs: Vec<Run>,
    count: usize,
    listed_to: usize,
    /// The same amounts, as each method wants them, made when it first does.
    sizes: Option<Vec<usize>>,
    moves: Option<Moves>,
    sieve: Sieve,
    /// The largest of the first `examined` values.
    largest: usize,
    examined: usize,
}

impl Tuned {
    pub fn new(amounts: Amounts, misere: bool) -> Self {
        Self {
            amounts,
            misere,
            level: Level::new(),
            runs: Vec::new(),
            count: 0,
            listed_to: 0,
            sizes: None,
            moves: None,
            sieve: Sieve::default(),
            largest: 0,
            examined: 0,
        }
    }

    fn list_moves(&mut self, len: usize) {
        if len > self.listed_to {
            self.listed_to = len + len / 2;
            self.runs = self.amounts.runs(self.listed_to as u64).collect();
            let count = self.runs.iter().map(|(low, high)| (high - low + 1) as usize).sum();
            if count != self.count {
                (self.count, self.sizes, self.moves) = (count, None, None);
            }
        }
    }

    /// Compares rough costs, in cycles for each heap.
    fn runs_are_cheaper(&self, values: &Values) -> bool {
        let per_move =
            if values.width() == 1 { 0.003 } else { 0.03 + self.largest as f64 / 1000.0 };
        12.0 + 8.0 * (self.runs.len() as f64) < per_move * self.count as f64
    }

    /// Extends `values` to `len`, or to the first value that widens them.
    fn step(
        &mut self,
        values: &mut Values,
        len: usize,
        by_runs: bool,
        budget: &Budget,
    ) -> Result<()> {
        // Heaps below this have no move, and in misère play they are worth 1.
        let ends =
            if self.misere { self.runs.first().map_or(len, |run| run.0 as usize) } else { 0 };
        if by_runs || values.width() == 32 {
            return runs::extend(&self.runs, ends, values, len, budget);
        }
        let all =
            || self.runs.iter().flat_map(|&(low, high)| low as usize..=high as usize).collect();
        let (level, sizes) = (self.level, self.sizes.get_or_insert_with(all));
        let mut blocks = Blocks { level, moves: sizes, ends, largest: self.largest, budget };
        let wide = match values {
            Values::Bits(won) => {
                let moves = self.moves.get_or_insert_with(|| Moves::new(sizes));
                return self.sieve.extend(level, moves, ends, won, len, budget);
            }
            Values::U8(cells) => blocks.extend(cells, len)?,
            Values::U16(cells) => blocks.extend(cells, len)?,
            Values::U32(_) => None,
        };
        (self.largest, self.examined) = (blocks.largest, values.len());
        wide.into_iter().for_each(|value| values.push(value as u32));
        Ok(())
    }

    fn examine(&mut self, values: &Values) {
        if values.width() > 1 {
            let new = (self.examined..values.len()).map(|heap| values.get(heap) as usize);
            (self.largest, self.examined) = (new.fold(self.largest, usize::max), values.len());
        }
    }
}

impl Kernel for Tuned {
    fn extend(&mut self, values: &mut Values, len: usize, budget: &Budget) -> Result<()> {
        self.examine(values);
        // Steps begin short, while the costs are still changing, and never take many seconds.
        let longest = (1 << 42) / (self.count.max(1) * (self.largest + 32)) as u64;
        let step = (longest.clamp(1 << 13, 1 << 18) as usize).min(values.len() + 256);
        self.list_moves(len.min(values.len() + step));
        let by_runs = self.runs_are_cheaper(values);
        // The method of runs counts every option afresh at the start of a step.
        let step = if by_runs { step.max(self.count) } else { step };
        let len = len.min(values.len() + step).min(self.listed_to);
        self.step(values, len, by_runs, budget)
    }
}

#[cfg(test)]
mod tests;
