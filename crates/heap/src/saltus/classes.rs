//! Sorting the options of a class of heaps into finitely many kinds, each a starting state.

use super::{
    claim::Claim,
    state::{Part, State},
};
use crate::families::Leaves;

/// The classes of an option's parts in rising order, after a 0 for each part that it lacks.
pub(super) type Classes = [u64; 3];

/// Moves that take one amount, or one and its repeats, and leave parts whose classes have one sum.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub way: Leaves,
    pub total: u64,
    /// The laps of the heap, if neither the parts nor the amount have gone round.
    size: u32,
    repeats: bool,
}

impl Opening {
    /// The starting state for some parts.
    pub fn with(self, parts: State) -> State {
        State { size: self.size, repeats: self.repeats, ..parts }
    }
}

impl Claim {
    /// The amounts from which all others follow by adding multiples of `stride * period`.
    pub fn amounts(&self) -> u64 {
        let round = if self.code.cycle.is_empty() { 0 } else { self.stride * self.period };
        self.code.head.len() as u64 + round
    }

    /// The largest sum of classes that a way can leave.
    pub fn largest_total(&self, way: Leaves) -> u64 {
        way.count() as u64 * (self.classes() - 1)
    }

    /// The openings of a class of heaps that take `amount`.
    pub fn openings(&self, class: u64, amount: u64) -> impl Iterator<Item = Opening> {
        let period = self.period;
        let repeats = amount >= self.code.head.len() as u64;
        let least = (class + period - amount % period) % period;
        self.code.digit(amount).ways().flat_map(move |way| {
            (least..=self.largest_total(way)).step_by(period as usize).filter_map(move |total| {
                let size = ((amount + total) as i64 - class as i64) / period as i64;
                // With a size below 0 the total is below the preperiod, so no part has laps. Only a
                // repeat of the amount can then make up the heap.
                let size =
                    if size < 0 && repeats { size.rem_euclid(self.stride as i64) } else { size };
                Some(Opening { way, total, size: size.try_into().ok()?, repeats })
            })
        })
    }

    /// Every choice of classes with this sum, the smallest first.
    pub fn choices(&self, way: Leaves, total: u64) -> impl Iterator<Item = Classes> + use<> {
        debug_assert!(total <= self.largest_total(way));
        let last = self.classes() - 1;
        let firsts = match way.count() {
            1 if total == 0 => 0..0,
            3 => total.saturating_sub(2 * last).max(1)..total / 3 + 1,
            _ => 0..1,
        };
        firsts.flat_map(move |first| {
            let rest = total - first;
            let seconds = match way.count() {
                0 | 1 => 0..1,
                _ => rest.saturating_sub(last).max(first).max(1)..rest / 2 + 1,
            };
            seconds.map(move |second| [first, second, rest - second])
        })
    }

    /// The low bits that all options with these classes share.
    pub fn low_of(&self, classes: Classes) -> u32 {
        // Heap 0 is worth 0, so a missing part changes nothing.
        self.low(classes.iter().fold(0, |all, &class| all ^ self.values[class as usize]))
    }

    /// The carries of these classes, unless they are bound to be equal where they must not be.
    pub fn parts(&self, way: Leaves, classes: Classes) -> Option<State> {
        let mut state = State::default();
        for (place, &class) in classes.iter().enumerate().filter(|&(_, &class)| class > 0) {
            let carry = self.high(self.values[class as usize]);
            let tied = way.are_unequal() && classes.iter().filter(|&&c| c == class).count() > 1;
            if class >= self.preperiod {
                state.parts[place] = Some(Part { carry, tied });
            } else if tied {
                return None;
            } else {
                state.fixed ^= carry;
            }
        }
        Some(state)
    }
}
