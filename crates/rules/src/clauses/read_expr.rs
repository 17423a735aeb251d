//! Reading expressions, by precedence climbing.

use super::{
    expr::{Binary, Expr, Level, Unary, Var},
    fault::Fault,
    tokens::Tokens,
};
use crate::mistake::{Read, refuse};

/// The most operators or parentheses inside one another. It bounds every recursion over an expression.
const MOST_DEPTH: usize = 100;

const OPERATORS: [Binary; 14] = {
    use Binary::*;
    [
        Or, And, Equal, Unequal, Less, AtMost, Greater, AtLeast, Add, Subtract, Multiply, Divide,
        Remainder, Power,
    ]
};

const VALUE_HINT: &str = "n is the heap; the functions are isqrt, log2, abs, min, max and gcd; \
    any other letter needs a `for`, as in take k^2 for k in 1..";

/// Reads expressions in which some variables have a meaning.
pub struct ExprReader<'a> {
    tokens: &'a mut Tokens,
    /// The name of the variable of the clause's `for`, where it may be used.
    counter: Option<&'a str>,
    has_x: bool,
    depth: usize,
}

impl<'a> ExprReader<'a> {
    pub fn number(tokens: &'a mut Tokens, counter: Option<&'a str>) -> Read<Expr> {
        Self { tokens, counter, has_x: false, depth: 0 }.typed(Level::Sum, false)
    }

    pub fn condition(tokens: &'a mut Tokens, counter: Option<&'a str>) -> Read<Expr> {
        Self { tokens, counter, has_x: true, depth: 0 }.typed(Level::Or, true)
    }

    fn typed(&mut self, loosest: Level, is_condition: bool) -> Read<Expr> {
        let at = self.tokens.peek().at;
        let expr = self.nested(loosest)?;
        if is_condition && !expr.is_condition() && self.tokens.peek().text != ")" {
            return self.tokens.unexpected("a comparison", "write one such as x % 2 == 1");
        }
        of_type(expr, is_condition, at)
    }

