//! A table's values, in the narrowest form that holds them.

use std::collections::TryReserveError;

/// A list of bits. Those past its length are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "nothing asks")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The bits, 64 to a word, lowest first.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Replaces the last partial word, if there is one, by `words`, and keeps `len` bits.
    pub fn extend_words(&mut self, words: impl IntoIterator<Item = u64>, len: usize) {
        self.words.truncate(self.len / 64);
        self.words.extend(words.into_iter().take(len.div_ceil(64) - self.len / 64));
        self.len = len;
        if let Some(partial) = self.words.get_mut(len / 64) {
            *partial &= (1 << (len % 64)) - 1;
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> u32 {
        (self.words[index / 64] >> (index % 64) & 1) as u32
    }

    fn push(&mut self, bit: bool) {
        self.words.resize(self.len / 64 + 1, 0);
        self.words[self.len / 64] |= u64::from(bit) << (self.len % 64);
        self.len += 1;
    }
}

/// The values of heaps 0, 1, 2 and so on.
#[derive(Clone, Debug)]
pub enum Values {
    /// Wins and losses, a bit each.
    Bits(Bits),
    /// Values below 2^8.
    U8(Vec<u8>),
    /// Values below 2^16.
    U16(Vec<u16>),
    /// Any values.
    U32(Vec<u32>),
}

/// Evaluates one expression for bits, or another for the vector of whichever type is in use.
macro_rules! by_width {
    ($values:expr, $bits:pat => $of_bits:expr, $cells:ident => $of_cells:expr) => {
        match $values {
            $crate::engine::Values::Bits($bits) => $of_bits,
            $crate::engine::Values::U8($cells) => $of_cells,
            $crate::engine::Values::U16($cells) => $of_cells,
            $crate::engine::Values::U32($cells) => $of_cells,
        }
    };
}

pub(crate) use by_width;

/// A cell of any width as a value.
#[inline(always)]
pub(crate) fn widen(cell: impl Into<u32>) -> u32 {
    cell.into()
}

impl Values {
    /// An empty list, of bits if it is for outcomes.
    pub fn new(outcomes: bool) -> Self {
        if outcomes { Self::Bits(Bits::default()) } else { Self::U8(Vec::new()) }
    }

    /// How many values there are.
    #[inline]
    pub fn len(&self) -> usize {
        by_width!(self, bits => bits.len, cells => cells.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of a heap below [`len`](Self::len).
    #[inline]
    pub fn get(&self, heap: usize) -> u32 {
        by_width!(self, bits => bits.get(heap), cells => widen(cells[heap]))
    }

    /// The bits that each value takes.
    #[inline]
    pub fn width(&self) -> usize {
        match self {
            Self::Bits(_) => 1,
            Self::U8(_) => 8,
            Self::U16(_) => 16,
            Self::U32(_) => 32,
        }
    }

    /// Appends a value, widening the list if it must. A list of bits records whether it is not 0.
    #[inline]
    pub fn push(&mut self, value: u32) {
        self.widen_for(value);
        by_width!(self, bits => bits.push(value != 0), cells => cells.push(value as _));
    }

    /// Makes the cells wide enough for `value`.
    #[inline]
    fn widen_for(&mut self, value: u32) {
        if let Self::U8(cells) = self
            && value > u8::MAX.into()
        {
            *self = Self::U16(cells.iter().map(|&cell| cell.into()).collect());
        }
        if let Self::U16(cells) = self
            && value > u16::MAX.into()
        {
            *self = Self::U32(cells.iter().map(|&cell| cell.into()).collect());
        }
    }

    /// Makes room for `len` values in all.
    pub(crate) fn reserve(&mut self, len: usize) -> Result<(), TryReserveError> {
        let more = len.saturating_sub(self.len());
        by_width!(self, bits => bits.words.try_reserve_exact(more / 64), cells => cells.try_reserve_exact(more))
    }
}
