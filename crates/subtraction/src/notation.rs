//! Subtraction sets as text.

use std::{fmt, str::FromStr};

use grundy_core::{Error, Result};
use grundy_heap::{Natural, families::Run};

use crate::{Amounts, Subtraction};

const NAMED: [(&str, Amounts); 5] = [
    ("squares", Amounts::Squares),
    ("cubes", Amounts::Cubes),
    ("primes", Amounts::Primes),
    ("fibonacci", Amounts::Fibonacci),
    ("nim", Amounts::All),
];

fn amount(text: &str) -> Result<u64> {
    let too_large = || Error::input(format!("the move `{text}` does not fit in 64 bits"));
    text.parse::<Natural>()?.to_u64().ok_or_else(too_large)
}

fn run(text: &str) -> Result<Run> {
    // 1-3 would otherwise be read as a difference.
    if let Some((low, high)) = text.split_once(['-', '–'])
        && low.parse::<u64>().is_ok()
    {
        return Err(Error::input(format!(
            "`{text}` is not a move\n  hint: write a range as {low}..{high}"
        )));
    }
    if text.len() > 1 && text.starts_with('0') && !text.contains('.') {
        return Err(Error::input(format!(
            "the move `{text}` starts with 0\n  hint: a comma separates moves, so write 1000, \
             not 1,000; for an octal game, write 0.77 with a dot"
        )));
    }
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    if low.is_empty() || high.is_empty() {
        return Err(Error::input(format!("the range `{text}` needs both of its ends")));
    }
    match (amount(low)?, amount(high.trim_start_matches('='))?) {
        (low, high) if low > high => {
            Err(Error::input(format!("the range `{text}` runs backwards")))
        }
        run => Ok(run),
    }
}

impl FromStr for Subtraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrapping = |c: char| c.is_whitespace() || "{}[]()\"'".contains(c);
        let text = text.trim_matches(wrapping).to_lowercase();
        if let Some((_, amounts)) = NAMED.iter().find(|(name, _)| *name == text) {
            return Ok(Self(amounts.clone()));
        }
        if let Some(base) = text.strip_prefix("powers") {
            return match base.strip_prefix(':').map(amount).transpose()? {
                Some(base @ 2..) => Ok(Self(Amounts::Powers(base))),
                _ => Err(Error::input("`powers` needs a base of at least 2, as in powers:2")),
            };
        }
        if text.starts_with(char::is_alphabetic) {
            let (shown, names) = (String::from_iter(text.chars().take(40)), NAMED.map(|it| it.0));
            let hint = format!("write amounts such as 1,4,5, or powers:2, {}", names.join(", "));
            return Err(Error::input(format!(
                "`{shown}` is not a subtraction set\n  hint: {hint}"
            )));
        }
        let text = text.replace(" ..", "..").replace(".. ", "..");
        let items = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let runs = items.filter(|item| !item.is_empty()).map(run).collect::<Result<_>>()?;
        Amounts::finite(runs).map(Self)
    }
}

impl fmt::Display for Subtraction {
    /// One spelling for each set. Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = match &self.0 {
            Amounts::Finite(runs) => runs,
            Amounts::Powers(base) => return write!(f, "powers:{base}"),
            named => {
                return NAMED
                    .iter()
                    .filter(|it| it.1 == *named)
                    .try_for_each(|it| f.write_str(it.0));
            }
        };
        for (index, &(low, high)) in runs.iter().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            match high - low {
                0 => write!(f, "{comma}{low}")?,
                1 => write!(f, "{comma}{low},{high}")?,
                _ => write!(f, "{comma}{low}..{high}")?,
            }
        }
        Ok(())
    }
}
