//! What a move makes of the rest of a heap.

use crate::heaps::Heaps;

/// Into how many heaps, none of them empty, a move puts what it has not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Leaves {
    /// None: the move takes the whole heap.
    Nothing,
    /// One heap.
    One,
    /// Two heaps, in every way.
    Two,
    /// Two heaps of different sizes.
    TwoUnequal,
    /// Three heaps, in every way.
    Three,
    /// Three heaps, no two of the same size.
    ThreeUnequal,
}

/// For the crates of this workspace.
#[doc(hidden)]
impl Leaves {
    pub const ALL: [Self; 6] =
        [Self::Nothing, Self::One, Self::Two, Self::TwoUnequal, Self::Three, Self::ThreeUnequal];

    /// How many heaps.
    pub fn count(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::One => 1,
            Self::Two | Self::TwoUnequal => 2,
            Self::Three | Self::ThreeUnequal => 3,
        }
    }

    /// Whether their sizes must all differ.
    pub fn are_unequal(self) -> bool {
        matches!(self, Self::TwoUnequal | Self::ThreeUnequal)
    }

    /// Every way to leave `rest` like this, each once, the smallest parts first.
    pub fn of(self, rest: u64) -> impl Iterator<Item = Heaps> {
        // A way is three parts in rising order, of which those that are not wanted are 0.
        let gap = u64::from(self.are_unequal());
        let firsts = match self.count() {
            0 if rest > 0 => 0..0,
            1 if rest == 0 => 0..0,
            3 => 1..rest / 3 + 1,
            _ => 0..1,
        };
        firsts.flat_map(move |first| {
            let seconds = match self.count() {
                0 | 1 => 0..1,
                _ => (first + gap).max(1)..(rest - first).saturating_sub(gap) / 2 + 1,
            };
            seconds.map(move |second| Heaps::from([first, second, rest - first - second]))
        })
    }
}
