//! Each ruleset by its name.

use grundy_core::{Error, Limits, Result};

use super::{
    amazons, clobber, colouring, domineering, hackenbush, impartial, konane, nogo,
    opened::{Request, Visitor},
    subtraction, toads, toppling,
};

macro_rules! rulesets {
    ($($name:literal $(| $alias:literal)* => $open:path,)*) => {
        /// Their names in an expression.
        pub const NAMES: &[&str] = &[$($name),*];

        /// Whether a ruleset has this lower-case name.
        pub fn is_name(name: &str) -> bool {
            matches!(name, $($name $(| $alias)*)|*)
        }

        /// Opens the ruleset with this lower-case name, at the position that `text` describes. One
        /// that brings a solver of its own gives it these limits.
        pub fn open<V: Visitor>(name: &str, text: &str, limits: &Limits, visitor: V) -> Result<V::Output> {
            let request = Request { text, limits, visitor };
            match name {
                $($name $(| $alias)* => $open(request),)*
                _ => Err(Error::input(format!("`{name:.40}` is not one of {}", NAMES.join(", ")))),
            }
        }
    };
}

rulesets! {
    "domineering" => domineering::open,
    "toads" | "toadsandfrogs" => toads::open,
    "clobber" => clobber::open,
    "amazons" => amazons::open,
    "hackenbush" => hackenbush::open,
    "snort" => colouring::open_snort,
    "col" => colouring::open_col,
    "subtraction" => subtraction::open,
    "nogo" => nogo::open,
    "konane" => konane::open,
    "toppling" | "topplingdominoes" => toppling::open,
    "cram" => impartial::open_cram,
    "heap" | "heaps" => impartial::open_heap,
}

/// How many characters come before the bracket that closes a position, or else before the end.
pub fn before_closing(text: impl Iterator<Item = char>) -> usize {
    let mut depth = 0_isize;
    let is_inside = |&c: &char| {
        depth += isize::from(c == '(') - isize::from(c == ')');
        depth >= 0
    };
    text.take_while(is_inside).count()
}
