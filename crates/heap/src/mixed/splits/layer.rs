//! A set of values for each of the latest totals.

use std::collections::VecDeque;

use crate::mixed::part::Step;

/// What the allocator and the queue take for a row, besides its words.
const ROW_OVERHEAD: usize = 64;

/// The rows under triples are made of whole chunks of so many words, which fill a vector.
pub(super) const CHUNK: usize = 8;

#[derive(Default)]
pub(super) struct Layer {
    /// A row may be shorter than others. The words that it lacks are 0.
    rows: VecDeque<Box<[u64]>>,
    /// The total of the first row.
    first: usize,
    /// How far below the latest total a reader may look.
    depth: usize,
    /// Whether a reader may then take away up to a third, as the smallest of three parts.
    under_triples: bool,
}

impl Layer {
    /// Keeps the rows that one more reader needs.
    pub fn serve(&mut self, depth: usize, triples: bool) {
        self.depth = self.depth.max(depth);
        self.under_triples |= triples;
    }

    /// The first total that is needed when `total` is the latest.
    pub fn oldest(&self, total: usize) -> usize {
        let deepest = total.saturating_sub(self.depth);
        if self.under_triples { deepest - deepest / 3 } else { deepest }
    }

    pub fn bytes(&self, step: Step) -> usize {
        (step.end + 2 - self.oldest(step.end))
            .saturating_mul(8 * self.padded(step.words()) + ROW_OVERHEAD)
    }

    fn padded(&self, words: usize) -> usize {
        if self.under_triples { words.next_multiple_of(CHUNK) } else { words }
    }

    /// Adds the row of the next total.
    pub fn push(&mut self, total: usize, mut row: Vec<u64>) {
        if self.rows.is_empty() {
            self.first = total;
        }
        debug_assert_eq!(total, self.first + self.rows.len());
        let len = row.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        row.resize(self.padded(len), 0);
        self.rows.push_back(row.into());
        while self.first < self.oldest(total) {
            self.rows.pop_front();
            self.first += 1;
        }
    }

    #[inline]
    pub fn row(&self, total: usize) -> &[u64] {
        &self.rows[total - self.first]
    }

    #[inline]
    pub fn word(&self, total: usize, index: usize) -> u64 {
        self.row(total).get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn contains(&self, total: usize, value: usize) -> bool {
        self.word(total, value / 64) >> (value % 64) & 1 == 1
    }
}
