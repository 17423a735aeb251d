//! What can go wrong when a clause is evaluated.

/// Why a clause has no meaning for some heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    DivisionByZero,
    NegativePower,
    NegativeRoot,
    NoLogarithm,
    HardToFactor,
    NotRising,
    LongLoop,
}

impl Fault {
    /// What the clause does, to follow it in a sentence, and a hint.
    pub fn explained(self) -> (&'static str, &'static str) {
        let guard = "leave that case out with a condition, such as `if n > 1`";
        match self {
            Self::Overflow => ("overflows", "every step of the arithmetic must stay below 2^63"),
            Self::DivisionByZero => ("divides by zero", guard),
            Self::NegativePower => ("has a negative exponent", guard),
            Self::NegativeRoot => ("takes the root of a negative number", guard),
            Self::NoLogarithm => ("takes the logarithm of a number below 1", guard),
            Self::HardToFactor => {
                ("needs the divisors of too large a number", "any number up to 10^12 is factored")
            }
            Self::NotRising => (
                "has an open `for` that does not rise",
                "each value must be larger than the last, or the range needs an end, as in 1..n",
            ),
            Self::LongLoop => (
                "has a `for` with over a million more values than the heap has tokens",
                "leave the range open, as in 1.., to stop where the values pass the heap",
            ),
        }
    }
}
