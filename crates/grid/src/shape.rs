//! The size and kind of a table.

use grundy_heap::TableKind;

/// A table has a row for each size `a` of the first heap, and in it a cell for each size `b` of the
/// second. The rows lie one after another.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub rows: usize,
    pub width: usize,
    pub kind: TableKind,
}

impl Shape {
    /// The largest position.
    pub fn corner(self) -> (u64, u64) {
        (self.rows as u64 - 1, self.width as u64 - 1)
    }

    pub fn positions(self) -> usize {
        self.rows.saturating_mul(self.width)
    }

    /// What a mex is cut down to. A position is won just if an option is 0, so an outcome is the
    /// mex of its options' outcomes, cut down to 1.
    #[inline]
    pub fn cap(self) -> u32 {
        if self.kind.is_outcomes() { 1 } else { u32::MAX }
    }

    /// The value of a position that has no move.
    #[inline]
    pub fn at_the_end(self) -> u32 {
        self.kind.is_misere().into()
    }
}
