//! What clauses say, and their normal spelling.

use std::fmt;

use grundy_heap::{Amounts, families::Set};

use super::expr::{Binary, Expr, Var};

/// What a clause does with each of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    Take,
    /// Take it, and split the rest in two.
    TakeThenSplit,
    Leave,
    Split,
}

/// An infinite set with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Squares,
    Cubes,
    Primes,
    Fibonacci,
    Triangular,
    Powers(u64),
}

impl Named {
    /// The sets whose name is one word.
    pub const PLAIN: [Self; 5] =
        [Self::Squares, Self::Cubes, Self::Primes, Self::Fibonacci, Self::Triangular];

    pub fn set(self) -> Set {
        match self {
            Self::Squares => Set::Squares,
            Self::Cubes => Set::Cubes,
            Self::Primes => Set::Primes,
            Self::Fibonacci => Set::Fibonacci,
            Self::Powers(base) => Set::Powers(base),
            Self::Triangular => {
                let triangle = |side: u128| u64::try_from(side * (side + 1) / 2).ok();
                Amounts::rising(move || (1..).map_while(triangle)).0
            }
        }
    }
}

/// Some values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    One(Expr),
    /// Both ends are included.
    Range(Expr, Option<Expr>),
    Named(Named),
    Divisors(Expr),
}

impl Item {
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Range(_, None) | Self::Named(_))
    }

    pub fn mentions(&self, var: Var) -> bool {
        match self {
            Self::One(it) | Self::Divisors(it) | Self::Range(it, None) => it.mentions(var),
            Self::Range(low, Some(high)) => low.mentions(var) || high.mentions(var),
            Self::Named(_) => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub verb: Verb,
    /// There are none in a split. With a `counter`, each is [`Item::One`].
    pub items: Vec<Item>,
    /// The values of the variable of its `for`.
    pub counter: Option<Item>,
    pub condition: Option<Expr>,
}

impl Clause {
    /// The same clause without a `for` that only spells out an item, and with `n` for an open end.
    fn simplified(mut self) -> Self {
        if let (Some(counter), [Item::One(value)]) = (&self.counter, self.items.as_slice()) {
            let tests_counter = self.condition.as_ref().is_some_and(|it| it.mentions(Var::K));
            if *value == Expr::Var(Var::K) {
                self.items = Vec::from_iter(self.counter.take());
                self.condition.iter_mut().for_each(|it| it.rename(Var::K, Var::X));
            } else if let Some(named) = self.named(value, counter).filter(|_| !tests_counter) {
                self.items = vec![Item::Named(named)];
                self.counter = None;
            }
        }
        for item in &mut self.items {
            if let Item::Range(_, end @ None) = item {
                *end = Some(Expr::Var(Var::N));
            }
        }
        self
    }

    /// The named set that has the same moves as `value for k in counter`.
    fn named(&self, value: &Expr, counter: &Item) -> Option<Named> {
        let &Item::Range(Expr::Number(first), None) = counter else { return None };
        if let Expr::Binary(Binary::Power, base, exponent) = value
            && let (&Expr::Number(base @ 2..), Expr::Var(Var::K)) = (&**base, &**exponent)
        {
            return (first == 0).then_some(Named::Powers(base as u64));
        }
        let named = match value.to_string().as_str() {
            "k^2" | "k*k" => Named::Squares,
            "k^3" | "k*k*k" => Named::Cubes,
            "k*(k+1)/2" | "(k+1)*k/2" | "(k^2+k)/2" | "(k*k+k)/2" => Named::Triangular,
            _ => return None,
        };
        (first == 1 || first == 0 && self.verb == Verb::Take).then_some(named)
    }
}

/// The clauses of a rule: simplified, in one order, and each once.
#[derive(Debug)]
pub struct Clauses(pub(super) Vec<Clause>);

impl Clauses {
    pub(super) fn new(clauses: Vec<Clause>) -> Self {
        let mut clauses: Vec<_> = clauses.into_iter().map(Clause::simplified).collect();
        clauses.sort_by_cached_key(|clause| (clause.verb, clause.to_string()));
        clauses.dedup();
        Self(clauses)
    }
}

fn joined(parts: &[impl ToString], separator: &str) -> String {
    parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Clauses {
    /// Checkpoints record it, so neither it nor the spelling of its parts may ever change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.0, "; "))
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = joined(&self.items, ", ");
        match self.verb {
            Verb::Take | Verb::TakeThenSplit => write!(f, "take {items}")?,
            Verb::Leave => write!(f, "leave {items}")?,
            Verb::Split => f.write_str("split")?,
        }
        if let Some(counter) = &self.counter {
            write!(f, " for k in {counter}")?;
        }
        if let Some(condition) = &self.condition {
            write!(f, " if {condition}")?;
        }
        f.write_str(if self.verb == Verb::TakeThenSplit { " then split" } else { "" })
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(value) => write!(f, "{value}"),
            Self::Range(low, None) => write!(f, "{low}.."),
            Self::Range(low, Some(high)) => write!(f, "{low}..{high}"),
            Self::Named(named) => write!(f, "{named}"),
            Self::Divisors(of) => write!(f, "divisors({of})"),
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squares => f.write_str("squares"),
            Self::Cubes => f.write_str("cubes"),
            Self::Primes => f.write_str("primes"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Triangular => f.write_str("triangular"),
            Self::Powers(base) => write!(f, "powers:{base}"),
        }
    }
}
