//! A table's values, in the narrowest form that holds them.

use std::{collections::TryReserveError, ops::Range};

use super::Bits;

/// How many cells are widened before the memory of the narrow ones is given back.
const WIDENED_AT_ONCE: usize = 1 << 18;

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
        by_width!(self, bits => bits.len(), cells => cells.len())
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

    /// The largest value from heap `first` on, or 0 if there is none.
    pub fn largest_from(&self, first: usize) -> u32 {
        by_width!(self,
            bits => (first..bits.len()).any(|heap| bits.get(heap) == 1).into(),
            cells => widen(cells[first..].iter().copied().fold(0, Ord::max)))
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

    /// The bits that each value would take if `value` were among them.
    #[inline]
    pub fn width_with(&self, value: u64) -> usize {
        match (self.width(), value) {
            (width @ 1, _) | (width, ..0x100) => width,
            (width, ..0x1_0000) => width.max(16),
            _ => 32,
        }
    }

    /// Appends a value if the cells are wide enough for it, and returns whether they are.
    /// A list of bits records whether it is not 0.
    #[inline]
    pub fn try_push(&mut self, value: usize) -> bool {
        by_width!(self,
            bits => {
                bits.push(value != 0);
                true
            },
            cells => value.try_into().map(|cell| cells.push(cell)).is_ok())
    }

    /// Appends a value, widening the list if it must.
    #[inline]
    pub fn push(&mut self, value: u32) {
        while !self.try_push(value as usize) {
            self.set_width(2 * self.width());
        }
    }

    /// The bytes that the values take.
    pub(crate) fn bytes(&self) -> usize {
        self.len().div_ceil(8) * self.width()
    }

    /// Appends the values at some places of another list, widening this one if it must.
    pub(crate) fn append(&mut self, other: &Self, places: Range<usize>) {
        match (&mut *self, other) {
            (Self::Bits(ours), Self::Bits(theirs)) => ours.append(theirs, places),
            (Self::U8(ours), Self::U8(theirs)) => ours.extend_from_slice(&theirs[places]),
            (Self::U16(ours), Self::U16(theirs)) => ours.extend_from_slice(&theirs[places]),
            _ => places.for_each(|place| self.push(other.get(place))),
        }
    }

    /// The values at some places, in the narrowest form that holds them.
    pub(crate) fn part(&self, places: Range<usize>) -> Self {
        let mut part = Self::new(self.width() == 1);
        part.append(self, places);
        part
    }

    /// Appends the values at some places to a plain list, with any above `cap` as that.
    pub(crate) fn list(&self, places: Range<usize>, cap: u32, list: &mut Vec<u64>) {
        by_width!(self,
            bits => list.extend(places.map(|place| u64::from(bits.get(place)))),
            cells => list.extend(cells[places].iter().map(|&it| u64::from(cap.min(widen(it))))));
    }

    /// Removes some values. Bits are removed only in whole words.
    pub(crate) fn cut(&mut self, places: Range<usize>) {
        by_width!(self, bits => bits.cut(places), cells => drop(cells.drain(places)));
    }

    /// Goes back to an earlier length and width.
    pub(crate) fn restore(&mut self, len: usize, width: usize) {
        by_width!(self, bits => bits.set_len(len), cells => {
            cells.truncate(len);
            cells.shrink_to_fit();
        });
        if width != self.width() {
            self.set_width(width);
        }
    }

    /// Moves the values, which must fit, to cells of `width` bits.
    #[cold]
    fn set_width(&mut self, width: usize) {
        by_width!(self, _ => {}, cells => *self = match width {
            8 => Self::U8(convert(cells, |value| value as u8)),
            16 => Self::U16(convert(cells, |value| value as u16)),
            _ => Self::U32(convert(cells, |value| value)),
        })
    }

    /// Makes room for `len` values in all.
    pub(crate) fn reserve(&mut self, len: usize) -> Result<(), TryReserveError> {
        let more = len.saturating_sub(self.len());
        by_width!(self, bits => bits.reserve(len), cells => cells.try_reserve_exact(more))
    }
}

/// Empties `old` into cells of another type. Zeroed memory is not resident until it is written, and
/// `old` shrinks as it is read from its end, so the two never take much more than the larger.
fn convert<T: Copy + Into<u32>, U: Copy + Default>(
    old: &mut Vec<T>,
    cell: impl Fn(u32) -> U,
) -> Vec<U> {
    let mut new = vec![U::default(); old.len() + 1];
    // The place that this frees is for the value that needs the wider cells.
    new.pop();
    while !old.is_empty() {
        let start = old.len().saturating_sub(WIDENED_AT_ONCE);
        for (new, old) in new[start..].iter_mut().zip(old.drain(start..)) {
            *new = cell(old.into());
        }
        old.shrink_to_fit();
    }
    new
}
