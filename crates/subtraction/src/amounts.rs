//! The amounts that a move may take.

use std::{
    borrow::Cow,
    iter::{once_with, successors},
    sync::{Arc, LazyLock},
};

use grundy_core::{Either, Error, Result};
use primal_sieve::Primes;

use crate::range::Range;

static FIRST_PRIMES: LazyLock<Vec<usize>> = LazyLock::new(|| Primes::all().take(4096).collect());

/// The amounts from the first to the second, both included.
pub(crate) type Run = (u64, u64);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Amounts {
    /// At least one run, in rising order, with gaps between them.
    Finite(Arc<[Run]>),
    Squares,
    Cubes,
    Primes,
    Fibonacci,
    /// 1 and the other powers of a base of at least 2.
    Powers(u64),
    All,
}

impl Amounts {
    pub fn finite(mut runs: Vec<Run>) -> Result<Self> {
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joined = next.0 <= kept.1.saturating_add(1);
            if joined {
                kept.1 = kept.1.max(next.1);
            }
            joined
        });
        match runs.first() {
            None => Err(Error::input("a subtraction set needs at least one move, as in 1,4,5")),
            Some((0, _)) => Err(Error::input(
                "0 cannot be a move, because taking nothing never ends the game\n  \
                 hint: for an octal game, write 0.77 with a dot",
            )),
            Some(_) => Ok(Self::Finite(runs.into())),
        }
    }

    /// The amounts, if they are a single range as far as 64 bits reach.
    pub fn range(&self) -> Option<Range> {
        let single = matches!(self, Self::Finite(runs) if runs.len() == 1) || *self == Self::All;
        single.then(|| self.first_run().0)
    }

    /// The first run, and where the second begins if there is one.
    pub fn first_run(&self) -> (Range, u64) {
        let mut runs = self.runs(u64::MAX);
        let (low, high) = runs.next().expect("a set is never empty");
        (Range { low, high }, runs.next().map_or(u64::MAX, |run| run.0))
    }

    /// A bound on how many amounts there are up to `most`, which is close and is quick to find.
    pub fn most_up_to(&self, most: u64) -> u64 {
        let real = most.max(3) as f64;
        match self {
            Self::Squares => most.isqrt(),
            Self::Cubes => real.cbrt() as u64 + 1,
            // Rosser and Schoenfeld: there are fewer than 1.25506 x / ln x primes up to x.
            Self::Primes => (1.26 * real / real.ln()) as u64,
            _ => self.runs(most).map(|(low, high)| high - low + 1).sum(),
        }
    }

    /// Each amount from `least` to `most`, in rising order.
    pub fn sizes(&self, least: usize, most: usize) -> impl Iterator<Item = usize> + '_ {
        self.runs(most as u64)
            .flat_map(move |(low, high)| least.max(low as usize)..high as usize + 1)
    }

    /// The runs that begin by `most`. The last may go on past it.
    pub fn list_of_runs(&self, most: u64) -> Cow<'_, [Run]> {
        match self {
            Self::Finite(runs) => runs[..runs.partition_point(|run| run.0 <= most)].into(),
            _ => self.runs(most).collect(),
        }
    }

    /// The amounts up to `most`, in rising order.
    pub fn runs(&self, most: u64) -> impl Iterator<Item = Run> + '_ {
        let single = |amount| (amount, amount);
        let mut runs: Either<_, Box<dyn Iterator<Item = Run>>> = match *self {
            Self::Finite(ref runs) => Either::First(runs.iter().copied()),
            Self::All => Either::Second(Box::new([(1, u64::MAX)].into_iter())),
            Self::Squares | Self::Cubes => {
                let exponent = if *self == Self::Squares { 2 } else { 3 };
                let powers = (1_u64..).map_while(move |root| root.checked_pow(exponent));
                Either::Second(Box::new(powers.map(single)))
            }
            Self::Primes => {
                // Starting a sieve is slow, so the first primes come from a list.
                let later = once_with(Primes::all).flatten().skip(FIRST_PRIMES.len());
                let primes = FIRST_PRIMES.iter().copied().chain(later);
                Either::Second(Box::new(primes.map(move |prime| single(prime as u64))))
            }
            Self::Fibonacci => {
                let pairs =
                    successors(Some((1_u64, 1_u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
                Either::Second(Box::new(pairs.map(move |(_, amount)| single(amount))))
            }
            Self::Powers(base) => {
                let powers = successors(Some(1_u64), move |power| power.checked_mul(base));
                Either::Second(Box::new(powers.map(single)))
            }
        };
        let next = move || match &mut runs {
            Either::First(runs) => runs.next(),
            Either::Second(runs) => runs.next(),
        };
        std::iter::from_fn(next)
            .map_while(move |(low, high)| (low <= most).then_some((low, high.min(most))))
    }
}
