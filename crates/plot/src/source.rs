//! Where the values of a one-heap table are read from.

use std::ops::Range;

use grundy_core::Result;
use grundy_heap::{HeapRule, Stream};

/// A table, some of whose heaps are to be drawn.
pub trait Source {
    fn values(&mut self, heaps: Range<u64>) -> Result<Vec<u64>>;

    fn max(&mut self, heaps: Range<u64>) -> Result<u64>;

    /// Shows `visit` the values that the heaps have, with numbers in proportion to how often.
    fn spread(&mut self, heaps: Range<u64>, visit: &mut dyn FnMut(u64, u64)) -> Result<()>;
}

impl<R: HeapRule> Source for Stream<R> {
    fn values(&mut self, heaps: Range<u64>) -> Result<Vec<u64>> {
        self.values(heaps)
    }

    fn max(&mut self, heaps: Range<u64>) -> Result<u64> {
        Ok(self.wide_summary(heaps, false)?.0.max)
    }

    fn spread(&mut self, heaps: Range<u64>, visit: &mut dyn FnMut(u64, u64)) -> Result<()> {
        self.spread(heaps, visit)
    }
}

/// The values of the heaps from `first` on.
pub struct Listed<'a, T> {
    pub first: u64,
    pub values: &'a [T],
}

impl<T: Copy + Into<u64>> Listed<'_, T> {
    fn of(&self, heaps: Range<u64>) -> impl Iterator<Item = u64> {
        let places = (heaps.start - self.first) as usize..(heaps.end - self.first) as usize;
        self.values[places].iter().map(|&value| value.into())
    }
}

impl<T: Copy + Into<u64>> Source for Listed<'_, T> {
    fn values(&mut self, heaps: Range<u64>) -> Result<Vec<u64>> {
        Ok(self.of(heaps).collect())
    }

    fn max(&mut self, heaps: Range<u64>) -> Result<u64> {
        Ok(self.of(heaps).max().unwrap_or(0))
    }

    fn spread(&mut self, heaps: Range<u64>, visit: &mut dyn FnMut(u64, u64)) -> Result<()> {
        self.of(heaps).for_each(|value| visit(value, 1));
        Ok(())
    }
}