    fn nested(&mut self, loosest: Level) -> Read<Expr> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return too_deep(self.tokens.peek().at);
        }
        let expr = self.chain(loosest);
        self.depth -= 1;
        expr
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn chain(&mut self, loosest: Level) -> Read<Expr> {
        let start = self.tokens.peek().at;
        let mut left = self.operand()?;
        let mut previous = None;
        // The right side of the latest comparison, so that `a < b < c` is `a < b and b < c`.
        let mut compared: Option<Expr> = None;
        while let Some((op, is_written)) = self.operator() {
            let at = self.tokens.peek().at;
            let level = op.notation().1;
            if level < loosest {
                break;
            }
            if is_written {
                self.tokens.advance();
            } else if matches!(previous, Some(Binary::Divide | Binary::Remainder | Binary::Power)) {
                let hint = "write `*`, with parentheses, as in n/(2*k) or (n/2)*k";
                return refuse(at, "this product can be read in two ways", hint);
            }
            let joins_conditions = level < Level::Comparison;
            let right = self.typed(right_of(level), joins_conditions)?;
            let middle = compared.take().filter(|_| level == Level::Comparison);
            compared = (level == Level::Comparison).then(|| right.clone());
            left = match middle {
                Some(middle) => Expr::binary(Binary::And, left, Expr::binary(op, middle, right)),
                None => Expr::binary(op, of_type(left, joins_conditions, start)?, right),
            };
            left = folded(left, at)?;
            previous = Some(op);
        }
        Ok(left)
    }

    /// The operator that comes next, and whether it is written: in `2n` and `k(k+1)` it is not.
    fn operator(&self) -> Option<(Binary, bool)> {
        let token = self.tokens.peek();
        if let Some(&op) = OPERATORS.iter().find(|op| op.notation().0 == token.text) {
            return Some((op, true));
        }
        let is_factor = token.text == "(" || self.variable(&token.text).is_some();
        (is_factor && token.is_joined).then_some((Binary::Multiply, false))
    }

    fn variable(&self, name: &str) -> Option<Var> {
        match name {
            _ if self.counter == Some(name) => Some(Var::K),
            "n" => Some(Var::N),
            "x" if self.has_x => Some(Var::X),
            _ => None,
        }
    }

    fn operand(&mut self) -> Read<Expr> {
        let at = self.tokens.peek().at;
        if self.tokens.eat("not") {
            return unary(Unary::Not, self.typed(Level::Not, true)?, at);
        }
        if self.tokens.eat("-") {
            return unary(Unary::Negate, self.typed(Level::Sign, false)?, at);
        }
        let atom = self.atom()?;
        match [("²", 2), ("³", 3)].into_iter().find(|raised| self.tokens.eat(raised.0)) {
            Some((_, exponent)) => {
                let base = of_type(atom, false, at)?;
                folded(Expr::binary(Binary::Power, base, Expr::Number(exponent)), at)
            }
            None => Ok(atom),
        }
    }

    fn atom(&mut self) -> Read<Expr> {
        let token = self.tokens.peek();
        let at = token.at;
        let leaf = token.number.map(Expr::Number).or(self.variable(&token.text).map(Expr::Var));
        if let Some(leaf) = leaf {
            self.tokens.advance();
            return Ok(leaf);
        }
        if self.tokens.eat("(") {
            let inside = self.nested(Level::Or)?;
            self.tokens.expect(")", "each `(` needs its `)`, and holds one expression")?;
            return Ok(inside);
        }
        let of_one = [Unary::Abs, Unary::Isqrt, Unary::Log2];
        if let Some(op) = of_one.into_iter().find(|op| self.tokens.eat(op.symbol())) {
            let hint = format!("write {}(n)", op.symbol());
            self.tokens.expect("(", &hint)?;
            let argument = self.typed(Level::Sum, false)?;
            self.tokens.expect(")", &hint)?;
            return unary(op, argument, at);
        }
        let of_many = [Binary::Min, Binary::Max, Binary::Gcd];
        if let Some(op) = of_many.into_iter().find(|op| self.tokens.eat(op.notation().0)) {
            return self.arguments(op, at);
        }
        if self.tokens.peek().text == "x" {
            let hint = "write the items first, as in take 1..n if x % 3 == 1";
            return refuse(at, "x has a value only after `if`", hint);
        }
        self.tokens.unexpected("a number or n", VALUE_HINT)
    }

    /// Two or more arguments in parentheses, joined by `op`.
    fn arguments(&mut self, op: Binary, at: usize) -> Read<Expr> {
        let hint = format!("write {}(n, 6)", op.notation().0);
        self.tokens.expect("(", &hint)?;
        let mut joined = self.typed(Level::Sum, false)?;
        self.tokens.expect(",", &hint)?;
        loop {
            joined = folded(Expr::binary(op, joined, self.typed(Level::Sum, false)?), at)?;
            if !self.tokens.eat(",") {
                return self.tokens.expect(")", &hint).map(|()| joined);
            }
        }
    }
}

/// The loosest operator that may be on the right of one of this level, without parentheses.
fn right_of(level: Level) -> Level {
    match level {
        Level::Or => Level::And,
        Level::And => Level::Not,
        Level::Comparison => Level::Sum,
        Level::Sum => Level::Product,
        _ => Level::Sign,
    }
}

fn of_type(expr: Expr, is_condition: bool, at: usize) -> Read<Expr> {
    match (expr.is_condition(), is_condition) {
        (true, false) => refuse(at, "this is a condition, not a number", "it can only follow `if`"),
        (false, true) => {
            refuse(at, "this is a number, not a condition", "compare it, as in x == 1 or x == 2")
        }
        _ => Ok(expr),
    }
}

fn too_deep<T>(at: usize) -> Read<T> {
    let reason = format!("the expression is more than {MOST_DEPTH} levels deep");
    refuse(at, reason, "write it as several items or clauses")
}

fn unary(op: Unary, operand: Expr, at: usize) -> Read<Expr> {
    folded(Expr::Unary(op, Box::new(operand)), at)
}

/// The expression, or its value if it is a number without variables.
fn folded(expr: Expr, at: usize) -> Read<Expr> {
    if expr.depth() > MOST_DEPTH {
        return too_deep(at);
    }
    if expr.is_condition() || [Var::N, Var::X, Var::K].iter().any(|&var| expr.mentions(var)) {
        return Ok(expr);
    }
    let fault = match expr.value(&[0; 3]) {
        // It could not be written out and read again.
        Ok(i64::MIN) => Fault::Overflow,
        Ok(number) => return Ok(Expr::Number(number)),
        Err(fault) => fault,
    };
    let hint = "numbers are whole, and between -2^63 and 2^63";
    refuse(at, format!("this {} for every heap", fault.explained().0), hint)
}
