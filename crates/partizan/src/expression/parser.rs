//! The grammar of expressions.

use grundy_boards::Board;
use grundy_core::{Error, Result};

use super::Step;
use crate::{
    Dyadic, Partizan,
    forms::{MOST_NESTING, Nus},
    rulesets::{self, Opened, Visitor},
};

struct Parser<'a> {
    text: Vec<char>,
    place: usize,
    depth: usize,
    steps: Vec<Step>,
    /// Accounts for more bytes of memory, or fails.
    pay: &'a mut dyn FnMut(usize) -> Result<()>,
    paid_steps: usize,
}

/// Only checks a position.
struct Check;

impl Visitor for Check {
    type Output = Result<()>;

    fn visit<R: Partizan>(self, opened: Opened<R>) -> Result<()> {
        opened.board.read("").map(drop)
    }
}

pub(super) fn parse(text: &str, pay: &mut dyn FnMut(usize) -> Result<()>) -> Result<Vec<Step>> {
    pay(text.len() * size_of::<char>())?;
    let plain = |c| match c {
        '−' | '–' => '-',
        '↑' => '^',
        '↓' | 'V' => 'v',
        '∗' => '*',
        _ if char::is_whitespace(c) => ' ',
        _ => c,
    };
    let mut parser = Parser {
        text: text.chars().map(plain).collect(),
        place: 0,
        depth: 0,
        steps: Vec::new(),
        pay,
        paid_steps: 0,
    };
    parser.sum()?;
    if parser.peek().is_some() {
        parser.fail("expected `+`, `-` or the end")
    } else {
        Ok(parser.steps)
    }
}

