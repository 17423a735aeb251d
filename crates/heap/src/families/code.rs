//! Families that amount to a code: a digit for each amount, of which the last few repeat for ever.

use super::{
    amounts::Set,
    declared::{Families, Family, Takes},
    leaves::Leaves,
};

/// The most digits that a code may have before its end, and in its repeating end.
const MOST_DIGITS: u64 = 1 << 16;

/// The ways in which taking one amount may leave the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digit(u8);

impl Digit {
    /// Whether the rest may be left in this way.
    pub fn has(self, leaves: Leaves) -> bool {
        self.0 >> leaves as u8 & 1 == 1
    }

    /// This digit with one more way.
    #[must_use]
    pub fn with(self, leaves: Leaves) -> Self {
        Self(self.0 | 1 << leaves as u8)
    }

    /// Its ways.
    pub fn ways(self) -> impl Iterator<Item = Leaves> {
        Leaves::ALL.into_iter().filter(move |&leaves| self.has(leaves))
    }
}

/// A take-and-break game: octal, hexadecimal, repeating, or with unequal parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// The digit of each amount from 0 on. There is at least one, and that of 0 only splits.
    pub head: Vec<Digit>,
    /// The digits that follow, again and again. It is empty if the code is finite.
    pub cycle: Vec<Digit>,
}

impl Code {
    /// The digit of any amount.
    pub fn digit(&self, amount: u64) -> Digit {
        match amount.checked_sub(self.head.len() as u64) {
            None => self.head[amount as usize],
            Some(_) if self.cycle.is_empty() => Digit::default(),
            Some(past) => self.cycle[(past % self.cycle.len() as u64) as usize],
        }
    }

    /// The code of these families, if they have one that is not too long.
    pub fn of<'a>(families: &'a Families) -> Option<Self> {
        let unconditional = |family: &'a Family| match family {
            Family::Takes(takes) if takes.when.is_none() => Some(takes),
            _ => None,
        };
        let all: Vec<&Takes> = families.0.iter().map(unconditional).collect::<Option<_>>()?;
        let (mut head, mut cycle) = (1, 0);
        for takes in &all {
            let (irregular, step) = shape(&takes.amounts)?;
            head = irregular.max(head);
            cycle = common_multiple(cycle, step).filter(|&cycle| cycle <= MOST_DIGITS)?;
        }
        if head > MOST_DIGITS {
            return None;
        }
        let mut digits = vec![Digit::default(); (head + cycle) as usize];
        for takes in all {
            for (low, high) in takes.amounts.try_runs(head + cycle - 1).flatten() {
                for amount in low.max(takes.least())..=high {
                    digits[amount as usize] = digits[amount as usize].with(takes.leaves);
                }
            }
        }
        let cycle = digits.split_off(head as usize);
        Some(Self { head: digits, cycle })
    }
}

/// The amount from which a set is regular, and its period from there on, which is 0 if it has ended.
fn shape(amounts: &Set) -> Option<(u64, u64)> {
    match *amounts {
        Set::Every { first, step } => Some((first, step)),
        Set::Runs(ref runs) => Some(match runs.last() {
            Some(&(low, u64::MAX)) => (low, 1),
            Some(&(_, high)) => (high + 1, 0),
            None => (0, 0),
        }),
        _ => None,
    }
}

/// The least common multiple of two periods, of which 0 stands for none.
fn common_multiple(a: u64, b: u64) -> Option<u64> {
    if a == 0 || b == 0 {
        return Some(a.max(b));
    }
    (1..=a).filter_map(|times| b.checked_mul(times)).find(|multiple| multiple % a == 0)
}
