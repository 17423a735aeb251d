//! The codes of take-and-break games, in the notation of CGSuite.

mod digit;
mod digits;
mod read;

pub use digits::Code;
