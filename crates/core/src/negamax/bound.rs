//! What the transposition table knows of a position's value.

use crate::Score;

/// A score that the value is at least, at most, or both. Packed, so that a bucket with two 64-bit
/// keys fits one cache line.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Bound {
    score: Score,
    sides: u8,
}

impl Bound {
    const AT_LEAST: u8 = 1;
    const AT_MOST: u8 = 2;

    /// The result of a test of `threshold`.
    #[inline(always)]
    pub fn new(score: Score, threshold: Score) -> Self {
        Self { score, sides: if score >= threshold { Self::AT_LEAST } else { Self::AT_MOST } }
    }

    /// What to store in place of `old`. Opposite bounds at one score make the value exact.
    #[inline(always)]
    pub fn after(self, old: Self) -> Self {
        if old.score == self.score { Self { sides: self.sides | old.sides, ..self } } else { self }
    }

    /// The result of a test of `threshold`, if this bound decides it.
    #[inline(always)]
    pub fn settles(self, threshold: Score) -> Option<Score> {
        let needed = Self::new(self.score, threshold).sides;
        (self.sides & needed != 0).then_some(self.score)
    }
}
