//! A trail as the payloads of a checkpoint of version 2, which `docs/formats.md` describes.
//!
//! The first has all but the landmarks, and each later one has a landmark. So a file that is cut
//! short after any of them is the checkpoint of a shorter table.

use super::{
    marks::Trail,
    recurrence::Recurrence,
    reel::{Landmark, Source},
    repeat::Prints,
    tally::{Class, Tally},
};
use crate::{
    TableKind,
    engine::{Mask, Values},
    period::Period,
    record::{self, Record},
    tuning::Tuning,
};

/// What stands for no mask, and for a mask that is not flipped.
const NO_MASK: u64 = 3;
const NOT_FLIPPED: u64 = 2;

/// No number of heaps is larger, so that their sums cannot overflow.
const LARGEST: u64 = 1 << 60;

/// Some numbers after their count, and then some values.
fn payload(numbers: Vec<u64>, values: &Values) -> Vec<u8> {
    let numbers = [numbers.len() as u64].into_iter().chain(numbers).flat_map(u64::to_le_bytes);
    numbers.chain(record::encode(values, 0..values.len())).collect()
}

fn parse(payload: &[u8], outcomes: bool) -> Option<(Vec<u64>, Values)> {
    let (count, rest) = payload.split_first_chunk()?;
    let bytes = usize::try_from(u64::from_le_bytes(*count)).ok()?.checked_mul(8)?;
    let (numbers, rest) = rest.split_at_checked(bytes)?;
    let record = Record::decode(rest).filter(|it| it.first == 0 && (it.width == 1) == outcomes)?;
    let mut values = Values::new(outcomes);
    record.append_to(&mut values, 0);
    Some((numbers.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect(), values))
}

pub(crate) fn encode(trail: &Trail) -> Vec<Vec<u8>> {
    let Source { recurrence, head, landmarks } = &trail.source;
    let [bits, flipped] = recurrence.mask().map_or([0, NO_MASK], |Mask { bits, flipped }| {
        [bits.into(), flipped.map_or(NOT_FLIPPED, u64::from)]
    });
    let Period { preperiod, period } = trail.repeat.unwrap_or(Period::new(0, 0));
    let mut numbers = vec![bits, flipped, trail.depth as u64, trail.certified_from];
    numbers.extend([preperiod, period, trail.prints.spacing]);
    numbers.extend(&trail.prints.hashes);
    let landmarks = landmarks[1..].iter().map(|Landmark { end, window, tally }| {
        let classes = tally.classes.as_flattened().iter().flat_map(|it| [it.count, it.last]);
        payload([*end, tally.max_at].into_iter().chain(classes).collect(), window)
    });
    [payload(numbers, head)].into_iter().chain(landmarks).collect()
}

/// Adds a payload to the trail of a table of this kind, and returns whether it makes sense there.
pub(crate) fn decode(
    payload: &[u8],
    tuning: &Tuning,
    kind: TableKind,
    trail: &mut Option<Trail>,
) -> bool {
    let Some((numbers, values)) = parse(payload, kind.is_outcomes()) else { return false };
    let Some(trail) = trail else {
        *trail = start(tuning, kind, &numbers, values);
        return trail.is_some();
    };
    let found = landmark(trail, &numbers, values);
    found.map(|landmark| trail.source.landmarks.push(landmark)).is_some()
}

fn start(tuning: &Tuning, kind: TableKind, numbers: &[u64], head: Values) -> Option<Trail> {
    let (fixed, hashes) = numbers.split_first_chunk()?;
    let [bits, flipped, depth, certified_from, preperiod, period, spacing] = *fixed;
    if fixed.iter().any(|&number| number > LARGEST) || flipped > NO_MASK {
        return None;
    }
    let bits = u16::try_from(bits).ok()?.into();
    let mask = Mask { bits, flipped: (flipped < NOT_FLIPPED).then_some(flipped as u8) };
    let last_rare = (1..head.len()).rfind(|&it| mask.is_rare(head.get(it) as usize, it as u64));
    let sparse = (flipped != NO_MASK).then(|| (mask, last_rare.unwrap_or(0)));
    let recurrence = Recurrence::of(tuning, kind.is_misere(), sparse)?;
    let depth = usize::try_from(depth).ok()?;
    let mut prints = Prints::new(&recurrence);
    let is_sound = head.len() == recurrence.head_len()
        && recurrence.mask() == sparse.map(|it| it.0)
        && (sparse.is_none() || (depth >= recurrence.least_depth() && depth.is_multiple_of(2)))
        && spacing.is_multiple_of(prints.spacing)
        && (spacing / prints.spacing).is_power_of_two()
        && spacing.checked_mul(hashes.len() as u64 + 1).is_some();
    (prints.spacing, prints.hashes) = (spacing, hashes.into());
    let repeat = (period > 0).then_some(Period::new(preperiod, period));
    let source = is_sound.then(|| Source::new(recurrence, head))?;
    Some(Trail { source, prints, depth, certified_from, repeat })
}

fn landmark(trail: &Trail, numbers: &[u64], window: Values) -> Option<Landmark> {
    let (&[end, max_at], classes) = numbers.split_first_chunk()?;
    let (classes, []) = classes.as_chunks() else { return None };
    let class = |count, last| Class { count, last };
    let classes = classes.iter().map(|&[a, b, c, d]| [class(a, b), class(c, d)]).collect();
    let tally = Tally { classes, max_at };
    let is_sound = numbers.iter().all(|&number| number <= end)
        && (trail.len() + 1..LARGEST).contains(&end)
        && end / trail.prints.spacing <= trail.prints.hashes.len() as u64
        && window.len() == trail.source.history()
        && tally.counts().map(|it| u128::from(it.1)).sum::<u128>() == (end - trail.len()).into();
    is_sound.then_some(Landmark { end, window, tally })
}

/// Makes a trail that has been read fit the landmarks that it has, in case its file was cut short.
pub(crate) fn settle(trail: &mut Trail) {
    trail.prints.hashes.truncate((trail.len() / trail.prints.spacing) as usize);
    trail.certified_from = trail.certified_from.min(trail.len());
}
