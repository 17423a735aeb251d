//! A number, ups and a star: the commonest values, kept compact however large they are.

use std::fmt;

use grundy_core::{Error, Result};

use crate::{Dyadic, Side};

/// Only a star below this has its options listed, or is added to a game that is not a [`Nus`].
pub(super) const MOST_LISTED: u32 = 10_000;

/// From this star up, reasoning about sets of stars is cheaper than listing options.
pub(super) const LARGE_STAR: u32 = 8;

pub(super) fn too_many_options(star: u32) -> Error {
    Error::overflow(format!("the list of options of *{star}"))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Nus {
    pub number: Dyadic,
    /// Never `i32::MIN`.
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
    pub fn is_wide(self) -> bool {
        self.star >= LARGE_STAR && self.ups == 0
    }

    pub fn negative(self) -> Self {
        Self { number: -self.number, ups: -self.ups, ..self }
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i32::MIN);
        let ups = ups.ok_or_else(|| Error::overflow("a multiple of up beyond 2^31"))?;
        Ok(Self { number: self.number.plus(other.number)?, ups, star: self.star ^ other.star })
    }

    #[inline]
    pub fn at_most(self, other: Self) -> bool {
        match (i64::from(other.ups) - i64::from(self.ups), self.star ^ other.star) {
            _ if self.number != other.number => self.number < other.number,
            (0, star) => star == 0,
            // Up is confused with star, and greater than every other nimber.
            (1, star) => star != 1,
            (ups, _) => ups > 0,
        }
    }

    pub fn options(self, side: Side) -> Result<Vec<Self>> {
        let Self { number, ups, star } = self;
        if side == Side::Right {
            return Ok(self
                .negative()
                .options(Side::Left)?
                .into_iter()
                .map(Self::negative)
                .collect());
        }
        Ok(match (ups, star) {
            (0, 0) if number.exponent() == 0 && number <= Dyadic::ZERO => vec![],
            (0, 0) => vec![number.plus(-number.grain())?.into()],
            (0, MOST_LISTED..) => return Err(too_many_options(star)),
            (0, _) => (0..star).map(|star| Self { star, ..self }).collect(),
            (1, 1) => vec![number.into(), Self { ups: 0, ..self }],
            (1.., _) | (-1, 1) => vec![number.into()],
            _ => vec![Self { number, ups: ups + 1, star: star ^ 1 }],
        })
    }

    /// The one value, not a number, that could have these canonical options.
    pub fn with_options(left: &[Self], right: &[Self]) -> Option<Self> {
        let number = left.first()?.number;
        let (ups, star) = match (left, right) {
            ([one], [other]) if one.is_number() && !other.is_number() => {
                (other.ups.checked_add(1)?, other.star ^ 1)
            }
            ([one], [other]) if !one.is_number() => {
                (one.ups.checked_sub(1).filter(|&ups| ups != i32::MIN)?, one.star ^ 1)
            }
            ([_, _], [_]) => (1, 1),
            ([_], [_, _]) => (-1, 1),
            _ => (0, left.len() as u32),
        };
        let guess = Self { number, ups, star };
        let fits = |side, given: &[Self]| match (ups, guess.options(side)) {
            // Canonical options are distinct, so this many stars below `star` are all of them.
            (0, _) => {
                given.len() == star as usize
                    && given.iter().all(|it| it.number == number && it.ups == 0 && it.star < star)
            }
            (_, options) => options.is_ok_and(|options| {
                options.len() == given.len() && options.iter().all(|it| given.contains(it))
            }),
        };
        (fits(Side::Left, left) && fits(Side::Right, right)).then_some(guess)
    }

    pub fn birthday(self) -> u64 {
        let rest = match u64::from(self.ups.unsigned_abs()) {
            0 => self.star.into(),
            // Each up takes a day and flips the star, down to ^*, which is born on day 2, or to a star.
            ups => match self.star ^ (ups % 2) as u32 {
                0 => ups + 1,
                star => ups + u64::from(star),
            },
        };
        self.number.birthday() + rest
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
