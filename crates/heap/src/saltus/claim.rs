//! A code, with the table that is claimed for it.

use crate::{
    families::{Code, Leaves},
    pattern::Pattern,
};

/// Three classes and an amount of this size still add up within 32 bits.
pub(super) const MOST_CLASSES: usize = 1 << 28;

/// The largest value of a class, and the largest saltus, whose carries add up within 32 bits.
pub(super) const LARGEST_VALUE: u64 = 1 << 30;

/// Heap `class + period * laps` is worth `values[class] + saltus * laps`.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub code: Code,
    /// The value of each class. There are `preperiod + period`.
    pub values: Vec<u64>,
    /// The classes below it have no laps. It is at least 1, so no part of an option is empty.
    pub preperiod: u64,
    pub period: u64,
    pub saltus: u64,
    /// The least number of periods that is also a number of the code's cycles.
    pub stride: u64,
    /// How many of a value's lowest bits depend on its class alone.
    pub low_bits: u32,
}

impl Claim {
    pub fn new(code: &Code, start: &[u32], pattern: Pattern) -> Self {
        let Pattern { preperiod, period, saltus } = pattern;
        let mut values: Vec<u64> = start.iter().map(|&value| value.into()).collect();
        if preperiod == 0 {
            values.push(values[0] + saltus);
        }
        let cycle = code.cycle.len().max(1) as u64;
        let stride = (1..cycle).find(|laps| (laps * period).is_multiple_of(cycle)).unwrap_or(cycle);
        let low_bits = match saltus {
            0 => u64::BITS - values.iter().fold(0, |all, value| all | value).leading_zeros(),
            _ => saltus.trailing_zeros(),
        };
        let preperiod = preperiod.max(1);
        Self { code: code.clone(), values, preperiod, period, saltus, stride, low_bits }
    }

    pub fn classes(&self) -> u64 {
        self.preperiod + self.period
    }

    pub fn value(&self, heap: u64) -> u64 {
        let laps = heap.saturating_sub(self.preperiod) / self.period;
        self.values[(heap - laps * self.period) as usize] + laps * self.saltus
    }

    /// The bits of a value that no lap changes.
    pub fn low(&self, value: u64) -> u32 {
        (value & ((1 << self.low_bits) - 1)) as u32
    }

    /// A value without its low bits.
    pub fn high(&self, value: u64) -> u32 {
        (value >> self.low_bits) as u32
    }

    /// What a lap adds to the high bits: an odd number, or 0.
    pub fn rise(&self) -> u32 {
        self.high(self.saltus)
    }

    /// Whether any amount may leave the rest in this way.
    pub fn uses(&self, way: Leaves) -> bool {
        self.code.head.iter().chain(&self.code.cycle).any(|digit| digit.has(way))
    }

    /// The most parts that an option can have, or 1 if none has any.
    pub fn most_parts(&self) -> usize {
        Leaves::ALL.into_iter().filter(|&way| self.uses(way)).map(Leaves::count).fold(1, usize::max)
    }
}
