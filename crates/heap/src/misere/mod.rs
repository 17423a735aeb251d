//! Misère play of heap rules: by a search, by a quotient, or by whichever is the quicker.

mod ladder;
mod race;
mod search;

pub(crate) use ladder::Ladder;
pub(crate) use race::Race;
pub(crate) use search::{HeapGenera, MisereValues};
