//! Checks that a heap rule keeps the promises of its trait.

use std::collections::BTreeSet;

use grundy_core::{Error, Result};

use crate::{
    families::Families,
    heaps::Heaps,
    rule::{HeapRule, checked_options},
};

/// Checks, for each heap up to `last`, that [`HeapRule::options`] leaves only smaller heaps, and
/// that [`HeapRule::families`] declares the same moves, if it declares any.
///
/// A fault is an [`Error::Rules`] that shows the first heap at which it was found.
pub fn check_heap_rule(rule: &impl HeapRule, last: u64) -> Result<()> {
    let families = rule.families();
    (1..=last).try_for_each(|heap| {
        let listed = checked_options(rule, heap).collect::<Result<_>>()?;
        families.as_ref().map_or(Ok(()), |families| compare(families, heap, &listed))
    })
}

fn compare(families: &Families, heap: u64, listed: &BTreeSet<Heaps>) -> Result<()> {
    let declared = families.try_options(heap).collect::<Result<BTreeSet<_>>>()?;
    let Some(leaves) = listed.symmetric_difference(&declared).next() else { return Ok(()) };
    let (has, lacks) =
        if listed.contains(leaves) { ("options", "families") } else { ("families", "options") };
    Err(Error::rules(
        format!("`{has}` has the move that leaves {leaves:?}, and `{lacks}` does not"),
        &heap,
    ))
}
