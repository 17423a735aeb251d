//! Shorter names for values whose class is known.
//!
//! Whether a value is rare fixes any one of the mask's bits in it, given the others. So that bit can
//! be left out, and what remains is the value's *code*. The code of an XOR is the XOR of the codes,
//! and a set of codes is half as long as a set of values.
//!
//! **A case.** Under the mask `0b11000`, bit 3 is left out. The common value `0b10101` and the rare
//! value `0b11101` both have the code `0b1101`.
//!
//! The bit is never among the lowest three, so eight neighbouring codes stand for values of the same
//! two octets. If the mask has no other bit, a code is the value itself.

use crate::engine::Mask;

#[derive(Clone, Copy, Debug)]
pub(super) struct Codes {
    /// The bits below the one that is left out.
    low: usize,
}

impl Codes {
    pub fn new(mask: Mask) -> Self {
        // No value of the sparse method has more than 16 bits.
        Self { low: (1 << (mask.bits & !7).trailing_zeros().min(16)) - 1 }
    }

    #[inline(always)]
    pub fn of(self, value: usize) -> usize {
        value & self.low | value >> 1 & !self.low
    }

    /// As [`of`](Self::of), in a form that becomes narrow vector code.
    #[inline(always)]
    pub fn of_cell(self, value: u16) -> u16 {
        let low = self.low as u16;
        value & low | value >> 1 & !low
    }

    /// The least value whose code is `code` or more.
    pub fn first_value(self, code: usize) -> usize {
        code & self.low | (code & !self.low) << 1
    }

    /// One more than the largest code of a value below `end`, which is not 0.
    pub fn end(self, end: usize) -> usize {
        let last = end - 1;
        let has_the_bit = last & (self.low + 1) != 0;
        self.of(if has_the_bit { last | self.low } else { last }) + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_agree_with_trying_every_value() {
        for bits in [0, 5, 13, 0b11_0000, 0b1000_0001] {
            let codes = Codes::new(Mask { bits, flipped: None });
            for number in 1..300 {
                let largest = (0..number).map(|value| codes.of(value)).max().unwrap();
                assert_eq!(codes.end(number), largest + 1);
                let first = (0..).find(|&value| codes.of(value) >= number);
                assert_eq!(Some(codes.first_value(number)), first);
                assert_eq!(usize::from(codes.of_cell(number as u16)), codes.of(number));
            }
        }
    }
}
