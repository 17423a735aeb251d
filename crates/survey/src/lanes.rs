//! The periods of eight small subtraction sets at once, one in each lane of a vector.
//!
//! For each value, a word records which of the last 64 heaps have it, so the value is an option
//! exactly when that word meets the set. Those words are also the whole state, so Brent's method
//! finds the period by waiting for a saved state to come round again.

use fearless_simd::{Simd, prelude::*, u64x8};
use grundy_heap::Period;

pub(crate) const LANES: usize = 8;

/// A set that takes longer than this is left to a table, so as not to hold up the other lanes.
const MOST_HEAPS: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Plane {
    history: [u64; LANES],
    saved: [u64; LANES],
}

/// Scratch space.
#[derive(Default)]
pub(crate) struct Lanes {
    planes: Vec<Plane>,
    values: Vec<[u64; LANES]>,
}

impl Lanes {
    /// Each set has bit k for the move k + 1, and is not empty.
    #[inline(always)]
    pub fn periods<S: Simd>(&mut self, simd: S, sets: [u64; LANES]) -> [Option<Period>; LANES] {
        let (zero, one) = (u64x8::splat(simd, 0), u64x8::splat(simd, 1));
        let windows = u64x8::load_array(simd, sets.map(|set| u64::MAX >> set.leading_zeros()));
        let sets = u64x8::load_array(simd, sets);
        let (mut periods, mut waiting, mut saved_at) = ([None; LANES], (1_u64 << LANES) - 1, 0);
        self.planes.clear();
        self.values.clear();
        while waiting != 0 && self.values.len() < MOST_HEAPS {
            // `open` is 1 in the lanes for which every value so far is an option.
            let (mut open, mut value, mut changed) = (one, zero, zero);
            for Plane { history, saved } in &mut self.planes {
                let before = u64x8::load_array_ref(simd, history);
                let still_open = (before & sets).simd_eq(zero).select(zero, open);
                let after = (before + before) | (open ^ still_open);
                after.store_array(history);
                changed |= after ^ u64x8::load_array_ref(simd, saved);
                (open, value) = (still_open, value + still_open);
            }
            if open.simd_eq(one).any_true() {
                self.planes.push(Plane { history: open.to_array(), ..Plane::default() });
                changed |= open;
            }
            self.values.push(value.to_array());

            let len = self.values.len();
            let mut repeated = waiting & (changed & windows).simd_eq(zero).to_bitmask();
            waiting ^= repeated;
            while repeated != 0 {
                let (lane, period) = (repeated.trailing_zeros() as usize % LANES, len - saved_at);
                let differs =
                    |(early, late): (&[u64; LANES], &[u64; LANES])| early[lane] != late[lane];
                let exception =
                    self.values[..saved_at].iter().zip(&self.values[period..]).rposition(differs);
                periods[lane] =
                    Some(Period::new(exception.map_or(0, |heap| heap as u64 + 1), period as u64));
                repeated &= repeated - 1;
            }
            if len >= 64 && len.is_power_of_two() {
                saved_at = len;
                self.planes.iter_mut().for_each(|plane| plane.saved = plane.history);
            }
        }
        periods
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use grundy_heap::{Table, TableKind, engine::instruction_sets};
    use grundy_subtraction::Subtraction;

    use super::*;

    #[test]
    fn lanes_agree_with_tables_on_every_instruction_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for largest in (1..=63).cycle().take(126) {
            let sets = std::array::from_fn(|_| {
                random.u64(..1 << largest) & random.u64(..) | 1 << random.u32(..largest)
            });
            for level in instruction_sets() {
                for (set, found) in sets
                    .into_iter()
                    .zip(dispatch!(level, simd => Lanes::default().periods(simd, sets)))
                {
                    let rule = Subtraction::new((1..64).filter(|size| set >> (size - 1) & 1 == 1))
                        .unwrap();
                    let limit = if found.is_some() { MOST_HEAPS } else { MOST_HEAPS / 4 };
                    assert_eq!(
                        Table::new(rule, TableKind::Nimbers).find_period(limit as u64),
                        Ok(found),
                        "{set:b}"
                    );
                }
            }
        }
    }
}
