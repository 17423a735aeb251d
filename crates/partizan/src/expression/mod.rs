//! Expressions: read whole first, so that a fault costs no work, and then evaluated.

mod calls;
mod literals;
mod parser;
mod terms;
#[cfg(test)]
mod tests;

use grundy_boards::Board;
use grundy_core::{Error, Nimber, Result, engine::Budget};
pub use terms::open_sum;

use crate::{
    Evaluator, Partizan, Store, Value,
    forms::{Calculator, Id, Lease, Nus, Options},
    rulesets::{self, Opened, Visitor},
};

/// One step of an expression in postfix order, so that evaluating it takes no recursion.
#[derive(Clone)]
enum Step {
    Nus(Nus),
    /// A ruleset and the text of a position.
    Position(String, String),
    /// The numbers of left and right options.
    Game(usize, usize),
    /// The number of left options, whose negatives are the right ones.
    Switch(usize),
    Add,
    /// A sum that is written as one term, such as `2Tiny(2)`.
    Attach,
    Negate,
    OrdinalSum,
    Tiny,
    Cool,
    Heat,
    Overheat,
    Norton,
    Reduced,
    AtomicWeight,
}

/// Evaluates a position on the clock of its expression.
struct Position<'a> {
    store: &'a Store,
    budget: &'a Budget,
}

impl Visitor for Position<'_> {
    type Output = Result<Id>;

    fn visit<R: Partizan>(self, Opened { rules, board, approach }: Opened<R>) -> Self::Output {
        let (position, _) = board.read("")?;
        let mut evaluator = Evaluator::new(rules, self.store);
        for earlier in &approach {
            evaluator.value_within(earlier, self.budget)?;
        }
        evaluator.value_within(&position, self.budget)
    }

    fn visit_nimber(self, nimber: &dyn Fn() -> Result<Nimber>) -> Self::Output {
        Ok(self.store.star(nimber()?)?.id)
    }
}

impl Step {
    /// How many values it takes from the stack.
    fn operands(&self) -> usize {
        match *self {
            Self::Nus(_) | Self::Position(..) => 0,
            Self::Game(left, right) => left + right,
            Self::Switch(count) => count,
            Self::Overheat => 3,
            Self::Add
            | Self::Attach
            | Self::OrdinalSum
            | Self::Cool
            | Self::Heat
            | Self::Norton => 2,
            Self::Negate | Self::Tiny | Self::Reduced | Self::AtomicWeight => 1,
        }
    }

    fn apply(&self, given: &[Id], store: &Store, budget: &Budget) -> Result<Id> {
        let calculate = |work: &dyn Fn(&mut Calculator) -> _| store.calculate_within(budget, work);
        let game =
            |left: &[Id], right: &[Id]| calculate(&|it| it.game([left.into(), right.into()]));
        let negative = |id| calculate(&|it| it.negative(id));
        match *self {
            Self::Nus(nus) => calculate(&|it| it.nus(nus)),
            Self::Position(ref name, ref text) => {
                let limits = store.limits.clone().memory(budget.memory() / 4 * 3);
                rulesets::open(name, text, &limits, Position { store, budget })?
            }
            Self::Game(left, _) => game(&given[..left], &given[left..]),
            Self::Switch(_) => {
                game(given, &given.iter().map(|&id| negative(id)).collect::<Result<Options>>()?)
            }
            Self::Add | Self::Attach => calculate(&|it| it.sum(given[0], given[1])),
            Self::OrdinalSum => calculate(&|it| it.ordinal_sum(given[0], given[1])),
            Self::Negate => negative(given[0]),
            Self::Tiny => game(&[Id::ZERO], &[game(&[Id::ZERO], &[negative(given[0])?])?]),
            Self::Cool => match store.value(given[1]).as_number() {
                Some(by) => calculate(&|it| it.cooled(given[0], by)),
                None => Err(Error::input("a game is cooled by a number")),
            },
            Self::Heat => calculate(&|it| it.heated(given[0], given[1])),
            Self::Overheat => calculate(&|it| it.overheated(given[0], given[1], given[2])),
            Self::Norton => calculate(&|it| it.norton_product(given[0], given[1])),
            Self::Reduced => calculate(&|it| it.reduced(given[0])),
            Self::AtomicWeight => calculate(&|it| it.atomic_weight(given[0])),
        }
    }
}

impl Store {
    /// The value of an expression such as `{3||2|1} + ^* - domineering(3x3)`, in the notation of
    /// CGSuite or of the `cgt` crate. A syntax error points at its place.
    pub fn read(&self, expression: &str) -> Result<Value<'_>> {
        evaluate(self, expression)
    }
}

/// The steps of an expression, and the memory that they take.
fn steps_of<'s>(text: &str, store: &'s Store, budget: &Budget) -> Result<(Vec<Step>, Lease<'s>)> {
    let mut lease = store.arena.ledger.lease();
    let mut pay = |bytes| {
        lease.grow(bytes, budget, || format!("the expression is {} bytes long", text.len()))
    };
    Ok((parser::parse(text, &mut pay)?, lease))
}

fn evaluate<'s>(store: &'s Store, text: &str) -> Result<Value<'s>> {
    let budget = Budget::new(&store.limits);
    let (steps, _lease) = steps_of(text, store, &budget)?;
    let mut stack = Vec::new();
    for step in steps {
        let first = stack.len() - step.operands();
        let found = step.apply(&stack[first..], store, &budget)?;
        stack.truncate(first);
        stack.push(found);
    }
    Ok(store.value(stack[0]))
}
