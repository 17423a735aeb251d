//! Expressions over whole numbers: their values, and their normal spelling.

use std::fmt;

use super::fault::Fault;

/// A variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Var {
    /// The heap.
    N,
    /// The amount taken, the heap left, or the smaller part of a split.
    X,
    /// The variable of a `for`.
    K,
}

/// The value of each [`Var`], in that order.
pub type Vars = [i64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Isqrt,
    Log2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

/// A number, or a condition whose value is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Var(Var),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Unary {
    #[inline]
    pub fn apply(self, a: i64) -> Result<i64, Fault> {
        match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow),
            Self::Not => Ok(i64::from(a == 0)),
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow),
            Self::Isqrt => a.checked_isqrt().ok_or(Fault::NegativeRoot),
            Self::Log2 => a.checked_ilog2().map(i64::from).ok_or(Fault::NoLogarithm),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "not",
            Self::Abs => "abs",
            Self::Isqrt => "isqrt",
            Self::Log2 => "log2",
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let checked = match self {
            Self::Or => Some(a | b),
            Self::And => Some(a & b),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => Some(divide(a, b)?.0),
            Self::Remainder => Some(divide(a, b)?.1),
            Self::Power if b < 0 => return Err(Fault::NegativePower),
            // A larger exponent overflows too, unless the base is 0, 1 or -1, when only its parity matters.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
        };
        checked.ok_or(Fault::Overflow)
    }

    /// How it is written, and how tightly it binds.
    pub fn notation(self) -> (&'static str, Level) {
        match self {
            Self::Or => ("or", Level::Or),
            Self::And => ("and", Level::And),
            Self::Equal => ("==", Level::Comparison),
            Self::Unequal => ("!=", Level::Comparison),
            Self::Less => ("<", Level::Comparison),
            Self::AtMost => ("<=", Level::Comparison),
            Self::Greater => (">", Level::Comparison),
            Self::AtLeast => (">=", Level::Comparison),
            Self::Add => ("+", Level::Sum),
            Self::Subtract => ("-", Level::Sum),
            Self::Multiply => ("*", Level::Product),
            Self::Divide => ("/", Level::Product),
            Self::Remainder => ("%", Level::Product),
            Self::Power => ("^", Level::Power),
            Self::Min => ("min", Level::Atom),
            Self::Max => ("max", Level::Atom),
            Self::Gcd => ("gcd", Level::Atom),
        }
    }
}

/// The quotient, rounded down, and the remainder that goes with it.
#[inline]
fn divide(a: i64, b: i64) -> Result<(i64, i64), Fault> {
    // Many processors divide 32 bits several times as fast as 64.
    if let (Ok(a), Ok(b @ 1..)) = (u32::try_from(a), u32::try_from(b)) {
        return Ok(((a / b).into(), (a % b).into()));
    }
    let quotient =
        a.checked_div(b).ok_or(if b == 0 { Fault::DivisionByZero } else { Fault::Overflow })?;
    let remainder = a % b;
    let was_rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    Ok(if was_rounded_up { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

/// Stein's algorithm, which needs no division.
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}

impl Expr {
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    /// Its value. A number or a variable costs no call.
    #[inline(always)]
    pub fn value(&self, vars: &Vars) -> Result<i64, Fault> {
        match *self {
            Self::Number(number) => Ok(number),
            Self::Var(var) => Ok(vars[var as usize]),
            _ => self.computed(vars),
        }
    }

    fn computed(&self, vars: &Vars) -> Result<i64, Fault> {
        match self {
            Self::Binary(op, left, right) => match (op, left.value(vars)?) {
                (Binary::And, 0) => Ok(0),
                (Binary::Or, 1) => Ok(1),
                (_, left) => op.apply(left, right.value(vars)?),
            },
            Self::Unary(op, operand) => op.apply(operand.value(vars)?),
            leaf => leaf.value(vars),
        }
    }

    pub fn mentions(&self, var: Var) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Var(own) => *own == var,
            Self::Unary(_, operand) => operand.mentions(var),
            Self::Binary(_, left, right) => left.mentions(var) || right.mentions(var),
        }
    }

    pub fn rename(&mut self, from: Var, to: Var) {
        match self {
            Self::Var(own) if *own == from => *own = to,
            Self::Number(_) | Self::Var(_) => {}
            Self::Unary(_, operand) => operand.rename(from, to),
            Self::Binary(_, left, right) => {
                left.rename(from, to);
                right.rename(from, to);
            }
        }
    }

    /// What a chain of `op` joins, from left to right.
    pub fn operands(&self, op: Binary) -> Vec<&Self> {
        match self {
            Self::Binary(own, left, right) if *own == op => {
                [left.operands(op), right.operands(op)].concat()
            }
            _ => vec![self],
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Number(_) | Self::Var(_) => 0,
            Self::Unary(_, operand) => 1 + operand.depth(),
            Self::Binary(_, left, right) => 1 + left.depth().max(right.depth()),
        }
    }

    pub fn is_condition(&self) -> bool {
        self.level() <= Level::Comparison
    }

    pub fn level(&self) -> Level {
        match self {
            Self::Number(..0) | Self::Unary(Unary::Negate, _) => Level::Sign,
            Self::Unary(Unary::Not, _) => Level::Not,
            Self::Binary(op, ..) => op.notation().1,
            _ => Level::Atom,
        }
    }

    fn spelled(&self, in_parentheses: bool) -> String {
        if in_parentheses { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Expr {
    /// Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level();
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Var(var) => f.write_str(["n", "x", "k"][*var as usize]),
            Self::Unary(Unary::Negate, it) => write!(f, "-{}", it.spelled(it.level() <= level)),
            Self::Unary(Unary::Not, it) => write!(f, "not {}", it.spelled(it.level() < level)),
            Self::Unary(function, it) => write!(f, "{}({it})", function.symbol()),
            Self::Binary(op, left, right) if level == Level::Atom => {
                write!(f, "{}({left}, {right})", op.notation().0)
            }
            Self::Binary(op, left, right) => {
                let is_tower = level == Level::Power && left.level() == Level::Power;
                let left = left.spelled(left.level() < level || is_tower);
                let right = right.spelled(right.level() <= level || right.level() == Level::Sign);
                let space = if self.is_condition() { " " } else { "" };
                write!(f, "{left}{space}{}{space}{right}", op.notation().0)
            }
        }
    }
}
