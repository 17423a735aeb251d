//! Telling which notation a rule is written in.

use std::str::FromStr;

use grundy_core::{Error, Result};
use grundy_heap::{Amounts, Families, families::Set};

use crate::{
    clauses::{self, Clauses},
    code::Code,
    fixed::{complement, subtraction_set},
    mistake::{Read, check_length, refuse},
    normal,
    rule::Rule,
    turning::Turning,
};

/// The ways to write a rule, for help and hints.
pub const SPELLINGS: &str = "A subtraction set such as 1,4,5 or 1..3,10.. or all-but:2,3; squares, \
    cubes, primes, fibonacci, triangular, powers:2 or nim; a code such as 0.77, 0.3F or 4.[3]; \
    kayles, dawsons-chess, dawsons-kayles, officers, grundy or lasker; clauses such as \
    'take 1..n/2; split'; or a coin-turning game such as turning:1-3";

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The built-in types come first, so that no other notation changes what a text of theirs means.
        let bare = text.trim_matches(|c: char| is_quoting(c) || "[]()".contains(c));
        let letters = bare.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if ["grundy", "grundys", "grundysgame"].contains(&letters.as_str()) {
            return Ok(normal::grundys_game());
        }
        if let Ok(code) = bare.parse() {
            return Ok(normal::octal(code));
        }
        let not_a_set = match bare.parse() {
            Ok(set) => return Ok(normal::subtraction(set)),
            Err(error) => error,
        };
        if ["lasker", "laskers", "laskernim", "laskersnim"].contains(&letters.as_str()) {
            return "4.[3]".parse();
        }
        let text = unwrapped(text);
        match written(text) {
            Some(rule) => rule.map_err(|mistake| mistake.shown_in(text)),
            None if bare.starts_with(char::is_alphabetic) => {
                let shown: String = bare.escape_debug().take(40).collect();
                Err(Error::input(format!("`{shown}` is not a known rule\n  hint: {SPELLINGS}")))
            }
            None => Err(not_a_set),
        }
    }
}

fn is_quoting(c: char) -> bool {
    c.is_whitespace() || "\"'“”".contains(c)
}

/// A text without the quotes around it, or one pair of brackets that hold all of it.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_matches(is_quoting);
    let inside = |(open, close)| {
        let inside = text.strip_prefix(open)?.strip_suffix(close)?;
        let deeper =
            |depth: usize, c| (depth + usize::from(c == open)).checked_sub(usize::from(c == close));
        inside.chars().try_fold(0, deeper).map(|_| inside.trim_matches(is_quoting))
    };
    [('[', ']'), ('(', ')')].into_iter().find_map(inside).unwrap_or(text)
}

/// The rule in the notation that the text is most like, or `None` if it is like none.
fn written(text: &str) -> Option<Read<Rule>> {
    if let Some(start) = after_name(text, "allbut") {
        Some(all_but(text, start))
    } else if let Some(start) = after_name(text, "turning") {
        Some(Turning::read(text, start).map(of_turning))
    } else if Code::is_like(text) {
        Some(Code::read(text).map(|code| normal::of_code(&code)))
    } else if clauses::are_like(text) {
        Some(Clauses::read(text, 0).map(of_clauses))
    } else {
        None
    }
}

/// Where the text goes on after `name` and a colon. Case, hyphens and spaces do not matter.
fn after_name(text: &str, name: &str) -> Option<usize> {
    let mut rest = text;
    for letter in name.chars() {
        rest = rest.trim_start_matches(['-', '_', ' ']);
        rest = rest.strip_prefix([letter, letter.to_ascii_uppercase()])?;
    }
    let rest = rest.trim_start();
    Some(text.len() - rest.strip_prefix(':').unwrap_or(rest).len())
}

fn all_but(text: &str, start: usize) -> Read<Rule> {
    check_length(text)?;
    let hint = "list the amounts that may not be taken, as in all-but:2,3,7";
    if text[start..].trim().is_empty() {
        return refuse(start, "no amount is left out", hint);
    }
    let left_out = Clauses::read(text, start)?.families();
    let Some(Set::Runs(runs)) = subtraction_set(&left_out) else {
        return refuse(start, "only amounts and ranges of them can be left out", hint);
    };
    let allowed = complement(runs);
    if allowed.is_empty() {
        return refuse(start, "every amount is left out", hint);
    }
    match normal::recognised(&Families::new().take(Amounts::of_runs(allowed))) {
        Some(rule) => Ok(rule),
        None => refuse(start, "the amounts left out are too many or too large", hint),
    }
}

fn of_turning(turning: Turning) -> Rule {
    let families = turning.families();
    normal::recognised(&families).unwrap_or_else(|| {
        let title = format!("coin-turning game {turning}");
        normal::declared(&format!("turning:{turning}"), &title, families)
    })
}

fn of_clauses(clauses: Clauses) -> Rule {
    let families = clauses.families();
    normal::recognised(&families).unwrap_or_else(|| match clauses.to_string().as_str() {
        "take triangular" => normal::declared("triangular", "subtraction {triangular}", families),
        name => normal::declared(name, &format!("the game \"{name}\""), families),
    })
}
