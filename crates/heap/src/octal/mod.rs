//! Tables for the rules that take one of a few amounts and leave up to two heaps.

mod kernel;
mod takes;

pub(crate) use kernel::{Onward, Tuned as OctalKernel};
pub(crate) use takes::Takes as OctalTakes;
