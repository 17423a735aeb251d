//! Values and moves for heaps of any size, from a proven pattern.

use std::{cmp::Reverse, collections::BTreeSet};

use grundy_core::{Error, Result, engine::Budget};
use num_bigint::BigUint;

use super::{
    claim::Claim,
    effort::{Attempt, Effort, Stop},
    options::Question,
};
use crate::{
    families::{Code, Digit, Leaves},
    pattern::Pattern,
};

/// The whole table of a code.
#[derive(Clone, Debug)]
pub(crate) struct Formula(Claim);

impl Formula {
    /// The arguments are those for which `prove` returned `Proven`.
    pub(crate) fn new(code: &Code, start: &[u32], pattern: Pattern) -> Self {
        Self(Claim::new(code, start, pattern))
    }

    pub(crate) fn nimber(&self, heap: &BigUint) -> BigUint {
        let (class, laps) = self.place(heap);
        laps * self.0.saltus + self.0.values[class as usize]
    }

    /// Different options of `heap` that are worth `nimber`: `most` of them, or all if there are
    /// fewer. The parts of each rise, and those that take least come first.
    pub(crate) fn options_worth(
        &self,
        heap: &BigUint,
        nimber: &BigUint,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<BigUint>>> {
        budget.check()?;
        match self.find(heap, nimber, most, &mut Effort::new(u64::MAX, budget)) {
            Ok(found) => {
                let mut options = Vec::from_iter(found);
                options.sort_by_cached_key(|parts| {
                    (heap - parts.iter().sum::<BigUint>(), parts.len())
                });
                Ok(options)
            }
            Err(Stop::Spent) => Err(Error::memory(budget.memory(), "a heap's moves do not fit")),
            Err(Stop::Budget(error)) => Err(error),
        }
    }

    fn find(
        &self,
        heap: &BigUint,
        nimber: &BigUint,
        most: usize,
        effort: &mut Effort,
    ) -> Attempt<BTreeSet<Vec<BigUint>>> {
        let mut found = BTreeSet::new();
        let mut ways = Leaves::ALL.to_vec();
        if self.0.saltus > 0 {
            // A class then has a value at most once, so a division finds each single heap.
            ways.retain(|&way| way != Leaves::One);
            for part in self.heaps_worth(nimber) {
                if found.len() == most {
                    break;
                }
                effort.spend(1 + heap.bits() as usize / 16)?;
                if part < *heap && self.digit(&(heap - &part)).has(Leaves::One) {
                    effort.keep::<BigUint>(2 + part.bits() as usize / 128)?;
                    found.insert(vec![part]);
                }
            }
        }
        if found.len() < most {
            let (class, laps) = self.place(heap);
            let question = Question { claim: &self.0, ways: &ways, class, laps: &laps, nimber };
            question.list(effort, |option| {
                found.insert(option);
                found.len() < most
            })?;
        }
        Ok(found)
    }

    /// The heaps from 1 on that are worth `nimber`, the largest first. The saltus is not 0.
    fn heaps_worth(&self, nimber: &BigUint) -> impl Iterator<Item = BigUint> {
        let Claim { ref values, preperiod, period, saltus, .. } = self.0;
        let rounds = nimber / saltus;
        let rest = small(&(nimber % saltus));
        let has_it = |&class: &u64| {
            let value = values[class as usize];
            if class < preperiod {
                u64::try_from(nimber) == Ok(value)
            } else {
                value % saltus == rest && u64::try_from(nimber).map_or(true, |it| value <= it)
            }
        };
        let head_start = move |class: u64| values[class as usize] / saltus;
        let mut classes: Vec<u64> = (1..self.0.classes()).filter(has_it).collect();
        classes.sort_by_key(|&class| Reverse(class as i64 - (period * head_start(class)) as i64));
        classes.into_iter().map(move |class| (&rounds - head_start(class)) * period + class)
    }

    /// The class of a heap, and its laps.
    fn place(&self, heap: &BigUint) -> (u64, BigUint) {
        let Claim { preperiod, period, .. } = self.0;
        if *heap < preperiod.into() {
            return (small(heap), BigUint::ZERO);
        }
        let past = heap - preperiod;
        (preperiod + small(&(&past % period)), past / period)
    }

    fn digit(&self, amount: &BigUint) -> Digit {
        let code = &self.0.code;
        let head = code.head.len() as u64;
        if *amount < head.into() {
            return code.digit(small(amount));
        }
        code.digit(head + small(&((amount - head) % code.cycle.len().max(1))))
    }
}

/// A number that is known to fit.
fn small(number: &BigUint) -> u64 {
    debug_assert!(number.bits() <= 64);
    number.iter_u64_digits().next().unwrap_or(0)
}
