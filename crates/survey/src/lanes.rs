//! The periods of many small subtraction sets at once, one in each lane of a vector.
//!
//! For each value, a word records which of the latest heaps have it, so the value is an option
//! exactly when that word meets the set. Those words are also the whole state, so Brent's method
//! finds the period by waiting for a saved state to come round again.

use fearless_simd::{Simd, prelude::*, u32x16, u64x8};
use grundy_heap::Period;

/// A set that takes longer than this is left to a table.
const MOST_HEAPS: usize = 1 << 13;

/// The steps between the moments at which a lane can save its state or take a new set.
const ROUND: usize = 32;

/// The period of each set that is quick. A set has bit k for the move k + 1, and is not empty.
#[inline(always)]
pub(crate) fn periods<S: Simd>(simd: S, sets: &[u64]) -> Vec<Option<Period>> {
    if sets.iter().all(|&set| set <= u32::MAX.into()) {
        Lanes::<S, u32x16<S>>::run(simd, sets, |set| set as u32)
    } else {
        Lanes::<S, u64x8<S>>::run(simd, sets, |set| set)
    }
}

/// The set in one lane. Times are steps of the clock that all lanes share.
#[derive(Clone, Copy, Default)]
struct Job {
    index: usize,
    began: usize,
    saved_at: usize,
}

struct Lanes<S, V> {
    simd: S,
    zero: V,
    one: V,
    sets: V,
    /// The bits up to each set's largest move.
    windows: V,
    /// For each value its history, and the saved one. The last is empty in every lane.
    planes: Vec<[V; 2]>,
    /// The values of the latest [`MOST_HEAPS`] steps, in a ring.
    values: Vec<V>,
    clock: usize,
    jobs: [Job; 16],
    /// A bit for each lane that has an unfinished job.
    busy: u64,
}

impl<S: Simd, V: SimdInt<S>> Lanes<S, V> {
    #[inline(always)]
    fn run(simd: S, sets: &[u64], narrow: impl Fn(u64) -> V::Element) -> Vec<Option<Period>> {
        let (zero, one) = (V::splat(simd, narrow(0)), V::splat(simd, narrow(1)));
        let (planes, values, jobs) = (vec![[zero; 2]], Vec::new(), Default::default());
        let mut lanes = Self {
            simd,
            zero,
            one,
            sets: zero,
            windows: zero,
            planes,
            values,
            clock: 0,
            jobs,
            busy: 0,
        };
        let (mut periods, mut waiting) = (vec![None; sets.len()], sets.iter().enumerate());
        loop {
            let (mut fresh, mut saving) = (0, 0);
            for lane in 0..V::LEN {
                let job = &mut lanes.jobs[lane];
                let age = lanes.clock - job.began;
                if lanes.busy >> lane & 1 == 1 && age < MOST_HEAPS {
                    if age.is_power_of_two() {
                        (job.saved_at, saving) = (lanes.clock, saving | 1 << lane);
                    }
                } else if let Some((index, &set)) = waiting.next() {
                    *job = Job { index, began: lanes.clock, saved_at: lanes.clock };
                    lanes.sets[lane] = narrow(set);
                    lanes.windows[lane] = narrow(u64::MAX >> set.leading_zeros());
                    fresh |= 1 << lane;
                } else {
                    lanes.busy &= !(1 << lane);
                }
            }
            lanes.busy |= fresh;
            if lanes.busy == 0 {
                return periods;
            }
            lanes.prepare(fresh, saving);
            let mut repeats = [0; ROUND];
            for repeated in &mut repeats {
                *repeated = lanes.step();
            }
            lanes.collect(repeats, &mut periods);
        }
    }

    /// Clears the state of some lanes, and saves that of others.
    #[inline(always)]
    fn prepare(&mut self, fresh: u64, saving: u64) {
        let zero = self.zero;
        let fresh = V::Mask::from_bitmask(self.simd, fresh);
        let saving = V::Mask::from_bitmask(self.simd, saving);
        for [history, saved] in &mut self.planes {
            *history = fresh.select(zero, *history);
            *saved = (fresh | saving).select(*history, *saved);
        }
        while let [.., [history, saved], _] = self.planes[..]
            && ((history | saved) & self.windows).simd_eq(zero).all_true()
        {
            self.planes.pop();
        }
        self.values.resize(MOST_HEAPS.min(self.clock + ROUND), zero);
    }

    /// Values one more heap in each lane, and returns the lanes that are in their saved state.
    #[inline(always)]
    fn step(&mut self) -> u64 {
        let (zero, one) = (self.zero, self.one);
        // `open` is set in the lanes for which every value so far is an option.
        let (mut open, mut value, mut changed, mut top) = (one.simd_eq(one), zero, zero, zero);
        for [history, saved] in &mut self.planes {
            let missing = (*history & self.sets).simd_eq(zero);
            let shifted = *history + *history;
            top = (open & missing).select(shifted | one, shifted);
            open &= !missing;
            (*history, changed) = (top, changed | top ^ *saved);
            value = open.select(value + one, value);
        }
        self.values[self.clock % MOST_HEAPS] = value;
        self.clock += 1;
        let repeated = (changed & self.windows).simd_eq(zero).to_bitmask();
        if !(top & self.windows).simd_eq(zero).all_true() {
            self.planes.push([zero; 2]);
        }
        repeated
    }

    /// Ends the jobs whose state repeated in the round that is just over.
    #[inline(always)]
    fn collect(&mut self, repeats: [u64; ROUND], periods: &mut [Option<Period>]) {
        for (time, repeated) in (self.clock + 1 - ROUND..).zip(repeats) {
            while let lane @ ..16 = (repeated & self.busy).trailing_zeros() as usize {
                let Job { index, began, saved_at } = self.jobs[lane];
                let (period, at) =
                    (time - saved_at, |time: usize| self.values[time % MOST_HEAPS][lane]);
                let exception = (began..saved_at).rfind(|&time| at(time) != at(time + period));
                let preperiod = exception.map_or(0, |time| time + 1 - began);
                periods[index] = Some(Period::new(preperiod as u64, period as u64));
                self.busy ^= 1 << lane;
            }
        }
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
        for largest in 1..=63 {
            let sets: [_; 19] = std::array::from_fn(|_| {
                random.u64(..1 << largest) & random.u64(..) | 1 << random.u32(..largest)
            });
            for level in instruction_sets() {
                for (set, found) in
                    sets.into_iter().zip(dispatch!(level, simd => periods(simd, &sets)))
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
