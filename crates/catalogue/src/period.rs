//! The period of a heap game's table, with its proof.

use grundy_core::{Error, Result};
use grundy_heap::Period;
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
    /// The values of one period, if that is proven and short.
    #[serde(skip)]
    pub pattern: Option<Vec<u32>>,
    /// Why there is no proof, if there is none.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

/// Why a period is not proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No theorem applies to the table.
    NoTheorem,
    /// The heaps up to the limit were not enough.
    TooFewHeaps,
    /// The search ran out of time or memory, or was cancelled.
    Stopped(Error),
}

/// Searches up to the heap `limit`. With none it goes on while a proof is possible, which may be for ever.
pub fn search(tabulator: &mut Tabulator, limit: Option<u64>) -> Result<PeriodAnswer> {
    let token = if tabulator.is_misere() { UNPROVABLE_MISERE_LIMIT } else { UNPROVABLE_LIMIT };
    let table = tabulator.table_mut();
    let provable = table.can_prove_period();
    let searched = table.find_period(limit.unwrap_or(if provable { u64::MAX } else { token }));
    let (found, shortfall) = match searched {
        Ok(found) => (found, if provable { Shortfall::TooFewHeaps } else { Shortfall::NoTheorem }),
        Err(
            error @ (Error::Memory { .. }
            | Error::Time { .. }
            | Error::Overflow { .. }
            | Error::Cancelled),
        ) => (table.period(), Shortfall::Stopped(error)),
        Err(error) => return Err(error),
    };
    let pattern = found.filter(|found| found.period <= LONGEST_PATTERN).map(|found| {
        (found.preperiod..found.preperiod + found.period)
            .filter_map(|heap| table.get(heap))
            .collect()
    });
    Ok(PeriodAnswer {
        proof: Proof::new(found, table.len().saturating_sub(1)),
        pattern,
        shortfall: found.is_none().then_some(shortfall),
    })
}
