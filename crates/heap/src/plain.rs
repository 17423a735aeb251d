//! Tables straight from the definitions, for any rule. Every tuned kernel is tested against this.

use std::ops::ControlFlow;

use grundy_core::{
    Error, Result,
    engine::{Budget, Meter},
};

use crate::{engine::Values, erased::AnyRule};

/// Options examined in one step, before the caller has a chance to save.
const STEP: usize = 1 << 20;

/// As [`Kernel::extend`](crate::engine::Kernel::extend), for normal play.
pub(crate) fn extend(
    rule: &dyn AnyRule,
    values: &mut Values,
    len: usize,
    spare: usize,
    budget: &Budget,
) -> Result<Option<usize>> {
    // A bit for each value that an option of the present heap has.
    let mut seen = Vec::<u64>::new();
    let mut examined = 0;
    let mut meter = Meter::new(budget);
    while values.len() < len && examined < STEP {
        seen.clear();
        let mut count = 0;
        rule.visit_options(values.len() as u64, &mut |leaves| {
            let value = leaves.iter().fold(0, |sum, &part| sum ^ values.get(part as usize));
            let word = value as usize / 64;
            if word >= seen.len() {
                if word >= spare / 8 {
                    return Err(Error::memory(budget.memory(), "a heap has too many options"));
                }
                seen.resize(word + 1, 0);
            }
            seen[word] |= 1 << (value % 64);
            count += 1;
            if count == STEP {
                budget.check()?;
                (examined, count) = (STEP, 0);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        examined += 1 + count;
        meter.node(count)?;
        let full = seen.iter().take_while(|&&word| word == !0).count();
        let mex = 64 * full + seen.get(full).map_or(0, |word| word.trailing_ones() as usize);
        if !values.try_push(mex) {
            return Ok(Some(mex));
        }
    }
    Ok(None)
}
