//! One part of a survey.

use std::{fmt, str::FromStr};

use grundy_core::{Error, Result};

/// One of several parts of a [`Survey`](crate::Survey), read from `I/N` with I counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Shard `number` of `count`, which is at most a million.
    pub fn new(number: u64, count: u64) -> Result<Self> {
        if !(1..=count).contains(&number) || count > 1_000_000 {
            return Err(Error::input(format!(
                "there is no shard {number}/{count}: I/N needs I from 1 to N, and N up to a million"
            )));
        }
        Ok(Self { number, count })
    }

    /// How many shards there are.
    #[doc(hidden)]
    pub fn count(self) -> u64 {
        self.count
    }

    /// The rules that it has from a family of this many, in rising order. They never change.
    #[doc(hidden)]
    pub fn indices(self, rules: u64) -> impl Iterator<Item = u64> + Clone {
        // Each shard takes one rule from every group of N. Taking the same place in each would give
        // all the hard rules, such as the sets with some one move, to the same shards.
        let Self { number, count } = self;
        let place = move |group: u64| {
            if count == 1 {
                0
            } else {
                (number - 1 + (group.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32)) % count
            }
        };
        (0..rules.div_ceil(count)).filter_map(move |group| {
            (group * count).checked_add(place(group)).filter(|&index| index < rules)
        })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let (number, count) =
            numbers.ok_or_else(|| Error::input("a shard is written I/N, as in 2/8"))?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
