//! Finding a rule by its name or its code.

use std::str::FromStr;

use grundy_core::{Error, Result};
use grundy_heap::HeapRule;
use grundy_octal::{GrundysGame, Octal};
use grundy_subtraction::Subtraction;

use crate::rule::Rule;

/// The ways to write a rule, for help and hints.
pub const SPELLINGS: &str = "A subtraction set such as 1,4,5 or 1..3,10; squares, cubes, primes, \
    fibonacci, powers:2 or nim; an octal code such as 0.77; or kayles, dawsons-chess, \
    dawsons-kayles, officers or grundy";

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”[]()".contains(c));
        let letters = text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if ["grundy", "grundys", "grundysgame"].contains(&letters.as_str()) {
            return Ok(Self::titled(GrundysGame, "Grundy's game"));
        }
        let not_a_code = match Octal::from_str(text) {
            Ok(code) => return Ok(Self::titled(code.clone(), &format!("octal game {code}"))),
            Err(error) => error,
        };
        let not_a_set = match Subtraction::from_str(text) {
            Ok(set) if set.name() == "nim" => return Ok(Self::titled(set, "Nim")),
            Ok(set) => return Ok(Self::titled(set.clone(), &format!("subtraction {{{set}}}"))),
            Err(error) => error,
        };
        // The fault to report is that of the kind of rule that the text is most like.
        if text.starts_with(char::is_alphabetic) && !letters.starts_with("powers") {
            let shown: String = text.escape_debug().take(40).collect();
            return Err(Error::input(format!(
                "`{shown}` is not a known rule\n  hint: {SPELLINGS}"
            )));
        }
        let dotted =
            text.contains(['.', '·']) && !text.contains([',', '{']) && !text.contains("..");
        Err(if dotted { not_a_code } else { not_a_set })
    }
}
