//! Tables and formulas for the rules that only take an amount from a fixed set.

mod formula;
mod kernel;
mod range;
mod set;

pub(crate) use kernel::Tuned as SubtractionKernel;
