//! What can be told about an expression without trying every value.

use super::expr::{Binary, Expr, Level, Unary, Var, gcd};

/// The longest period of a condition that is worth a family for each remainder.
const LONGEST_PERIOD: i64 = 1000;

/// `n * N + x * X + k * K + constant`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub n: i64,
    pub x: i64,
    pub k: i64,
    pub constant: i64,
}

impl Linear {
    pub const HEAP: Self = Self { n: 1, x: 0, k: 0, constant: 0 };

    /// The expression in this form, if it plainly has one.
    pub fn of(expr: &Expr) -> Option<Self> {
        let zero = Self::default();
        match expr {
            &Expr::Number(constant) => Some(Self { constant, ..zero }),
            Expr::Var(Var::N) => Some(Self::HEAP),
            Expr::Var(Var::X) => Some(Self { x: 1, ..zero }),
            Expr::Var(Var::K) => Some(Self { k: 1, ..zero }),
            Expr::Unary(Unary::Negate, it) => zero.plus(-1, Self::of(it)?),
            Expr::Binary(op, left, right) => match (op, &**left, &**right) {
                (Binary::Add, ..) => Self::of(left)?.plus(1, Self::of(right)?),
                (Binary::Subtract, ..) => Self::difference(left, right),
                (Binary::Multiply, &Expr::Number(times), other)
                | (Binary::Multiply, other, &Expr::Number(times)) => {
                    zero.plus(times, Self::of(other)?)
                }
                _ => None,
            },
            Expr::Unary(..) => None,
        }
    }

    fn difference(left: &Expr, right: &Expr) -> Option<Self> {
        Self::of(left)?.plus(-1, Self::of(right)?)
    }

    /// This form and a multiple of another, unless that overflows.
    pub fn plus(self, times: i64, other: Self) -> Option<Self> {
        let sum = |own: i64, other: i64| own.checked_add(other.checked_mul(times)?);
        Some(Self {
            n: sum(self.n, other.n)?,
            x: sum(self.x, other.x)?,
            k: sum(self.k, other.k)?,
            constant: sum(self.constant, other.constant)?,
        })
    }

    /// A comparison as `form op 0`, in which x has a positive factor and k has none.
    pub fn compared(condition: &Expr) -> Option<(Self, Binary)> {
        let Expr::Binary(op, left, right) = condition else { return None };
        let form = Self::difference(left, right).filter(|form| form.k == 0)?;
        match form.x.signum() {
            _ if condition.level() != Level::Comparison => None,
            1 => Some((form, *op)),
            -1 => Some((Self::default().plus(-1, form)?, mirrored(*op))),
            _ => None,
        }
    }
}

/// The comparison that says the same with its sides exchanged.
fn mirrored(op: Binary) -> Binary {
    match op {
        Binary::Less => Binary::Greater,
        Binary::AtMost => Binary::AtLeast,
        Binary::Greater => Binary::Less,
        Binary::AtLeast => Binary::AtMost,
        symmetric => symmetric,
    }
}

/// The least and the greatest x that a condition allows, as expressions in n.
pub type Bounds = (Option<Expr>, Option<Expr>);

/// The bounds that are all that a condition says, if it is linear in x and n.
pub fn linear_bounds(condition: &Expr) -> Option<Bounds> {
    let (form, op) = Linear::compared(condition)?;
    // With `rest` for the other terms moved across, this is (rest + extra) / form.x, rounded down.
    let quotient = |extra: i64| {
        let constant = extra.checked_sub(form.constant)?;
        if form.n == 0 {
            return Some(Expr::Number(constant.div_euclid(form.x)));
        }
        let mut bound = Expr::Var(Var::N);
        let steps = [
            (Binary::Multiply, form.n.checked_neg()?, 1),
            (Binary::Add, constant, 0),
            (Binary::Divide, form.x, 1),
        ];
        for (op, number, _) in steps.into_iter().filter(|&(_, number, idle)| number != idle) {
            bound = Expr::binary(op, bound, Expr::Number(number));
        }
        Some(bound)
    };
    match op {
        Binary::Less => Some((None, Some(quotient(-1)?))),
        Binary::AtMost => Some((None, Some(quotient(0)?))),
        Binary::Greater => Some((Some(quotient(form.x)?), None)),
        Binary::AtLeast => Some((Some(quotient(form.x - 1)?), None)),
        Binary::Equal => Some((Some(quotient(form.x - 1)?), Some(quotient(0)?))),
        _ => None,
    }
}

/// The bounds that are all that a condition says, if it compares x itself with an expression in n.
pub fn plain_bounds(condition: &Expr) -> Option<Bounds> {
    let Expr::Binary(op, left, right) = condition else { return None };
    let (op, bound) = match (&**left, &**right) {
        (Expr::Var(Var::X), bound) => (*op, bound),
        (bound, Expr::Var(Var::X)) => (mirrored(*op), bound),
        _ => return None,
    };
    let moved = |by| Some(Expr::binary(Binary::Add, bound.clone(), Expr::Number(by)));
    match op {
        _ if bound.mentions(Var::X) || bound.mentions(Var::K) => None,
        Binary::Less => Some((None, moved(-1))),
        Binary::AtMost => Some((None, Some(bound.clone()))),
        Binary::Greater => Some((moved(1), None)),
        Binary::AtLeast => Some((Some(bound.clone()), None)),
        Binary::Equal => Some((Some(bound.clone()), Some(bound.clone()))),
        _ => None,
    }
}

/// From `start` on, an expression in x has the same value at x and at `x + period`.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    pub start: i64,
    pub period: i64,
}

impl Repetition {
    pub const CONSTANT: Self = Self { start: 0, period: 1 };

    /// How an expression in x alone repeats, if x is only used in remainders of polynomials, common
    /// divisors of them, and linear comparisons.
    pub fn of(expr: &Expr) -> Option<Self> {
        if let Some((form, _)) = Linear::compared(expr) {
            let root = form.constant.checked_neg()?.div_euclid(form.x);
            return Some(Self { start: root.checked_add(1)?, period: 1 });
        }
        match expr {
            Expr::Number(_) => Some(Self::CONSTANT),
            Expr::Var(_) => None,
            Expr::Unary(_, operand) => Self::of(operand),
            Expr::Binary(op, left, right) => match (op, &**left, &**right) {
                (Binary::Remainder | Binary::Gcd, it, &Expr::Number(period @ 1..))
                | (Binary::Gcd, &Expr::Number(period @ 1..), it)
                    if is_polynomial(it) =>
                {
                    Self::CONSTANT.with(Self { start: 0, period })
                }
                _ => Self::of(left)?.with(Self::of(right)?),
            },
        }
    }

    /// How two expressions repeat together.
    pub fn with(self, other: Self) -> Option<Self> {
        let shared = gcd(self.period as u64, other.period as u64) as i64;
        let period = (self.period / shared).checked_mul(other.period)?;
        (period <= LONGEST_PERIOD).then_some(Self { start: self.start.max(other.start), period })
    }
}

fn is_polynomial(expr: &Expr) -> bool {
    match expr {
        Expr::Number(_) | Expr::Var(_) => true,
        Expr::Unary(Unary::Negate, operand) => is_polynomial(operand),
        Expr::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, left, right) => {
            is_polynomial(left) && is_polynomial(right)
        }
        Expr::Binary(Binary::Power, base, exponent) => {
            is_polynomial(base) && matches!(**exponent, Expr::Number(0..))
        }
        _ => false,
    }
}
