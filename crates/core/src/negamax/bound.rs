//! What the transposition table knows of a position's value.

use crate::{Score, engine::Array};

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
    const BOTH: u8 = Self::AT_LEAST | Self::AT_MOST;

    /// The result of a test of `threshold`.
    #[inline(always)]
    pub fn new(score: Score, threshold: Score) -> Self {
        Self { score, sides: if score >= threshold { Self::AT_LEAST } else { Self::AT_MOST } }
    }

    #[inline(always)]
    pub fn exactly(score: Score) -> Self {
        Self { score, sides: Self::BOTH }
    }

    #[inline(always)]
    pub fn exact(self) -> Option<Score> {
        (self.sides == Self::BOTH).then_some(self.score)
    }

    /// The bound as a cell of an [`Array`]. The scores 0, -1, 1, -2, … are counted off above two bits
    /// for the sides, so those from -32 to 31 fit one byte.
    #[inline(always)]
    pub fn code(self) -> u64 {
        let counted = (self.score << 1 ^ self.score >> 63) as u64;
        counted.checked_mul(4).map_or(Array::TOO_WIDE, |code| code | u64::from(self.sides))
    }

    #[inline(always)]
    pub fn from_code(code: u64) -> Option<Self> {
        let score = (code >> 3) as Score ^ -((code >> 2 & 1) as Score);
        (code != 0).then_some(Self { score, sides: code as u8 & Self::BOTH })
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
