//! The machinery that the crates of this workspace share. It is no part of the stable interface.

mod budget;
mod memo;
mod walk;

pub use budget::{Budget, Bytes, Meter};
pub use memo::{Memo, View};
pub use walk::{Needs, Recurrence, Walker, evaluate};
