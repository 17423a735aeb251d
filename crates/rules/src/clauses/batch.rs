//! Evaluates an expression for many values of x and k at once, so that the walk over its tree is
//! paid once for all of them.
//!
//! Both sides of `and` and `or` are evaluated, so a batch may meet a fault that one value at a time
//! would not. A batch therefore only says that it failed, and the plain evaluation then decides.

use super::expr::{Binary, Expr, Var};

/// Enough values to make the walk cheap, and few enough for the stack of the deepest expression.
/// Tests have few, so that their small heaps fill several batches.
pub const LANES: usize = if cfg!(test) { 4 } else { 64 };

pub type Column = [i64; LANES];

/// Some pairs of x and k, for one heap.
pub struct Batch {
    pub n: i64,
    pub xs: Column,
    pub ks: Column,
    pub len: usize,
}

impl Batch {
    /// Keeps the pairs that `is_kept` accepts by their place and their x, in order.
    #[inline]
    pub fn retain(&mut self, is_kept: impl Fn(usize, i64) -> bool) {
        let mut kept = 0;
        for lane in 0..self.len.min(LANES) {
            let x = self.xs[lane];
            self.xs[kept % LANES] = x;
            self.ks[kept % LANES] = self.ks[lane];
            kept += usize::from(is_kept(lane, x));
        }
        self.len = kept;
    }

    /// Keeps the pairs for which all the conditions hold.
    pub fn test(&mut self, conditions: &[Expr]) -> Option<()> {
        for condition in conditions {
            let mut holds = [0; LANES];
            self.evaluate(condition, &mut holds[..self.len])?;
            self.retain(|lane, _| holds[lane] != 0);
        }
        Some(())
    }

    /// Writes the value of `expr` for each pair to `out`, which has their length.
    pub fn evaluate(&self, expr: &Expr, out: &mut [i64]) -> Option<()> {
        match expr {
            &Expr::Number(number) => out.fill(number),
            Expr::Var(Var::N) => out.fill(self.n),
            Expr::Var(Var::X) => out.copy_from_slice(&self.xs[..self.len]),
            Expr::Var(Var::K) => out.copy_from_slice(&self.ks[..self.len]),
            _ if !expr.mentions(Var::X) && !expr.mentions(Var::K) => {
                out.fill(expr.value(&[self.n, 0, 0]).ok()?)
            }
            Expr::Unary(op, operand) => {
                self.evaluate(operand, out)?;
                for value in out {
                    *value = op.apply(*value).ok()?;
                }
            }
            Expr::Binary(op, left, right) => {
                let right_values = &mut [0; LANES][..self.len];
                self.evaluate(left, out)?;
                self.evaluate(right, right_values)?;
                combine(*op, out, right_values)?;
            }
        }
        Some(())
    }
}

/// Replaces each value on the left by `left op right`.
fn combine(op: Binary, left: &mut [i64], right: &[i64]) -> Option<()> {
    /// Gives each operator a loop of its own.
    macro_rules! loops {
        ($($op:ident)*) => {
            match op {
                $(Binary::$op => for (a, &b) in left.iter_mut().zip(right) {
                    *a = Binary::$op.apply(*a, b).ok()?;
                },)*
            }
        };
    }
    loops!(Or And Equal Unequal Less AtMost Greater AtLeast Add Subtract Multiply Divide Remainder Power Min Max Gcd);
    Some(())
}