impl Parser<'_> {
    fn fail<T>(&self, reason: impl std::fmt::Display) -> Result<T> {
        let first = self.place.saturating_sub(40);
        let shown: String = self
            .text
            .iter()
            .skip(first)
            .take(70)
            .map(|&c| if c.is_control() { '?' } else { c })
            .collect();
        let caret = format!("{:>1$}", '^', self.place - first + 1);
        Err(Error::input(format!("{reason}, at column {}\n  {shown}\n  {caret}", self.place + 1)))
    }

    fn at(&self, ahead: usize) -> Option<char> {
        self.text.get(self.place + ahead).copied()
    }

    /// The next character after any spaces.
    fn peek(&mut self) -> Option<char> {
        self.run(|c| c == ' ');
        self.at(0)
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.place += usize::from(found);
        found
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { self.fail(format!("expected `{wanted}`")) }
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run: String = self.text[self.place..].iter().take_while(|&&c| belongs(c)).collect();
        self.place += run.chars().count();
        run
    }

    /// `+-` is one sign, and `+ -` is two.
    fn switch_sign(&mut self) -> Option<usize> {
        match (self.peek(), self.at(1)) {
            (Some('±'), _) => Some(1),
            (Some('+'), Some('-')) => Some(2),
            _ => None,
        }
    }

    fn sum(&mut self) -> Result<()> {
        self.term()?;
        loop {
            if self.switch_sign().is_some() || self.eat('+') {
                self.term()?;
            } else if self.eat('-') {
                self.term()?;
                self.steps.push(Step::Negate);
            } else {
                return Ok(());
            }
            self.steps.push(Step::Add);
        }
    }

    /// Sums with commas between them; returns how many.
    fn list(&mut self) -> Result<usize> {
        let mut count = 0;
        while !matches!(self.peek(), Some('|' | '}' | ')')) {
            self.sum()?;
            count += 1;
            if !self.eat(',') {
                break;
            }
        }
        Ok(count)
    }

    fn term(&mut self) -> Result<()> {
        if self.depth > MOST_NESTING {
            return self.fail(format!("the nesting is deeper than the limit of {MOST_NESTING}"));
        }
        self.depth += 1;
        stacker::maybe_grow(128 << 10, 2 << 20, || self.unchecked_term())?;
        self.depth -= 1;
        let unpaid = self.steps.len() - std::mem::replace(&mut self.paid_steps, self.steps.len());
        (self.pay)(unpaid * size_of::<Step>())
    }

    fn unchecked_term(&mut self) -> Result<()> {
        if let Some(len) = self.switch_sign() {
            self.place += len;
            return self.switch();
        }
        match (self.peek(), self.at(1)) {
            (Some('0'..='9' | '^' | 'v' | '*'), _) | (Some('-'), Some('0'..='9')) => self.nus(),
            (Some(sign @ ('+' | '-')), _) => {
                self.place += 1;
                self.term().map(|()| self.steps.extend((sign == '-').then_some(Step::Negate)))
            }
            (Some('('), _) => {
                self.expect('(').and_then(|()| self.sum()).and_then(|()| self.expect(')'))
            }
            (Some('{'), _) => self.braces(),
            (Some(letter), _) if letter.is_alphabetic() => self.call(),
            _ => self.fail("expected a value"),
        }
    }

    /// What follows `+-`: one value, or a list in brackets.
    fn switch(&mut self) -> Result<()> {
        let mut depth = 0;
        let mut inside = self.text[self.place..].iter().take_while(|&&c| {
            depth += i32::from("{(".contains(c)) - i32::from("})".contains(c));
            depth > 0 && (depth > 1 || c != '|')
        });
        let closed_by = self.text.get(self.place + inside.by_ref().count());
        let count = match (self.at(0), closed_by) {
            (Some('('), Some(&close @ ')')) | (Some('{'), Some(&close @ '}')) => {
                self.place += 1;
                let count = self.list()?;
                self.expect(close).map(|()| count)?
            }
            _ => self.term().map(|()| 1)?,
        };
        self.steps.push(Step::Switch(count));
        Ok(())
    }

    /// `{a|b}`, or with more bars for weaker binding, `{a||b|c}`.
    fn braces(&mut self) -> Result<()> {
        self.expect('{')?;
        let mut count = self.list()?;
        // The bars still waiting for their right side, weakest first, each with its left options.
        let mut open = Vec::<(usize, usize)>::new();
        loop {
            let bars =
                if self.peek() == Some('|') { self.run(|c| c == '|').len() } else { usize::MAX };
            if bars == usize::MAX && open.is_empty() && !(count == 0 && self.peek() == Some('}')) {
                return self.fail("expected `|`");
            }
            self.steps
                .extend(open.is_empty().then_some(Step::Game(0, 0)).filter(|_| bars == usize::MAX));
            while let Some((_, left)) = open.pop_if(|waiting| waiting.0 < bars) {
                self.steps.push(Step::Game(left, std::mem::replace(&mut count, 1)));
            }
            if bars == usize::MAX {
                return self.expect('}');
            } else if open.last().is_some_and(|waiting| waiting.0 == bars) {
                self.place -= bars;
                return self
                    .fail("two dividers of one strength are ambiguous; make one of them longer");
            }
            open.push((bars, count));
            count = self.list()?;
        }
    }

    fn call(&mut self) -> Result<()> {
        let start = self.place;
        let name = self.run(|c| c.is_alphabetic() || c == '_').to_lowercase().replace('_', "");
        let (steps, operands) = match name.as_str() {
            "tiny" => (vec![Step::Tiny], 1),
            "miny" => (vec![Step::Tiny, Step::Negate], 1),
            "cool" => (vec![Step::Cool], 2),
            "reduced" => (vec![Step::Reduced], 1),
            "atomicweight" => (vec![Step::AtomicWeight], 1),
            _ => {
                let opened = self.eat('(');
                let text = self.run(|c| opened && c != ')').replace(['"', '\''], "");
                if let Err(error) = rulesets::open(&name, &text, Check).flatten() {
                    self.place = start;
                    return self.fail(error.to_string().replace("\n  hint:", ";"));
                }
                self.steps.push(Step::Position(name, text));
                return self.expect(if opened { ')' } else { '(' });
            }
        };
        self.expect('(')?;
        if self.list()? != operands {
            return self
                .fail(format!("`{name}` takes {}", ["one value", "two values"][operands - 1]));
        }
        self.steps.extend(steps);
        self.expect(')')
    }

    fn integer<T: std::str::FromStr>(&mut self, default: T) -> Result<T> {
        let digits = self.run(|c| c.is_ascii_digit());
        let too_large =
            |_| Error::overflow(format!("the number at column {}", self.place - digits.len() + 1));
        if digits.is_empty() { Ok(default) } else { digits.parse().map_err(too_large) }
    }

    /// A number, arrows and a star, such as `-1/2^3*2`. The minus belongs to the number alone.
    fn nus(&mut self) -> Result<()> {
        let number = self.number()?;
        let arrows = self
            .at(0)
            .filter(|c| "^v".contains(*c))
            .map(|arrow| self.run(|c| c == arrow))
            .unwrap_or_default();
        let count = if arrows.len() == 1 {
            self.integer(1)?
        } else {
            i32::try_from(arrows.len()).unwrap_or(i32::MAX)
        };
        let starred = self.at(0) == Some('*');
        self.place += usize::from(starred);
        let star = if starred { self.integer(1)? } else { 0 };
        self.steps.push(Step::Nus(Nus {
            number,
            ups: if arrows.starts_with('v') { -count } else { count },
            star,
        }));
        Ok(())
    }

    fn number(&mut self) -> Result<Dyadic> {
        let (start, negative) = (self.place, self.eat('-'));
        let (mut numerator, mut denominator) = (self.integer(0_i128)?, 1_i128);
        if let (true, Some(mark @ ('/' | '.'))) = (self.place > start, self.at(0)) {
            self.place += 1;
            let digits = self.place;
            denominator = self.integer(0)?;
            if self.place == digits || mark == '/' && denominator == 0 {
                self.place = digits;
                return self.fail(if mark == '/' {
                    "expected a denominator above 0"
                } else {
                    "expected a digit"
                });
            } else if mark == '.' {
                let scale = 10_i128.checked_pow((self.place - digits) as u32);
                let scaled = scale
                    .and_then(|scale| numerator.checked_mul(scale)?.checked_add(denominator))
                    .zip(scale);
                (numerator, denominator) =
                    scaled.ok_or_else(|| Error::overflow("so long a decimal"))?;
            }
        }
        let exponent = denominator.trailing_zeros();
        if numerator % (denominator >> exponent) != 0 {
            let shown: String = self.text[start..self.place].iter().collect();
            self.place = start;
            return self
                .fail(format!("{shown} is not a short game: its denominator is not a power of 2"));
        }
        Dyadic::new(numerator / (denominator >> exponent) * if negative { -1 } else { 1 }, exponent)
    }
}
