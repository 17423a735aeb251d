//! Left and Right.

use std::ops::Not;

/// One of the two players. Positive values favour Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player whom positive values favour.
    Left,
    /// The other.
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// What turns a lead for Left into a lead for this side.
    pub(crate) fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

impl Not for Side {
    type Output = Self;

    /// The other player.
    fn not(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}
