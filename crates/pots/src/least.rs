//! The sliding minimum behind turns of several pots.
//!
//! The mover's total is the worth of the row less the least total that can be left to the other
//! player. That least is a sliding minimum, so the time does not grow with the pots in a turn.

use std::collections::VecDeque;

use grundy_core::{Result, engine::Budget};

use crate::memory;

/// The least total among the latest few rows that share an end, the longest row on a tie.
pub(crate) struct Least {
    /// Totals in ascending order, each with the length of its row.
    rows: VecDeque<(i128, usize)>,
}

impl Least {
    /// The most rows that are held at once, when a turn takes up to `most` of `pots`.
    fn capacity(pots: u128, most: usize) -> u128 {
        (most as u128).min(pots.saturating_sub(most as u128) + 1)
    }

    /// What one of these holds, with the allocator's own header.
    pub fn bytes(pots: u128, most: usize) -> u128 {
        let row = size_of::<(i128, usize)>() as u128;
        Self::capacity(pots, most) * row + size_of::<Self>() as u128 + 16
    }

    pub fn new(pots: usize, most: usize, budget: &Budget) -> Result<Self> {
        let rows = memory::reserved(Self::capacity(pots as u128, most) as usize, budget)?;
        Ok(Self { rows: rows.into() })
    }

    /// Adds the total of a row of `len` out of `pots`, and returns the best total to leave from a
    /// row of one more, with the pots to take.
    #[inline]
    pub fn advance(&mut self, total: i128, len: usize, pots: usize, most: usize) -> (i128, usize) {
        while self.rows.pop_back_if(|last| last.0 >= total).is_some() {}
        self.rows.pop_front_if(|first| len - first.1 >= most);
        // A better row that is within one turn of all the pots hides this one for good.
        if self.rows.back().is_none_or(|last| pots - last.1 > most) {
            debug_assert!(self.rows.len() < self.rows.capacity());
            self.rows.push_back((total, len));
        }
        (self.rows[0].0, len + 1 - self.rows[0].1)
    }
}
