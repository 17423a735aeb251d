//! Positions as bytes. Checkpoints hold these, so they must never change.

/// The bytes of `size`, and then those of `number` from the lowest to the last that is not 0.
///
/// With its size in every position, a board can never take the checkpoint of another.
pub(crate) fn of_number(size: &[u8], number: u128) -> Vec<u8> {
    let len = (u128::BITS - number.leading_zeros()).div_ceil(8);
    [size, &number.to_le_bytes()[..len as usize]].concat()
}
