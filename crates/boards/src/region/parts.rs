//! Dividing a region into parts that no domino joins.

use std::{hint::cold_path, iter};

use super::{Region, small_pairs};

/// The part that has the first domino, in whichever integer holds the region.
macro_rules! first_part {
    ($pairs:expr, $stride:expr) => {{
        let ((down, right), stride) = ($pairs, $stride);
        let starts = down | right;
        let mut part = starts & starts.wrapping_neg();
        loop {
            let before = part;
            part |= (part & down) << stride;
            // Adding runs a carry along a row, which fills it rightwards at once.
            part |= right.wrapping_add(part & right) ^ right;
            part |= (part & down) << stride;
            part |= part >> 1 & right | part >> stride & down;
            if part == before {
                break part;
            }
        }
    }};
}

#[doc(hidden)]
impl Region {
    /// The connected parts that have room for a domino.
    #[inline(always)]
    pub fn parts(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(
            #[inline(always)]
            move || {
                let Some(squares) = self.small() else {
                    cold_path();
                    let part = first_part!(self.pairs(), self.stride());
                    self = Self::new(self.squares() ^ part, self.stride());
                    return (part != 0).then(|| Self::new(part, self.stride()));
                };
                let pairs @ (down, right) = small_pairs(squares);
                if down | right == 0 {
                    return None;
                }
                let part = first_part!(pairs, 8);
                self.0 ^= part;
                Some(Self(part, self.1))
            },
        )
    }

    /// Of the dead ends that hang on one square only one can ever be covered, so where dominoes go
    /// both ways, the others can be left out.
    #[inline(always)]
    pub(crate) fn without_twin_stubs(self) -> Self {
        let Some(squares) = self.small() else { return self };
        let (down, right) = small_pairs(squares);
        let (up, left) = (down << 8, right << 1);
        // The squares that have a dead end on each side.
        let above = (down & !(up | left | right)) << 8;
        let below = (up & !(down | left | right)) >> 8;
        let before = (right & !(up | down | left)) << 1;
        let after = (left & !(up | down | right)) >> 1;
        let spare = (below & above) << 8
            | (before & (above | below)) >> 1
            | (after & (above | below | before)) << 1;
        Self(squares & !spare, self.1)
    }
}
