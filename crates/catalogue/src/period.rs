//! The period of a heap game's table, with its proof.

use grundy_core::{Error, Result};
use grundy_heap::{Pattern, Period};
use serde::Serialize;

use crate::table::Tabulator;

/// How far to go by default where no theorem applies, and so no length would give a proof.
/// Misère values may need a search of whole positions.
const UNPROVABLE_LIMIT: u64 = 1 << 12;
const UNPROVABLE_MISERE_LIMIT: u64 = 16;

/// A longer period is not spelled out.
const LONGEST_PATTERN: u64 = 60;

/// Whether a period is proven, and what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// Whether the table is proven to repeat for ever.
    pub proven: bool,
    /// The last heap that the proof needs, or else the last one checked.
    pub checked_to: u64,
    /// The first heap from which it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// The length of the part that repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
}

impl Proof {
    pub(crate) fn new(found: Option<Period>, checked_to: u64) -> Self {
        Self {
            proven: found.is_some(),
            checked_to,
            preperiod: found.map(|found| found.preperiod),
            period: found.map(|found| found.period),
        }
    }

    /// The period, if it is proven.
    pub fn found(&self) -> Option<Period> {
        Some(Period::new(self.preperiod?, self.period?))
    }
}

/// What a search for a period found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PeriodAnswer {
    /// The result.
    #[serde(flatten)]
    pub proof: Proof,
    /// What each period adds to the values, if a saltus was allowed and the period is proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<u64>,
    /// With no proof, the pattern that the table appears to end in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apparent: Option<Apparent>,
    /// The values of one period, if that is proven and short.
    #[serde(skip)]
    pub values: Option<Vec<u64>>,
    /// Why there is no proof, if there is none.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

/// A pattern that has held so far, and may yet fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Apparent {
    /// The first heap from which it has held.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
    /// What each repetition adds to the values.
    pub saltus: u64,
}

impl From<Pattern> for Apparent {
    fn from(Pattern { preperiod, period, saltus, .. }: Pattern) -> Self {
        Self { preperiod, period, saltus }
    }
}

/// Why a period is not proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No theorem applies to the table.
    NoTheorem,
    /// The table is proven to rise for ever in this pattern, and no saltus was allowed.
    Rises(Pattern),
    /// The heaps up to the limit were not enough.
    TooFewHeaps,
    /// The search ran out of time or memory, or was cancelled.
    Stopped(Error),
}

/// Searches up to the heap `limit` for plain repetition or, with `saltus`, for any pattern. With no
/// limit it goes on while a proof is possible, which may be for ever.
pub fn search(tabulator: &mut Tabulator, limit: Option<u64>, saltus: bool) -> Result<PeriodAnswer> {
    let token = if tabulator.is_misere() { UNPROVABLE_MISERE_LIMIT } else { UNPROVABLE_LIMIT };
    let table = tabulator.stream();
    let provable = table.can_prove_pattern();
    let searched = table.find_pattern(limit.unwrap_or(if provable { u64::MAX } else { token }));
    let (found, shortfall) = match searched {
        Ok(found) => (found, if provable { Shortfall::TooFewHeaps } else { Shortfall::NoTheorem }),
        Err(
            error @ (Error::Memory { .. }
            | Error::Time { .. }
            | Error::Overflow { .. }
            | Error::Cancelled),
        ) => (table.pattern(), Shortfall::Stopped(error)),
        Err(error) => return Err(error),
    };
    let unproven = |checked_to, apparent: Option<Pattern>, shortfall| PeriodAnswer {
        proof: Proof::new(None, checked_to),
        saltus: None,
        apparent: apparent.map(Into::into),
        values: None,
        shortfall: Some(shortfall),
    };
    let checked_to = table.checked().saturating_sub(1);
    Ok(match found {
        None => unproven(checked_to, table.apparent_pattern(), shortfall),
        // No length would show plain repetition, so the answer is that of a table with no theorem.
        Some(rising) if rising.saltus > 0 && !saltus => {
            unproven(limit.unwrap_or(token), found, Shortfall::Rises(rising))
        }
        Some(found @ Pattern { preperiod, period, .. }) => {
            let values = || table.values(preperiod..preperiod + period);
            let values = (period <= LONGEST_PATTERN).then(values).transpose()?;
            PeriodAnswer {
                proof: Proof::new(Some(Period::new(preperiod, period)), checked_to),
                saltus: saltus.then_some(found.saltus),
                apparent: None,
                values,
                shortfall: None,
            }
        }
    })
}
