//! The RULE argument.

use grundy::heap::{HeapRule, Subtraction};

use crate::failure::{Failure, Result};

pub const HELP: &str = "A subtraction set such as 1,4,5 or 1..3,10; or squares, cubes, primes, \
    fibonacci, powers:2 or nim";

/// A built-in heap rule.
pub struct Rule {
    pub rule: Box<Subtraction>,
    /// How a sentence refers to it.
    pub title: String,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        match text.parse::<Subtraction>() {
            Ok(rule) => {
                Ok(Self { title: format!("subtraction {{{}}}", rule.name()), rule: rule.into() })
            }
            Err(_)
                if text.starts_with(char::is_alphabetic)
                    && !text.to_lowercase().starts_with("powers") =>
            {
                Err(Failure::input(format!("`{text}` is not a known rule\n  hint: {HELP}")))
            }
            Err(error) => Err(error.into()),
        }
    }
}
