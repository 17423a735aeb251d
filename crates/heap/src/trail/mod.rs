//! What is left of a table whose values are not kept: enough to compute any of them again.
//!
//! **The idea.** In a finite subtraction game each value follows from a *window* of the values just
//! before it. So it does in an octal game after its last rare heap: the value is the least common one
//! that no rare part gives. A trail keeps the *head* of the table, and a few dozen *landmarks* along
//! it. Each has its window, from which a [`Replay`] can go on, and a [`Tally`] of the heaps since the
//! landmark before.
//!
//! **Why it is right.** That an octal heap is common is not taken for granted. It joins the trail only
//! once it is *certified*: some split shows each rare value below its own. The splits tried are those
//! with a smaller part below the trail's `depth`, so they read only the two ends of the table.

mod format;
mod marks;
mod recurrence;
mod reel;
mod repeat;
mod tally;

pub(crate) use format::{decode, encode, settle};
pub(crate) use marks::Trail;
pub(crate) use recurrence::Recurrence;
pub(crate) use reel::{Reel, Replay, Visitor};
pub(crate) use repeat::repeat_of_outcomes;
pub(crate) use tally::Tally;
