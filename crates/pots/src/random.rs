//! Seeded rows.

use std::ops::RangeInclusive;

use grundy_core::{Error, Limits, Result, engine::Budget};

use crate::{Pots, memory};

impl Pots {
    /// A row of `len` pots that depends only on its arguments, in every version and on every machine.
    ///
    /// The coins are drawn evenly from `coins`, or else from 1 to about 2.33 times `len`.
    pub fn random(len: usize, seed: u64, coins: Option<RangeInclusive<i64>>) -> Result<Self> {
        let budget = Budget::new(&Limits::new());
        let limit = budget.memory();
        if len > limit / 8 {
            return Err(Error::memory(limit, format!("at most {} pots fit", limit / 8)));
        }
        let mut row = memory::reserved(len, &budget)?;
        let (low, high) = coins.unwrap_or(1..=(len as i64 * 7 / 3).max(1)).into_inner();
        if low > high {
            return Err(Error::input(format!("no number of coins is from {low} up to {high}")));
        }
        let choices = u128::from(high.abs_diff(low)) + 1;
        // SplitMix64 is spelled out because a library's generator may change between versions.
        row.extend((1..=len as u64).map(|step| {
            let mut bits = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            low.wrapping_add_unsigned(((u128::from(bits ^ bits >> 31) * choices) >> 64) as u64)
        }));
        Ok(Self::new(row))
    }
}
