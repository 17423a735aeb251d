//! The machinery that the crates of this workspace share. It is no part of the stable interface.

mod budget;
mod cache;
mod crew;
mod hardware;
mod machine;
mod memo;
mod threads;
mod walk;

pub(crate) use budget::StackBytes;
pub use budget::{Budget, Bytes, Meter};
pub(crate) use cache::{Cache, CacheView, hash};
pub(crate) use crew::{Crew, Halt, JobCounts, Pace, SHARED_DEPTH, Searcher, Shift};
pub(crate) use hardware::{prefetch, with_bit_instructions};
pub use memo::{Memo, View};
pub(crate) use walk::CycleWatch;
pub use walk::{Needs, Recurrence, Walker, evaluate};

pub use crate::conformance::check_also;
