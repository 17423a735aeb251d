//! The nimbers of `powers` and of a single range, which Nim is, for heaps of any size.

use std::iter::successors;

use crate::engine::ClosedForm;
use num_bigint::BigUint;

use crate::families::Set;

impl ClosedForm for Set {
    /// Every power of an odd base is odd, so that game plays like
    /// {1}. Every power of an even base b is 1 or b modulo b + 1, so it plays like {1, b}, whose
    /// nimbers repeat 0 1 0 1 ... 0 1 2 with period b + 1.
    fn nimber(&self, heap: &BigUint) -> BigUint {
        match *self {
            Self::Powers(base) if base % 2 == 1 => heap % 2_u8,
            Self::Powers(base) => {
                let place = heap % (base + 1);
                if place == base.into() { 2_u8.into() } else { place % 2_u8 }
            }
            _ => self.first_run().0.nimber(heap),
        }
    }

    fn options_worth(&self, heap: &BigUint, nimber: &BigUint, most: usize) -> Vec<BigUint> {
        let Self::Powers(base) = *self else {
            return self.first_run().0.options_worth(heap, nimber, most);
        };
        // Powers alternate between two classes, so if the first two fail, all do.
        let powers = successors(Some(BigUint::from(1_u8)), |power| Some(power * base));
        let options = powers.take_while(|power| power <= heap).map(|power| heap - power);
        options.take(2 * most).filter(|rest| self.nimber(rest) == *nimber).take(most).collect()
    }
}
