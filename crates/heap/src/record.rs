//! Some of a table's values as the payload of a checkpoint's record: the first heap, the count,
//! the bits in each value, and the values.

use std::ops::Range;

use crate::engine::{Values, by_width};

/// The bytes before the values.
const PREFIX: usize = 13;

pub(crate) fn encode(values: &Values, heaps: Range<usize>) -> Vec<u8> {
    let mut record = Vec::with_capacity(PREFIX + 8 + heaps.len() * values.width() / 8);
    record.extend((heaps.start as u64).to_le_bytes());
    record.extend((heaps.len() as u32).to_le_bytes());
    record.push(values.width() as u8);
    by_width!(values,
        bits => {
            for first in heaps.clone().step_by(64) {
                record.extend(bits.wins_from(first).to_le_bytes());
            }
            record.truncate(PREFIX + heaps.len().div_ceil(8));
        },
        cells => record.extend(cells[heaps].iter().flat_map(|cell| cell.to_le_bytes())));
    record
}

/// A payload that is well formed.
pub(crate) struct Record<'a> {
    pub first: u64,
    pub count: usize,
    pub width: u8,
    bytes: &'a [u8],
}

impl<'a> Record<'a> {
    pub fn decode(payload: &'a [u8]) -> Option<Self> {
        let (first, rest) = payload.split_first_chunk()?;
        let (count, rest) = rest.split_first_chunk()?;
        let (&width, bytes) = rest.split_first()?;
        let count = u32::from_le_bytes(*count);
        let sound = matches!(width, 1 | 8 | 16 | 32)
            && bytes.len() as u64 == (u64::from(count) * u64::from(width)).div_ceil(8);
        sound.then_some(Self {
            first: u64::from_le_bytes(*first),
            count: count as usize,
            width,
            bytes,
        })
    }

    /// The same values, for the heaps from `first` on.
    pub fn moved_to(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// The value of the heap `index` places after the first.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self.width {
            1 => (self.bytes[index / 8] >> (index % 8) & 1).into(),
            8 => self.bytes[index].into(),
            16 => u16::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            _ => u32::from_le_bytes(self.bytes.as_chunks().0[index]),
        }
    }

    /// A value as wide as the widest.
    pub fn widest(&self) -> u32 {
        if self.width <= 8 {
            0
        } else {
            (0..self.count).fold(0, |all, index| all | self.get(index))
        }
    }

    /// Appends all but the first `skipped` values.
    pub fn append_to(&self, values: &mut Values, skipped: usize) {
        match values {
            Values::U8(cells) if self.width == 8 => cells.extend(&self.bytes[skipped..]),
            _ => (skipped..self.count).for_each(|index| values.push(self.get(index))),
        }
    }
}
