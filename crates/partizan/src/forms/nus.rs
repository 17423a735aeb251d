//! A number, ups and a star: the commonest values, kept compact however large they are.
//!
//! They add part by part, the stars by nim addition: `1^* + ^*3` is `1^^*2`. One is compared with
//! another by their difference, in which the number outweighs the ups, and two ups outweigh any star.
//! Their canonical options follow a pattern, so they are listed only on demand. Beside any number:
//!
//! | Value | Canonical form |
//! |---|---|
//! | `*m` | `{0, *, ..., *(m-1)}` for both sides |
//! | `^*` | `{0, * \| 0}` |
//! | `^` | `{0 \| *}` |
//! | Any other `n` ups and `*m`, for `n > 0` | `{0 \| n-1 ups and *(m xor 1)}` |
//!
//! Downs are the mirror image. Source: Siegel, *Combinatorial Game Theory*, section II.4.

use std::fmt;

use grundy_core::{Error, Result};

use crate::{Dyadic, Side};

/// Only a star below this has its options listed, or is added to a game that is not a [`Nus`].
/// The options of `*n` and of all the stars below it take memory that grows as `n` squared.
pub(crate) const MOST_LISTED: u32 = 10_000;

/// From this star up, reasoning about sets of stars is cheaper than listing options.
pub(super) const LARGE_STAR: u32 = 8;

pub(crate) fn too_many_options(star: u32) -> Error {
    Error::overflow(format!("the list of options of *{star}"))
}

/// The sum of a **n**umber, **u**ps and a **s**tar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Nus {
    pub number: Dyadic,
    /// Negative for downs. Never `i32::MIN`, so that it can be negated.
    pub ups: i32,
    pub star: u32,
}

impl From<Dyadic> for Nus {
    fn from(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }
}

impl Nus {
    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    /// Whether it is a number and a large star, and so has many options.
    #[inline]
    pub fn is_number_and_large_star(self) -> bool {
        self.star >= LARGE_STAR && self.ups == 0
    }

    pub fn negative(self) -> Self {
        debug_assert_ne!(self.ups, i32::MIN);
        Self { number: -self.number, ups: -self.ups, ..self }
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i32::MIN);
        let ups = ups.ok_or_else(|| Error::overflow("a multiple of up beyond 2^31"))?;
        Ok(Self { number: self.number.plus(other.number)?, ups, star: self.star ^ other.star })
    }

    #[inline]
    pub fn at_most(self, other: Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        let ups = i64::from(other.ups) - i64::from(self.ups);
        let star = self.star ^ other.star;
        match ups {
            0 => star == 0,
            // Up is confused with star, and greater than every other nimber.
            1 => star != 1,
            _ => ups > 0,
        }
    }

    /// The canonical options of one side.
    pub fn options(self, side: Side) -> Result<Vec<Self>> {
        if side == Side::Left {
            return self.left_options();
        }
        let mirrored = self.negative().left_options()?;
        Ok(mirrored.into_iter().map(Self::negative).collect())
    }

    fn left_options(self) -> Result<Vec<Self>> {
        let Self { number, ups, star } = self;
        Ok(match (ups, star) {
            // Left has no move in 0, -1, -2 and so on. From 3/8 she moves to 2/8, and from 3 to 2.
            (0, 0) if number.exponent() == 0 && number <= Dyadic::ZERO => vec![],
            (0, 0) => vec![number.plus(-number.grain())?.into()],
            (0, MOST_LISTED..) => return Err(too_many_options(star)),
            (0, _) => (0..star).map(|star| Self { star, ..self }).collect(),
            // `^*` is `{0,*|0}`, and `v*` is `{0|0,*}`.
            (1, 1) => vec![number.into(), Self { ups: 0, ..self }],
            (1.., _) | (-1, 1) => vec![number.into()],
            _ => vec![Self { number, ups: ups + 1, star: star ^ 1 }],
        })
    }

    /// The value, not a number, that has these canonical options, if there is one.
    pub fn with_options(left: &[Self], right: &[Self]) -> Option<Self> {
        let guess = Self::only_candidate(left, right)?;
        let fits = guess.has_options(Side::Left, left) && guess.has_options(Side::Right, right);
        fits.then_some(guess)
    }

    /// Reads the table of canonical forms backwards, from the shape of the options alone.
    fn only_candidate(left: &[Self], right: &[Self]) -> Option<Self> {
        let number = left.first()?.number;
        let (ups, star) = match (left, right) {
            ([left], [right]) if left.is_number() && !right.is_number() => {
                (right.ups.checked_add(1)?, right.star ^ 1)
            }
            ([left], [_]) if !left.is_number() => {
                (left.ups.checked_sub(1).filter(|&ups| ups != i32::MIN)?, left.star ^ 1)
            }
            ([_, _], [_]) => (1, 1),
            ([_], [_, _]) => (-1, 1),
            _ => (0, left.len() as u32),
        };
        Some(Self { number, ups, star })
    }

    /// Whether `given`, which are distinct, are the options of `side`.
    fn has_options(self, side: Side, given: &[Self]) -> bool {
        if self.ups == 0 {
            // If there are `star` distinct stars below `star`, they are all of them.
            let is_smaller_star =
                |it: &Self| it.number == self.number && it.ups == 0 && it.star < self.star;
            return given.len() == self.star as usize && given.iter().all(is_smaller_star);
        }
        self.options(side).is_ok_and(|options| {
            options.len() == given.len() && options.iter().all(|it| given.contains(it))
        })
    }

    /// The height of its game tree.
    pub fn birthday(self) -> u64 {
        let ups = u64::from(self.ups.unsigned_abs());
        // Each up takes a day and flips the lowest bit of the star, which leaves this one.
        let last_star = self.star ^ (ups % 2) as u32;
        // If that is `*0`, the last up was `^*`, which takes two days.
        let last_days = if ups > 0 && last_star == 0 { 1 } else { last_star.into() };
        self.number.birthday() + ups + last_days
    }
}

impl fmt::Display for Nus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            count @ 0..3 => f.write_str(&arrow.repeat(count as usize))?,
            count => write!(f, "{arrow}{count}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}
