//! The values that a `for` goes through.

use std::iter;

use grundy_heap::families::Set;

use super::{divisors::divisors, expr::Expr, fault::Fault, syntax::Item};

/// How many more values than the heap has tokens a `for` may go through. Limits on time are only
/// checked between moves, so a loop that finds none must not go on for long.
pub const SPARE_STEPS: i64 = 1_000_000;

/// The members of a named set, up to `greatest`.
pub fn members(set: &Set, greatest: i64) -> impl Iterator<Item = i64> + '_ {
    set.try_runs(greatest as u64).flatten().map(|(member, _)| member as i64)
}

/// The values of the variable of a `for`.
pub fn counts<'a>(
    counter: &Item,
    set: Option<&'a Set>,
    n: i64,
) -> Result<Box<dyn Iterator<Item = i64> + 'a>, Fault> {
    let value = |expr: &Expr| expr.value(&[n, 0, 0]);
    Ok(match counter {
        Item::One(only) => Box::new(iter::once(value(only)?)),
        Item::Range(first, None) => Box::new(value(first)?..=i64::MAX),
        Item::Range(first, Some(last)) => {
            let (first, last) = (value(first)?, value(last)?);
            if last.saturating_sub(first) >= n.saturating_add(SPARE_STEPS) {
                return Err(Fault::LongLoop);
            }
            Box::new(first..=last)
        }
        Item::Named(_) => Box::new(set.into_iter().flat_map(|set| members(set, i64::MAX))),
        Item::Divisors(of) => Box::new(divisors(value(of)?)?.into_iter()),
    })
}

/// Sees that the values of an open `for` rise, and soon reach 0.
pub struct Rise {
    n: i64,
    pub latest: Option<i64>,
    below_zero: i64,
}

impl Rise {
    pub fn new(n: i64) -> Self {
        Self { n, latest: None, below_zero: 0 }
    }

    pub fn next(&mut self, value: &Expr, k: i64) -> Result<i64, Fault> {
        let x = value.value(&[self.n, 0, k])?;
        if self.latest.is_some_and(|latest| x <= latest) {
            return Err(Fault::NotRising);
        }
        self.latest = Some(x);
        self.below_zero += i64::from(x < 0);
        if self.below_zero - SPARE_STEPS > self.n { Err(Fault::LongLoop) } else { Ok(x) }
    }
}
