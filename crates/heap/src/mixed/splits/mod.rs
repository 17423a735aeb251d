//! Moves that split a heap. What is left to split after the taking is called the total.
//!
//! With a few totals for each heap, a [`Search`] looks through them for just the values that other
//! moves leave missing. With more, or with three parts, [`SplitSets`] works out the values of each
//! total once, for all the heaps that can leave it.

mod layer;
mod pairs;
mod planes;
mod search;
mod seeker;
mod sets;
mod slots;
mod triples;

pub(super) use search::Search;
pub(super) use sets::SplitSets;

/// The least part of `total` whose other part is among the first `known` heaps.
fn first_known(total: usize, known: usize) -> usize {
    total.saturating_sub(known) + 1
}
