//! Finding the least period of a recurrence without keeping its values.
//!
//! **The idea.** The values repeat from the moment that a window does. A hash, or *print*, is kept of
//! the window at every multiple of some spacing m. A *look* from the present heap x computes m more
//! heaps, and compares the hash of each of their windows with the prints, and with the window at x.
//! Replaying the two places side by side then tests a match, and finds where the repetition begins.
//!
//! **Why the least shift that passes is the least period.** Any that passes is a multiple of the least
//! period p, and shows that x is within the repetition. If p ≤ m, the window at x itself recurs p later.
//! If not, the m heaps after x - p include one with a print. Should that be within the repetition it
//! proposes p. Should it not, every print that is would propose less than p, so nothing passes.
//!
//! **Source.** The two sizes of step are Shanks's, and the rolling hash is Karp and Rabin's.

use std::ops::Range;

use grundy_core::{Result, engine::Budget};

use super::{
    recurrence::Recurrence,
    reel::{Reel, Replay, Source},
};
use crate::{engine::Values, period::Period};

/// The base of the hash. Checkpoints hold prints, so it must never change.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The first spacing, in windows. A print reads a whole window.
const FIRST_SPACING: u64 = 16;

/// With this many prints, every other one is dropped.
const MOST_PRINTS: usize = 2048;

/// A hash is looked up only if some print has its top so many bits.
const FILTER_BITS: u32 = 16;

/// The hashes of the windows before the heaps m, 2m, 3m and so on.
pub(super) struct Prints {
    window: usize,
    pub spacing: u64,
    pub hashes: Vec<u64>,
}

fn hash(values: &Values, places: Range<usize>) -> u64 {
    places.fold(0, |hash, place| hash.wrapping_mul(BASE).wrapping_add(values.get(place).into()))
}

impl Prints {
    pub fn new(recurrence: &Recurrence) -> Self {
        Self {
            window: recurrence.window(),
            spacing: FIRST_SPACING * recurrence.history() as u64,
            hashes: Vec::new(),
        }
    }

    /// Takes in the heaps from `first` on, which are at `places`.
    pub fn append(&mut self, values: &Values, places: Range<usize>, first: u64) {
        while let next = (self.hashes.len() as u64 + 1) * self.spacing
            && next <= first + places.len() as u64
        {
            let end = places.start + (next - first) as usize;
            self.hashes.push(hash(values, end - self.window..end));
            if self.hashes.len() == MOST_PRINTS {
                self.hashes = self.hashes.iter().copied().skip(1).step_by(2).collect();
                self.spacing *= 2;
            }
        }
    }
}

/// Two windows with one hash: how far apart they are, and the heap after the first.
type Match = (u64, u64);

/// The least period of the recurrence, if the end of the table is a period into the repetition.
pub(super) fn find_repeat(
    source: &Source,
    prints: &Prints,
    budget: &Budget,
) -> Result<Option<Period>> {
    let mut refuted = (0, 0);
    while let Some((shift, end)) = least_match(source, prints, refuted, budget)? {
        let start = repeats_from(source, end, shift, u32::MAX, budget)?;
        if end - start >= source.recurrence.window() as u64 {
            return Ok(Some(Period::new(start, shift)));
        }
        refuted = (shift, end);
    }
    Ok(None)
}

/// The least match above `refuted` that a look finds.
fn least_match(
    source: &Source,
    prints: &Prints,
    refuted: Match,
    budget: &Budget,
) -> Result<Option<Match>> {
    let window = source.recurrence.window();
    let present = source.last();
    let mut rolling = hash(&present.window, source.history() - window..source.history());
    let ends = (1..).map(|multiple| multiple * prints.spacing);
    let mut known = Vec::from_iter(prints.hashes.iter().copied().zip(ends));
    known.push((rolling, present.end));
    known.sort_unstable();
    let slot = |hash: u64| (hash >> (64 - FILTER_BITS)) as usize;
    let mut filter = vec![false; 1 << FILTER_BITS];
    known.iter().for_each(|&(hash, _)| filter[slot(hash)] = true);
    // The weight that a value has reached when it leaves the hash.
    let weight = (0..window).fold(1_u64, |weight, _| weight.wrapping_mul(BASE));

    let mut least: Option<Match> = None;
    let mut reel = Reel::at(source, present);
    let last = present.end + prints.spacing;
    while reel.heaps.end < last {
        let first = reel.heaps.end;
        reel.advance(source, last, budget)?;
        for (after, place) in (first + 1..).zip(reel.places(first..reel.heaps.end)) {
            let leaving = weight.wrapping_mul(reel.values.get(place - window).into());
            let change = u64::from(reel.values.get(place)).wrapping_sub(leaving);
            rolling = rolling.wrapping_mul(BASE).wrapping_add(change);
            if filter[slot(rolling)] {
                let earlier = known[..known.partition_point(|it| it.0 <= rolling)].iter().rev();
                let alike = earlier.take_while(|it| it.0 == rolling);
                let found = alike.map(|&(_, end)| (after - end, end)).find(|&it| it > refuted);
                least = least.into_iter().chain(found).min();
            }
        }
    }
    Ok(least)
}

/// The first heap from which each up to `end` is worth the same as the one `shift` later, if values
/// above `cap` count as that.
fn repeats_from(
    source: &Source,
    mut end: u64,
    shift: u64,
    cap: u32,
    budget: &Budget,
) -> Result<u64> {
    // Values can be replayed only forwards, so it goes back a landmark at a time.
    while end > 0 {
        let landmarks = source.landmarks.iter().map(|landmark| landmark.end);
        let start = landmarks.take_while(|&landmark| landmark < end).last().unwrap_or(0);
        if let Some(heap) = last_exception(source, start..end, shift, cap, budget)? {
            return Ok(heap + 1);
        }
        end = start;
    }
    Ok(0)
}

/// The last of `heaps` that differs from the one `shift` later.
fn last_exception(
    source: &Source,
    mut heaps: Range<u64>,
    shift: u64,
    cap: u32,
    budget: &Budget,
) -> Result<Option<u64>> {
    let [mut earlier, mut later]: [Replay; 2] = Default::default();
    let mut last = None;
    while !heaps.is_empty() {
        let (ours, our_places) = earlier.read(source, heaps.clone(), budget)?;
        let shifted = heaps.start + shift..heaps.start + shift + our_places.len() as u64;
        let (theirs, their_places) = later.read(source, shifted, budget)?;
        let differs = |&index: &usize| {
            ours.get(our_places.start + index).min(cap)
                != theirs.get(their_places.start + index).min(cap)
        };
        last =
            (0..their_places.len()).rfind(differs).map(|index| heaps.start + index as u64).or(last);
        heaps.start += their_places.len() as u64;
    }
    Ok(last)
}

/// The least period of the wins and losses, where the values have this one.
pub(crate) fn repeat_of_outcomes(
    source: &Source,
    values: Period,
    budget: &Budget,
) -> Result<Period> {
    /// A shift is tried on so many heaps before it is tried on a whole period.
    const GLANCE: u64 = 1 << 12;

    let Period { preperiod, mut period } = values;
    let holds = |len: u64, shift| -> Result<bool> {
        Ok(last_exception(source, preperiod..preperiod + len, shift, 1, budget)?.is_none())
    };
    // The least period divides this one, so it is reached by dividing out a prime at a time.
    for prime in prime_factors(period) {
        if holds(GLANCE, period / prime)? && holds(period, period / prime)? {
            period /= prime;
        }
    }
    Ok(Period::new(repeats_from(source, preperiod, period, 1, budget)?, period))
}

/// Each as often as it divides `number`.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}
