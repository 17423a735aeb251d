//! The pattern in which a table appears to end. Nothing here is a proof.
//!
//! Values repeat with a saltus exactly when the steps between neighbours repeat. A rolling hash of
//! the last few steps proposes shifts, and comparing steps decides. If shift p matches m steps and
//! that is too few, then no shift from p to m will do either: by the theorem of Fine and Wilf it would
//! share a period with p, and reach back no further. A shift beyond m must match 2m steps to be seen
//! three times, so the hashed tail can double. The time is therefore linear, and the space constant.

use crate::pattern::Pattern;

/// A pattern is worth reporting if it covers this many heaps,
const LEAST_HEAPS: usize = 16;
/// and this many whole periods,
const LEAST_PERIODS: usize = 3;
/// and one in this many of the table's heaps.
const LEAST_SHARE: usize = 3;

/// Any pattern worth reporting matches at least this many steps.
const FIRST_TAIL: usize = 8;

/// The base of the hash. Any odd number with well mixed bits would do.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The least period that is worth reporting at the end of the table `at(0)` to `at(len - 1)`, with
/// its saltus and its least preperiod.
pub(crate) fn apparent(len: usize, at: impl Fn(usize) -> u32) -> Option<Pattern> {
    if len < LEAST_HEAPS {
        return None;
    }
    let steps = len - 1;
    // Steps are counted back from the end of the table.
    let step = |back: usize| u64::from(at(steps - back)).wrapping_sub(at(steps - back - 1).into());
    let roll = |hash: u64, back| hash.wrapping_mul(BASE).wrapping_add(step(back));
    let fits = |shift: usize, tail: usize| shift <= len / LEAST_PERIODS && shift + tail <= steps;
    let (mut shift, mut tail) = (1, FIRST_TAIL);
    'tails: while fits(shift, tail) {
        let wanted = (0..tail).fold(0, roll);
        let weight = (0..tail).fold(1_u64, |weight, _| weight.wrapping_mul(BASE));
        let mut hash = (shift..shift + tail).fold(0, roll);
        loop {
            if hash == wanted {
                let same = |&back: &usize| step(back) == step(back + shift);
                let matched = (0..steps - shift).take_while(same).count();
                let covered = matched + shift + 1;
                let needed = LEAST_HEAPS.max(LEAST_PERIODS * shift).max(len.div_ceil(LEAST_SHARE));
                if covered >= needed
                    && let Some(saltus) = at(steps).checked_sub(at(steps - shift))
                {
                    return Some(Pattern::new((len - covered) as u64, shift as u64, saltus.into()));
                }
                if matched >= tail {
                    (shift, tail) = (shift.max(matched) + 1, 2 * matched);
                    continue 'tails;
                }
            }
            if !fits(shift + 1, tail) {
                break 'tails;
            }
            hash = roll(hash, shift + tail).wrapping_sub(weight.wrapping_mul(step(shift)));
            shift += 1;
        }
    }
    None
}
