//! The rows of totals that a spreadsheet or a person puts under a column of pots.

use grundy_core::Result;

use crate::{context::fault, words::excerpt};

/// Checks each total against the pots above it.
#[derive(Default)]
pub struct Totals {
    /// The pots that stand above the latest total.
    counted: usize,
}

impl Totals {
    /// A note that the total on this line is left out. It must be the sum of all the pots, or of
    /// those since the last total: any other number might be a pot after all.
    pub fn skip(&mut self, line: usize, label: &str, total: i64, pots: &[i64]) -> Result<String> {
        let sum = |pots: &[i64]| pots.iter().map(|&coins| i128::from(coins)).sum::<i128>();
        let since_last = &pots[std::mem::replace(&mut self.counted, pots.len())..];
        let label = excerpt(label.trim());
        if sum(since_last) == total.into() || sum(pots) == total.into() {
            return Ok(format!(
                "line {line}, {label}, is the sum of the pots above it, and no pot"
            ));
        }
        let reason = format!(
            "{label} is {total}, but the pots above it sum to {}\n  \
             hint: remove the line, or rename it if it is a pot",
            sum(pots)
        );
        Err(fault(line, reason))
    }
}
