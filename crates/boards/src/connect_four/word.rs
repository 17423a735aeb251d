//! The integers that hold a board.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub},
};

/// `u64` or `u128`: the integer in which a [`ConnectFour`](crate::ConnectFour) keeps a position.
pub trait Word: Bits {}

/// Private, which keeps [`Word`] to these two types.
pub trait Bits:
    Copy
    + Default
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + From<bool>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;

    fn count(self) -> u32;

    /// The lowest bit that is set, alone.
    fn lowest(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::default()
    }

    fn bit(place: u32) -> Self {
        Self::from(true) << place
    }
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {}

        impl Bits for $type {
            const BITS: u32 = <$type>::BITS;

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    )*};
}

words!(u64, u128);
