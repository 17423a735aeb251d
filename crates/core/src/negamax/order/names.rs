//! Names for moves, so that a move can be known again in another position.
//!
//! A [`Move`](crate::Game::Move) has no `Hash`, but a position has. XOR together the words that it
//! writes, and most of this fold is the same before and after a move. What differs is what the move
//! changed, such as the bit of the square that it filled, and that serves as its name. The fold is
//! blind to the order of the words, so a position may keep the mover's pieces first.
//!
//! Two moves with one name, or one move with two, cost time and never change an answer.

use std::hash::{Hash, Hasher};

/// How many names there are. With more, their history would fall out of the nearest cache.
pub(super) const NAMES: usize = 1 << 12;

/// What a move is known by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::negamax) struct Name(u16);

impl Name {
    /// The name of the move that leads from one position to the other.
    #[inline(always)]
    pub fn between(from: Fold, to: Fold) -> Self {
        /// 2^64 over the golden ratio: the top bits of a product depend on every bit of the change.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let change = from.0 ^ to.0;
        Self(((change ^ change >> 29).wrapping_mul(SPREAD) >> (u64::BITS - NAMES.ilog2())) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % NAMES
    }
}

/// The XOR of all that a position's `Hash` writes.
#[derive(Clone, Copy)]
pub(in crate::negamax) struct Fold(u64);

impl Fold {
    #[inline(always)]
    pub fn of(position: &impl Hash) -> Self {
        let mut fold = Self(0);
        position.hash(&mut fold);
        fold
    }
}

impl Hasher for Fold {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        /// Up to this many bytes may be two bitboards that change places after every move.
        const TWO_BOARDS: usize = 16;

        let (words, rest) = bytes.as_chunks();
        // In an array of squares, those that are a word apart need different names.
        let is_squares = !rest.is_empty() || bytes.len() > 2 * TWO_BOARDS;
        let turn = if is_squares { 3 } else { 0 };
        let last = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let add = |fold: u64, word: &[u8; 8]| fold.rotate_left(turn) ^ u64::from_le_bytes(*word);
        self.0 ^= words.iter().fold(last, add);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name<P: Hash>(from: P, to: P) -> Name {
        Name::between(Fold::of(&from), Fold::of(&to))
    }

    #[test]
    fn a_square_has_one_name_whatever_else_is_on_the_board() {
        let on_empty = name((0_u64, 0_u64), (0, 0b100));
        assert_eq!(name((0b1_0001_u64, 0b1000_u64), (0b1000, 0b1_0101)), on_empty);
        assert_eq!(name([0b1_0001_u64, 0b1000], [0b1000, 0b1_0101]), on_empty);
        assert_ne!(name((0_u64, 0_u64), (0, 0b10)), on_empty);
    }

    #[test]
    fn the_squares_of_an_array_have_different_names() {
        let marked = |square| std::array::from_fn::<_, 25, _>(|it| u8::from(it == square));
        let mut names = Vec::from_iter((0..25).map(|it| name([0; 25], marked(it)).index()));
        names.sort_unstable();
        names.dedup();
        assert_eq!(names.len(), 25);
    }
}
