//! Functions and rulesets in an expression.

use grundy_boards::Board;
use grundy_core::{Limits, Nimber, Result};

use super::{Step, parser::Parser};
use crate::{
    Partizan,
    rulesets::{self, Opened, Visitor},
};

/// Each function's name, how many values it takes, and its steps.
const FUNCTIONS: [(&str, usize, &[Step]); 10] = [
    ("tiny", 1, &[Step::Tiny]),
    ("miny", 1, &[Step::Tiny, Step::Negate]),
    ("cool", 2, &[Step::Cool]),
    ("heat", 2, &[Step::Heat]),
    ("overheat", 3, &[Step::Overheat]),
    ("norton_product", 2, &[Step::Norton]),
    ("ordinal_sum", 2, &[Step::OrdinalSum]),
    ("reduced", 1, &[Step::Reduced]),
    ("atomic_weight", 1, &[Step::AtomicWeight]),
    ("canonical_form", 1, &[]),
];

fn function(name: &str) -> Option<(&'static str, usize, &'static [Step])> {
    let name = if name == "norton" { "nortonproduct" } else { name };
    FUNCTIONS.into_iter().find(|function| function.0.replace('_', "") == name)
}

/// Only checks a position.
struct Check;

impl Visitor for Check {
    type Output = Result<()>;

    fn visit<R: Partizan>(self, opened: Opened<R>) -> Result<()> {
        opened.board.read("").map(drop)
    }

    fn visit_nimber(self, _: &dyn Fn() -> Result<Nimber>) -> Result<()> {
        Ok(())
    }
}

impl Parser<'_> {
    /// A name, without its capitals and underscores.
    fn name(&mut self) -> String {
        self.run(|c| c.is_alphabetic() || c == '_').to_lowercase().replace('_', "")
    }

    /// Fails at `start`, where `name` stands in place of a function or of one of the `others`.
    fn unknown(&mut self, start: usize, name: &str, others: &[&str]) -> Result<()> {
        self.place = start;
        let known = [&FUNCTIONS.map(|function| function.0), others].concat().join(", ");
        self.fail(format!("`{name:.40}` is not one of {known}"))
    }

    pub(super) fn call(&mut self) -> Result<()> {
        let start = self.place;
        let name = self.name();
        if let Some(function) = function(&name) {
            return self.arguments(function, 0);
        } else if !rulesets::is_name(&name) {
            return self.unknown(start, &name, rulesets::NAMES);
        }
        let opened = self.eat('(');
        let len = if opened {
            rulesets::before_closing(self.text[self.place..].iter().copied())
        } else {
            0
        };
        let text = String::from_iter(&self.text[self.place..][..len]).replace(['"', '\''], "");
        if let Err(error) = rulesets::open(&name, &text, &Limits::new(), Check).flatten() {
            self.place = start;
            return self.fail(error.to_string().replace("\n  hint:", ";"));
        }
        self.place += len;
        self.steps.push(Step::Position(name, text));
        self.expect(if opened { ')' } else { '(' })
    }

    pub(super) fn is_at_method(&self) -> bool {
        self.at(0) == Some('.') && self.at(1).is_some_and(char::is_alphabetic)
    }

    /// Functions that are written after their first value, as in `G.Heat(1).AtomicWeight`.
    pub(super) fn methods(&mut self) -> Result<()> {
        while self.is_at_method() {
            self.place += 1;
            let start = self.place;
            let name = self.name();
            match function(&name) {
                Some((_, 1, steps)) if self.at(0) != Some('(') => {
                    self.steps.extend_from_slice(steps)
                }
                Some(function) => self.arguments(function, 1)?,
                None => return self.unknown(start, &name, &[]),
            }
        }
        Ok(())
    }

    /// The values of a function in their brackets, but for those that are already `given`.
    fn arguments(
        &mut self,
        (name, values, steps): (&str, usize, &[Step]),
        given: usize,
    ) -> Result<()> {
        self.expect('(')?;
        if given + self.list()? != values {
            let count = ["no value", "one value", "two values", "three values"][values - given];
            return self.fail(format!("`{name}` takes {count}"));
        }
        self.steps.extend_from_slice(steps);
        self.expect(')')
    }
}
