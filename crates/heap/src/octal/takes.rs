//! A rule as the kernels see it.

use crate::{Families, Leaves};

/// The amounts that a move may take, in rising order, by what it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Takes {
    pub whole: Vec<usize>,
    pub single: Vec<usize>,
    pub split: Vec<usize>,
    /// Whether the parts of a split must differ, as in Grundy's game.
    pub unequal: bool,
}

impl Takes {
    #[cfg(test)]
    pub fn of_code(digits: &[u8]) -> Self {
        let with = |bit| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect();
        Self { whole: with(1), single: with(2), split: with(4), unequal: false }
    }

    /// The same moves.
    pub fn families(&self) -> Families {
        let amounts = |takes: &[usize]| Vec::from_iter(takes.iter().map(|&take| take as u64));
        let parts = if self.unequal { Leaves::TwoUnequal } else { Leaves::Two };
        Families::new()
            .take_leaving(amounts(&self.whole), Leaves::Nothing)
            .take_leaving(amounts(&self.single), Leaves::One)
            .take_leaving(amounts(&self.split), parts)
    }

    pub fn largest(&self) -> usize {
        [&self.whole, &self.single, &self.split].into_iter().flatten().copied().max().unwrap_or(0)
    }

    /// The least that a split takes, in a rule that has splits.
    #[inline]
    pub fn least_split(&self) -> usize {
        self.split[0]
    }

    /// One more than the largest that the smaller part can be when `rest` is split.
    #[inline]
    pub fn parts_end(&self, rest: usize) -> usize {
        if self.unequal { rest.div_ceil(2) } else { rest / 2 + 1 }
    }
}
