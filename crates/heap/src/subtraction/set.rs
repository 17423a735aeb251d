//! What the kernels ask of a set of amounts. It has at least one, and 0 does not count.

use std::borrow::Cow;

use super::range::Range;
use crate::families::{Run, Set};

/// The most amounts of an unknown sequence that are counted for an estimate.
const MOST_COUNTED: usize = 1 << 20;

impl Set {
    /// The amounts up to `most`, in rising order, until any error.
    pub(crate) fn runs(&self, most: u64) -> impl Iterator<Item = Run> {
        self.try_runs(most).flatten().filter(|run| run.1 > 0).map(|(low, high)| (low.max(1), high))
    }

    /// The amounts, if they are a single range.
    pub(crate) fn range(&self) -> Option<Range> {
        matches!(self, Self::Runs(runs) if runs.len() == 1).then(|| self.first_run().0)
    }

    /// The first run, and where the second begins if there is one.
    pub(crate) fn first_run(&self) -> (Range, u64) {
        // A file of many sums asks this for every heap.
        if let Self::Runs(runs) = self
            && let [(low @ 1.., high)] = runs[..]
        {
            return (Range { low, high }, u64::MAX);
        }
        let mut runs = self.runs(u64::MAX);
        let (low, high) = runs.next().unwrap_or((u64::MAX, u64::MAX));
        (Range { low, high }, runs.next().map_or(u64::MAX, |run| run.0))
    }

    /// A bound on how many amounts there are up to `most`, which is close and is quick to find.
    pub(super) fn most_up_to(&self, most: u64) -> u64 {
        let real = most.max(3) as f64;
        match self {
            Self::Squares => most.isqrt(),
            Self::Cubes => real.cbrt() as u64 + 1,
            // Rosser and Schoenfeld: there are fewer than 1.25506 x / ln x primes up to x.
            Self::Primes => (1.26 * real / real.ln()) as u64,
            Self::Rising(_) => match self.runs(most).take(MOST_COUNTED).enumerate().last() {
                Some((before, (last, _))) if before + 1 == MOST_COUNTED => {
                    MOST_COUNTED as u64 + (most - last)
                }
                counted => counted.map_or(0, |(before, _)| before as u64 + 1),
            },
            _ => self.runs(most).map(|(low, high)| high - low + 1).sum(),
        }
    }

    /// Each amount from `least` to `most`, in rising order.
    pub(super) fn sizes(&self, least: usize, most: usize) -> impl Iterator<Item = usize> {
        self.runs(most as u64)
            .flat_map(move |(low, high)| least.max(low as usize)..high as usize + 1)
    }

    /// The runs that begin by `most`. The last may go on past it.
    pub(super) fn list_of_runs(&self, most: u64) -> Cow<'_, [Run]> {
        match self {
            Self::Runs(runs) => runs[..runs.partition_point(|run| run.0 <= most)].into(),
            _ => self.runs(most).collect(),
        }
    }
}
