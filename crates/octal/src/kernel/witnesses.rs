//! Choosing which of the splits that searches find to keep as anchors.

use super::anchors::{Anchor, Anchors};

/// What the searches for one value have cost, in cycles, and the split that the last one found.
#[derive(Clone, Copy, Default)]
pub(super) struct Searches {
    cost: u64,
    witness: Anchor,
}

/// Adds a search that succeeded to the record of its value.
pub(super) fn note_search(searches: &mut Vec<Searches>, value: usize, cost: u64, witness: Anchor) {
    if value >= searches.len() {
        searches.resize((value | 63) + 1, Searches::default());
    }
    searches[value] = Searches { cost: searches[value].cost + cost, witness };
}

/// Keeps the witnesses of the dearest searches, while searching costs more than is worth saving.
///
/// Searches fall off about exponentially with the witnesses, so the total is least when they take
/// a small part of what the witnesses do. `owed` carries a surplus or a shortfall between batches.
pub(super) fn learn(anchors: &mut Anchors, mut searches: Vec<Searches>, each: f64, owed: &mut f64) {
    let tolerated = each * anchors.witnesses as f64 / 5.0;
    *owed = (*owed + searches.iter().map(|search| search.cost).sum::<u64>() as f64 - tolerated)
        .max(-8.0 * tolerated);
    if *owed <= 0.0 {
        return;
    }
    // One witness for each value, since it may well serve the other heaps that missed that value.
    searches.retain(|search| search.cost > 0);
    searches.sort_unstable_by_key(|search| std::cmp::Reverse(search.cost));
    for Searches { cost, witness } in searches {
        if *owed > 0.0 && anchors.insert(witness) {
            anchors.witnesses += 1;
            *owed -= (cost as f64).max(each);
        }
    }
    *owed = owed.min(0.0);
}
