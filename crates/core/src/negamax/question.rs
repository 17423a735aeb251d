//! Narrowing a value by a series of yes-or-no tests.

use std::sync::{Mutex, PoisonError};

use crate::Score;

/// A range of scores, both ends included.
pub(super) type Range = (Score, Score);

/// Any score at all.
pub(super) const ANY: Range = (-Score::MAX, Score::MAX);

/// The value of one position, wanted exactly within a window, and only as a bound outside it.
pub(super) struct Question<P> {
    pub position: P,
    window: Range,
    /// What is known, and how many tests it took.
    known: Mutex<(Range, u32)>,
}

impl<P> Question<P> {
    pub fn new(position: P, window: Range, bounds: Range) -> Self {
        Self { position, window, known: (bounds, 0).into() }
    }

    fn known(&self) -> (Range, u32) {
        *self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value, moved into the window, once there is no next test.
    pub fn answer(&self) -> Score {
        self.known().0.0.clamp(self.window.0, self.window.1)
    }

    pub fn settle(&self, value: Score) {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).0 = (value, value);
    }

    /// Forgets what is known.
    pub fn reopen(&self) {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).0 = ANY;
    }

    /// Takes in the result of a test of `threshold`.
    pub fn learn(&self, threshold: Score, bound: Score) {
        let ((low, high), tests) = &mut *self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let before = (*low, *high);
        if bound >= threshold {
            *low = bound.max(*low)
        } else {
            *high = bound.min(*high)
        }
        *tests += u32::from(before != (*low, *high));
    }

    /// The next score to test the value against. It is the same for every thread.
    pub fn next_test(&self) -> Option<Score> {
        let ((low, high), tests) = self.known();
        let (low, high) = (i128::from(low.max(self.window.0)), i128::from(high.min(self.window.1)));
        let stride = 1 << tests.saturating_sub(1).min(63);
        let test = match high - low {
            ..=0 => return None,
            // Within tight bounds, a test far from 0 is settled by short lines, so those come first.
            1..=1024 if low < 0 && high > 0 => {
                if high > -low {
                    high / 2 + 1
                } else {
                    low / 2 + 1
                }
            }
            1..=1024 => low + (high - low) / 2 + 1,
            // Otherwise the value is most likely near what is known of it.
            _ if low <= 0 && high > 0 => 1,
            _ if low > 0 => low + stride.min((high - low) / 2),
            _ => high + 1 - stride.min((high - low) / 2),
        };
        Some(test as Score)
    }
}
