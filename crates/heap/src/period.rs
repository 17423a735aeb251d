//! Finding the least period of a table, and proving it.
//!
//! **The idea.** Each [`Theorem`] says that if the last so many values of a table also occur `p`
//! places earlier, then the table has period `p` for ever. So one search serves them all: find the
//! least shift at which the end of the table recurs, and then walk back to the last exception.
//!
//! **A case.** The moves 1, 4 and 5 give 0 1 0 1 2 3 2 3 0 1 0 1 2. A value depends only on the
//! five before it, and the last five recur 8 places earlier, so all later values do too.
//!
//! **Why it is least.** Every shift that passes is a true period, and so a multiple of the least
//! one, which holds from the same heap on. The least period therefore passes too, and is met first.
//!
//! **Sources.** The theorem for octal games is from Guy and Smith, *The G-values of various games*
//! (1956). The search by a rolling hash is Karp and Rabin's, and its leaps are Shanks's giant steps.

use std::{cmp::Reverse, ops::RangeInclusive};

use num_bigint::BigUint;

use crate::engine::{Theorem, Values, by_width, widen};

/// A proven repetition: `value(n + period) == value(n)` for every `n >= preperiod`.
/// Both numbers are the least for which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which the table repeats, counted from heap 0.
    pub preperiod: u64,
    /// The length of the part that repeats.
    pub period: u64,
}

impl Period {
    /// For the crates of this workspace that prove periods of their own.
    #[doc(hidden)]
    pub fn new(preperiod: u64, period: u64) -> Self {
        Self { preperiod, period }
    }

    /// The least heap that has the same place in the pattern as `heap`.
    #[inline]
    pub(crate) fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }

    /// The least heap from `floor` on that has the same place as `heap`, which is no smaller.
    pub(crate) fn reduce_to(self, heap: &BigUint, floor: u64) -> u64 {
        floor + ((heap - floor) % self.period).iter_u64_digits().next().unwrap_or(0)
    }

    /// The least period of a table that is a function of one with this period.
    pub(crate) fn of_image(self, image: impl Fn(u64) -> u32) -> Self {
        let at = |heap| image(self.reduce(heap));
        let cycle = self.preperiod..self.preperiod + self.period;
        let low = (1..=self.period.isqrt()).filter(|&low| self.period.is_multiple_of(low));
        let mut divisors = low.clone().chain(low.rev().map(|low| self.period / low));
        let period = divisors
            .find(|shift| cycle.clone().all(|heap| at(heap) == at(heap + shift)))
            .unwrap_or(self.period);
        let exception = (0..self.preperiod).rfind(|&heap| at(heap) != at(heap + period));
        Self { preperiod: exception.map_or(0, |heap| heap + 1), period }
    }
}

/// What a table shows so far.
pub(crate) enum Finding {
    Proven(Period),
    /// Its end repeats, and if that goes on, a table of this length proves it.
    Promising(u64),
    Nothing,
}

impl Theorem {
    /// The length of table that proves a repetition.
    pub(crate) fn length_needed(self, Period { preperiod, period }: Period) -> u64 {
        match self {
            Self::Window(window) => (preperiod + period).saturating_add(window),
            // G(n + p) = G(n) for n0 <= n < 2 n0 + p + t, where n0 >= 1.
            Self::GuySmith(take) => 2 * (preperiod.max(1) + period) + take,
        }
    }

    /// How many values at the end of a table of this length a provable repetition must match.
    fn match_needed(self, len: u64) -> u64 {
        match self {
            Self::Window(window) => window,
            Self::GuySmith(take) => (len + take).div_ceil(2),
        }
    }

    pub(crate) fn examine(self, values: &Values) -> Finding {
        let len = values.len();
        let needed = usize::try_from(self.match_needed(len as u64)).unwrap_or(usize::MAX);
        let found = by_width!(values,
            bits => repetition(len, needed, |heap| bits.get(heap)),
            cells => repetition(len, needed, |heap| widen(cells[heap])));
        match found.map(|found| (found, self.length_needed(found))) {
            Some((found, length)) if length <= len as u64 => Finding::Proven(found),
            Some((_, length)) => Finding::Promising(length),
            None => Finding::Nothing,
        }
    }
}

/// The values that are hashed at first. Fewer would match by chance, and each match costs a walk.
const FIRST_TAIL: usize = 64;

/// A long table is searched in leaps of this many tails, if it is so many leaps long. The longest
/// leap bounds the memory.
const TAILS_A_LEAP: usize = 16;
const LEAPS_A_TABLE: usize = 32;
const LONGEST_LEAP: usize = 1 << 14;

/// The base of the rolling hash: odd, with well-mixed bits.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The least shift at which the last `needed` values recur, with the heap from which it holds.
/// Failing that, the longest shorter match that was met.
///
/// It looks for a short tail of the table first. After each match that falls short the tail at
/// least doubles, so the time is linear and the space bounded.
fn repetition(len: usize, needed: usize, at: impl Fn(usize) -> u32) -> Option<Period> {
    if needed >= len {
        return None;
    }
    // Well before this shift the `needed` values no longer fit, but a promising match still may.
    let last_shift = len - needed / 8;
    let mut tail = needed.clamp(1, FIRST_TAIL);
    let mut first_shift = 1;
    let mut best = None;
    loop {
        let ends = Ends { len, tail, shifts: first_shift..=last_shift, at: &at };
        let leap = TAILS_A_LEAP * tail;
        let may_leap = leap + tail <= needed && leap <= LONGEST_LEAP.min(len / LEAPS_A_TABLE);
        let found = if may_leap { ends.by_leaps(leap) } else { ends.by_rolling() };
        let Some(found) = found else { break };
        best = Some(found);
        let matched = len - (found.preperiod + found.period) as usize;
        debug_assert!(matched >= tail);
        if matched >= needed {
            break;
        }
        tail = needed.min(2 * matched);
        first_shift = found.period as usize + 1;
    }
    best
}

