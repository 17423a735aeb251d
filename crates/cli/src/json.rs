//! JSON that survives a reader whose numbers are doubles, such as jq or Node.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

/// A double holds every integer up to this.
const EXACT: u128 = 1 << 53;

/// Writes `value` on one line. An integer beyond 2^53 is given again as a string, under its key
/// with `_text` added.
pub fn write(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, WithText::default()))?)
}

/// Whether an integer needs a `_text` key.
#[inline]
pub fn is_inexact(integer: i128) -> bool {
    integer.unsigned_abs() > EXACT
}

#[derive(Default)]
struct WithText {
    /// The key whose value comes next, and nothing inside a list.
    key: String,
    in_key: bool,
}

impl WithText {
    #[inline]
    fn integer<W: Write + ?Sized>(&self, out: &mut W, digits: &str) -> io::Result<()> {
        /// No integer with fewer characters is beyond 2^53.
        const LONG: usize = 16;

        out.write_all(digits.as_bytes())?;
        if digits.len() >= LONG && !self.key.is_empty() && digits.parse().map_or(true, is_inexact) {
            write!(out, r#","{}_text":"{digits}""#, self.key)?;
        }
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<W: Write + ?Sized>(&mut self, out: &mut W, value: $type) -> io::Result<()> {
            self.integer(out, itoa::Buffer::new().format(value))
        }
    )*};
}

impl Formatter for WithText {
    integers!(write_i64: i64, write_u64: u64, write_i128: i128, write_u128: u128);

    /// The only raw JSON in an answer is an integer of more than 128 bits.
    fn write_raw_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        digits: &str,
    ) -> io::Result<()> {
        self.integer(out, digits)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.key.clear();
        self.in_key = true;
        out.write_all(if first { b"" } else { b"," })
    }

    fn end_object_key<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_key = false;
        Ok(())
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.in_key {
            self.key.push_str(text);
        }
        out.write_all(text.as_bytes())
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.key.clear();
        out.write_all(if first { b"" } else { b"," })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_keyed_integers_beyond_a_double_get_text() {
        let inner = std::collections::BTreeMap::from([("c", -(1_i64 << 53) - 1), ("d", 1 << 53)]);
        let value = std::collections::BTreeMap::from([("b", (inner, u64::MAX))]);
        let mut text = Vec::new();
        write(&mut text, &value).unwrap();
        assert_eq!(
            String::from_utf8(text).unwrap(),
            r#"{"b":[{"c":-9007199254740993,"c_text":"-9007199254740993","d":9007199254740992},18446744073709551615]}"#
        );
    }
}
