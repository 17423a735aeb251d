//! Arrays of small numbers, packed into words.

use grundy_core::{Result, engine::Budget};

use crate::memory;

/// Numbers of `WIDTH` bits, a power of two below 64. Each is 0 until it is set, once.
#[derive(Clone, Debug)]
pub(crate) struct Packed<const WIDTH: usize>(Vec<u64>);

pub(crate) type Bits = Packed<1>;

impl<const WIDTH: usize> Packed<WIDTH> {
    const PER_WORD: usize = 64 / WIDTH;

    pub fn new(len: usize, budget: &Budget) -> Result<Self> {
        memory::filled(0, len.div_ceil(Self::PER_WORD), budget).map(Self)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: usize) {
        debug_assert!(self.get(index) == 0 && value as u64 >> WIDTH == 0);
        self.0[index / Self::PER_WORD] |= (value as u64) << (index % Self::PER_WORD * WIDTH);
    }

    #[inline]
    pub fn get(&self, index: usize) -> usize {
        let word = self.0[index / Self::PER_WORD] >> (index % Self::PER_WORD * WIDTH);
        (word & ((1 << WIDTH) - 1)) as usize
    }
}

impl Bits {
    /// Sets `count` bits from `index` on.
    #[inline]
    pub fn set_run(&mut self, mut index: usize, count: usize) {
        let end = index + count;
        while index < end {
            let in_word = (end - index).min(64 - index % 64);
            self.0[index / 64] |= u64::MAX >> (64 - in_word) << (index % 64);
            index += in_word;
        }
    }
}
