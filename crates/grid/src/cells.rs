//! The values of a table, in the narrowest cells that are sure to hold them.

use std::{
    collections::TryReserveError,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

pub enum Cells {
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    /// Atomic, so that threads can fill some while they read others.
    Words(Vec<AtomicU32>),
}

/// Evaluates one expression for the list inside, whatever its type.
macro_rules! any_width {
    ($cells:expr, |$list:ident| $body:expr) => {
        match $cells {
            Cells::Bytes($list) => $body,
            Cells::Halves($list) => $body,
            Cells::Words($list) => $body,
        }
    };
}

pub trait Cell {
    /// `value` must fit.
    fn of(value: u32) -> Self;
    fn value(&self) -> u32;
}

impl Cell for u8 {
    #[inline]
    fn of(value: u32) -> Self {
        value as Self
    }
    #[inline]
    fn value(&self) -> u32 {
        (*self).into()
    }
}

impl Cell for u16 {
    #[inline]
    fn of(value: u32) -> Self {
        value as Self
    }
    #[inline]
    fn value(&self) -> u32 {
        (*self).into()
    }
}

impl Cell for AtomicU32 {
    #[inline]
    fn of(value: u32) -> Self {
        value.into()
    }
    #[inline]
    fn value(&self) -> u32 {
        self.load(Relaxed)
    }
}

impl Cells {
    /// An empty list for values up to `largest`.
    pub fn holding(largest: u32) -> Self {
        match largest {
            ..=0xff => Self::Bytes(Vec::new()),
            0x100..=0xffff => Self::Halves(Vec::new()),
            _ => Self::Words(Vec::new()),
        }
    }

    pub fn bytes_each(&self) -> usize {
        match self {
            Self::Bytes(_) => 1,
            Self::Halves(_) => 2,
            Self::Words(_) => 4,
        }
    }

    pub fn len(&self) -> usize {
        any_width!(self, |list| list.len())
    }

    /// Makes room for `len` in all.
    pub fn reserve(&mut self, len: usize) -> Result<(), TryReserveError> {
        any_width!(self, |list| list.try_reserve_exact(len - list.len()))
    }

    pub fn truncate(&mut self, len: usize) {
        any_width!(self, |list| list.truncate(len));
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        any_width!(self, |list| list[index].value())
    }

    /// Fills `values` from the cells that start at `first`.
    pub fn read(&self, first: usize, values: &mut [u32]) {
        any_width!(self, |list| {
            for (value, cell) in values.iter_mut().zip(&list[first..]) {
                *value = cell.value();
            }
        });
    }

    pub fn extend(&mut self, values: &[u32]) {
        fn append<C: Cell>(list: &mut Vec<C>, values: &[u32]) {
            list.extend(values.iter().map(|&value| C::of(value)));
        }
        any_width!(self, |list| append(list, values));
    }
}
