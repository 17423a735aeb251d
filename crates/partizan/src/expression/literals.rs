//! Numbers, ups and stars in an expression.

use grundy_core::{Error, Result};

use super::{Step, parser::Parser};
use crate::{Dyadic, forms::Nus};

impl Parser<'_> {
    fn integer<T: std::str::FromStr>(&mut self, default: T) -> Result<T> {
        let digits = self.run(|c| c.is_ascii_digit());
        let too_large =
            |_| Error::overflow(format!("the number at column {}", self.place - digits.len() + 1));
        if digits.is_empty() { Ok(default) } else { digits.parse().map_err(too_large) }
    }

    /// A number, arrows and a star, such as `-1/2^3*2` or `3/4v[3]*`, and perhaps a tiny, as in
    /// `2Tiny(2)`. The minus belongs to the number alone.
    pub(super) fn literal(&mut self) -> Result<()> {
        let number = self.number()?;
        let arrow = self.at(0).filter(|c| "^v".contains(*c));
        let arrows = arrow.map_or(0, |arrow| self.run(|c| c == arrow).len());
        let has_power = arrows == 1 && matches!(self.at(0), Some('[' | '<'));
        let count = match arrows {
            _ if has_power => self.power_of_up().map(|()| 0)?,
            1 => self.integer(1)?,
            _ => i32::try_from(arrows).unwrap_or(i32::MAX),
        };
        let is_down = arrow == Some('v');
        self.steps.extend((has_power && is_down).then_some(Step::Negate));
        let starred = self.at(0) == Some('*');
        self.place += usize::from(starred);
        let star = if starred { self.integer(1)? } else { 0 };
        self.steps.push(Step::Nus(Nus { number, ups: if is_down { -count } else { count }, star }));
        self.steps.extend(has_power.then_some(Step::Attach));

        let word = self.text[self.place..].iter().take(4).map(char::to_ascii_lowercase);
        if matches!(String::from_iter(word).as_str(), "tiny" | "miny") {
            self.call()?;
            self.steps.push(Step::Attach);
        }
        Ok(())
    }

    /// What follows the arrow of `^<n>`, which is `{0 | *:(1 - n)}`, or of `^[n]`, which is the sum of
    /// the first n of those, and equals `*:n + *`.
    fn power_of_up(&mut self) -> Result<()> {
        let is_sum = self.at(0) == Some('[');
        self.place += 1;
        let start = self.place;
        let power = self.integer(0_i32)?;
        if power == 0 && (!is_sum || self.place == start) {
            self.place = start;
            return self.fail("expected a whole number above 0");
        }
        let star = || Step::Nus(Nus { star: 1, ..Nus::default() });
        let whole = |number: i32| Step::Nus(Dyadic::from(number).into());
        self.steps.extend(match is_sum {
            true => [star(), whole(power), Step::OrdinalSum, star(), Step::Attach],
            false => [whole(0), star(), whole(1 - power), Step::OrdinalSum, Step::Game(1, 1)],
        });
        self.expect(if is_sum { ']' } else { '>' })
    }

    fn number(&mut self) -> Result<Dyadic> {
        let (start, negative) = (self.place, self.eat('-'));
        let (mut numerator, mut denominator) = (self.integer(0_i128)?, 1_i128);
        if let (true, Some(mark @ ('/' | '.'))) =
            (self.place > start && !self.is_at_method(), self.at(0))
        {
            self.place += 1;
            let digits = self.place;
            denominator = self.integer(0)?;
            if self.place == digits || mark == '/' && denominator == 0 {
                self.place = digits;
                return self.fail(if mark == '/' {
                    "expected a denominator above 0"
                } else {
                    "expected a digit"
                });
            } else if mark == '.' {
                let scale = 10_i128.checked_pow((self.place - digits) as u32);
                let scaled = scale
                    .and_then(|scale| numerator.checked_mul(scale)?.checked_add(denominator))
                    .zip(scale);
                (numerator, denominator) =
                    scaled.ok_or_else(|| Error::overflow("so long a decimal"))?;
            }
        }
        let exponent = denominator.trailing_zeros();
        if numerator % (denominator >> exponent) != 0 {
            let shown: String = self.text[start..self.place].iter().collect();
            self.place = start;
            return self
                .fail(format!("{shown} is not a short game: its denominator is not a power of 2"));
        }
        Dyadic::new(numerator / (denominator >> exponent) * if negative { -1 } else { 1 }, exponent)
    }
}
