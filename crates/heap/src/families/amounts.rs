//! The amounts that a family of moves may take.

use std::{
    fmt,
    iter::{self, once_with, successors},
    ops::{RangeFrom, RangeInclusive},
    sync::{Arc, LazyLock},
};

use grundy_core::{Error, Result};
use primal_sieve::Primes;

/// Starting a sieve is slow, so the first primes come from a list.
static FIRST_PRIMES: LazyLock<Vec<usize>> = LazyLock::new(|| Primes::all().take(4096).collect());

/// The amounts from the first to the second, both included. A run to `u64::MAX` has no end.
pub type Run = (u64, u64);

/// Lists a set from its start.
type Sequence = Arc<dyn Fn() -> Box<dyn Iterator<Item = Result<u64>>> + Send + Sync>;

/// A set of amounts to take from a heap.
///
/// It is made from an array or a `Vec` in any order, from `2..=9` or `2..`, or by the methods here.
/// A range that ends at `u64::MAX` has no end.
#[derive(Clone, Debug)]
pub struct Amounts(#[doc(hidden)] pub Set);

/// The kinds of set, which differ in what is known about them.
#[derive(Clone)]
pub enum Set {
    /// Runs in rising order, with gaps between them. There may be none.
    Runs(Arc<[Run]>),
    /// `first`, `first + step`, and so on for ever. The step is at least 2.
    Every {
        /// The least amount.
        first: u64,
        /// The distance between amounts.
        step: u64,
    },
    /// 1, 4, 9, …
    Squares,
    /// 1, 8, 27, …
    Cubes,
    /// 2, 3, 5, …
    Primes,
    /// 1, 2, 3, 5, 8, …
    Fibonacci,
    /// 1 and the other powers of a base of at least 2.
    Powers(u64),
    /// Any sequence, which should rise.
    Rising(Sequence),
}

impl Amounts {
    /// `first`, `first + step`, `first + 2 * step`, and so on. With a step of 0 it is `first` alone.
    pub fn every(first: u64, step: u64) -> Self {
        match step {
            0 => [first].into(),
            1 => (first..).into(),
            _ => Self(Set::Every { first, step }),
        }
    }

    /// 1 and the other powers of `base`.
    pub fn powers(base: u64) -> Self {
        if base < 2 { [1].into() } else { Self(Set::Powers(base)) }
    }

    /// The amounts that `sequence` lists, which may go on for ever. A table reports an amount that
    /// is not larger than the one before it.
    ///
    /// No period is proven for such a set, so give a finite one as a `Vec`.
    pub fn rising<I>(sequence: impl Fn() -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item = u64, IntoIter: 'static>,
    {
        Self::try_rising(move || sequence().into_iter().map(Ok))
    }

    /// As [`rising`](Self::rising), for a sequence that can fail.
    #[doc(hidden)]
    pub fn try_rising<I>(sequence: impl Fn() -> I + Send + Sync + 'static) -> Self
    where
        I: Iterator<Item = Result<u64>> + 'static,
    {
        Self(Set::Rising(Arc::new(move || Box::new(sequence()))))
    }

    /// The union of some runs, in any order. One that runs backwards is empty.
    #[doc(hidden)]
    pub fn of_runs(mut runs: Vec<Run>) -> Self {
        runs.retain(|(low, high)| low <= high);
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joined = next.0 <= kept.1.saturating_add(1);
            if joined {
                kept.1 = kept.1.max(next.1);
            }
            joined
        });
        Self(Set::Runs(runs.into()))
    }
}

impl<const N: usize> From<[u64; N]> for Amounts {
    fn from(amounts: [u64; N]) -> Self {
        Vec::from(amounts).into()
    }
}

impl From<Vec<u64>> for Amounts {
    fn from(amounts: Vec<u64>) -> Self {
        Self::of_runs(amounts.into_iter().map(|amount| (amount, amount)).collect())
    }
}

impl From<RangeInclusive<u64>> for Amounts {
    fn from(amounts: RangeInclusive<u64>) -> Self {
        Self::of_runs(vec![amounts.into_inner()])
    }
}

impl From<RangeFrom<u64>> for Amounts {
    fn from(amounts: RangeFrom<u64>) -> Self {
        (amounts.start..=u64::MAX).into()
    }
}

impl Set {
    /// The amounts up to `most`, in rising order, or an error in place of the rest of them.
    pub fn try_runs(&self, most: u64) -> impl Iterator<Item = Result<Run>> + use<> {
        let within = move |run: Result<Run>| match run {
            Ok((low, high)) => (low <= most).then_some(Ok((low, high.min(most)))),
            error => Some(error),
        };
        self.all_runs().map_while(within)
    }

    fn all_runs(&self) -> Box<dyn Iterator<Item = Result<Run>>> {
        fn singly(
            amounts: impl Iterator<Item = u64> + 'static,
        ) -> Box<dyn Iterator<Item = Result<Run>>> {
            Box::new(amounts.map(|amount| Ok((amount, amount))))
        }
        match *self {
            Self::Runs(ref runs) => {
                let runs = runs.clone();
                Box::new((0..runs.len()).map(move |place| Ok(runs[place])))
            }
            Self::Every { first, step } => {
                singly(successors(Some(first), move |it| it.checked_add(step)))
            }
            Self::Squares => singly((1_u64..).map_while(|root| root.checked_pow(2))),
            Self::Cubes => singly((1_u64..).map_while(|root| root.checked_pow(3))),
            Self::Primes => {
                let later = once_with(Primes::all).flatten().skip(FIRST_PRIMES.len());
                singly(FIRST_PRIMES.iter().copied().chain(later).map(|prime| prime as u64))
            }
            Self::Fibonacci => {
                let pairs =
                    successors(Some((1_u64, 1_u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
                singly(pairs.map(|(_, amount)| amount))
            }
            Self::Powers(base) => singly(successors(Some(1_u64), move |it| it.checked_mul(base))),
            Self::Rising(ref sequence) => Box::new(checked(sequence())),
        }
    }
}

/// Each amount of a sequence as a run, up to and including the first error or amount that does not rise.
fn checked(mut sequence: impl Iterator<Item = Result<u64>>) -> impl Iterator<Item = Result<Run>> {
    let mut previous = None;
    let mut failed = false;
    iter::from_fn(move || {
        let next = sequence.next().filter(|_| !failed)?.and_then(|amount| {
            match previous.replace(amount) {
                Some(before) if amount <= before => Err(Error::input(format!(
                    "the amounts must rise, but {amount} comes after {before}"
                ))),
                _ => Ok((amount, amount)),
            }
        });
        failed = next.is_err();
        Some(next)
    })
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Enough runs to know a set by.
        const SHOWN: usize = 8;

        let runs = self.all_runs().flatten().take(SHOWN).map(|(low, high)| low..=high);
        f.debug_list().entries(runs).finish_non_exhaustive()
    }
}
