//! The mex rule at every heap, for a code that never splits.
//!
//! Let the code's digits repeat from amount h. Let P be a multiple of its cycle and of the period,
//! over which the claimed values rise by S. Let M be the largest value below heap e + P, and let
//! every heap from J on be worth more than M + S. Then if the rule holds at n ≥ J + h, it holds at
//! n + P:
//!
//! - A value up to M + S belongs only to heaps below J. The amounts that reach those from n and from
//!   n + P have the same digits, so n + P has an option of that value because n has.
//! - A greater value v belongs only to heaps from e + P on, and v − S only to heaps from e on. These
//!   match in pairs, P apart. So n + P has an option worth v exactly when n has one worth v − S.
//!
//! It is therefore enough to check the heaps below J + h + P. With no saltus J = e + P will do: every
//! option of n + P then has a twin among the options of n, P above it, P below it, or the same heap.

use super::{
    claim::Claim,
    effort::{Attempt, Effort},
};
use crate::families::Leaves;

/// Whether the claimed values obey the mex rule.
pub(super) fn holds(claim: &Claim, effort: &mut Effort) -> Attempt<bool> {
    // A heap has no more options than counters. So from here on, no value exceeds its heap.
    if claim.saltus > claim.period || (0..).zip(&claim.values).any(|(heap, &value)| value > heap) {
        return Ok(false);
    }
    let end = heaps_to_check(claim);
    let step = claim.code.cycle.len().max(1) as u64;
    let leaves_one = |amount| amount > 0 && claim.code.digit(amount).has(Leaves::One);
    // The heaps that n can leave are those that n - step can, but for these amounts.
    let amounts = 1..=claim.code.head.len() as u64 + step;
    let (gained, lost): (Vec<u64>, Vec<u64>) = amounts
        .filter(|&amount| leaves_one(amount) != leaves_one(amount.saturating_sub(step)))
        .partition(|&amount| leaves_one(amount));
    let mut tally = Tally::default();
    for first in 0..step {
        tally.clear();
        for heap in (first..end).step_by(step as usize) {
            tally.reserve(heap as usize + 2, effort)?;
            let left_by = |amount: &u64| (*amount < heap).then(|| claim.value(heap - amount));
            gained.iter().map_while(left_by).for_each(|value| tally.add(value as usize));
            lost.iter().map_while(left_by).for_each(|value| tally.remove(value as usize));
            let clears = heap > 0 && claim.code.digit(heap).has(Leaves::Nothing);
            effort.spend(2 * (gained.len() + lost.len() + 2))?;
            if tally.mex(clears, effort)? != claim.value(heap) {
                return Ok(false);
            }
        }
        effort.spend(tally.counts.len() / 8)?;
    }
    Ok(true)
}

/// J + h + P.
fn heaps_to_check(claim: &Claim) -> u64 {
    let Claim { preperiod, period, saltus, stride, .. } = *claim;
    let laps = match saltus {
        0 => stride,
        _ => {
            let largest = claim.values.iter().max().unwrap_or(&0) + saltus * (stride - 1);
            let least = claim.values[preperiod as usize..].iter().min().unwrap_or(&0);
            (largest + saltus * stride - least) / saltus + 1
        }
    };
    preperiod + period * (laps + stride) + claim.code.head.len() as u64
}

/// How many options have each value.
#[derive(Default)]
struct Tally {
    counts: Vec<u64>,
    /// A bit for each count that is not 0.
    present: Vec<u64>,
    /// The words of `present` before this one are full.
    full_words: usize,
}

impl Tally {
    fn clear(&mut self) {
        self.counts.fill(0);
        self.present.fill(0);
        self.full_words = 0;
    }

    fn reserve(&mut self, values: usize, effort: &mut Effort) -> Attempt<()> {
        if values > self.counts.len() {
            let words = values.div_ceil(64);
            effort.keep::<[u64; 65]>(words - self.present.len())?;
            self.present.resize(words, 0);
            self.counts.resize(64 * words, 0);
        }
        Ok(())
    }

    fn add(&mut self, value: usize) {
        self.counts[value] += 1;
        self.present[value / 64] |= 1 << (value % 64);
    }

    fn remove(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.present[value / 64] &= !(1 << (value % 64));
            self.full_words = self.full_words.min(value / 64);
        }
    }

    /// The least value that is missing, other than 0 if there is also an option worth 0.
    fn mex(&mut self, with_zero: bool, effort: &mut Effort) -> Attempt<u64> {
        let full = self.present[self.full_words..].iter().take_while(|&&word| word == u64::MAX);
        let skipped = full.count();
        self.full_words += skipped;
        let word = |place: usize| self.present[place] | u64::from(with_zero && place == 0);
        let mut place = self.full_words;
        while word(place) == u64::MAX {
            place += 1;
        }
        effort.spend(skipped + place - self.full_words)?;
        Ok(64 * place as u64 + u64::from(word(place).trailing_ones()))
    }
}
