//! Running a survey, or one shard of it.

use grundy_core::Error;
use grundy_survey::{Shard, Survey};

use super::rows::{Row, Selection, ShardPlace, SurveySummary};
use crate::period::Proof;

/// Passes `take` the selected rows as they are found, and returns the summary of all. The rows of
/// a shard have their [`ShardPlace`], if they are all there.
pub fn run<E: From<Error>>(
    survey: Survey,
    shard: Option<Shard>,
    selection: Selection,
    mut take: impl FnMut(&Row) -> Result<(), E>,
) -> Result<SurveySummary, E> {
    let (name, rules) = (survey.name(), survey.rule_count());
    let survey = match shard {
        Some(shard) => survey.shard(shard),
        None => survey,
    };
    let labelled = shard.filter(|_| selection == Selection::All);
    let mut summary = SurveySummary::default();
    for found in survey.rows() {
        let found = found?;
        let proof = Proof::new(found.period, found.checked_to);
        if let Some(rule) = summary.add(&proof, selection, || found.rule()) {
            let place = |shard| ShardPlace { survey: &name, rules, shard, index: found.index };
            take(&Row { index: found.index, rule, proof, place: labelled.map(place) })?;
        }
    }
    Ok(summary)
}
