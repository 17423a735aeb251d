//! Sets of elements.

/// A bit for each element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits(pub Vec<u64>);

impl Bits {
    pub fn none(order: usize) -> Self {
        Self(vec![0; order.div_ceil(64)])
    }

    /// The places of the `items` that pass a test.
    pub fn of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let word =
            |items: &[T]| items.iter().rfold(0, |word, item| word << 1 | u64::from(passes(item)));
        Self(items.chunks(64).map(word).collect())
    }

    #[inline]
    pub fn contains(&self, element: usize) -> bool {
        self.0[element / 64] >> (element % 64) & 1 == 1
    }

    #[inline]
    pub fn toggle(&mut self, element: usize) {
        self.0[element / 64] ^= 1 << (element % 64);
    }

    #[inline]
    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(word, other)| word & !other == 0)
    }

    /// The least element that both have.
    #[inline]
    pub fn first_shared(&self, other: &Self) -> Option<usize> {
        let mut words = self.0.iter().zip(&other.0).map(|(word, other)| word & other).enumerate();
        words.find(|it| it.1 != 0).map(|(place, word)| 64 * place + word.trailing_zeros() as usize)
    }
}
