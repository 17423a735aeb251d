//! The values that no part gives a heap.

use super::{
    marks::Marks,
    part::{Job, Part},
};

/// A word's index, and some values in it.
pub(super) type Word = (usize, u64);

pub(super) struct Missing<'a> {
    pub job: &'a Job<'a>,
    pub parts: &'a [Box<dyn Part>],
    pub marks: &'a Marks,
}

impl Missing<'_> {
    /// The missing values in word `index`.
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        let mut word = !self.marks.word(index);
        for part in self.parts {
            if word != 0 {
                word &= !part.word(self.job, index, word);
            }
        }
        word
    }

    /// The first word from `index` on that has missing values.
    #[inline]
    pub fn word_from(&self, mut index: usize) -> Word {
        loop {
            while self.marks.word(index) == !0 {
                index += 1;
            }
            // In the first word a gap is likely, so it is quicker to look than to ask the way.
            if index > 0 {
                index = self.parts.iter().fold(index, |index, part| part.skip(index));
            }
            match self.word(index) {
                0 => index += 1,
                word => return (index, word),
            }
        }
    }

    #[inline]
    pub fn least(&self) -> usize {
        let (index, word) = self.word_from(0);
        64 * index + word.trailing_zeros() as usize
    }
}
