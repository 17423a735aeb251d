//! A table's values, in the narrowest form that holds them.

use std::collections::TryReserveError;

use fearless_simd::{Simd, prelude::*, u8x64, u16x32, u32x16};

/// An integer type in which values are stored.
pub trait Cell: SimdIntElement + Default + Ord + Send + Sync + Into<u32> {
    /// The largest value that fits.
    const MOST: u32;
    /// How many fill a 64-byte vector.
    const LANES: usize = 64 / size_of::<Self>();
    /// A 64-byte vector of them.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// `value`, which must fit.
    fn narrow(value: u32) -> Self;

    /// The value as an index.
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// A bit for each of 64 cells, set where it equals `value`.
    #[inline(always)]
    fn matches<S: Simd>(simd: S, cells: &[Self; 64], value: Self) -> u64 {
        let mut bits = 0;
        for (number, part) in cells.chunks_exact(Self::LANES).enumerate() {
            let equal =
                Self::Vector::from_slice(simd, part).simd_eq(Self::Vector::splat(simd, value));
            bits |= equal.to_bitmask() << (number * Self::LANES);
        }
        bits
    }
}

macro_rules! cells {
    ($($type:ty: $vector:ident),*) => {$(
        impl Cell for $type {
            const MOST: u32 = <$type>::MAX as u32;
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn narrow(value: u32) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
        }
    )*};
}

cells!(u8: u8x64, u16: u16x32, u32: u32x16);

/// A list of bits. Those past its length are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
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

/// Evaluates one expression for bits, or another for the vector of whichever [`Cell`] is in use.
#[doc(hidden)]
#[macro_export]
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
        by_width!(self, bits => bits.get(heap), cells => cells[heap].index() as u32)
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
        by_width!(self, bits => bits.push(value != 0), cells => cells.push(Cell::narrow(value)));
    }

    /// Makes the cells wide enough for `value`.
    #[inline]
    pub fn widen_for(&mut self, value: u32) {
        if let Self::U8(cells) = self
            && value > u8::MOST
        {
            *self = Self::U16(cells.iter().map(|&cell| cell.into()).collect());
        }
        if let Self::U16(cells) = self
            && value > u16::MOST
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
