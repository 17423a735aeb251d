//! What pruning knows of a nimber, and what a caller wants to know of it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::store::{Fact, Known};

/// The values that a nimber may still have, a bit each. The top bit stands for all from 31 on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Possible(u32);

impl Possible {
    pub const ANY: Self = Self(!0);
    /// The first nimber that pruning cannot tell from larger ones.
    pub const LIMIT: u32 = 31;

    #[inline(always)]
    pub fn exact(self) -> Option<u32> {
        (self.0.is_power_of_two() && self.least() < Self::LIMIT).then(|| self.least())
    }

    #[inline(always)]
    pub fn least(self) -> u32 {
        self.0.trailing_zeros()
    }

    #[inline(always)]
    pub fn allows(self, nimber: u32) -> bool {
        self.0 >> nimber.min(Self::LIMIT) & 1 == 1
    }

    /// Whether it is known if the nimber is this one.
    #[inline(always)]
    pub fn settles(self, nimber: u32) -> bool {
        !self.allows(nimber) || self.exact().is_some()
    }

    /// The nimber to ask about in order to learn if it is `wanted`. A large one cannot be asked
    /// about, but finding a small one refutes it. `None` means that only large ones are left.
    #[inline(always)]
    pub fn test_for(self, wanted: u32) -> Option<u32> {
        let asked = if wanted < Self::LIMIT { wanted } else { self.least() };
        (asked < Self::LIMIT).then_some(asked)
    }

    /// The values that both allow.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// What is left once an option is known to have this nimber.
    #[inline(always)]
    pub fn without(self, nimber: u32) -> Self {
        if nimber < Self::LIMIT { Self(self.0 & !(1 << nimber)) } else { self }
    }

    /// What is left once it is known that no option has this nimber, which the mex then cannot exceed.
    #[inline(always)]
    pub fn at_most(self, nimber: u32) -> Self {
        debug_assert!(nimber < Self::LIMIT);
        Self(self.0 & ((2 << nimber) - 1))
    }

    /// The `count` least of these values.
    #[inline(always)]
    pub fn lowest(self, count: usize) -> Self {
        let mut beyond = self.0;
        for _ in 0..count.min(u32::BITS as usize) {
            beyond &= beyond.wrapping_sub(1);
        }
        Self(self.0 & !beyond)
    }
}

impl From<Known> for Possible {
    fn from(known: Known) -> Self {
        Self(known.possible_nimbers())
    }
}

impl From<Possible> for Fact {
    fn from(possible: Possible) -> Self {
        Self::NoneOf(!possible.0)
    }
}

/// The nimber of a part, or only whether it is the one `suspected`.
pub(super) struct Question {
    suspected: Option<u32>,
    known: AtomicU32,
    given_up: AtomicBool,
}

impl Question {
    pub fn new(suspected: Option<u32>) -> Self {
        Self { suspected, known: Possible::ANY.0.into(), given_up: false.into() }
    }

    pub fn known(&self) -> Possible {
        Possible(self.known.load(Relaxed))
    }

    pub fn learn(&self, known: Possible) {
        self.known.fetch_and(known.0, Relaxed);
    }

    /// Leaves it to the full-width search.
    pub fn give_up(&self) {
        self.given_up.store(true, Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        self.given_up.load(Relaxed)
    }

    /// Whether the nimber is known not to be the one suspected.
    pub fn is_refuted(&self) -> bool {
        self.suspected.is_some_and(|nimber| !self.known().allows(nimber))
    }

    /// The next nimber to ask about, or `None` once pruning can tell no more that is wanted.
    pub fn next_test(&self) -> Option<u32> {
        let known = self.known();
        let wanted = self.suspected.unwrap_or(known.least());
        let open = !known.settles(wanted) && !self.is_given_up();
        known.test_for(wanted).filter(|_| open)
    }
}
