//! A set of values that finds its gaps quickly.

/// With this many, a word of the last level stands for 2^24 values.
const LEVELS: usize = 4;

/// The first level has a bit for each value. Each other has a bit for each word of the level before,
/// which is set if that word is full. Words past the end of a level are 0.
#[derive(Clone, Default)]
pub(super) struct BitTree([Vec<u64>; LEVELS]);

impl BitTree {
    /// The most memory for values below `bound`, allowing for vectors that double.
    pub fn bytes(bound: usize) -> usize {
        bound / 3 + size_of::<Self>() + 32 * LEVELS
    }

    #[inline]
    pub fn insert(&mut self, mut bit: usize) {
        for level in &mut self.0 {
            if bit / 64 >= level.len() {
                level.resize(bit / 64 + 1, 0);
            }
            level[bit / 64] |= 1 << (bit % 64);
            if level[bit / 64] != !0 {
                break;
            }
            bit /= 64;
        }
    }

    /// Takes out a value that is in the set.
    #[inline]
    pub fn remove(&mut self, mut bit: usize) {
        for level in &mut self.0 {
            let was_full = level[bit / 64] == !0;
            level[bit / 64] &= !(1 << (bit % 64));
            if !was_full {
                break;
            }
            bit /= 64;
        }
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.word_of(0, index)
    }

    /// The first word from `index` on that is not full.
    pub fn skip(&self, index: usize) -> usize {
        let mut level = 1;
        let mut bit = index;
        // Climbs until a word has a gap at or after `bit`. On the last level it walks instead.
        loop {
            let gaps = !self.word_of(level, bit / 64) >> (bit % 64);
            if gaps != 0 {
                bit += gaps.trailing_zeros() as usize;
                break;
            }
            bit = bit / 64 + 1;
            if level + 1 < LEVELS {
                level += 1;
            } else {
                bit *= 64;
            }
        }
        (1..level)
            .rev()
            .fold(bit, |at, level| 64 * at + self.word_of(level, at).trailing_ones() as usize)
    }

    #[inline]
    fn word_of(&self, level: usize, index: usize) -> u64 {
        self.0[level].get(index).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_found_on_every_level() {
        let end = (1 << 24) + 5_000;
        let mut tree = BitTree::default();
        (0..end).for_each(|value| tree.insert(value));
        assert_eq!(tree.skip(0), end / 64);
        let mut next = end;
        for gap in [1 << 24, 9_000_000, 300_000, 5_000, 70] {
            tree.remove(gap);
            assert_eq!((tree.skip(0), tree.skip(gap / 64 + 1)), (gap / 64, next / 64));
            next = gap;
        }
    }
}
