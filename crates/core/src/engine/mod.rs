//! The machinery that the crates of this workspace share. It is no part of the stable interface.
//!
//! | | Full-width search | Pruning search |
//! |---|---|---|
//! | Visits | Every option, once | Only the options that decide a question |
//! | One thread's stack | `Walker` | `Stack` |
//! | What threads share | `Memo`, of exact values | `TranspositionTable`, of partial knowledge |
//! | Run on all threads by | `evaluate` | `Schedule`, in `Round`s |

mod array;
mod budget;
mod cycles;
mod evaluate;
mod handover;
mod hardware;
mod machine;
mod memo;
mod processor;
mod round;
mod schedule;
mod stack;
#[cfg(test)]
mod tests;
mod threads;
mod transposition;
mod walk;

pub(crate) use array::{Array, ArrayMemo};
pub use budget::{Budget, Meter};
use budget::{StackBytes, StackUse};
use cycles::CycleWatch;
pub(crate) use evaluate::MOVES_ALONE;
pub use evaluate::evaluate;
pub(crate) use hardware::{prefetch, with_bit_instructions};
pub use memo::{Memo, View};
pub use processor::{check_instruction_set, instruction_set, instruction_sets};
pub(crate) use round::{Assignment, Halt, Jobs, Round};
pub(crate) use schedule::{JobCounts, Review, Schedule, Searcher, Team};
pub(crate) use stack::{Frame, Stack};
use threads::HELPER_DEPTH;
pub(crate) use threads::lock;
pub(crate) use transposition::{TableView, TranspositionTable, hash};
pub(crate) use walk::should_drop_lists;
pub use walk::{Needs, Recurrence, Walker};

pub(crate) use crate::overrides::{Overrides, Path, Strategy};
