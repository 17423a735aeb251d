//! Whole numbers of any length.

use std::{fmt, str::FromStr};

use grundy_core::{Error, Result};
use num_bigint::BigUint;

/// The most decimal digits that a number in text may stand for.
const MOST_DIGITS: f64 = 100_000.0;

/// A whole number of any length: the size of a heap, or the value of a Nim heap.
///
/// It is read from `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6`, `4*10^6` or `10^40+7`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) BigUint);

impl Natural {
    /// The number, if it fits 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

/// For the crates of this workspace.
#[doc(hidden)]
impl Natural {
    /// The number with these bytes, the lowest first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }

    /// Its bytes, the lowest first.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The numbers in a list such as `3 4 5` or `[3, 4, 10^18]`.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        let is_between =
            |c: char| c.is_whitespace() || !c.is_ascii_digit() && ",;()[]{}\"'“”".contains(c);
        let read =
            |word: &str| word.parse::<u64>().map_or_else(|_| word.parse(), |it| Ok(it.into()));
        text.split(is_between).filter(|word| !word.is_empty()).map(read).collect()
    }
}

impl From<u64> for Natural {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl From<&Natural> for Natural {
    fn from(number: &Natural) -> Self {
        number.clone()
    }
}

enum Fault {
    Syntax,
    Negative,
    Fraction,
    TooLong,
}

fn digits(text: &str) -> Result<BigUint, Fault> {
    let text = text.trim();
    let digit = |c: char| c.is_ascii_digit();
    if text.len() as f64 > MOST_DIGITS {
        return Err(Fault::TooLong);
    }
    let tidy = text.starts_with(digit) && text.ends_with(digit);
    if !tidy || !text.chars().all(|c| digit(c) || c == '_') {
        return Err(Fault::Syntax);
    }
    text.parse().map_err(|_| Fault::Syntax)
}

fn power(base: BigUint, exponent: &str) -> Result<BigUint, Fault> {
    let exponent = u32::try_from(digits(exponent)?).map_err(|_| Fault::TooLong)?;
    let log = u64::try_from(&base).map_or(base.bits() as f64 * 0.302, |base| (base as f64).log10());
    if log * f64::from(exponent) > MOST_DIGITS {
        return Err(Fault::TooLong);
    }
    Ok(base.pow(exponent))
}

fn factor(text: &str) -> Result<BigUint, Fault> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(digits(base)?, exponent);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if text == mantissa && mantissa != whole {
        // 1.000 may well mean a thousand.
        return Err(digits(whole).and(digits(fraction)).err().unwrap_or(Fault::Fraction));
    }
    let scaled = digits(&format!("{whole}{fraction}"))? * power(10_u8.into(), exponent)?;
    let divisor = BigUint::from(10_u8).pow(fraction.trim().len() as u32);
    if &scaled % &divisor == BigUint::ZERO { Ok(scaled / divisor) } else { Err(Fault::Fraction) }
}

fn product(text: &str) -> Result<BigUint, Fault> {
    match text.split_once(['*', '×']) {
        Some((left, right)) => Ok(factor(left)? * factor(right)?),
        None => factor(text),
    }
}

fn sum(text: &str) -> Result<BigUint, Fault> {
    let text = text.trim().replace('−', "-").replace("e+", "e").replace("E+", "e");
    if let Some((left, right)) = text.split_once('-') {
        let right = product(right)?;
        let left = if left.is_empty() { return Err(Fault::Negative) } else { product(left)? };
        return if left < right { Err(Fault::Negative) } else { Ok(left - right) };
    }
    match text.split_once('+') {
        Some(("", number)) => product(number),
        Some((left, right)) => Ok(product(left)? + product(right)?),
        None => product(&text),
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        sum(text).map(Self).map_err(|fault| {
            let shown: String = text.chars().take(40).collect();
            Error::input(match fault {
                Fault::Syntax => format!(
                    "`{shown}` is not a size\n  hint: write 1000000, 1_000_000, 1e6, 10^6 or 2^20"
                ),
                Fault::Negative => format!("`{shown}` is negative, and a size cannot be"),
                Fault::Fraction => format!("`{shown}` is not a whole number"),
                Fault::TooLong => format!("`{shown}` has more than {MOST_DIGITS} digits"),
            })
        })
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_size_is_read() {
        for text in ["2500000", "2_500_000", "2.5e6", "25E+5", "25*10^5", "2^21+402848", "3e6-5e5"]
        {
            assert_eq!(text.parse(), Ok(Natural::from(2_500_000)), "{text}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        let cases = [
            ("", "not a size"),
            ("1,000", "not a size"),
            ("1e-3", "not a size"),
            ("-3", "negative"),
            ("1.000", "not a whole number"),
            ("1.25e1", "not a whole number"),
            ("10^10^10", "not a size"),
            ("9^999999999", "more than 100000 digits"),
        ];
        for (text, cause) in cases {
            let message = text.parse::<Natural>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
