//! The sizes of heaps as text.

use std::fmt::Display;

use grundy_core::{Error, Result};
use grundy_heap::Natural;

/// The largest size that is read. Five times its square fits 128 bits, as Wythoff's game needs.
const LARGEST: u64 = 1 << 62;

/// One size or more, as in `3,4,1` or `[10^18 7]`.
pub(super) fn read(text: &str) -> Result<Vec<u64>> {
    let size = |size: Natural| {
        let too_large = || Error::input("a heap may have at most 2^62, which is about 4.6e18");
        size.to_u64().filter(|&size| size <= LARGEST).ok_or_else(too_large)
    };
    // The place of a size has a meaning, so a gap cannot be passed over.
    let cells = text.trim_end_matches([',', ';', ' ']).split([',', ';']);
    if !text.trim().is_empty() && cells.into_iter().any(|cell| cell.trim().is_empty()) {
        return Err(Error::input("a size is missing before a comma"));
    }
    match Natural::list(text)? {
        sizes if sizes.is_empty() => Err(Error::input("no heaps were given\n  hint: write 10,20")),
        sizes => sizes.into_iter().map(size).collect(),
    }
}

/// Just two sizes. An error says what they are `meant` to be.
pub(super) fn read_pair(text: &str, meant: &str) -> Result<(u64, u64)> {
    match read(text)?[..] {
        [first, second] => Ok((first, second)),
        _ => Err(Error::input(meant)),
    }
}

pub(super) fn write(sizes: &[impl Display]) -> String {
    Vec::from_iter(sizes.iter().map(ToString::to_string)).join(",")
}

/// A size takes two bytes if both of a pair fit those.
pub(super) fn pair_bytes((a, b): (u64, u64)) -> Vec<u8> {
    let len = if a.max(b) <= u16::MAX.into() { 2 } else { 8 };
    [&a.to_le_bytes()[..len], &b.to_le_bytes()[..len]].concat()
}
