//! Fusing the mountain where two arms meet, without doing the fusions one by one.
//!
//! The centre is an odd number of items round the cut, and its margin is their alternating sum.
//! Imagine a level that sinks from the summit, with each peak fused as the level reaches it. The
//! centre then holds every item of the mountain above the level, and on each side at most one more.
//! That allows two centres, which give opposite signs to each item.
//!
//! Call the alternating sum of the heights above the level the centre's *excess*. It is never
//! positive. It grows only while the centre holds nothing below the level, and if it then reaches
//! 0 the centre is itself a peak, whose fusion turns every sign. So the sign of the excess tells
//! which of the two centres is right at any level, whatever happened above it.

use super::arm::Arm;
use crate::first_failing;

/// The margin of a centre that holds so many items of each arm.
pub(super) fn margin(arms: &[Arm; 2], fused: [usize; 2]) -> i128 {
    debug_assert!((fused[0] + fused[1]) % 2 == 1);
    arms[0].sum(fused[0]) + arms[1].sum(fused[1])
}

/// How many items of each arm the centre holds once no peak is left, unless both are empty.
pub(super) fn fused_items(arms: &[Arm; 2]) -> Option<[usize; 2]> {
    let mut fused = match arms.each_ref().map(Arm::len) {
        [0, 0] => return None,
        [_, 0] => return Some([1, 0]),
        [0, _] => return Some([0, 1]),
        _ => down_to_higher_bottom(arms),
    };
    // One arm has no fall left, and gives the centre at most one more item. So rounds are few.
    loop {
        let before = fused;
        for side in 0..2 {
            fused[side] += 2 * peaks_on_slope(&arms[side], fused[side], margin(arms, fused));
        }
        let centre = margin(arms, fused);
        let is_lower = |arm: &Arm, next| next < arm.len() && arm.margin(next) <= centre;
        if is_lower(&arms[0], fused[0]) && is_lower(&arms[1], fused[1]) {
            fused = fused.map(|items| items + 1);
        }
        if fused == before {
            return Some(fused);
        }
    }
}

/// The centre when the level has sunk to the higher of the two arms' lowest items.
fn down_to_higher_bottom(arms: &[Arm; 2]) -> [usize; 2] {
    let [one, other] = arms;
    let level = one.margin(one.bottom()).max(other.margin(other.bottom()));
    let above = |arm: &Arm| first_failing(0..arm.bottom(), |item| arm.margin(item) > level);
    // The alternating sum of the heights of the innermost items, in which the first is added.
    let excess =
        |arm: &Arm, items| if items % 2 == 1 { arm.sum(items) - level } else { -arm.sum(items) };
    let items = [above(one), above(other)];
    if excess(one, items[0]) <= excess(other, items[1]) {
        [items[0] | 1, items[1].next_multiple_of(2)]
    } else {
        [items[0].next_multiple_of(2), items[1] | 1]
    }
}

/// How many times in a row the next item of `arm` is a peak, and joins the centre with its outer
/// neighbour. Each time the centre falls by no more than the slope, so once above, it stays above.
fn peaks_on_slope(arm: &Arm, fused: usize, centre: i128) -> usize {
    let pairs = arm.bottom().saturating_sub(fused).div_ceil(2);
    first_failing(0..pairs, |pair| {
        let next = fused + 2 * pair;
        arm.margin(next) >= centre - arm.sum(fused) + arm.sum(next)
    })
}
