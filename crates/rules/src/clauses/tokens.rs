//! Cuts clauses into numbers, words and marks, and gives each one spelling.

use grundy_heap::Natural;

use crate::mistake::{Read, refuse};

/// Each way to write a mark, and what it is read as. Of two that begin alike, the longer is first.
#[rustfmt::skip]
const MARKS: [(&str, &str); 50] = [
    ("...", "…"), ("…", "…"), ("..=", ".."), ("..", ".."), ("**", "^"), ("//", "/"),
    ("<=", "<="), ("≤", "<="), ("⩽", "<="), (">=", ">="), ("≥", ">="), ("⩾", ">="),
    ("==", "=="), ("=", "=="), ("!=", "!="), ("<>", "!="), ("≠", "!="), ("<", "<"), (">", ">"),
    ("&&", "and"), ("∧", "and"), ("||", "or"), ("∨", "or"), ("!", "not"), ("¬", "not"),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"),
    ("/", "/"), ("÷", "/"), ("%", "%"), ("^", "^"), ("²", "²"), ("³", "³"), ("∈", "in"),
    ("(", "("), (")", ")"), ("{", "{"), ("}", "}"), ("[", "["), ("]", "]"),
    (",", ","), (";", ";"), (":", ":"), ("|", "|"), ("&", "&"),
];

/// Words that are read as others.
const SYNONYMS: [(&str, &str); 7] = [
    ("remove", "take"),
    ("subtract", "take"),
    ("where", "if"),
    ("when", "if"),
    ("to", ".."),
    ("mod", "%"),
    ("div", "/"),
];

/// The usual spelling of a word.
pub fn usual(word: &str) -> String {
    let word = word.to_lowercase();
    SYNONYMS.iter().find(|synonym| synonym.0 == word).map_or(word, |synonym| synonym.1.into())
}

#[derive(Clone, Debug)]
pub struct Token {
    /// A word or a mark in its usual spelling, or a number as it was written. It is empty at the end.
    pub text: String,
    pub number: Option<i64>,
    /// Its offset in the rule, in bytes.
    pub at: usize,
    /// Whether it follows the token before it without a space.
    pub is_joined: bool,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

/// The tokens of a rule, and how many have been read.
pub struct Tokens {
    all: Vec<Token>,
    read: usize,
}

impl Tokens {
    /// The tokens from the byte `start` on.
    pub fn of(text: &str, start: usize) -> Read<Self> {
        let mut all = Vec::new();
        let mut end = start;
        loop {
            let rest = text[end..].trim_start();
            let at = text.len() - rest.len();
            let (length, spelling, number) = first_token(rest, at)?;
            all.push(Token { text: spelling, number, at, is_joined: at == end });
            if length == 0 {
                return Ok(Self { all, read: 0 });
            }
            end = at + length;
        }
    }

    /// The tokens that are still to be read, of which there is always the empty one at the end.
    pub fn rest(&self) -> &[Token] {
        &self.all[self.read..]
    }

    pub fn peek(&self) -> &Token {
        &self.all[self.read]
    }

    pub fn advance(&mut self) {
        self.read = (self.read + 1).min(self.all.len() - 1);
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str, hint: &str) -> Read<()> {
        if self.eat(text) { Ok(()) } else { self.unexpected(&format!("`{text}`"), hint) }
    }

    /// Refuses the next token. One that is a known slip has a hint of its own.
    pub fn unexpected<T>(&self, wanted: &str, hint: &str) -> Read<T> {
        let token = self.peek();
        let hint = match token.text.as_str() {
            "" => return refuse(token.at, format!("expected {wanted}, but the rule ends"), hint),
            "…" => "write a range as 1..5 or 1.., and a sequence as `2k for k in 1..`",
            "|" => "write `or`; to say that x divides n, write n % x == 0",
            "&" => "write `and`",
            "floor" | "ceil" => "`/` rounds down, so write n/2, or (n+1)/2 to round up",
            "sqrt" => "write isqrt, which rounds down",
            "log" | "lg" | "ln" => "write log2, which rounds down",
            "pow" => "write a power as 2^k",
            "half" => "write n/2; at most half is 1..n/2",
            "odd" | "even" => "write x % 2 == 1 for odd, and x % 2 == 0 for even",
            "into" => "`split` makes two heaps; for three, write a code such as 8.0 or 8.[3]",
            "unequal" | "unequally" => "write split if x != n - x",
            "in" | "is" => "make the set the item, as in take primes if n % x == 0",
            "else" => "give each case a clause, as in take 1 if n < 5; take 2 if n >= 5",
            "at" | "up" => "write a range, as in take 1..n/2 for at most half",
            "any" | "all" => "write 1..n for any amount",
            _ => hint,
        };
        let found: String = token.text.chars().take(20).collect();
        refuse(token.at, format!("expected {wanted}, not `{found}`"), hint)
    }
}

/// The length, spelling and value of the token at the start of `rest`, which is at the byte `at`.
fn first_token(rest: &str, at: usize) -> Read<(usize, String, Option<i64>)> {
    let Some(first) = rest.chars().next() else { return Ok((0, String::new(), None)) };
    if first.is_ascii_digit() {
        let written = &rest[..number_length(rest)];
        return Ok((written.len(), written.into(), Some(number(written, at)?)));
    }
    if first.is_alphabetic() {
        let mut length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        if rest.get(..length + 1).is_some_and(|word| word.eq_ignore_ascii_case("log2")) {
            length += 1;
        }
        return Ok((length, usual(&rest[..length]), None));
    }
    if let Some(&(written, read)) = MARKS.iter().find(|mark| rest.starts_with(mark.0)) {
        return Ok((written.len(), read.into(), None));
    }
    let hint = match first {
        '.' => "numbers are whole, so write n/2 for half; a range has two dots, as in 1..5",
        '⌊' | '⌈' => "`/` rounds down, so write n/2, or (n+1)/2 to round up",
        '√' => "write isqrt(n)",
        _ => "the operators are + - * / % ^, comparisons, `and`, `or` and `not`",
    };
    refuse(at, format!("`{}` has no meaning in a rule", first.escape_debug()), hint)
}

/// The length of the number at the start of `text`, such as `1_000` or `1e6`.
fn number_length(text: &str) -> usize {
    let digits =
        |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    let whole = digits(text);
    match text[whole..].strip_prefix(['e', 'E']).map(digits) {
        Some(exponent @ 1..) => whole + 1 + exponent,
        _ => whole,
    }
}

fn number(written: &str, at: usize) -> Read<i64> {
    if written.len() > 1 && written.starts_with('0') {
        let hint = "a comma separates items, so write 1000, not 1,000";
        return refuse(at, "the number starts with 0", hint);
    }
    let value = written.parse::<Natural>().ok().and_then(|value| value.to_u64());
    match value.map(i64::try_from) {
        Some(Ok(value)) => Ok(value),
        _ => refuse(at, "this is not a number below 2^63", "write one as 1000, 1_000 or 1e3"),
    }
}
