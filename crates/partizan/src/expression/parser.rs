//! The grammar of expressions: sums, ordinal sums, switches and braces.

use grundy_core::{Error, Result};

use super::Step;
use crate::forms::MOST_NESTING;

pub(super) struct Parser<'a> {
    pub text: Vec<char>,
    pub place: usize,
    depth: usize,
    pub steps: Vec<Step>,
    /// Accounts for more bytes of memory, or fails.
    pay: &'a mut dyn FnMut(usize) -> Result<()>,
    paid_steps: usize,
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
    pub fn fail<T>(&self, reason: impl std::fmt::Display) -> Result<T> {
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

    pub fn at(&self, ahead: usize) -> Option<char> {
        self.text.get(self.place + ahead).copied()
    }

    /// The next character after any spaces.
    pub fn peek(&mut self) -> Option<char> {
        self.run(|c| c == ' ');
        self.at(0)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.place += usize::from(found);
        found
    }

    pub fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { self.fail(format!("expected `{wanted}`")) }
    }

    pub fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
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
        self.ordinal_sum()?;
        loop {
            if self.switch_sign().is_some() || self.eat('+') {
                self.ordinal_sum()?;
            } else if self.eat('-') {
                self.ordinal_sum()?;
                self.steps.push(Step::Negate);
            } else {
                return Ok(());
            }
            self.steps.push(Step::Add);
        }
    }

    /// `A:B:C` is `A:(B:C)`.
    fn ordinal_sum(&mut self) -> Result<()> {
        let mut colons = 0;
        self.term()?;
        while self.eat(':') {
            self.term()?;
            colons += 1;
        }
        self.steps.extend(std::iter::repeat_n(Step::OrdinalSum, colons));
        Ok(())
    }

    /// Sums with commas between them; returns how many.
    pub fn list(&mut self) -> Result<usize> {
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
        stacker::maybe_grow(128 << 10, 2 << 20, || {
            self.unchecked_term().and_then(|()| self.methods())
        })?;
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
            (Some('0'..='9' | '^' | 'v' | '*'), _) | (Some('-'), Some('0'..='9')) => self.literal(),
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
}
