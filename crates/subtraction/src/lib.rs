//! Subtraction games.
//!
//! Programs depend on `grundy`, which re-exports this crate.

mod amounts;
mod notation;

use amounts::Amounts;
use grundy_core::{Game, Impartial, Result};
use grundy_heap::{Families, HeapRule, Heaps};

/// Players take turns to remove an amount from a fixed set, and whoever cannot move loses.
///
/// It is read from `1,4,5`, `{1, 4, 5}`, `1..3,10` (ranges include both ends), `squares`, `cubes`,
/// `primes`, `fibonacci`, `powers:2` or `nim`. As a [`Game`], a position is the size of one heap and
/// a move is the amount taken.
///
/// ```
/// use grundy_heap::Table;
/// use grundy_subtraction::Subtraction;
///
/// let table = Table::nimbers(Subtraction::new([1, 4, 5])?, 100)?;
/// assert!(table.iter().take(8).eq([0, 1, 0, 1, 2, 3, 2, 3]));
/// assert_eq!(table.period().map(|found| found.period), Some(8));
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subtraction(Amounts);

impl Subtraction {
    /// The game with these amounts, in any order. It refuses 0, and an empty set.
    pub fn new(amounts: impl IntoIterator<Item = u64>) -> Result<Self> {
        Amounts::finite(amounts.into_iter().map(|amount| (amount, amount)).collect()).map(Self)
    }
}

impl Game for Subtraction {
    type Position = u64;
    type Move = u64;

    fn moves(&self, heap: &u64) -> impl IntoIterator<Item = u64> {
        self.0.runs(*heap).flat_map(|(low, high)| low..=high)
    }

    fn play(&self, heap: &u64, amount: &u64) -> u64 {
        heap - amount
    }

    fn position_bytes(&self, heap: &u64) -> Option<Vec<u8>> {
        Some(heap.to_le_bytes().into())
    }
}

impl Impartial for Subtraction {}

impl HeapRule for Subtraction {
    fn name(&self) -> String {
        self.to_string()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0.runs(heap).flat_map(|(low, high)| low..=high).map(move |take| [heap - take].into())
    }

    fn families(&self) -> Option<Families> {
        Some(self.0.families())
    }
}
