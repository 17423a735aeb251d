//! The periods of many small subtraction sets at once, one in each lane of a vector.
//!
//! **The idea.** For each value, a word records which of the latest heaps have it, the latest in the
//! lowest bit. The value is an option of the next heap exactly when that word meets the set. Those
//! words are also the whole state, so a table repeats as soon as they do. A lane saves its state at
//! ages that are powers of two, and waits for it to come round again.
//!
//! **A case.** The set {1, 3} is `101`. After the values 0 1 0, the word of 0 is `101` and that of 1
//! is `010`. The first meets the set and the second does not, so the next value is 1.
//!
//! **Why it is right.** The next state depends only on the present one, so the first return of a
//! state takes the least period. Walking back from there to the last exception gives the preperiod.
//!
//! **Source.** The search for a cycle is from Brent, *An improved Monte Carlo factorization
//! algorithm* (1980).

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16, u64x8};
use grundy_heap::Period;

/// A set that takes longer than this is left to a table. More would push the ring out of the cache.
const MOST_HEAPS: usize = 1 << 13;

/// The steps between the moments at which a lane can save its state or take a new set. A longer
/// round has less bookkeeping, and leaves a lane that has finished idle for longer.
const ROUND: usize = 32;

/// The period of each set that is quick. A set has bit k for the move k + 1, and is not empty.
pub(crate) fn periods(level: Level, sets: &[u64]) -> Vec<Option<Period>> {
    let mut periods = vec![None; sets.len()];
    if sets.iter().all(|&set| set <= u32::MAX.into()) {
        dispatch!(level, simd => Lanes::<_, u32x16<_>>::run(simd, sets, |set| set as u32, &mut periods));
    } else {
        dispatch!(level, simd => Lanes::<_, u64x8<_>>::run(simd, sets, |set| set, &mut periods));
    }
    periods
}

/// The lanes of the vector that has most.
const MOST_LANES: usize = 16;

/// The set in one lane. Times are steps of the clock that all lanes share.
#[derive(Clone, Copy, Default)]
struct Job {
    index: usize,
    began: usize,
    saved_at: usize,
}

/// Which lane works on which set. It has no vectors, so it is compiled once.
struct Schedule<'a> {
    sets: &'a [u64],
    /// How many sets have been given to a lane.
    started: usize,
    jobs: [Job; MOST_LANES],
    /// A bit for each lane that has an unfinished job.
    busy: u64,
}

impl Schedule<'_> {
    /// Gives new sets to the lanes that have finished or given up. Returns those lanes, and the
    /// lanes that are due to save their state.
    #[inline(never)]
    fn begin_round(&mut self, lanes: usize, clock: usize) -> (u64, u64) {
        let mut fresh = 0;
        let mut saving = 0;
        for (lane, job) in self.jobs[..lanes].iter_mut().enumerate() {
            let age = clock - job.began;
            if self.busy >> lane & 1 == 1 && age < MOST_HEAPS {
                // Without POPCNT, this is quicker than `is_power_of_two`. The age is at least a round.
                if age & (age - 1) == 0 {
                    job.saved_at = clock;
                    saving |= 1 << lane;
                }
            } else if self.started < self.sets.len() {
                *job = Job { index: self.started, began: clock, saved_at: clock };
                self.started += 1;
                fresh |= 1 << lane;
            } else {
                self.busy &= !(1 << lane);
            }
        }
        self.busy |= fresh;
        (fresh, saving)
    }
}

/// The places of the bits of a word.
#[inline(always)]
fn lanes_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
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
}

impl<S: Simd, V: SimdInt<S>> Lanes<S, V> {
    #[inline(always)]
    fn new(simd: S, zero: V, one: V) -> Self {
        let planes = vec![[zero; 2]];
        Self { simd, zero, one, sets: zero, windows: zero, planes, values: Vec::new(), clock: 0 }
    }

    /// Fills in the `periods` of `sets`, which `narrow` fits to a lane.
    #[inline(always)]
    fn run(
        simd: S,
        sets: &[u64],
        narrow: impl Fn(u64) -> V::Element,
        periods: &mut [Option<Period>],
    ) {
        debug_assert!(V::LEN <= MOST_LANES && !sets.contains(&0));
        let mut lanes = Self::new(simd, V::splat(simd, narrow(0)), V::splat(simd, narrow(1)));
        let mut schedule = Schedule { sets, started: 0, jobs: Default::default(), busy: 0 };
        loop {
            let (fresh, saving) = schedule.begin_round(V::LEN, lanes.clock);
            if schedule.busy == 0 {
                return;
            }
            for lane in lanes_of(fresh) {
                let set = sets[schedule.jobs[lane].index];
                lanes.sets[lane] = narrow(set);
                lanes.windows[lane] = narrow(u64::MAX >> set.leading_zeros());
            }
            lanes.prepare(fresh, saving);
            let mut repeats = [0; ROUND];
            for repeated in &mut repeats {
                *repeated = lanes.step();
            }
            lanes.collect(&repeats, &mut schedule, periods);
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
        let Self { zero, one, .. } = *self;
        // `open` is set in the lanes for which every value so far is an option.
        let mut open = one.simd_eq(one);
        let mut value = zero;
        let mut changed = zero;
        // The new history of the largest value so far.
        let mut top = zero;
        for [history, saved] in &mut self.planes {
            let missing = (*history & self.sets).simd_eq(zero);
            let shifted = *history + *history;
            top = (open & missing).select(shifted | one, shifted);
            open &= !missing;
            *history = top;
            changed |= top ^ *saved;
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
    fn collect(
        &self,
        repeats: &[u64; ROUND],
        schedule: &mut Schedule,
        periods: &mut [Option<Period>],
    ) {
        for (time, repeated) in (self.clock + 1 - ROUND..).zip(repeats) {
            for lane in lanes_of(repeated & schedule.busy) {
                let Job { index, began, saved_at } = schedule.jobs[lane];
                let period = time - saved_at;
                let at = |time: usize| self.values[time % MOST_HEAPS][lane];
                let exception = (began..saved_at).rfind(|&time| at(time) != at(time + period));
                let preperiod = exception.map_or(0, |time| time + 1 - began);
                periods[index] = Some(Period::new(preperiod as u64, period as u64));
            }
            schedule.busy &= !repeated;
        }
    }
}

#[cfg(test)]
mod tests {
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
            let found = periods(grundy_core::engine::instruction_set(), &sets);
            for level in instruction_sets() {
                assert_eq!(periods(level, &sets), found, "{level:?}");
            }
            assert!(found.iter().flatten().count() > 0, "no set within {largest} was quick");
            for (set, found) in sets.into_iter().zip(found) {
                let rule = Subtraction::new((1..64).filter(|size| set >> (size - 1) & 1 == 1));
                let limit = if found.is_some() { MOST_HEAPS } else { MOST_HEAPS / 4 };
                let mut table = Table::new(rule.unwrap(), TableKind::Nimbers);
                assert_eq!(table.find_period(limit as u64), Ok(found), "{set:b}");
            }
        }
    }
}
