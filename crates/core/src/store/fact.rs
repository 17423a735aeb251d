//! What a search can learn of a position, and how such facts add up.

/// One thing that was found out about a position. Its value is a score or a nimber.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    AtLeast(i64),
    AtMost(i64),
    Exactly(i64),
    /// The nimber is none of those whose bits are set. The top bit stands for all from 31 on.
    NoneOf(u32),
    /// A long search began here, to test this threshold or nimber.
    Begun(i64),
    /// The rules from here on have this digest.
    Rules(u32),
}

/// The sum of the facts about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    pub low: i64,
    pub high: i64,
    pub excluded: u32,
    /// The last test that was begun, whether or not it was finished.
    pub begun: Option<i64>,
    pub rules: Option<u32>,
}

impl Known {
    pub const NOTHING: Self =
        Self { low: -i64::MAX, high: i64::MAX, excluded: 0, begun: None, rules: None };

    /// With one more fact, or `None` if that contradicts the others.
    pub fn and(mut self, fact: Fact) -> Option<Self> {
        match fact {
            Fact::AtLeast(low) => self.low = self.low.max(low),
            Fact::AtMost(high) => self.high = self.high.min(high),
            Fact::Exactly(value) => {
                return self.and(Fact::AtLeast(value))?.and(Fact::AtMost(value));
            }
            Fact::NoneOf(nimbers) => self.excluded |= nimbers,
            Fact::Begun(test) => self.begun = Some(test),
            Fact::Rules(digest) if self.rules.is_some_and(|old| old != digest) => return None,
            Fact::Rules(digest) => self.rules = Some(digest),
        }
        (self.low <= self.high && self.possible_nimbers() != 0).then_some(self)
    }

    pub fn exact(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// A bit for each nimber that it may have, with the top bit for all from 31 on.
    pub fn possible_nimbers(self) -> u32 {
        !self.excluded & self.exact().map_or(!0, |nimber| 1 << nimber.clamp(0, 31))
    }
}