/// A search for the least of some shifts at which the last `tail` values of a table recur. A hash
/// proposes shifts, and comparing values decides.
struct Ends<F> {
    len: usize,
    tail: usize,
    shifts: RangeInclusive<usize>,
    at: F,
}

impl<F: Fn(usize) -> u32> Ends<F> {
    /// The hash of the `tail` values before `end`.
    fn hash_before(&self, end: usize) -> u64 {
        let roll = |hash: u64, heap| hash.wrapping_mul(BASE).wrapping_add((self.at)(heap).into());
        (end - self.tail..end).rev().fold(0, roll)
    }

    /// The hashes for each shift from `first` on, for as long as the values fit.
    #[inline(always)]
    fn hashes(&self, first: usize) -> impl Iterator<Item = (usize, u64)> {
        let Self { len, tail, ref at, .. } = *self;
        // The weight that a value has reached when it leaves the hash.
        let weight = (0..tail).fold(1_u64, |weight, _| weight.wrapping_mul(BASE));
        let mut hash = if first + tail <= len { self.hash_before(len - first) } else { 0 };
        (first..(len + 1).saturating_sub(tail)).map(move |shift| {
            let end = len - shift;
            let present = hash;
            let entering = u64::from(at((end - tail).saturating_sub(1)));
            let leaving = weight.wrapping_mul(at(end - 1).into());
            hash = hash.wrapping_mul(BASE).wrapping_add(entering.wrapping_sub(leaving));
            (shift, present)
        })
    }

    /// The heap from which a shift holds, if the whole tail recurs at it.
    fn test(&self, shift: usize) -> Option<Period> {
        let end = self.len - shift;
        let exception = (0..end).rfind(|&heap| (self.at)(heap) != (self.at)(heap + shift));
        let start = exception.map_or(0, |heap| heap + 1);
        (end - start >= self.tail).then(|| Period::new(start as u64, shift as u64))
    }

    fn by_rolling(&self) -> Option<Period> {
        let wanted = self.hash_before(self.len);
        let count = (self.shifts.end() + 1).saturating_sub(*self.shifts.start());
        let mut hashes = self.hashes(*self.shifts.start()).take(count);
        hashes.find_map(|(shift, hash)| if hash == wanted { self.test(shift) } else { None })
    }

    /// Hashes only at multiples of `leap`, and looks each up among all the hashes within a leap of
    /// the end. So it may pass over a shift that holds for fewer than `leap + tail` values.
    fn by_leaps(&self, leap: usize) -> Option<Period> {
        let mut latest = Vec::from_iter(self.hashes(0).take(leap).map(|it| (it.1, Reverse(it.0))));
        latest.sort_unstable();
        let last = (self.len - self.tail).min(self.shifts.end() + leap - 1);
        (self.shifts.start().next_multiple_of(leap)..=last).step_by(leap).find_map(|back| {
            let hash = self.hash_before(self.len - back);
            let from = latest.partition_point(|other| other.0 < hash);
            let alike = latest[from..].iter().take_while(|other| other.0 == hash);
            let shifts = alike.map(|(_, Reverse(near))| back - near);
            shifts.filter(|shift| self.shifts.contains(shift)).find_map(|shift| self.test(shift))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_agrees_with_trying_every_shift() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..3000 {
            // Nearly periodic, with a few exceptions: the hard case.
            let (len, period) = (random.usize(1..900), random.usize(1..40));
            let pattern: Vec<_> = (0..period).map(|_| random.u32(0..2)).collect();
            let mut table: Vec<_> = (0..len).map(|heap| pattern[heap % period]).collect();
            for _ in 0..random.usize(0..4) {
                let step = random.usize(1..400);
                (random.usize(..len)..len).step_by(step).for_each(|heap| table[heap] = 2);
            }
            let needed = random.usize(1..=len);
            let recurs = |&shift: &usize| table[..len - shift].ends_with(&table[len - needed..]);
            let found = repetition(len, needed, |heap| table[heap])
                .filter(|found| found.preperiod + found.period + needed as u64 <= len as u64);
            assert_eq!(found.map(|found| found.period as usize), (1..len).find(recurs));
        }
    }

    #[test]
    fn leaps_find_what_rolling_does() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut found = 0;
        for _ in 0..2000 {
            let (len, period) = (random.usize(100..900), random.usize(1..300));
            let (tail, leap) = (random.usize(1..20), random.usize(1..40));
            let mut table = Vec::from_iter((0..len).map(|_| random.u32(..1000)));
            let start = period + random.usize(..len);
            (start..len).for_each(|heap| table[heap] = table[heap - period]);
            let shifts = random.usize(1..50)..=random.usize(50..len);
            let ends = Ends { len, tail, shifts, at: |heap| table[heap] };
            let is_long = |it: &Period| (it.preperiod + it.period) as usize + tail + leap <= len;
            let expected = ends.by_rolling().filter(is_long);
            if expected.is_some() {
                assert_eq!(ends.by_leaps(leap), expected);
                found += 1;
            }
        }
        assert!(found > 500, "{found}");
    }

    #[test]
    fn guy_smith_needs_its_whole_length() {
        let proves = |len| {
            let table = (0..len).map(|heap| if heap < 10 { heap + 7 } else { heap % 3 }).collect();
            matches!(Theorem::GuySmith(2).examine(&Values::U8(table)), Finding::Proven(_))
        };
        assert_eq!((0..100).find(|&len| proves(len)), Some(2 * (10 + 3) + 2));
    }
}
