//! Reading a list of vectors and rays.

use std::str::FromStr;

use grundy_core::{Error, Result};
use grundy_heap::Natural;

use crate::rule::{MOST_MOVES, TAKES_NOTHING, Vectors};

const WYTHOFF: [(u64, u64); 3] = [(1, 0), (0, 1), (1, 1)];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

/// The characters that a message shows on each side of a mistake.
const CONTEXT: usize = 30;

impl FromStr for Vectors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = unquoted(text);
        let mut reader = Reader { text, rest: text, singles: Vec::new(), rays: Vec::new() };
        reader.list()?;
        Self::new(reader.singles, reader.rays)
    }
}

impl Vectors {
    /// Whether `text` is meant as such a list, with or without mistakes, and not as a name.
    #[doc(hidden)]
    pub fn is_list(text: &str) -> bool {
        let text = unquoted(text).to_lowercase();
        let rest = text.strip_prefix("wythoff").unwrap_or(&text);
        after_opening(rest.trim_start_matches(is_separator)).is_some()
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// If `text` opens a bracket, the character that closes it and the text inside.
fn after_opening(text: &str) -> Option<(char, &str)> {
    let inside = |&(open, close): &(char, char)| Some((close, text.strip_prefix(open)?));
    BRACKETS.iter().find_map(inside).map(|(close, inside)| (close, inside.trim_start()))
}

struct Reader<'a> {
    text: &'a str,
    /// The end of `text`, which has not been read.
    rest: &'a str,
    singles: Vec<(u64, u64)>,
    rays: Vec<(u64, u64)>,
}

impl<'a> Reader<'a> {
    /// The whole text: items, perhaps inside one pair of brackets.
    fn list(&mut self) -> Result<()> {
        let starts_item =
            |inside: &str| after_opening(inside).is_some() || inside.starts_with(['w', 'W']);
        let outer = after_opening(self.rest).filter(|(_, inside)| starts_item(inside));
        if let Some((_, inside)) = outer {
            self.rest = inside;
        }
        let close = outer.map(|(close, _)| close);
        loop {
            self.item()?;
            self.rest = self.rest.trim_start_matches(is_separator);
            if self.rest.is_empty() || self.rest.chars().next() == close {
                break;
            }
        }
        if let Some(close) = close {
            self.expect(close, "to end the list")?;
        }
        if self.rest.is_empty() { Ok(()) } else { Err(self.mistake("the list has already ended")) }
    }

    /// A vector, a ray or a name.
    fn item(&mut self) -> Result<()> {
        let start = self.rest;
        match after_opening(start) {
            Some((close, inside)) => {
                self.rest = inside;
                let vector = self.amounts(close)?;
                if vector == (0, 0) {
                    return Err(self.mistake_at(start, TAKES_NOTHING));
                }
                if self.dots()? { self.rays.push(vector) } else { self.singles.push(vector) }
            }
            None => match self.word().to_lowercase().as_str() {
                "wythoff" | "wythoffs" | "wythoff's" => self.rays.extend(WYTHOFF),
                _ => {
                    let reason =
                        "expected a vector such as (1,2), a ray such as (1,1).. or wythoff";
                    return Err(self.mistake_at(start, reason));
                }
            },
        }
        if self.singles.len() + self.rays.len() > MOST_MOVES {
            let reason = format!("a rule has at most {MOST_MOVES} vectors and rays");
            return Err(self.mistake_at(start, &reason));
        }
        Ok(())
    }

    /// The inside of a vector, and its closing bracket.
    fn amounts(&mut self, close: char) -> Result<(u64, u64)> {
        let first = self.amount("first")?;
        self.rest = self.rest.strip_prefix([',', ';']).unwrap_or(self.rest).trim_start();
        let second = self.amount("second")?;
        self.expect(close, "after the amounts for two heaps")?;
        Ok((first, second))
    }

    fn amount(&mut self, heap: &str) -> Result<u64> {
        let start = self.rest;
        if start.starts_with(['-', '−']) {
            return Err(self.mistake("an amount cannot be negative, since no heap may grow"));
        }
        let Ok(amount) = self.word().parse::<Natural>() else {
            let reason = format!("expected a whole number to take from the {heap} heap");
            return Err(self.mistake_at(start, &reason));
        };
        amount.to_u64().ok_or_else(|| self.mistake_at(start, "an amount must fit in 64 bits"))
    }

    /// Whether the dots of a ray come next.
    fn dots(&mut self) -> Result<bool> {
        let Some(rest) = ["...", "..", "…"].iter().find_map(|dots| self.rest.strip_prefix(dots))
        else {
            return Ok(false);
        };
        self.rest = rest;
        if after_opening(rest).is_some() || rest.starts_with(char::is_numeric) {
            return Err(self.mistake("a ray has no end; put a comma before another move"));
        }
        Ok(true)
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_^'".contains(c));
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest.trim_start();
        word
    }

    fn expect(&mut self, close: char, purpose: &str) -> Result<()> {
        let rest = self.rest.strip_prefix(close);
        let rest = rest.ok_or_else(|| self.mistake(&format!("expected `{close}` {purpose}")))?;
        self.rest = rest.trim_start();
        Ok(())
    }

    fn mistake(&self, reason: &str) -> Error {
        self.mistake_at(self.rest, reason)
    }

    /// The reason, over the text with a mark under the start of `rest`.
    fn mistake_at(&self, rest: &str, reason: &str) -> Error {
        let place = self.text.chars().count() - rest.chars().count();
        let skipped = place.saturating_sub(CONTEXT);
        let near = self.text.chars().take(place + CONTEXT).skip(skipped);
        let shown: String = near.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let indent = " ".repeat(place - skipped);
        Error::input(format!("{reason}, at character {}\n  {shown}\n  {indent}^", place + 1))
    }
}
