//! The orders that moves can be put in.

/// Replies are counted up to this many. More would cost more to count than they tell.
pub(in crate::negamax) const MOST_REPLIES: usize = 255;

/// A way to order moves. Ties keep the order in which the game lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::negamax) struct Rule {
    /// Whether extra turns come first, and then the greatest rewards.
    pub greedy: bool,
    pub then: Then,
}

/// What decides between moves where greed does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::negamax) enum Then {
    /// The fewest replies, which leave the least to refute, and among those the best history.
    Replies,
    History,
    /// Nothing: the game may list its best moves first.
    List,
}

/// What is known of a move without searching it.
pub(in crate::negamax) struct Signs {
    pub again: bool,
    pub reward: i64,
    /// 0 if they were not counted.
    pub replies: usize,
    pub credit: f32,
}

/// The bits of a rank that come from history.
pub(super) const CREDIT_BITS: u32 = 13;

impl Rule {
    /// The rule that suits the most games.
    pub const FIRST: Self = Self { greedy: true, then: Then::Replies };

    pub const ALL: [Self; 6] = [
        Self::FIRST,
        Self { greedy: true, then: Then::History },
        Self { greedy: true, then: Then::List },
        Self { greedy: false, then: Then::Replies },
        Self { greedy: false, then: Then::History },
        Self { greedy: false, then: Then::List },
    ];

    /// The rules that differ from this one in one respect.
    pub(super) fn rivals(self) -> [Self; 3] {
        let others = match self.then {
            Then::Replies => [Then::History, Then::List],
            Then::History => [Then::Replies, Then::List],
            Then::List => [Then::Replies, Then::History],
        };
        let [first, second] = others.map(|then| Self { then, ..self });
        [Self { greedy: !self.greedy, ..self }, first, second]
    }

    /// The greater its rank, the sooner a move is tried. From the top, the bits are 1 for the extra
    /// turn, 10 for the reward, 8 for the replies and the rest for history.
    #[inline(always)]
    pub(super) fn rank(self, Signs { again, reward, replies, credit }: Signs) -> u32 {
        const NO_REWARD: u32 = 1 << 9;
        let size = logarithm(reward.unsigned_abs() as f32, 3).min(NO_REWARD - 1);
        let reward = if reward < 0 { NO_REWARD - size } else { NO_REWARD + size };
        let gain = if self.greedy { u32::from(again) << 10 | reward } else { 0 };
        let credit = if self.then == Then::List { 0 } else { logarithm(credit, 7) };
        let fewness = (MOST_REPLIES - replies) as u32;
        (gain << 8 | fewness) << CREDIT_BITS | credit.min((1 << CREDIT_BITS) - 1)
    }
}

/// About the logarithm of 1 + `number`, with this many bits after the point. It is the exponent of
/// a float, with the top of its mantissa.
#[inline(always)]
fn logarithm(number: f32, bits: u32) -> u32 {
    ((1.0 + number).to_bits() - 1.0_f32.to_bits()) >> (f32::MANTISSA_DIGITS - 1 - bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_outweighs_all_later_ones() {
        let rising = [
            (false, -i64::MAX, 0, 1e30),
            (false, -1, 0, 1e30),
            (false, 0, MOST_REPLIES, 1e30),
            (false, 0, 3, 0.0),
            (false, 0, 3, 1.0),
            (false, 0, 3, 1e30),
            (false, 0, 2, 0.0),
            (false, 1, MOST_REPLIES, 0.0),
            (false, i64::MAX, 0, 1e30),
            (true, -i64::MAX, MOST_REPLIES, 0.0),
        ];
        let ranks = rising.map(|(again, reward, replies, credit)| {
            Rule::FIRST.rank(Signs { again, reward, replies, credit })
        });
        assert!(ranks.is_sorted_by(|a, b| a < b), "{ranks:?}");
    }
}
