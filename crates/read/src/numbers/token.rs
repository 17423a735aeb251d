//! One whole number.

use grundy_heap::Natural;

use crate::words::excerpt;

/// Whether a character stands between numbers.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[](){}\"'“”‘’\u{feff}\u{200b}".contains(c)
}

/// The number at the start of `text`, and its length.
#[inline]
pub fn token(text: &str) -> Result<(i64, usize), String> {
    if let Some((value, end)) = short(text.as_bytes())
        && matches!(text.as_bytes().get(end), None | Some(b' ' | b','))
    {
        return Ok((value, end));
    }
    let token = text.split(|c| is_separator(c) || c == '#').next().unwrap_or(text);
    integer(token).map(|value| (value, token.len()))
}

/// The value and length of an optional `-` and the digits after it, within 18 bytes.
#[inline(always)]
pub fn short(bytes: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let (mut end, mut value) = bytes[sign..].first_chunk().map_or((0, 0), leading_digits);
    end += sign;
    // Eighteen digits cannot overflow.
    while end < 18
        && let Some(digit @ 0..=9) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0'))
    {
        (end, value) = (end + 1, value * 10 + i64::from(digit));
    }
    (end > sign).then_some((if sign == 1 { -value } else { value }, end))
}

/// How many of eight bytes are digits before any other, and their value, without a branch on each.
#[inline]
fn leading_digits(bytes: &[u8; 8]) -> (usize, i64) {
    const EACH: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'));
    let above_nine = (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xf0);
    let count = above_nine.trailing_zeros() / 8;
    let digits = digits.checked_shl(64 - 8 * count).unwrap_or(0);
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (count as usize, ((fours & 0xffff) * 10_000 + (fours >> 32)) as i64)
}

/// A signed 64-bit integer in any spelling.
pub fn integer(token: &str) -> Result<i64, String> {
    if let Ok(value) = token.parse() {
        return Ok(value);
    }
    let negated = token.strip_prefix(['-', '−', '–']);
    let mut digits = negated.unwrap_or(token.strip_prefix('+').unwrap_or(token));
    // Spreadsheets write 5.0 or 5.00, but 5.000 may be five thousand.
    if let Some((whole, zeros)) = digits.split_once('.')
        && zeros.len() != 3
        && zeros.bytes().all(|byte| byte == b'0')
    {
        digits = whole;
    }
    let arithmetic = digits.to_lowercase().replace("e+", "e").contains(['-', '−', '+']);
    let size = digits.parse::<Natural>().ok().filter(|_| !arithmetic);
    let size = size.ok_or_else(|| format!("{} is not a whole number", excerpt(token)))?;
    let value =
        size.to_u64().map(i128::from).map(|size| if negated.is_some() { -size } else { size });
    value
        .and_then(|value| value.try_into().ok())
        .ok_or_else(|| format!("{} does not fit in 64 bits", excerpt(token)))
}
