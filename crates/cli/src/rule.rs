//! The RULE argument.

use std::str::FromStr;

use grundy::heap::{GrundysGame, HeapRule, Heaps, Octal, Subtraction};

use crate::{
    failure::{Failure, Result},
    input::excerpt,
};

pub const HELP: &str = "A subtraction set such as 1,4,5 or 1..3,10; squares, cubes, primes, \
    fibonacci, powers:2 or nim; an octal code such as 0.77; or kayles, dawsons-chess, \
    dawsons-kayles, officers or grundy";

/// A built-in heap rule.
pub enum Rule {
    Subtraction(Subtraction),
    Octal(Octal),
    Grundy,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”[]()".contains(c));
        let letters = text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let named = text.starts_with(char::is_alphabetic) && !letters.starts_with("powers");
        let dotted =
            text.contains(['.', '·']) && !text.contains([',', '{']) && !text.contains("..");
        match (Subtraction::from_str(text), Octal::from_str(text)) {
            _ if ["grundy", "grundys", "grundysgame"].contains(&letters.as_str()) => {
                Ok(Self::Grundy)
            }
            (_, Ok(octal)) => Ok(Self::Octal(octal)),
            (Ok(set), _) => Ok(Self::Subtraction(set)),
            _ if named => Err(Failure::input(format!(
                "{} is not a known rule\n  hint: {HELP}",
                excerpt(text)
            ))),
            (Err(as_set), Err(as_code)) => Err(if dotted { as_code } else { as_set }.into()),
        }
    }

    /// How a sentence refers to it.
    pub fn title(&self) -> String {
        match self {
            Self::Subtraction(set) if set.name() == "nim" => "Nim".into(),
            Self::Subtraction(set) => format!("subtraction {{{set}}}"),
            Self::Octal(code) => format!("octal game {code}"),
            Self::Grundy => "Grundy's game".into(),
        }
    }
}

impl HeapRule for Rule {
    fn name(&self) -> String {
        match self {
            Self::Subtraction(set) => set.name(),
            Self::Octal(code) => code.name(),
            Self::Grundy => GrundysGame.name(),
        }
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        let options: Box<dyn Iterator<Item = Heaps>> = match self {
            Self::Subtraction(set) => Box::new(set.options(heap).into_iter()),
            Self::Octal(code) => Box::new(code.options(heap).into_iter()),
            Self::Grundy => Box::new(GrundysGame.options(heap).into_iter()),
        };
        options
    }

    fn tuning(&self) -> Option<&dyn grundy_heap::engine::Tuning> {
        match self {
            Self::Subtraction(set) => set.tuning(),
            Self::Octal(code) => code.tuning(),
            Self::Grundy => GrundysGame.tuning(),
        }
    }
}
