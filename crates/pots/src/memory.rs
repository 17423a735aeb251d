//! Keeping a job within its limits.

use grundy_core::{Error, Result, engine::Budget};

/// A pass over the pots looks at the clock after this many, about every tenth of a millisecond.
pub(crate) const POTS_BETWEEN_CHECKS: usize = 1 << 13;

/// What every job holds: 8 bytes a pot for the coins, and 2 bits for the line of play.
fn common_bytes(pots: u128) -> u128 {
    8 * pots + pots / 4
}

/// The bytes left over by a job that needs `bytes(pots)` besides its coins and its line, or an
/// error that says how many pots fit.
pub(crate) fn spare(budget: &Budget, pots: usize, bytes: impl Fn(u128) -> u128) -> Result<usize> {
    let needed = common_bytes(pots as u128).saturating_add(bytes(pots as u128));
    match (budget.memory() as u128).checked_sub(needed) {
        Some(spare) => Ok(spare as usize),
        None => {
            let fit = pots_that_fit(budget, bytes);
            Err(Error::memory(budget.memory(), format!("with these rules at most {fit} pots fit")))
        }
    }
}

/// The most pots within the limit, for `bytes` that never fall as the pots grow.
pub(crate) fn pots_that_fit(budget: &Budget, bytes: impl Fn(u128) -> u128) -> usize {
    let memory = budget.memory();
    crate::first_failing(0..memory / 8, |pots| {
        let one_more = pots as u128 + 1;
        common_bytes(one_more).saturating_add(bytes(one_more)) <= memory as u128
    })
}

/// The error for an allocation that is within the limit, but that the system refuses.
pub(crate) fn refused(budget: &Budget) -> Error {
    Error::memory(budget.memory(), "the system refused even that much; try fewer pots")
}

/// An empty vector with room for `len` elements.
pub(crate) fn reserved<T>(len: usize, budget: &Budget) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| refused(budget))?;
    Ok(vector)
}

/// A vector of `len` copies of `value`.
pub(crate) fn filled<T: Clone>(value: T, len: usize, budget: &Budget) -> Result<Vec<T>> {
    let mut vector = reserved(len, budget)?;
    while vector.len() < len {
        budget.check()?;
        vector.resize(len.min(vector.len() + POTS_BETWEEN_CHECKS), value.clone());
    }
    Ok(vector)
}

/// Checks the budget at step 0 of a pass over the pots, and now and then after it.
#[inline]
pub(crate) fn check_at(step: usize, budget: &Budget) -> Result<()> {
    if step.is_multiple_of(POTS_BETWEEN_CHECKS) { budget.check() } else { Ok(()) }
}
