//! Octal codes.

use std::{fmt, str::FromStr};

use grundy_core::{Error, Result};
use grundy_heap::{Families, HeapRule, Heaps, Leaves};

const MOST_DIGITS: usize = 1000;

const NAMED: [(&str, &str); 4] = [
    ("kayles", "0.77"),
    ("dawsons-chess", "0.137"),
    ("dawsons-kayles", "0.07"),
    ("officers", "0.6"),
];

/// An octal game. Digit k of its code says what taking k from a heap may leave: add 1 for nothing,
/// 2 for one heap and 4 for two. A 4 before the dot lets a heap be split without taking any.
///
/// It is read from a code of up to 1,000 digits, such as `0.77`, `.77` or `4.07`, or from `kayles`,
/// `dawsons-chess`, `dawsons-kayles` or `officers`. As a [`Game`](grundy_core::Game), a position is
/// any number of [`Heaps`].
///
/// ```
/// use grundy_heap::Table;
/// use grundy_octal::Octal;
///
/// let kayles = Table::nimbers("0.77".parse::<Octal>()?, 1000)?;
/// assert_eq!(kayles.period().map(|found| (found.preperiod, found.period)), Some((71, 12)));
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Octal {
    /// The digit before the dot, then the others up to the last that is not 0.
    digits: Vec<u8>,
}

impl HeapRule for Octal {
    fn name(&self) -> String {
        self.to_string()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        (0..=heap).zip(&self.digits).flat_map(move |(take, &digit)| {
            let rest = heap - take;
            let unsplit = digit & if rest == 0 { 1 } else { 2 } != 0;
            let parts = u64::from(!unsplit)..=if digit & 4 != 0 { rest / 2 } else { 0 };
            parts.map(move |part| [part, rest - part].into())
        })
    }

    /// The splits are declared even if there are none. That makes 0.33 an octal game and not the set
    /// {1, 2}, with the theorem that its checkpoints and survey rows were made by.
    fn families(&self) -> Option<Families> {
        let with_bit = |bit: u8| {
            let digits = (0..).zip(&self.digits).filter(|(_, digit)| *digit & bit != 0);
            Vec::from_iter(digits.map(|(take, _)| take))
        };
        let families = Families::new()
            .take_leaving(with_bit(1), Leaves::Nothing)
            .take_leaving(with_bit(2), Leaves::One)
            .take_leaving(with_bit(4), Leaves::Two);
        Some(families)
    }
}

impl FromStr for Octal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace(['\'', '’'], "").replace([' ', '_'], "-");
        let code = NAMED.iter().find(|named| named.0 == name).map_or(text.trim(), |named| named.1);
        let refuse = |reason: &str| {
            let shown: String = code.chars().take(40).collect();
            Err(Error::input(format!("`{shown}` is not an octal code: {reason}")))
        };
        let (first, rest) = match code.split_once(['.', '·']) {
            Some(("", "")) | None => return refuse("write it with a dot, as in 0.77"),
            Some(("" | "0", rest)) => (0, rest),
            Some(("4", rest)) => (4, rest),
            Some(_) => return refuse("only 0 or 4 can stand before the dot"),
        };
        if let Some(wrong) = rest.chars().find(|digit| !digit.is_digit(8)) {
            return refuse(&format!("`{wrong}` is not a digit from 0 to 7"));
        }
        let rest = rest.trim_end_matches('0');
        if rest.len() > MOST_DIGITS {
            return refuse(&format!("it has more than {MOST_DIGITS} digits"));
        }
        let digits: Vec<_> =
            [first].into_iter().chain(rest.bytes().map(|digit| digit - b'0')).collect();
        Ok(Self { digits })
    }
}

impl fmt::Display for Octal {
    /// One spelling for each code. Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        let rest = if self.digits.len() > 1 { &self.digits[1..] } else { &[0] };
        rest.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}
