//! Moves that split a heap. What is left to split after the taking is called the total.
//!
//! With a few totals for each heap, a [`Search`] looks through them for just the values that other
//! moves leave missing. With more, or with three parts, [`SplitSets`] works out the values of each
//! total once, for all the heaps that can leave it.

mod layer;
mod pairs;
mod planes;
mod search;
mod sets;
mod triples;

pub(super) use search::Search;
pub(super) use sets::SplitSets;
