//! Checking that a rule keeps the promises of its trait.

use grundy_core::{Error, Result};

use crate::{
    erased::AnyRule,
    rule::{TwoHeapRule, check_smaller},
};

/// Checks a rule at every position up to the heaps `last_a` and `last_b`: each move must make a heap
/// smaller and neither larger, and any [`vectors`](TwoHeapRule::vectors) must give just those moves.
///
/// The first fault is an [`Error::Rules`], with its position.
pub fn check_two_heap_rule(rule: &impl TwoHeapRule, last_a: u64, last_b: u64) -> Result<()> {
    check(&AnyRule::new(rule), last_a, last_b)
}

pub(crate) fn check(rule: &AnyRule, last_a: u64, last_b: u64) -> Result<()> {
    let declared = rule.0.vectors().map(AnyRule::from);
    for (a, b) in (0..=last_a).flat_map(|a| (0..=last_b).map(move |b| (a, b))) {
        let listed = rule.options(a, b);
        check_smaller(&listed, (a, b))?;
        let Some(declared) = &declared else { continue };
        let declared = declared.options(a, b);
        let pairs = [
            (&listed, &declared, "`options` has a move that `vectors` lacks"),
            (&declared, &listed, "`vectors` has a move that `options` lacks"),
        ];
        for (these, those, fault) in pairs {
            if let Some(left) = these.iter().find(|left| those.binary_search(left).is_err()) {
                return Err(Error::rules(format!("{fault}: it leaves {left:?}"), &(a, b)));
            }
        }
    }
    Ok(())
}
