//! A table in a few numbers.

use super::TwoHeapTable;
use crate::cells::{Cell, Cells};

/// The cells that are added up together. The sum of so many bytes fits 16 bits, and their count
/// fits 8, which keeps the lanes of the compiler's vector code narrow.
const CHUNK: usize = 192;

/// What the finished rows of a [`TwoHeapTable`] hold. With none, all is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TwoHeapSummary {
    /// The sum of the values.
    pub sum: u128,
    /// How many are 0: the positions that the player to move loses.
    pub zeros: u64,
    /// The largest value.
    pub max: u32,
    /// The first position that has it, row by row.
    pub max_at: (u64, u64),
    /// The value of the last position.
    pub last: u32,
}

/// Summarises `$cells`, adding each chunk in the type `$sum` and reading a cell by `$read`.
macro_rules! summarise {
    ($cells:expr, $width:expr, $sum:ty, $read:expr) => {{
        let mut summary = TwoHeapSummary::default();
        let mut best_chunk = 0;
        for (index, chunk) in $cells.chunks(CHUNK).enumerate() {
            let values = chunk.iter().map($read);
            summary.sum += u128::from(values.clone().map(<$sum>::from).sum::<$sum>());
            summary.zeros += u64::from(values.clone().map(|it| u8::from(it == 0)).sum::<u8>());
            let max = u32::from(values.fold(0, Ord::max));
            if max > summary.max {
                summary.max = max;
                best_chunk = index * CHUNK;
            }
        }
        let inside = $cells[best_chunk..].iter().position(|cell| cell.value() == summary.max);
        let index = best_chunk + inside.unwrap_or(0);
        summary.max_at = ((index / $width) as u64, (index % $width) as u64);
        summary.last = $cells.last().map_or(0, Cell::value);
        summary
    }};
}

impl TwoHeapTable<'_> {
    /// A few figures about the finished rows.
    pub fn summary(&self) -> TwoHeapSummary {
        let width = self.shape().width;
        let len = self.finished * width;
        match &self.cells {
            Cells::Bytes(cells) => summarise!(cells[..len], width, u16, |&cell| cell),
            Cells::Halves(cells) => summarise!(cells[..len], width, u32, |&cell| cell),
            Cells::Words(cells) => summarise!(cells[..len], width, u64, Cell::value),
        }
    }
}
