//! The amounts that a move may take.

use std::sync::Arc;

use grundy_core::{Error, Result};
use grundy_heap::{
    Families,
    families::{Run, Set},
};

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
    pub fn finite(runs: Vec<Run>) -> Result<Self> {
        let runs: Vec<_> =
            grundy_heap::Amounts::of_runs(runs).0.try_runs(u64::MAX).flatten().collect();
        match runs.first() {
            None => Err(Error::input("a subtraction set needs at least one move, as in 1,4,5")),
            Some((0, _)) => Err(Error::input(
                "0 cannot be a move, because taking nothing never ends the game\n  \
                 hint: for an octal game, write 0.77 with a dot",
            )),
            Some(_) => Ok(Self::Finite(runs.into())),
        }
    }

    fn set(&self) -> Set {
        match *self {
            Self::Finite(ref runs) => Set::Runs(runs.clone()),
            Self::Squares => Set::Squares,
            Self::Cubes => Set::Cubes,
            Self::Primes => Set::Primes,
            Self::Fibonacci => Set::Fibonacci,
            Self::Powers(base) => Set::Powers(base),
            Self::All => Set::Runs([(1, u64::MAX)].into()),
        }
    }

    pub fn families(&self) -> Families {
        let take = |set| Families::new().take(grundy_heap::Amounts(set));
        match self {
            // As amounts, a run that ends at the last 64-bit number would have no end.
            Self::Finite(runs) if let [earlier @ .., (low, u64::MAX)] = &runs[..] => {
                let low = *low;
                take(Set::Runs(earlier.into())).leave(move |heap| 0..heap.saturating_sub(low - 1))
            }
            _ => take(self.set()),
        }
    }

    /// The amounts up to `most`, in rising order.
    pub fn runs(&self, most: u64) -> impl Iterator<Item = Run> + '_ {
        // A search asks at every node, so a finite set is read where it lies.
        let (finite, named) = match self {
            Self::Finite(runs) => (&runs[..], None),
            named => (&[][..], Some(named.set().try_runs(most).flatten())),
        };
        let within = move |&(low, high): &Run| (low <= most).then_some((low, high.min(most)));
        finite.iter().map_while(within).chain(named.into_iter().flatten())
    }
}
