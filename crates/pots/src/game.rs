//! Pots of gold as a [`Game`].

use grundy_core::{Game, Score};

use crate::Pots;

/// An end of the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The end with the lower indices. The turn that opens a circle counts as this.
    Left,
    /// The other end.
    Right,
}

/// The pots that remain: `len` of them from `index` on, round the circle if need be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Row {
    /// The pot at the left end, counted from 0.
    pub index: usize,
    /// How many remain.
    pub len: usize,
}

/// A turn: `count` pots from `index` on, round the circle if need be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Take {
    /// The end that they come from.
    pub end: End,
    /// The leftmost of them, counted from 0.
    pub index: usize,
    /// How many.
    pub count: usize,
}

impl Pots {
    /// The position before any pot is taken.
    pub fn start(&self) -> Row {
        Row { index: 0, len: self.coins.len() }
    }

    /// An index that has gone at most once round the circle, as an index into the pots.
    #[inline]
    pub(crate) fn wrap(&self, index: usize) -> usize {
        index.checked_sub(self.coins.len()).unwrap_or(index)
    }

    #[inline]
    pub(crate) fn take_from(&self, row: Row, end: End, count: usize) -> Take {
        let skipped = if end == End::Left { 0 } else { row.len - count };
        Take { end, index: self.wrap(row.index + skipped), count }
    }
}

impl Game for Pots {
    type Position = Row;
    type Move = Take;

    /// The right end first and the fewest pots first, which is how ties are broken.
    #[inline]
    fn moves(&self, &row: &Row) -> impl IntoIterator<Item = Take> {
        let closed = self.circle && row.len == self.coins.len();
        let places = if closed { row.len } else { 2 - usize::from(self.one_end) };
        (0..places).rev().flat_map(move |place| {
            (1..=self.most.min(row.len)).map(move |count| match place {
                index if closed => Take { end: End::Left, index, count },
                0 => self.take_from(row, End::Left, count),
                _ => self.take_from(row, End::Right, count),
            })
        })
    }

    #[inline]
    fn play(&self, row: &Row, take: &Take) -> Row {
        let index =
            if take.end == End::Left { self.wrap(take.index + take.count) } else { row.index };
        Row { index, len: row.len - take.count }
    }

    fn payoff(&self, _: &Row) -> Score {
        0
    }

    fn position_bytes(&self, row: &Row) -> Option<Vec<u8>> {
        Some([row.index as u64, row.len as u64].map(u64::to_le_bytes).concat())
    }

    #[inline]
    fn position_count(&self) -> Option<usize> {
        (self.coins.len() + 1).checked_pow(2)
    }

    #[inline]
    fn position_number(&self, row: &Row) -> Option<usize> {
        row.len.checked_mul(self.coins.len() + 1)?.checked_add(row.index)
    }

    /// Coins beyond 64 bits become `Score::MIN`, which a solver reports as an overflow.
    #[inline]
    fn reward(&self, _: &Row, take: &Take) -> Score {
        self.worth(take.index, take.count).try_into().unwrap_or(Score::MIN)
    }
}
