//! The answers of a survey, whether it is run or merged.

use grundy_survey::Shard;
use serde::Serialize;

use crate::{forms, period::Proof};

/// The answer for one rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The rule's place in the whole family.
    #[serde(skip)]
    pub index: u64,
    /// The rule's name.
    pub rule: String,
    /// What was found.
    #[serde(flatten)]
    pub proof: Proof,
    /// Where it stands, in a row of a shard.
    #[serde(flatten)]
    pub place: Option<ShardPlace<'a>>,
}

/// What a merge checks a shard's row by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShardPlace<'a> {
    /// A name that only surveys of the same rules up to the same heap share.
    pub survey: &'a str,
    /// How many rules the whole family has.
    pub rules: u64,
    /// The shard.
    #[serde(serialize_with = "forms::text")]
    pub shard: Shard,
    /// The rule's place in the whole family.
    pub index: u64,
}

/// Which rows are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// Every row.
    All,
    /// Each rule whose period is longer than all before it.
    Records,
    /// None: only the summary.
    Summary,
}

/// A survey in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SurveySummary {
    /// How many rules there were.
    pub rules: u64,
    /// How many have a proven period.
    pub proven: u64,
    /// The longest period.
    pub longest: u64,
    /// The sum of the periods.
    pub periods: u128,
    /// The sum of the preperiods.
    pub preperiods: u128,
    /// The first rule that has the longest period.
    #[serde(skip)]
    pub holder: String,
}

impl SurveySummary {
    /// Counts a rule, and returns its name if its row is wanted. A name takes longer to write than a
    /// small rule takes to solve, so it is asked for only then.
    #[inline]
    pub(super) fn add(
        &mut self,
        proof: &Proof,
        selection: Selection,
        name: impl Fn() -> String,
    ) -> Option<String> {
        let period = proof.period.unwrap_or(0);
        self.rules += 1;
        self.proven += u64::from(proof.proven);
        self.periods += u128::from(period);
        self.preperiods += u128::from(proof.preperiod.unwrap_or(0));
        let is_record = period > self.longest;
        if is_record {
            self.longest = period;
            self.holder = name();
        }
        (selection == Selection::All || selection == Selection::Records && is_record).then(name)
    }
}
