//! Short numbers as text, all digits at once. Tables and lines of play are mostly these.

/// The least number that has too many digits for a 64-bit word.
pub const LIMIT: u32 = 100_000_000;

/// Appends a positive number below [`LIMIT`].
///
/// The word is cut into two lanes of four digits, four of two, and then eight of one. Each step
/// divides all lanes at once, by multiplying with a reciprocal that is exact for values so small.
#[inline(always)]
pub fn append(text: &mut Vec<u8>, number: u32) {
    debug_assert!((1..LIMIT).contains(&number));
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;
    let leading_zeros = digits.trailing_zeros() as usize / 8;
    let characters = digits >> (8 * leading_zeros) | u64::from_le_bytes([b'0'; 8]);
    text.extend_from_slice(&characters.to_le_bytes());
    text.truncate(text.len() - leading_zeros);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_group_of_four_digits_is_written_as_the_standard_library_does() {
        for group in 1..10_000 {
            for number in [group, group * 10_000, group * 10_001, LIMIT - group] {
                let mut text = b"x".to_vec();
                append(&mut text, number);
                assert_eq!(text, format!("x{number}").as_bytes());
            }
        }
    }
}
