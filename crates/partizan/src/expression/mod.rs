//! Expressions: read whole first, so that a fault costs no work, and then evaluated.

mod parser;

use grundy_core::{Error, Result};

use crate::{
    Evaluator, Store, Value,
    forms::Nus,
    rulesets::{self, Ruleset, Visitor},
};

/// One step of an expression in postfix order, so that evaluating it takes no recursion.
enum Step {
    Nus(Nus),
    /// A ruleset and the text of a position.
    Position(String, String),
    /// The numbers of left and right options.
    Game(usize, usize),
    /// The number of left options, whose negatives are the right ones.
    Switch(usize),
    Add,
    Negate,
    Tiny,
    Cool,
    Reduced,
    AtomicWeight,
}

impl<'s> Visitor for &'s Store {
    type Output = Result<Value<'s>>;

    fn visit<R: Ruleset>(self, rules: R, position: R::Position) -> Self::Output {
        Evaluator::new(rules, self).value(&position)
    }
}

pub(crate) fn evaluate<'s>(store: &'s Store, text: &str) -> Result<Value<'s>> {
    let mut stack = Vec::<Value>::new();
    for step in parser::parse(text)? {
        let operands = match step {
            Step::Nus(_) | Step::Position(..) => 0,
            Step::Game(left, right) => left + right,
            Step::Switch(count) => count,
            Step::Add | Step::Cool => 2,
            Step::Negate | Step::Tiny | Step::Reduced | Step::AtomicWeight => 1,
        };
        let given = stack.split_off(stack.len() - operands);
        stack.push(match step {
            Step::Nus(nus) => store.make(|calculator| calculator.nus(nus)),
            Step::Position(name, text) => rulesets::read(&name, &text, store)?,
            Step::Game(left, _) => store.game(&given[..left], &given[left..]),
            Step::Switch(_) => store
                .game(&given, &given.iter().map(|it| it.negative()).collect::<Result<Vec<_>>>()?),
            Step::Add => given[0].plus(given[1]),
            Step::Negate => given[0].negative(),
            Step::Tiny => store
                .game(&[store.zero()], &[store.game(&[store.zero()], &[given[0].negative()?])?]),
            Step::Cool => given[0].cooled(
                given[1].as_number().ok_or_else(|| Error::input("a game is cooled by a number"))?,
            ),
            Step::Reduced => given[0].reduced(),
            Step::AtomicWeight => given[0].atomic_weight(),
        }?);
    }
    Ok(stack[0])
}
