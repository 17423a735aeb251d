//! The period of every rule in a family: rows, record holders or a summary, and merging shards.

mod merge;
mod rows;
mod run;

pub use merge::merge;
pub use rows::{Row, Selection, ShardPlace, SurveySummary};
pub use run::run;
