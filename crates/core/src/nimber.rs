//! The values of impartial games.

use std::{fmt, iter, ops};

use smallvec::{SmallVec, smallvec};

use crate::Outcome;

/// The Grundy value of an impartial game: the size of the Nim heap that it plays like.
///
/// Nimbers form a field. `+` is the value of a sum of games, and `*` is Conway's product.
///
/// ```
/// use grundy_core::Nimber;
///
/// assert_eq!(Nimber::from(5) + Nimber::from(6), Nimber::from(3));
/// assert_eq!(u32::from(Nimber::from(4) * Nimber::from(4)), 6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u32);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The least nimber that is not among `options`.
    pub fn mex(options: impl IntoIterator<Item = Self>) -> Self {
        let mut small = 0_u64;
        let mut large = SmallVec::<[u32; 32]>::new();
        for Self(value) in options {
            if value < 64 { small |= 1 << value } else { large.push(value) }
        }
        if small != u64::MAX {
            return Self(small.trailing_ones());
        }
        // So many values cannot fill one place more than their number.
        let mut seen: SmallVec<[bool; 256]> = smallvec![false; large.len()];
        for value in large {
            if let Some(seen) = seen.get_mut(value as usize - 64) {
                *seen = true;
            }
        }
        Self(64 + seen.iter().take_while(|&&seen| seen).count() as u32)
    }

    /// Whether the player to move wins a position of this value.
    pub fn outcome(self) -> Outcome {
        if self == Self::ZERO { Outcome::Loss } else { Outcome::Win }
    }
}

/// The nim product of two numbers below 2^`bits`, where `bits` is a power of two.
///
/// With F = 2^(bits/2), F times a smaller number is the ordinary product, and F·F = F + F/2.
fn product(a: u32, b: u32, bits: u32) -> u32 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let low = (1 << half) - 1;
    let lows = product(a & low, b & low, half);
    let highs = product(a >> half, b >> half, half);
    let mixed = product((a ^ a >> half) & low, (b ^ b >> half) & low, half);
    (mixed ^ lows) << half ^ lows ^ product(highs, 1 << (half - 1), half)
}

impl From<u32> for Nimber {
    fn from(value: u32) -> Self {
        Self(value)
    }
}

impl From<Nimber> for u32 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

impl ops::Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim addition is XOR")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl ops::AddAssign for Nimber {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::Mul for Nimber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(product(self.0, other.0, 32))
    }
}

impl iter::Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::ZERO, ops::Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mex_finds_the_first_gap_on_both_sides_of_a_word() {
        for gap in [0, 1, 63, 64, 65, 300, 999] {
            let options = (0..1000).rev().filter(|&value| value != gap).map(Nimber);
            assert_eq!(Nimber::mex(options), Nimber(gap));
            assert_eq!(Nimber::mex((0..gap).map(Nimber)), Nimber(gap));
        }
    }

    #[test]
    fn products_follow_their_definition_by_mex() {
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let times = |x, y| Nimber(x) * Nimber(y);
            let pairs = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
            let options = pairs.map(|(x, y)| times(x, b) + times(a, y) + times(x, y));
            assert_eq!(times(a, b), Nimber::mex(options));
        }
        assert_eq!(Nimber(1 << 16) * Nimber(1 << 16), Nimber(3 << 15));
    }
}
