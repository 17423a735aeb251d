//! The numbers among short games.

use std::{fmt, ops::Neg};

use grundy_core::{Error, Result};

const PLACES: u32 = 64;
const ONE: i128 = 1 << PLACES;

/// A fraction whose denominator is a power of two, up to 2^64, and whose size is at most 2^63.
/// A result outside that is an [`Error::Overflow`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// In units of 2^-64, and never `i128::MIN`. Packed, since every stored value has three.
#[repr(Rust, packed(8))]
pub struct Dyadic(i128);

fn checked(units: Option<i128>) -> Result<Dyadic> {
    units
        .filter(|&units| units != i128::MIN)
        .map(Dyadic)
        .ok_or_else(|| Error::overflow("a number beyond 2^63"))
}

fn too_fine() -> Error {
    Error::overflow("a denominator beyond 2^64")
}

impl Dyadic {
    /// 0.
    pub const ZERO: Self = Self(0);

    pub(crate) const LEAST_POSITIVE: Self = Self(1);

    /// `numerator / 2^exponent`.
    pub fn new(numerator: i128, exponent: u32) -> Result<Self> {
        let common = numerator.trailing_zeros().min(exponent);
        let places = PLACES
            .checked_sub(if numerator == 0 { 0 } else { exponent - common })
            .ok_or_else(too_fine)?;
        checked(numerator.unbounded_shr(common).checked_mul(1 << places))
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> i128 {
        self.0 >> (PLACES - self.exponent())
    }

    /// The power of two that is the denominator, in lowest terms.
    pub fn exponent(self) -> u32 {
        PLACES.saturating_sub({ self.0 }.trailing_zeros())
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        checked({ self.0 }.checked_add(other.0))
    }

    pub(crate) fn times(self, factor: i8) -> Result<Self> {
        checked({ self.0 }.checked_mul(factor.into()))
    }

    pub(crate) fn half(self) -> Result<Self> {
        if self.0 % 2 == 0 { Ok(Self(self.0 / 2)) } else { Err(too_fine()) }
    }

    pub(crate) fn floor(self) -> Result<Self> {
        checked(Some(self.0 & -ONE))
    }

    /// One over the denominator.
    pub(crate) fn grain(self) -> Self {
        Self(ONE >> self.exponent())
    }

    /// The day on which it is born.
    pub(crate) fn birthday(self) -> u64 {
        let whole = ({ self.0 }.unsigned_abs() >> PLACES) as u64;
        whole + u64::from(if self.exponent() == 0 { 0 } else { 1 + self.exponent() })
    }

    /// The simplest number between two limits, each given with whether it is itself allowed.
    pub(crate) fn simplest(low: Option<(Self, bool)>, high: Option<(Self, bool)>) -> Result<Self> {
        let least =
            low.map_or(Some(i128::MIN), |(low, allowed)| { low.0 }.checked_add((!allowed).into()));
        let most = high.map_or(i128::MAX, |(high, allowed)| high.0 - i128::from(!allowed));
        if most < 0 {
            let mirror =
                |limit: Option<(Self, bool)>| limit.map(|(limit, allowed)| (-limit, allowed));
            return Self::simplest(mirror(high), mirror(low)).map(Neg::neg);
        }
        let least = checked(least.map(|least| least.max(0)))?.0;
        let round_up =
            |places: u32| Some(least.checked_add((1 << places) - 1)? >> places << places);
        match (0..=PLACES).rev().map(round_up).find(|units| units.is_none_or(|units| units <= most))
        {
            Some(units) => checked(units),
            None => Err(too_fine()),
        }
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Self {
        Self(i128::from(integer) << PLACES)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{}", self.numerator()),
            exponent => write!(f, "{}/{}", self.numerator(), 1_u128 << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
