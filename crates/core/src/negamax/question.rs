//! Narrowing a value by a series of yes-or-no tests.
//!
//! Each test asks whether the value is at least some threshold, and moves one end of the range that
//! is known to hold it. Any threshold above the low end and up to the high end shrinks the range, so
//! the choice among them decides only the speed.

use std::sync::Mutex;

use super::Step;
use crate::{Result, Score, engine::lock};

/// A range of scores, both ends included.
pub(super) type Range = (Score, Score);

/// Any score at all.
pub(super) const ANY: Range = (-Score::MAX, Score::MAX);

/// A range up to this wide is taken to come from hints that fit the game, and is halved. In a wider
/// one, halving would spend most of its tests on scores that the game never has.
const TIGHT: i128 = 1024;

/// The value of one position, wanted exactly within a window, and only as a bound outside it.
pub(super) struct Question {
    window: Range,
    /// Whether the game gave no bounds for it.
    unbounded: bool,
    known: Mutex<Known>,
}

#[derive(Clone, Copy)]
struct Known {
    low: Score,
    high: Score,
    /// The tests that have narrowed the range.
    tests: u32,
}

impl Question {
    /// A question about a position whose hints give these bounds.
    pub fn new(window: Range, (low, high): Range) -> Result<Self> {
        let known = Known { low: low.max(ANY.0), high: Step::STAY.value(high)?, tests: 0 };
        Ok(Self { window, unbounded: (low, high) == ANY, known: known.into() })
    }

    pub fn is_open(&self) -> bool {
        self.next_test().is_some()
    }

    /// The value, moved into the window, once the question is not open.
    pub fn answer(&self) -> Score {
        lock(&self.known).low.clamp(self.window.0, self.window.1)
    }

    pub fn settle(&self, value: Score) {
        self.set_range((value, value));
    }

    /// Pruning takes it on trust that no score is out of range, so an answer at the very edge may
    /// hide an overflow. This forgets such an answer, and returns whether it did.
    pub fn reopen_if_at_edge(&self) -> bool {
        let doubted = self.unbounded && self.answer().abs() == Score::MAX;
        if doubted {
            self.set_range(ANY);
        }
        doubted
    }

    fn set_range(&self, (low, high): Range) {
        let mut known = lock(&self.known);
        *known = Known { low, high, ..*known };
    }

    /// Takes in the result of a test of `threshold`.
    pub fn learn(&self, threshold: Score, bound: Score) -> Result<()> {
        let bound = Step::STAY.value(bound)?;
        let Known { low, high, tests } = &mut *lock(&self.known);
        let before = (*low, *high);
        if bound >= threshold {
            *low = bound.max(*low)
        } else {
            *high = bound.min(*high)
        }
        *tests += u32::from(before != (*low, *high));
        Ok(())
    }

    /// The next score to test the value against. It is the same for every thread.
    pub fn next_test(&self) -> Option<Score> {
        let known = *lock(&self.known);
        let low = i128::from(known.low.max(self.window.0));
        let high = i128::from(known.high.min(self.window.1));
        let test = match high - low {
            ..=0 => return None,
            1..=TIGHT => halve(low, high),
            _ => gallop(low, high, known.tests),
        };
        debug_assert!(low < test && test <= high);
        Some(test as Score)
    }
}

/// A test within a tight range. One far from 0 is settled by short lines, so those come first.
fn halve(low: i128, high: i128) -> i128 {
    if low < 0 && high > 0 {
        let farther = if high > -low { high } else { low };
        farther / 2 + 1
    } else {
        low + (high - low) / 2 + 1
    }
}

/// A test within a wide range, where the value is most likely near 0. It finds the sign, and then
/// moves away from 0 in strides that double.
fn gallop(low: i128, high: i128, tests: u32) -> i128 {
    let stride = (1 << tests.saturating_sub(1).min(63)).min((high - low) / 2);
    if low > 0 {
        low + stride
    } else if high > 0 {
        1
    } else {
        high + 1 - stride
    }
}
