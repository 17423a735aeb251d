//! The moves of a heap, as a quotient needs them.

use grundy_core::Result;

/// A heap rule.
pub trait Rule: Sync {
    /// Adds the moves of a heap. Each leaves only smaller heaps.
    fn list(&self, heap: usize, options: &mut Options) -> Result<()>;
}

/// What the moves of one heap leave.
#[derive(Default)]
pub struct Options {
    /// The heaps of each option that is listed, and a 0 after them.
    listed: Vec<usize>,
    /// A total that is split in two, and one more than the largest that the smaller part can be.
    splits: Vec<(usize, usize)>,
}

impl Options {
    pub(super) fn of(rule: &dyn Rule, heap: usize) -> Result<Self> {
        let mut options = Self::default();
        if heap > 0 {
            rule.list(heap, &mut options)?;
        }
        Ok(options)
    }

    /// Adds a move that leaves these heaps.
    pub fn add(&mut self, heaps: impl IntoIterator<Item = usize>) {
        self.listed.extend(heaps.into_iter().filter(|&heap| heap > 0).chain([0]));
    }

    /// Adds the splits of `total` whose smaller part is from 1 to below `end`.
    pub fn add_splits(&mut self, total: usize, end: usize) {
        self.splits.extend((end > 1).then_some((total, end)));
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> usize {
        size_of::<usize>() * self.listed.capacity()
    }

    /// The elements of the options, each once and in rising order, in a monoid with elements below
    /// `order` whose identity is 0. `heaps` has the element of each smaller heap.
    #[inline]
    pub(super) fn elements<T: Copy + Into<u32>>(
        &self,
        heaps: &[T],
        order: usize,
        product: impl Fn(usize, usize) -> usize,
    ) -> Vec<usize> {
        let index = |element: &T| (*element).into() as usize;
        let mut is_option = vec![false; order];
        let mut element = 0;
        for &heap in &self.listed {
            element = product(element, index(&heaps[heap]));
            if heap == 0 {
                is_option[std::mem::take(&mut element)] = true;
            }
        }
        for &(total, end) in &self.splits {
            for (small, large) in heaps[1..end].iter().zip(heaps[..total].iter().rev()) {
                is_option[product(index(small), index(large))] = true;
            }
        }
        (0..order).filter(|&element| is_option[element]).collect()
    }
}
